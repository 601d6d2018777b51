"""Paints for the sets of rooms, such that neighbouring sets never share one.

A set keeps its paint until it is absorbed, so a good choice needs the future. The painting is
therefore played backwards first: as each set splits off, it takes a paint that none of its
neighbours has. Whoever was ever its neighbour either is one then, or chooses later.

A set's rooms are linked in a ring. Swapping two rooms' links joins their rings, or splits them.
"""

from glowmaze_core.builder import Painting
from glowmaze_core.compat import const, micropython, ptr8, ptr16, ptr32
from glowmaze_core.dice import roll
from glowmaze_core.maze import Maze

from .palette import PAINT, SHADES

# The first paints differ most, and suffice for a single room. Large sets need the others too.
_COMMON = const(5)
_COOL = const(2)  # the first two set off the path best, so the last set standing gets one


class Paints:
    """Gives every room on `canvas` (see Scene) its first paint, and then repaints sets."""

    def __init__(
        self, maze: Maze, canvas: bytearray, ring: ptr16, painting: Painting, dice: ptr32
    ) -> None:
        self._maze = maze
        self._canvas = canvas
        self._ring = ring
        _link(ring, maze.width, maze.rooms, painting.doors, painting.joins)
        _coat(canvas, ring, maze.start, PAINT + roll(dice, _COOL))
        if painting.joins < maze.rooms - 1:
            for room in range(maze.rooms):
                if not (canvas[3 * room] or maze.is_black(room)):
                    self._choose(room, dice)
        for index in range(painting.joins - 1, -1, -1):
            door = painting.doors[index]
            self._swap(door >> 2, door & 3)
            self._choose(door >> 2, dice)

    def join(self, room: int, heading: int) -> None:
        """Repaint the room's set from beyond the door, and make the two one."""
        _coat(self._canvas, self._ring, room, self._canvas[3 * self._maze.neighbour(room, heading)])
        self._swap(room, heading)

    def _swap(self, room: int, heading: int) -> None:
        ring = self._ring
        beyond = room + self._maze.strides[heading]
        ring[room], ring[beyond] = ring[beyond], ring[room]

    def _choose(self, room: int, dice: ptr32) -> None:
        taken = _shades_around(self._canvas, self._ring, room, self._maze.width)
        _coat(self._canvas, self._ring, room, _free_paint(taken, roll(dice, _COMMON)))


@micropython.viper
def _link(ring: ptr16, width: int, rooms: int, doors: ptr16, joins: int) -> int:
    """Make the rings as they will be when the painting is done."""
    for room in range(rooms):
        ring[room] = room
    for index in range(joins):
        room = doors[index] >> 2
        heading = doors[index] & 3
        beyond = room + 2 - heading if heading & 1 else room + (heading - 1) * width
        link = ring[room]
        ring[room] = ring[beyond]
        ring[beyond] = link
    return joins


@micropython.viper
def _coat(canvas: ptr8, ring: ptr16, first: int, shade: int) -> int:
    """Paint a set's rooms and its open hallways."""
    paint = int(PAINT)
    room = first
    while True:
        at = 3 * room
        canvas[at] = shade
        if canvas[at + 1] >= paint:
            canvas[at + 1] = shade
        if canvas[at + 2] >= paint:
            canvas[at + 2] = shade
        room = ring[room]
        if room == first:
            return shade


@micropython.viper
def _shades_around(canvas: ptr8, ring: ptr16, first: int, width: int) -> int:
    """A bit for each shade beside a set. There is a neighbour wherever there is an outline."""
    shades = 0
    room = first
    while True:
        at = 3 * room
        if canvas[at + 1]:
            shades |= 1 << canvas[at + 3]
        if canvas[at + 2]:
            shades |= 1 << canvas[at + 3 * width]
        if room and canvas[at - 2]:
            shades |= 1 << canvas[at - 3]
        if room >= width:
            shades |= 1 << canvas[at - 3 * width]
        room = ring[room]
        if room == first:
            return shades


@micropython.viper
def _free_paint(taken: int, wish: int) -> int:
    """A common paint from the wished one on, else the first other one that is free."""
    paint = int(PAINT)
    for tries in range(int(SHADES) - paint):
        shade = paint + ((wish + tries) % _COMMON if tries < _COMMON else tries)
        if not taken >> shade & 1:
            return shade
    return paint + wish
