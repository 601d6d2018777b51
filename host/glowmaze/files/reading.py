"""What a reader is told about a file, and what it makes of it."""

import math
import operator
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from glowmaze_core.maze import MAX_SIDE, Maze

from ..errors import BadInput

Line = tuple[int, str]  # its number from 1, and its text
Cell = tuple[int, int]  # column and row, from 0 at the top left
Decoder = Callable[[bytes, str], Any]  # from a picture's file and its kind to a NumPy array

_SHAPE_PIXELS = 2_000_000  # more would take longer, and add nothing to a shape


def shrunk(width: int, height: int) -> tuple[int, int]:
    """The size to which a decoder scales a picture down, if only its shape is wanted."""
    scale = min(1, math.sqrt(_SHAPE_PIXELS / (width * height)), MAX_SIDE / max(width, height))
    return max(1, round(width * scale)), max(1, round(height * scale))


@dataclass(frozen=True)
class Given:
    """What the user says of a file with --start, --goal and --wall. It overrides the file."""

    start: Cell | None = None
    goals: tuple[Cell, ...] = ()
    wall: str = ""

    @classmethod
    def checked(cls, start: Any, goal: Any, wall: Any) -> "Given":
        """From a program's arguments, where `goal` is one cell or several."""
        try:
            goals = [] if goal is None else list(goal)
            goals = goals if all(isinstance(one, Iterable) for one in goals) else [goals]
            cells = [(operator.index(x), operator.index(y)) for x, y in [start or (0, 0), *goals]]
        except (TypeError, ValueError):
            raise BadInput("a start or goal is a pair of whole numbers, (column, row)") from None
        return cls(cells[0] if start else None, tuple(cells[1:]), "" if wall is None else str(wall))

    @property
    def has_ends(self) -> bool:
        return bool(self.start and self.goals)


NOTHING_GIVEN = Given()


class Source(StrEnum):
    """How a start or a goal is known."""

    MARK = "marked"
    GIVEN = "given"
    COLOUR = "coloured"
    HEADER = "from the header"
    ODD_MARK = "the one odd mark"
    OPENING = "open border"
    CONVENTION = "micromouse convention"
    PYAMAZE = "pyamaze's convention"


@dataclass(frozen=True)
class Problem:
    """A way in which a maze is not well formed. Columns and rows count from 0, top left."""

    rule: int | None  # which of the four rules for mazes of squares it breaks
    col: int | None
    row: int | None
    message: str

    def __str__(self) -> str:
        rule = f"rule {self.rule}: " if self.rule else ""
        place = "" if self.row is None else f"row {self.row}, column {self.col}: "
        return rule + place + self.message


@dataclass(frozen=True)
class Reading:
    maze: Maze
    problems: Iterable[Problem] = ()  # they are found on demand, so they can be listed only once
    unclear: str = ""  # why the start or the goal cannot be told; such a maze can only be checked
    start_from: Source | None = Source.MARK
    goals_from: Source | None = Source.MARK
    form: str = ""
    wall: str = ""  # what the file draws walls with
    claims_rules: bool = True  # is the maze meant to keep the rules, so that a breach is a typo?

    @property
    def is_unmarked(self) -> bool:
        """Was the start or a goal worked out, so that the user must be shown it?"""
        return not {self.start_from, self.goals_from} <= {Source.MARK, Source.GIVEN}
