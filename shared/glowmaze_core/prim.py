"""Prim's algorithm: grow one tree by adding a random room from its frontier.

The frontier is the rooms that touch the tree. The maze spreads outwards like frost.
"""

from .compat import const, ptr32
from .painting import Painting
from .prng import randrange
from .workspace import Workspace

_OUTSIDE = const(0)
_FRONTIER = const(1)
_TREE = const(2)


def carve(painting: Painting, work: Workspace, prng: ptr32) -> None:
    maze = painting.maze
    state = work.cleared_marks(maze.rooms)
    frontier = work.per_room
    frontier[0] = randrange(prng, maze.rooms)
    waiting = 1
    while waiting:
        drawn = randrange(prng, waiting)
        room = frontier[drawn]
        waiting -= 1
        frontier[drawn] = frontier[waiting]
        state[room] = _TREE

        ways_to_tree = []
        for heading in maze.ways(room):
            beyond = maze.neighbour(room, heading)
            if state[beyond] == _TREE:
                ways_to_tree.append(heading)
            elif state[beyond] == _OUTSIDE:
                state[beyond] = _FRONTIER
                frontier[waiting] = beyond
                waiting += 1
        if ways_to_tree:  # the first room has none
            painting.join(room, ways_to_tree[randrange(prng, len(ways_to_tree))])
