"""Paints for the sets of rooms, chosen so that neighbouring sets never share one.

A set keeps its paint until a larger set absorbs it, so a good choice needs to know the future. The
painting is therefore played backwards first. Each door that is shut again splits a set off, and
that set takes a paint which none of its neighbours has at that moment. Any two sets that ever touch
are kept apart this way: the one that splits off later sees the paint of the other, and avoids it.
"""

from glowmaze_core.compat import const, micropython, ptr8, ptr16, ptr32
from glowmaze_core.painting import Painting
from glowmaze_core.prng import randrange
from glowmaze_core.workspace import Workspace

from ..shades import BANDS, OUTLINE, PAINT, SHADES, WATER
from .canvas import hallway_offsets, set_shade, shade_at

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

# Small sets keep to the first paints, so that a large set with many neighbours finds one free.
_COMMON = const(6)
_UNDECIDED = const(31)


class Paints:
    """Gives every room on `canvas` its first paint, and then repaints sets."""

    def __init__(self, painting: Painting, canvas: ptr16, work: Workspace, prng: ptr32) -> None:
        self._maze = maze = painting.maze
        self._canvas = canvas
        self._queue = work.per_room
        self._delays: Any = work.marks
        self._unused = work.per_door  # by a solver whose flood is over
        self._hallways = hallway_offsets(maze.width)
        for index in range(painting.joins):
            self._shade_door(painting.doors[index], _UNDECIDED)
        self._fill(maze.start, PAINT)
        if painting.joins < maze.rooms - 1:  # some rooms are sealed off from the start
            for room in range(maze.rooms):
                if not (shade_at(canvas, room << 2) or maze.is_black(room)):
                    self._choose(room, prng)
        for index in range(painting.joins - 1, -1, -1):
            self._shade_door(painting.doors[index], OUTLINE)
            self._choose(painting.doors[index] >> 2, prng)

    def join(self, room: int, heading: int) -> None:
        """Repaint the room's set from beyond the door."""
        self._fill(room, shade_at(self._canvas, self._maze.neighbour(room, heading) << 2))

    def band(self) -> None:
        """Colour the finished maze by each room's distance from the start."""
        _band(self._canvas, self._queue, self._fill(self._maze.start, _UNDECIDED))

    def drain(self) -> None:
        """Bring the bands back after a flood. The marks now hold the path, so they are spared."""
        self._delays = self._unused
        self.band()

    def _shade_door(self, door: int, shade: int) -> None:
        set_shade(self._canvas, (door & ~3) + self._hallways[door & 3], shade)

    def _fill(self, room: int, shade: int) -> int:
        return _fill(self._canvas, self._queue, self._delays, self._maze.width, room, shade)

    def _choose(self, room: int, prng: ptr32) -> None:
        size = self._fill(room, _UNDECIDED)
        taken = _paints_around(self._canvas, self._queue, size, self._maze.width)
        self._fill(room, _free_paint(taken, randrange(prng, _COMMON)))


@micropython.viper
def _fill(canvas: ptr16, queue: ptr16, delays: ptr8, width: int, first: int, shade: int) -> int:
    """Paint a set and its open hallways, breadth first. Returns its size; `queue` lists its rooms.

    A room's delay grows with its distance from the first, so that the paint is seen to spread.
    """
    water = int(WATER)  # the shade before the paints, and like them on open hallways only
    canvas[first] = canvas[first] & 0x7FE0 | shade
    delays[first] = 0
    queue[0] = first
    head = 0
    count = 1
    while head < count:
        room = queue[head]
        head += 1
        delay = delays[room]
        delay += (319 - delay) >> 6  # it gathers speed, and stops at 256
        for side in range(4):  # north, west, south, east
            step = 1 if side & 1 else width
            beyond = room + step if side & 2 else room - step
            if beyond < 0:
                continue
            owner = room if side & 2 else beyond
            shift = 5 if side & 1 else 10
            hallway = canvas[owner] >> shift & 31
            if hallway >= water and canvas[beyond] & 31 != shade:
                canvas[owner] = canvas[owner] ^ (hallway ^ shade) << shift
                canvas[beyond] = canvas[beyond] & 0x7FE0 | shade
                delays[beyond] = delay if delay < 255 else 255
                queue[count] = beyond
                count += 1
    return count


@micropython.viper
def _band(canvas: ptr16, queue: ptr16, count: int) -> int:
    """Share the queued rooms equally among the bands, with their open hallways."""
    for index in range(count):
        band = int(PAINT) + index * int(BANDS) // count
        spots = canvas[queue[index]]
        shift = 0
        while shift < 15:
            shade = spots >> shift & 31
            if shade >= int(WATER):
                spots ^= (shade ^ band) << shift
            shift += 5
        canvas[queue[index]] = spots
    return count


@micropython.viper
def _paints_around(canvas: ptr16, queue: ptr16, size: int, width: int) -> int:
    """A bit for each paint beside a set. Wherever there is an outline, there is a neighbour."""
    outline, paint = int(OUTLINE), int(PAINT)
    taken = 0
    for index in range(size):
        room = queue[index]
        for side in range(4):  # north, west, south, east
            step = 1 if side & 1 else width
            beyond = room + step if side & 2 else room - step
            if beyond < 0:
                continue
            hallway = canvas[room if side & 2 else beyond] >> (5 if side & 1 else 10) & 31
            if hallway == outline:
                shade = canvas[beyond] & 31
                if shade >= paint and shade != _UNDECIDED:
                    taken |= 1 << (shade - paint)
    return taken


@micropython.viper
def _free_paint(taken: int, wish: int) -> int:
    """A common paint from the wished one on, or else the first other one that is free."""
    for tries in range(int(SHADES) - int(PAINT)):
        paint = (wish + tries) % _COMMON if tries < _COMMON else tries
        if not taken >> paint & 1:
            return int(PAINT) + paint
    return int(PAINT) + wish
