"""Collects rooms whose walls a file lists one by one, and checks that neighbours agree.

A room's walls are one byte, with N=1, E=2, S=4 and W=8.
"""

from collections.abc import Callable

from glowmaze_core.maze import EAST, SOUTH, Maze, opposite

from ...errors import BadInput
from ..layers import Layers, as_number, bit_layer, check_size, maze_of, ones
from ..reading import Problem

Describe = Callable[[int, int], tuple[str, str]]  # a room's place in the file, and its name there

_SIDES = ("north", "east", "south", "west")
_LISTED = 16  # added to a room's walls, so that a room with none is not taken for a missing one


class RoomTable:
    """Rooms that come in any order, by x and y from 0. `name` words those as the file does."""

    def __init__(self, name: Callable[[int, int], str]) -> None:
        self._name = name
        self._columns: dict[int, bytearray] = {}

    def add(self, line: int, x: int, y: int, walls: int) -> None:
        column = self._columns.setdefault(x, bytearray())
        if y >= len(column):
            check_size(x + 1, y + 1)
            column.extend(bytes(y + 1 - len(column)))
        if column[y]:
            raise BadInput(f"line {line}: room {self._name(x, y)} is listed twice")
        column[y] = _LISTED | walls

    def rows(self) -> list[bytes]:
        """The rooms' walls, from the row in which y is 0."""
        width, height = max(self._columns) + 1, max(map(len, self._columns.values()))
        walls = bytearray(width * height)
        for x in range(width):
            column = self._columns.get(x, bytearray()).ljust(height, b"\0")
            if 0 in column:
                room = self._name(x, column.index(0))
                raise BadInput(f"no line lists room {room} of this {width}x{height} maze")
            walls[x::width] = column
        return [bytes(walls[at : at + width]) for at in range(0, len(walls), width)]


def shut_maze(rows: list[bytes], describe: Describe) -> Maze:
    """A gap in the outer wall is refused, as it is the one sign that a list is cut short."""
    maze, gaps = maze_with_gaps(rows, describe)
    for gap in gaps:
        place, _ = describe(gap.col or 0, gap.row or 0)
        raise BadInput(f"{place}: the file is cut short, or {gap.message}")
    return maze


def maze_with_gaps(rows: list[bytes], describe: Describe) -> tuple[Maze, list[Problem]]:
    """`rows` are from the top, and `describe` takes a column and a row from the top left."""
    walls, width = b"".join(rows), len(rows[0])
    check_size(width, len(rows))
    doors = [bytearray(ones(bit_layer(walls, 1 << side), b"\0")) for side in range(4)]
    rims = (
        range(width),
        range(width - 1, len(walls), width),
        range(len(walls) - width, len(walls)),
        range(0, len(walls), width),
    )
    gaps = []
    for layer, rim in zip(doors, rims, strict=True):
        for room in rim:
            if layer[room]:
                gaps.append(Problem(None, room % width, room // width, "the outer wall has a gap"))
                layer[room] = 0
    for side, stride in ((EAST, 1), (SOUTH, width)):
        clash = as_number(bytes(doors[side])) ^ as_number(bytes(doors[opposite(side)][stride:]))
        if clash:
            row, column = divmod((clash.bit_length() - 1) // 8, width)
            place, name = describe(column, row)
            other, _ = describe(column + (side == EAST), row + (side == SOUTH))
            raise BadInput(
                f"{place}: room {name} and its neighbour to the {_SIDES[side]} ({other}) "
                "disagree about the wall between them"
            )
    return maze_of(width, len(rows), Layers(bytes(doors[EAST]), bytes(doors[SOUTH]))), gaps
