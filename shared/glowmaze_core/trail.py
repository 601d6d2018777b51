"""The marks that a solver leaves in each room, from which its path can be read back."""

from .compat import const
from .maze import Maze
from .steps import ARRIVE, HOME, TRACE, kind_of, pack, room_of

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

BACK = const(0x03)  # the heading that leads back along the path
LIT = const(0x04)  # the room is on the path
SEEN = const(0x08)  # a search or a flood has been here
# Bits 4 and 5 hold the heading by which a flood's water runs back to where it came from.


def path_to(maze: Maze, marks: bytearray, room: int) -> list[int]:
    """The rooms of the path, from the start to `room`. Allocates."""
    path = [room]
    while room != maze.start:
        room += maze.strides[marks[room] & BACK]
        path.append(room)
    path.reverse()
    return path


def with_way_back(steps: "Iterator[int]", maze: Maze, marks: bytearray) -> "Iterator[int]":
    """A solver's steps, with the path retraced after each arrival."""
    for step in steps:
        yield step
        if kind_of(step) == ARRIVE:
            room = room_of(step)
            while room != maze.start:
                back = marks[room] & BACK
                yield pack(TRACE, room, back)
                room = maze.neighbour(room, back)
            yield pack(HOME, room)
