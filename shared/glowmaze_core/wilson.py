"""Wilson's algorithm: loop-erased random walks, which make every maze equally likely.

A walk starts outside the tree and wanders until it meets the tree. On the panel each walk is a
snake with a paint of its own.
"""

from .compat import const, ptr32
from .maze import opposite
from .painting import Painting
from .prng import randrange
from .workspace import Workspace

_TREE = const(4)  # any other mark is the heading by which a walk last left the room


def carve(painting: Painting, work: Workspace, prng: ptr32) -> None:
    maze = painting.maze
    marks = work.cleared_marks(maze.rooms)
    order = work.per_room
    for room in range(maze.rooms):  # the "inside-out" Fisher-Yates shuffle
        place = randrange(prng, room + 1)
        order[room] = order[place]
        order[place] = room

    marks[order[0]] = _TREE
    for index in range(1, maze.rooms):
        room = order[index]
        while marks[room] != _TREE:
            heading = randrange(prng, 4)
            if maze.has_neighbour(room, heading):
                marks[room] = heading  # this overwrites an earlier visit, which erases the loop
                room = maze.neighbour(room, heading)
        _add_walk(painting, marks, order[index])


def _add_walk(painting: Painting, marks: bytearray, room: int) -> None:
    tree_size = painting.joins + 1
    snake_size = 0
    while marks[room] != _TREE:
        heading = marks[room]
        marks[room] = _TREE
        snake_size += 1
        beyond = painting.maze.neighbour(room, heading)
        if marks[beyond] == _TREE and snake_size <= tree_size:
            painting.join(room, heading)  # the tree takes the snake
        else:
            painting.join(beyond, opposite(heading))
        room = beyond
