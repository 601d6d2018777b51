"""Runs a user's solver on MicroPython."""

from glowmaze_core.driving.recording import Recording
from glowmaze_core.driving.referee import CALLS_A_ROOM, Referee, SolidRobot
from glowmaze_core.guards import Endless
from glowmaze_core.maze import Maze
from glowmaze_core.robot import course_of

from ..console import Console
from .board_guards import BoardGuards


def run_source(source: bytes, maze: Maze) -> Recording:
    """Run a solver for a host, which is waiting for the outcome."""
    return _run(source, maze, BoardGuards(None))


def run_stored(source: bytes, maze: Maze) -> Recording | None:
    """Run a solver for the board's own show. None if it had to give way to a host."""
    guards = BoardGuards(Console())
    recording = _run(source, maze, guards)
    return None if guards.is_host_waiting and isinstance(guards.stopped_by, Endless) else recording


def _run(source: bytes, maze: Maze, guards: BoardGuards) -> Recording:
    return Referee(SolidRobot(maze), course_of(maze), guards, CALLS_A_ROOM).run(source, {})
