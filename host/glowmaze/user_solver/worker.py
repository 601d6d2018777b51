"""The process in which a user's solver runs. `process.py` starts it."""

import faulthandler
import io
import os
import pickle
import sys
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from types import FrameType
from typing import TYPE_CHECKING, Any, BinaryIO, TextIO

from glowmaze_core.driving import notation
from glowmaze_core.driving.recording import Recording
from glowmaze_core.driving.referee import (
    CALLS_A_ROOM,
    FILE_NAME,
    RETURNED_EARLY,
    Referee,
    SolidRobot,
)
from glowmaze_core.maze import Maze
from glowmaze_core.robot import Course, course_of

from ..errors import GlowmazeError
from .process import FAULT, HUNG, MOVES, RECORDING, TASK, WATCHDOG_SECONDS
from .source import UserSolver

if TYPE_CHECKING:
    from glowmaze_core.robot import Robot


class Watchdog:
    """Ends this process, even in the middle of a long call into C, and notes the line."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._fed = -1.0

    def feed(self) -> None:
        if time.monotonic() > self._fed + 0.25:
            self._fed = time.monotonic()
            faulthandler.dump_traceback_later(WATCHDOG_SECONDS, file=self._file, exit=True)

    def sleep(self) -> None:
        faulthandler.cancel_dump_traceback_later()
        self._fed = -1.0


class LoggingReferee(Referee):
    """Writes each move at once, so that the trail outlives this process."""

    def __init__(
        self,
        robot: "Robot",
        course: Course,
        clock: Callable[[], float],
        calls_a_room: int,
        log: BinaryIO,
        watchdog: Watchdog,
    ) -> None:
        self._log, self._watchdog = log, watchdog
        super().__init__(robot, course, lambda: int(1000 * clock()), calls_a_room)

    def turn(self, side: int) -> None:
        super().turn(side)
        self._log.write(notation.spell_turn(2 * side).encode())

    def forward(self, rooms: int) -> None:
        super().forward(rooms)
        self._log.write(notation.spell_rooms(rooms).encode())

    def enter_new_room(self) -> None:
        super().enter_new_room()
        self._watchdog.feed()


def judge(referee: Referee, solver: UserSolver) -> Recording:
    frames: list[FrameType] = []

    def catch_solve(frame: FrameType, event: str, argument: object) -> None:
        """Once it has returned, the frame of solve() still knows on which line."""
        if (frame.f_code.co_filename, frame.f_code.co_name) == (FILE_NAME, "solve"):
            frames.append(frame)
            sys.setprofile(None)

    sys.setprofile(catch_solve)
    recording = referee.run(solver.source.decode(), {}, _traceback_of)
    if frames and recording.error.startswith(RETURNED_EARLY):
        recording.line = frames[0].f_lineno
    return recording


def _traceback_of(error: BaseException) -> str:
    return "".join(traceback.format_exception(error, chain=False))


def _in_maze(
    solver: UserSolver, maze: Maze, log: BinaryIO, dog: Watchdog, output: TextIO
) -> Recording:
    body, course = SolidRobot(maze), course_of(maze)
    return judge(LoggingReferee(body, course, time.monotonic, CALLS_A_ROOM, log, dog), solver)


def main(
    folder: Path, run: Callable[[UserSolver, Any, BinaryIO, Watchdog, TextIO], Recording]
) -> None:
    solver: UserSolver
    maze: Maze | None
    solver, maze = pickle.loads((folder / TASK).read_bytes())
    sys.path.append(solver.folder)
    sys.dont_write_bytecode = True
    # Standard input and output belong to mms or to --json, so the solver prints to standard error.
    output = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    sys.stdin, sys.stdout = io.StringIO(), sys.stderr
    with open(folder / MOVES, "wb", buffering=0) as log, open(folder / HUNG, "wb") as hung:
        dog = Watchdog(hung)
        try:
            recording = run(solver, maze, log, dog, output)
            (folder / RECORDING).write_bytes(recording.encode())
        except GlowmazeError as error:
            (folder / FAULT).write_bytes(str(error).encode())
        except KeyboardInterrupt:
            pass
    sys.stderr.flush()
    os._exit(0)  # without waiting for any thread that the solver has started


if __name__ == "__main__":
    main(Path(sys.argv[1]), _in_maze)
