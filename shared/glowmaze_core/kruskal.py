"""Kruskal's algorithm: try the doors in random order, and open each one that joins two sets.

Many small patches grow at once, and merge.
"""

from .compat import const, micropython, ptr16, ptr32
from .maze import Maze
from .painting import Painting
from .prng import randrange
from .union_find import find, make_sets, union
from .workspace import Workspace

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from .painting import OnRefusal


def carve(painting: Painting, work: Workspace, prng: ptr32) -> None:
    painting.list_hallways(with_door=False)
    painting.joins = kruskal(
        painting.maze, painting.doors, painting.listed, work.per_room, prng, painting.on_refusal
    )
    painting.open_listed(painting.joins)


def repaint(maze: Maze, work: Workspace, prng: ptr32, on_refusal: "OnRefusal" = None) -> Painting:
    """A painting for a finished maze. Only its own doors are tried, and all of them open."""
    painting = Painting(maze, work.per_door)
    painting.list_hallways(with_door=True)
    painting.joins = kruskal(maze, painting.doors, painting.listed, work.per_room, prng, on_refusal)
    painting.opened = painting.listed
    return painting


@micropython.native
def kruskal(
    maze: Maze, doors: ptr16, count: int, sets: ptr16, prng: ptr32, on_refusal: "OnRefusal"
) -> int:
    """Move the doors of a random spanning forest to the front of `doors`, and count them."""
    rooms = maze.rooms
    strides = maze.strides
    make_sets(sets, rooms)
    joins = 0
    for tried in range(count):
        drawn = tried + randrange(prng, count - tried)  # one round of the Fisher-Yates shuffle
        door = doors[drawn]
        doors[drawn] = doors[tried]

        room = door >> 2
        beyond = room + strides[door & 3]
        near = find(sets, rooms, room)
        far = find(sets, rooms, beyond)
        if near == far:  # the two rooms are connected already, so this door would close a loop
            doors[tried] = door
            if on_refusal:
                on_refusal(door, joins)
            continue
        if union(sets, rooms, near, far, prng) == near:
            door = beyond << 2 | (door & 3) ^ 2  # the same door, seen from the repainted side
        doors[tried] = doors[joins]
        doors[joins] = door
        joins += 1
    return joins
