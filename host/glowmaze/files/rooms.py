"""Mazes of rooms that were drawn with lines, in text or in a picture."""

from dataclasses import dataclass, replace

from glowmaze_core.maze import Maze

from .ends import Clues, give_ends, settle
from .layers import Layers, check_size, maze_of, places
from .reading import Given, Reading


@dataclass(frozen=True)
class Doors:
    """1 for each open side and 0 for each wall, a row at a time, with the outer wall."""

    across: list[bytes]  # above each row of rooms, and then below the last
    along: list[bytes]  # for each row, left of each room, and then right of the last

    @property
    def width(self) -> int:
        return len(self.across[0])

    @property
    def height(self) -> int:
        return len(self.along)

    def openings(self) -> list[int]:
        """The room inside each gap of the outer wall, in reading order."""
        width, height = self.width, self.height
        rooms = list(places(self.across[0]))
        for row, doors in enumerate(self.along):
            rooms += [row * width] * doors[0] + [(row + 1) * width - 1] * doors[-1]
        return rooms + [(height - 1) * width + column for column in places(self.across[-1])]

    def has_wide_gap(self) -> bool:
        sides = (bytes(doors[side] for doors in self.along) for side in (0, -1))
        return any(b"\1\1" in side for side in (self.across[0], self.across[-1], *sides))


def maze_from(doors: Doors) -> Maze:
    """It has no goals yet, and its outer wall is shut."""
    check_size(doors.width, doors.height)
    east = b"".join(row[1:-1] + b"\0" for row in doors.along)
    return maze_of(doors.width, doors.height, Layers(east, b"".join(doors.across[1:-1])))


def read(doors: Doors, clues: Clues, given: Given) -> Reading:
    if doors.has_wide_gap():
        cause = "a gap in the outer wall is over one room wide"
        clues = replace(clues, doubt=f"{cause}; {give_ends()}")
    return settle(maze_from(doors), replace(clues, openings=doors.openings()), given)
