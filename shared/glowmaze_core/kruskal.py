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
    painting.open_joins(_try_listed(painting, work.per_room, prng))


def repaint(maze: Maze, work: Workspace, prng: ptr32, on_refusal: "OnRefusal" = None) -> Painting:
    """A painting for a finished maze. Only its own doors are tried, and all of them open."""
    painting = Painting(maze, work.per_door, on_refusal)
    painting.list_hallways(with_door=True)
    painting.joins = _try_listed(painting, work.per_room, prng)
    painting.opened = painting.listed
    return painting


def _try_listed(painting: Painting, sets: ptr16, prng: ptr32) -> int:
    """Move the doors of a random spanning forest to the front of the list, and count them."""
    doors, count = painting.doors, painting.listed
    width, rooms = painting.maze.width, painting.maze.rooms
    make_sets(sets, rooms)
    if not painting.on_refusal:
        return kruskal(sets, doors, prng, width, rooms, count, 0, count, 0)
    joins = 0
    for tried in range(count):  # one door at a time, to see what becomes of each
        before = joins
        joins = kruskal(sets, doors, prng, width, rooms, count, tried, tried + 1, joins)
        if joins == before:
            painting.on_refusal(doors[tried], joins)
    return joins


@micropython.viper
def kruskal(
    sets: ptr16,
    doors: ptr16,
    prng: ptr32,
    width: int,
    rooms: int,
    count: int,
    first: int,
    end: int,
    joins: int,
) -> int:
    """Of the `count` tries, make those from `first` up to `end`. Returns the joins so far."""
    for tried in range(first, end):
        drawn = int(randrange(prng, count - tried))  # one round of the Fisher-Yates shuffle
        drawn += tried
        door = doors[drawn]
        doors[drawn] = doors[tried]

        room = door >> 2
        beyond = room + (1 if door & 1 else width)  # a listed door leads east or south
        near = int(find(sets, rooms, room))
        far = int(find(sets, rooms, beyond))
        if near == far:  # the two rooms are connected already, so this door would close a loop
            doors[tried] = door
            continue
        root = int(union(sets, rooms, near, far, prng))
        if root == near:
            door = beyond << 2 | (door & 3) ^ 2  # the same door, seen from the repainted side
        doors[tried] = doors[joins]
        doors[joins] = door
        joins += 1
    return joins
