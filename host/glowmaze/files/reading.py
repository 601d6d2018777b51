"""What a reader makes of a file."""

from collections.abc import Iterable
from dataclasses import dataclass

from glowmaze_core.maze import Maze

Line = tuple[int, str]  # its number from 1, and its text


@dataclass(frozen=True)
class Problem:
    """A way in which a maze is not well formed. Columns and rows count from 0, top left."""

    rule: int | None  # of the four for black-and-white mazes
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
    problems: Iterable[Problem] = ()  # found on demand, and only once
    unclear: str = ""  # why the start cannot be told; such a maze can only be checked
    note: str = ""  # what was assumed
