"""Paints for the sets of rooms, chosen so that neighbouring sets never share one.

A set keeps its paint until a larger set absorbs it, so a good choice needs to know the future. The
painting is therefore played backwards first. Each door that is shut again splits a set off, and
that set takes a paint which none of its neighbours has at that moment. Any two sets that ever touch
are kept apart this way: the one that splits off later sees the paint of the other, and avoids it.

A board needs this only while it sets up a show.
"""

from glowmaze_core.compat import const, micropython, ptr16, ptr32
from glowmaze_core.painting import Painting
from glowmaze_core.prng import randrange

from ..shades import OUTLINE, PAINT, SHADES
from .canvas import hallway_offsets, set_shade, shade_at
from .paints import UNDECIDED, Paints

# Small sets keep to the first paints, so that a large set with many neighbours finds one free.
_COMMON = const(6)


def choose_paints(paints: Paints, painting: Painting, prng: ptr32) -> None:
    """Give every room on the canvas its first paint."""
    maze, canvas = painting.maze, paints.canvas
    hallways = hallway_offsets(maze.width)

    def shade_door(door: int, shade: int) -> None:
        set_shade(canvas, (door & ~3) + hallways[door & 3], shade)

    def choose(room: int) -> None:
        size = paints.fill(room, UNDECIDED)
        taken = _paints_around(canvas, paints.queue, size, maze.width)
        paints.fill(room, _free_paint(taken, randrange(prng, _COMMON)))

    for index in range(painting.joins):
        shade_door(painting.doors[index], UNDECIDED)
    paints.fill(maze.start, PAINT)
    if painting.joins < maze.rooms - 1:  # some rooms are sealed off from the start
        for room in range(maze.rooms):
            if not (shade_at(canvas, room << 2) or maze.is_black(room)):
                choose(room)
    for index in range(painting.joins - 1, -1, -1):
        shade_door(painting.doors[index], OUTLINE)
        choose(painting.doors[index] >> 2)


@micropython.viper
def _paints_around(canvas: ptr16, queue: ptr16, size: int, width: int) -> int:
    """A bit for each paint beside a set. Wherever there is an outline, there is a neighbour."""
    outline, paint, undecided = int(OUTLINE), int(PAINT), int(UNDECIDED)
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
                if shade >= paint and shade != undecided:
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
