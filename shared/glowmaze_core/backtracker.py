"""The recursive backtracker: a depth-first search that picks its next room at random.

One long corridor winds through the grid, and backs up only when it is stuck.
"""

from .compat import micropython, ptr8, ptr16, ptr32
from .grid import neighbour
from .painting import Painting
from .prng import randrange
from .workspace import Workspace


def carve(painting: Painting, work: Workspace, prng: ptr32) -> None:
    width, rooms = painting.maze.width, painting.maze.rooms
    visited = work.cleared_marks(rooms)
    painting.open_joins(_grow(visited, work.per_room, prng, painting.doors, width, rooms))


@micropython.viper
def _grow(visited: ptr8, stack: ptr16, prng: ptr32, doors: ptr16, width: int, rooms: int) -> int:
    """The stack takes the place of the recursion. Returns the number of doors."""
    room = int(randrange(prng, rooms))
    stack[0] = room
    depth = 1
    joins = 0
    while depth:
        room = stack[depth - 1]
        visited[room] = 1
        ways = count = 0  # a list of headings, with two bits for each
        for heading in range(4):
            beyond = int(neighbour(room, heading, width, rooms))
            if beyond >= 0 and not visited[beyond]:
                ways |= heading << 2 * count
                count += 1
        if count == 0:
            depth -= 1
            continue
        drawn = int(randrange(prng, count))
        heading = ways >> 2 * drawn & 3
        beyond = int(neighbour(room, heading, width, rooms))
        doors[joins] = beyond << 2 | heading ^ 2  # named from the new room, which is repainted
        joins += 1
        stack[depth] = beyond
        depth += 1
    return joins
