"""Cuts a shape out of a whole maze, and makes one maze of the pieces.

The cut keeps the look of any builder's work, and no builder need know of shapes.
"""

from dataclasses import dataclass

from glowmaze_core.builders.painting import Painting, open_door
from glowmaze_core.compat import const, micropython, ptr8, ptr16, ptr32
from glowmaze_core.maze import BLACK, EAST, Maze, neighbour
from glowmaze_core.prng import randrange
from glowmaze_core.solvers.connectivity import count_loops
from glowmaze_core.solvers.flood import flood_from
from glowmaze_core.union_find import find, make_sets, union
from glowmaze_core.workspace import Workspace

from .. import progress
from ..errors import BadInput
from ..fast import compiled, estimates
from ..files.layers import as_number, layers_of

# The marks of the rooms that a hallway has reached. Any other is the heading back to the shape.
_INSIDE = const(4)
_UNREACHED = const(5)
_DOORS = bytes(cell & 0b1111 for cell in range(256))  # a table for translate()


@dataclass(frozen=True)
class Template:
    shape: Maze
    strokes: Maze | None = None  # those of its doors that always open, though they close a loop


def check_shape(shape: Maze, loops: int) -> None:
    if layers_of(shape).black.count(0) < 2:
        raise BadInput("this shape has one room, and a maze needs two")
    if loops and not 0 <= loops <= (most := _loops_in(shape)):
        raise BadInput(f"at this size, the shape has room for 0 to {most} loops")


def _loops_in(shape: Maze) -> int:
    with compiled(estimates.flooding(shape)):
        return count_loops(shape, Workspace(shape.rooms))


def cut_out(whole: Maze, template: Template, loops: int, prng: ptr32) -> Maze:
    """`whole` is of the shape's size. Its doors are kept, but for those that close a loop."""
    shape, strokes = template.shape, template.strokes
    width, rooms = shape.width, shape.rooms
    maze, work = Maze(width, shape.height), Workspace(rooms)
    sets, doors = work.per_room, work.per_door
    fixed = _doors_of(strokes) if strokes else 0
    loops = max(loops, _loops_in(strokes) if strokes else 0)
    built, free = _doors_of(whole), _doors_of(shape) & ~fixed
    with progress.stage("shaping"), compiled(estimates.building(maze)):
        kept = _list_doors(maze, free & built, doors, _list_doors(maze, fixed, doors, 0))
        count = _list_doors(maze, free & ~built, doors, kept)
        joins = _mend(maze.cells, width, rooms, doors, kept, count, loops, sets, prng)
        inside = _queue_shape(shape.cells, rooms, work.cleared_marks(rooms), doors)
        _join_pieces(maze.cells, width, rooms, work.marks, doors, inside, joins, sets, prng)
        _place_ends(maze, shape, work)
    return maze


def _doors_of(maze: Maze) -> int:
    return as_number(bytes(maze.cells.translate(_DOORS)))


def _list_doors(maze: Maze, cells: int, doors: ptr16, listed: int) -> int:
    """Add the doors of some cells, which are given as one number, to a list. Returns its length."""
    source = Maze(maze.width, maze.height, cells=bytearray(cells.to_bytes(maze.rooms, "little")))
    painting = Painting(source, doors)
    painting.listed = listed
    painting.list_hallways(with_door=True)
    return painting.listed


@micropython.viper
def _mend(
    cells: ptr8,
    width: int,
    rooms: int,
    doors: ptr16,
    kept: int,
    count: int,
    loops: int,
    sets: ptr16,
    prng: ptr32,
) -> int:
    """Kruskal's algorithm, which tries the `kept` doors in their order, and the rest at random.

    It also opens so many doors that close a loop. Returns the number that joined two sets.
    """
    make_sets(sets, rooms)
    east = int(EAST)
    joins = 0
    for tried in range(count):
        drawn = tried if tried < kept else tried + int(randrange(prng, count - tried))
        door = doors[drawn]
        doors[drawn] = doors[tried]
        room, heading = door >> 2, door & 3
        beyond = room + (1 if heading == east else width)
        if _unite(sets, rooms, room, beyond, prng):
            joins += 1
            open_door(cells, room, heading, beyond)
        elif loops:
            loops -= 1
            open_door(cells, room, heading, beyond)
    return joins


@micropython.viper
def _unite(sets: ptr16, rooms: int, first: int, second: int, prng: ptr32) -> bool:
    """Join the sets of two rooms. False if they were one already."""
    near, far = int(find(sets, rooms, first)), int(find(sets, rooms, second))
    if near != far:
        union(sets, rooms, near, far, prng)
    return near != far


@micropython.viper
def _queue_shape(shape: ptr8, rooms: int, marks: ptr8, queue: ptr16) -> int:
    """Queue and mark its rooms. Returns their count."""
    black = int(BLACK)
    count = 0
    for room in range(rooms - 1, -1, -1):
        if shape[room] & black:
            marks[room] = _UNREACHED
        else:
            marks[room] = _INSIDE
            queue[count] = room
            count += 1
    return count


@micropython.viper
def _join_pieces(
    cells: ptr8,
    width: int,
    rooms: int,
    marks: ptr8,
    queue: ptr16,
    count: int,
    joins: int,
    sets: ptr16,
    prng: ptr32,
) -> int:
    """Join the pieces by the shortest hallways. Returns how many rooms it has reached.

    Every piece grows by one ring of rooms after another, and a hallway opens where two sets meet.
    Sets that touch already are joined before they grow, as their hallway is a room shorter.
    """
    pieces = count - joins
    first = 0
    while pieces > 1:
        end = count
        for is_growing in range(2):
            for index in range(first, end):
                room = queue[index]
                for heading in range(4):
                    beyond = int(neighbour(room, heading, width, rooms))
                    if beyond < 0 or cells[room] >> heading & 1:
                        continue
                    if marks[beyond] == _UNREACHED:
                        if is_growing:
                            marks[beyond] = heading ^ 2
                            sets[beyond] = room
                            queue[count] = beyond
                            count += 1
                    elif _unite(sets, rooms, room, beyond, prng):
                        open_door(cells, room, heading, beyond)
                        _open_way_back(cells, width, rooms, marks, room)
                        _open_way_back(cells, width, rooms, marks, beyond)
                        pieces -= 1
        first = end
    return count


@micropython.viper
def _open_way_back(cells: ptr8, width: int, rooms: int, marks: ptr8, room: int) -> int:
    """Returns the room at which it reaches the shape."""
    while marks[room] != _INSIDE:
        beyond = int(neighbour(room, marks[room], width, rooms))
        open_door(cells, room, marks[room], beyond)
        room = beyond
    return room


def _place_ends(maze: Maze, shape: Maze, work: Workspace) -> None:
    """They lie on opposite sides of the shape, at the ends of a long route.

    The start comes first in reading order, as that is how the form `png` tells it from the goal.
    """

    def farthest(room: int, side: set[int]) -> int:
        work.cleared_marks(maze.rooms)
        flooded = work.per_room[: flood_from(maze, work, room)]
        return next(filter(side.__contains__, reversed(flooded)))

    near, far = _opposite_sides(shape)
    first = min(near)
    end = farthest(first, {room for room in far if room > first} or far)
    other_end = farthest(end, {room for room in near if room < end} or near)
    maze.start, goal = sorted((other_end, end))
    maze.add_goal(goal)


def _opposite_sides(shape: Maze) -> tuple[set[int], set[int]]:
    """The rooms of its first and last column, or row if it spans more of the maze that way.

    A fitted shape reaches the outer wall there, which can then open for the start and the goal.
    Nor can a loop keep a wall follower from the goal, as it starts with its back to that wall.
    """
    black, width = layers_of(shape).black, shape.width
    columns = [range(column, shape.rooms, width) for column in range(width)]
    rows = [range(first, first + width) for first in range(0, shape.rooms, width)]
    choices = []
    for lines in (columns, rows):
        used = [
            at for at, line in enumerate(lines) if 0 in black[line.start : line.stop : line.step]
        ]
        share = (used[-1] - used[0]) / max(1, len(lines) - 1)
        choices.append((share, lines[used[0]], lines[used[-1]]))
    _, near, far = max(choices, key=lambda choice: choice[0])
    return {room for room in near if not black[room]}, {room for room in far if not black[room]}
