"""The painters: they try doors in random order, and open those that join two sets of rooms."""

from .compat import const, micropython, ptr8, ptr16, ptr32
from .dice import roll
from .maze import Maze
from .sets import absorb, find, separate
from .steps import JOIN, LOOP, pack
from .workspace import Workspace, keep_bits

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator


class Painting:
    """The order in which a maze's doors open. It lives in a workspace, until a solver takes that.

    A door is room << 2 | heading. The first `joins` doors each join two sets, and are named from
    the side that gets repainted. The others, up to `count`, close loops.
    """

    def __init__(self, doors: ptr16, joins: int, count: int) -> None:
        self.doors = doors
        self.joins = joins
        self.count = count

    def steps(self) -> "Iterator[int]":
        for index in range(self.count):
            door = self.doors[index]
            yield pack(JOIN if index < self.joins else LOOP, door >> 2, door & 3)


def most_loops(width: int, height: int) -> int:
    return (width - 1) * (height - 1)


def build(maze: Maze, work: Workspace, dice: ptr32, loops: int = 0) -> Painting:
    """Make `maze` a new one, from top left to bottom right, with up to most_loops() loops."""
    doors = work.pairs
    open_every_door(maze.cells, maze.width, maze.rooms)
    hallways = _list_doors(maze.cells, maze.rooms, doors)
    joins = _join_rooms(maze, doors, hallways, work.links, dice)
    for index in range(joins, joins + loops):
        other = index + roll(dice, hallways - index)
        doors[index], doors[other] = doors[other], doors[index]
    keep_bits(maze.cells, maze.rooms, 0)
    _open_doors(maze.cells, maze.width, doors, joins + loops)
    maze.start = 0
    maze.add_goal(maze.rooms - 1)
    return Painting(doors, joins, joins + loops)


def rebuild(maze: Maze, work: Workspace, dice: ptr32) -> Painting:
    """Paint a finished maze: only its own doors are tried, and all of them open."""
    count = _list_doors(maze.cells, maze.rooms, work.pairs)
    return Painting(work.pairs, _join_rooms(maze, work.pairs, count, work.links, dice), count)


@micropython.native
def _join_rooms(maze: Maze, doors: ptr16, count: int, sets: ptr16, dice: ptr32) -> int:
    """Try the doors in random order. Move those that join two sets to the front, and count them."""
    rooms = maze.rooms
    strides = maze.strides
    separate(sets, rooms)
    joins = 0
    for tried in range(count):
        drawn = tried + roll(dice, count - tried)
        door = doors[drawn]
        doors[drawn] = doors[tried]
        room = door >> 2
        beyond = room + strides[door & 3]
        near = find(sets, rooms, room)
        far = find(sets, rooms, beyond)
        if near == far:
            doors[tried] = door
            continue
        lead = sets[near] - sets[far]
        if lead > 0 or (lead == 0 and roll(dice, 2)):
            absorb(sets, rooms, near, far)
            door = beyond << 2 | (door & 3) ^ 2
        else:
            absorb(sets, rooms, far, near)
        doors[tried] = doors[joins]
        doors[joins] = door
        joins += 1
    return joins


@micropython.viper
def open_every_door(cells: ptr8, width: int, rooms: int) -> int:
    """Leave only the outer wall, and no flags."""
    for room in range(rooms):
        cells[room] = 0b1111
    for column in range(width):
        cells[column] = cells[column] & 0b1110
        room = rooms - 1 - column
        cells[room] = cells[room] & 0b1011
    room = 0
    while room < rooms:
        cells[room] = cells[room] & 0b0111
        room += width
        cells[room - 1] = cells[room - 1] & 0b1101
    return rooms


@micropython.viper
def _list_doors(cells: ptr8, rooms: int, doors: ptr16) -> int:
    """List each open door once, from its west or north side."""
    count = 0
    for room in range(rooms):
        cell = cells[room]
        if cell & 0b0010:
            doors[count] = room << 2 | 1
            count += 1
        if cell & 0b0100:
            doors[count] = room << 2 | 2
            count += 1
    return count


@micropython.viper
def _open_doors(cells: ptr8, width: int, doors: ptr16, count: int) -> int:
    for index in range(count):
        door = doors[index]
        room = door >> 2
        heading = door & 3
        cells[room] = cells[room] | 1 << heading
        if heading & 1:
            room += 2 - heading
        else:
            room += (heading - 1) * width
        cells[room] = cells[room] | 1 << (heading ^ 2)
    return count
