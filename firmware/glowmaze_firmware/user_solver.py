"""Runs a user's solver on MicroPython."""

import io
import sys
import time

from glowmaze_core.driving.recording import Recording
from glowmaze_core.driving.referee import CALLS_A_ROOM, Referee, SolidRobot
from glowmaze_core.maze import Maze
from glowmaze_core.robot import course_of


def run_source(source: bytes, maze: Maze) -> Recording:
    referee = Referee(SolidRobot(maze), course_of(maze), time.ticks_ms, CALLS_A_ROOM)  # type: ignore[arg-type]
    # A board that prints stalls when no host is reading, and the port is also the protocol's.
    return referee.run(source, {"print": lambda *words, **options: None}, _traceback_of)


def _traceback_of(error: BaseException) -> str:
    text = io.StringIO()
    sys.print_exception(error, text)
    return str(text.getvalue())
