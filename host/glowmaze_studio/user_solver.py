"""Runs a user's solver. The page gives this a worker of its own, which it can end at any time."""

import contextlib
import io
import time
from collections.abc import Callable
from typing import Any

from glowmaze.reports.report import Report
from glowmaze.solving import replay
from glowmaze.user_solver.source import UserSolver, guarded
from glowmaze.user_solver.worker import judge
from glowmaze_core.driving.referee import CALLS_A_ROOM, Referee, SolidRobot
from glowmaze_core.maze import Maze
from glowmaze_core.robot import course_of

from .choices import Choices

_MOST_PRINTED = 20_000  # characters


class _Printed(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: max(0, _MOST_PRINTED - self.tell())])
        return len(text)


class _WatchedReferee(Referee):
    """Tells the page's watchdog that the solver is getting on."""

    def __init__(self, maze: Maze, feed: Callable[[], object]) -> None:
        self._feed, self._fed = feed, -1.0
        super().__init__(
            SolidRobot(maze), course_of(maze), lambda: int(1000 * time.monotonic()), CALLS_A_ROOM
        )

    def enter_new_room(self) -> None:
        super().enter_new_room()
        if time.monotonic() > self._fed + 0.25:
            self._fed = time.monotonic()
            self._feed()


def solver_of(name: str, code: str) -> UserSolver:
    return UserSolver(name, guarded(code or "\n"))


def attempt(
    choices: dict[str, str], name: str, code: str, feed: Callable[[], object]
) -> dict[str, Any]:
    maze = Choices(**choices).the_maze()
    printed = _Printed()
    with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(printed):
        recording = judge(_WatchedReferee(maze, feed), solver_of(name, code))
    report = Report("", maze, replay(maze, name, recording)).checked()
    return {
        "recording": recording.encode().decode(),
        "sentence": report.sentence().removeprefix(": "),
        "error": recording.error,
        "line": recording.line,
        "printed": printed.getvalue(),
    }
