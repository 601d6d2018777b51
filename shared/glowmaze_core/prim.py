"""Prim's algorithm: grow one tree by adding a random room from its frontier.

The frontier is the rooms that touch the tree. The maze spreads outwards like frost.
"""

from .compat import const, micropython, ptr8, ptr16, ptr32
from .grid import neighbour
from .painting import Painting
from .prng import randrange
from .workspace import Workspace

_OUTSIDE = const(0)
_FRONTIER = const(1)
_TREE = const(2)


def carve(painting: Painting, work: Workspace, prng: ptr32) -> None:
    width, rooms = painting.maze.width, painting.maze.rooms
    state = work.cleared_marks(rooms)
    painting.open_joins(_grow(state, work.per_room, prng, painting.doors, width, rooms))


@micropython.viper
def _grow(state: ptr8, frontier: ptr16, prng: ptr32, doors: ptr16, width: int, rooms: int) -> int:
    """Returns the number of doors."""
    room = int(randrange(prng, rooms))
    frontier[0] = room
    waiting = 1
    joins = 0
    while waiting:
        drawn = int(randrange(prng, waiting))
        room = frontier[drawn]
        waiting -= 1
        frontier[drawn] = frontier[waiting]
        state[room] = _TREE

        ways = count = 0  # a list of the headings that lead to the tree, with two bits for each
        for heading in range(4):
            beyond = int(neighbour(room, heading, width, rooms))
            if beyond < 0:
                continue
            if state[beyond] == _TREE:
                ways |= heading << 2 * count
                count += 1
            elif state[beyond] == _OUTSIDE:
                state[beyond] = _FRONTIER
                frontier[waiting] = beyond
                waiting += 1
        if count:  # the first room has none
            drawn = int(randrange(prng, count))
            doors[joins] = room << 2 | ways >> 2 * drawn & 3
            joins += 1
    return joins
