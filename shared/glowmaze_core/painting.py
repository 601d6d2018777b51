"""A painting is the order in which a maze's doors open. Every builder makes one.

At first each room is a set of its own, with its own paint. A door that joins two sets repaints the
smaller one. A door is written as one number, room << 2 | heading.
"""

from .compat import const, micropython, ptr8, ptr16
from .maze import Maze
from .steps import JOIN, LOOP, pack

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    OnRefusal = Callable[[int, int], None] | None


class Painting:
    """`doors` has three parts, and each of these numbers is the end of one.

    joins   doors that join two sets, each named from the side that is repainted
    opened  doors that close a loop
    listed  hallways that stay shut

    A builder that tries a door and leaves it shut calls `on_refusal`, if there is one, with that
    door and the number of joins so far.
    """

    def __init__(self, maze: Maze, doors: ptr16, on_refusal: "OnRefusal" = None) -> None:
        self.maze = maze
        self.doors = doors
        self.on_refusal = on_refusal
        self.joins = self.opened = self.listed = 0

    def open_joins(self, count: int) -> None:
        """Open the first `count` doors, which a builder has put there."""
        self.joins = count
        self.listed = max(self.listed, count)
        self.open_listed(count)

    def list_hallways(self, with_door: bool) -> None:
        """Add to the list every hallway that has an open door, or every one that has none."""
        maze = self.maze
        self.listed = _list(maze.cells, maze.width, maze.rooms, self.doors, self.listed, with_door)

    def open_listed(self, count: int) -> None:
        """Open the next `count` hallways of the list."""
        _open(self.maze.cells, self.doors, self.opened, self.opened + count, self.maze.width)
        self.opened += count

    def steps(self) -> "Iterator[int]":
        for index in range(self.opened):
            door = self.doors[index]
            yield pack(JOIN if index < self.joins else LOOP, door >> 2, door & 3)


@micropython.viper
def _list(cells: ptr8, width: int, rooms: int, doors: ptr16, count: int, with_door: bool) -> int:
    """Name each hallway once, from the room to its west or north."""
    flip = 0 if with_door else 0b0110
    row_end = width - 1
    for room in range(rooms):
        wanted = cells[room] ^ flip
        if room == row_end:
            row_end += width
        elif wanted & 0b0010:
            doors[count] = room << 2 | 1
            count += 1
        if wanted & 0b0100 and room + width < rooms:
            doors[count] = room << 2 | 2
            count += 1
    return count


@micropython.viper
def _open(cells: ptr8, doors: ptr16, index: int, end: int, width: int) -> int:
    while index < end:
        door = doors[index]
        index += 1
        room = door >> 2
        heading = door & 3
        cells[room] = cells[room] | 1 << heading
        if heading & 1:
            room += 2 - heading
        else:
            room += (heading - 1) * width
        cells[room] = cells[room] | 1 << (heading ^ 2)
    return end
