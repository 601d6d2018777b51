"""A robot's file of settings, which may end in a table of figures for its simulated body."""

from dataclasses import fields

from glowmaze_core.maze import Maze
from glowmaze_firmware.config import UnknownKey
from glowmaze_robot.settings import MAZE_KEYS, Settings, setting_keys
from glowmaze_robot.settings_file import read_settings

from ..errors import BadInput, in_file
from ..files import disk, toml
from .parts import Guesses

_BODY_KEYS = [field.name for field in fields(Guesses)]
_MOST_TIMES = 20  # that a figure may be, of our guess


def load_robot(name: str) -> tuple[Settings, Guesses]:
    """The board's own reader takes it, so a file that passes here works there."""
    with in_file(name):
        data = disk.read(name)
        with toml.checking_keys("a robot"):
            robot, body = read_settings(data)
            for key in sorted(robot.keys() & _BODY_KEYS):
                raise ValueError(f"{key} is a guess about the body, so it belongs below [body]")
            _check_keys(robot, setting_keys())
            _check_keys(body, _BODY_KEYS, "body.")
            settings = Settings(**robot)
            settings.course()
        return settings, _guesses(body)


def is_for_another_maze(settings: Settings, maze: Maze) -> bool:
    """Whether it names a maze, and the real robot would then have another size, start or goal."""
    if not settings.changes.keys() & MAZE_KEYS:
        return False
    course = settings.course()
    goals = list(filter(course.is_goal, range(maze.rooms)))
    told = course.width, course.height, course.start, goals
    return told != (maze.width, maze.height, maze.start, maze.goals())


def _check_keys(table: toml.Table, known: list[str], prefix: str = "") -> None:
    for key in sorted(table.keys() - known):
        raise UnknownKey(f"{prefix}{key} is no setting", key, known)


def _guesses(table: toml.Table) -> Guesses:
    for key, value in table.items():
        low, high = getattr(Guesses, key) / _MOST_TIMES, getattr(Guesses, key) * _MOST_TIMES
        if type(value) not in (int, float) or not low <= value <= high:
            raise BadInput(f"{key} must be a number from {low:g} to {high:g}")
    return Guesses(**table)
