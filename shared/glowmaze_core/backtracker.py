"""The recursive backtracker: a depth-first search that picks its next room at random.

One long corridor winds through the grid, and backs up only when it is stuck.
"""

from .compat import ptr32
from .maze import opposite
from .painting import Painting
from .prng import randrange
from .workspace import Workspace


def carve(painting: Painting, work: Workspace, prng: ptr32) -> None:
    maze = painting.maze
    visited = work.cleared_marks(maze.rooms)
    stack = work.per_room  # in place of the recursion
    stack[0] = randrange(prng, maze.rooms)
    visited[stack[0]] = True
    depth = 1
    while depth:
        room = stack[depth - 1]
        ways = [way for way in maze.ways(room) if not visited[maze.neighbour(room, way)]]
        if not ways:
            depth -= 1
            continue
        heading = ways[randrange(prng, len(ways))]
        beyond = maze.neighbour(room, heading)
        painting.join(beyond, opposite(heading))
        visited[beyond] = True
        stack[depth] = beyond
        depth += 1
