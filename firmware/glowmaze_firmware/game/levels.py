"""What each level is: how large, and what it has beside a goal."""

from glowmaze_core.builders import most_loops
from glowmaze_core.compat import const

from ..buffers import ROOM_BYTES
from ..drivers.panel import Panel
from ..heap_sizes import Sizes
from ..show.programme import Recipe
from ..show.settings import ShowSettings

# A level's kind is a sum of these.
PLAIN = const(0)
RACE = const(1)
DARK = const(2)
KEY = const(4)
CHASE = const(8)

_FIRST_KINDS = (PLAIN, PLAIN, PLAIN, RACE, DARK, PLAIN)  # from level 0, a maze of one's own
_LATER_KINDS = (RACE, KEY, CHASE, RACE, DARK, DARK | KEY)  # in turn

# About how many rooms the first levels have. A simulated child wins each within 90 seconds.
_ROOMS = (9, 17, 26, 30, 52, 52, 36, 52, 52, 40, 36, 52)
_ROOMS_A_LOOP = const(32)
_CHASE_ROOMS_A_LOOP = const(4)
_MOST_ROOMS = const(450)
_LEAST_SIDE = const(3)  # rooms


def level_kind(level: int) -> int:
    if level < len(_FIRST_KINDS):
        return _FIRST_KINDS[level]
    return _LATER_KINDS[level % len(_LATER_KINDS)]


def most_level_rooms(spare_bytes: int, sizes: Sizes, level: int) -> int:
    """The largest maze that a board can play. A rival takes one more byte for each room."""
    return max(0, spare_bytes - sizes.game - (sizes.level if level else 0)) // (ROOM_BYTES + 1)


def level_size(level: int, panel: Panel, most_rooms: int) -> tuple[int, int]:
    """The rooms across and down. Mazes grow until the next one would not fit in memory."""
    short, long = sorted((panel.width, panel.height))
    most_rooms = min(most_rooms, _MOST_ROOMS)
    rooms = min(_rooms(level), most_rooms)
    if _filled(short, 2) >= _LEAST_SIDE and rooms <= _filled(long, 2) * _filled(short, 2):
        length, side = _fitting(rooms, most_rooms, long, short)
    else:
        length, side = _scrolling(rooms, long, short)
    return (length, side) if panel.width >= panel.height else (side, length)


def level_recipe(level: int, width: int, height: int, settings: ShowSettings) -> Recipe:
    """A few loops give a shortest way to look for, and many give ways round a chaser."""
    builders, kind = settings.keys["builders"], level_kind(level)
    rooms_a_loop = _CHASE_ROOMS_A_LOOP if kind & CHASE else _ROOMS_A_LOOP
    loops = 0 if kind & RACE else width * height // rooms_a_loop
    builder = builders[(level - 1) % len(builders)]
    return Recipe(builder, min(loops, most_loops(width, height)), far_ends=True)


def _rooms(level: int) -> int:
    """Past the table, its last levels come round again, each time a quarter larger than in it."""
    turn = len(_LATER_KINDS)
    rounds = max(0, (level - len(_ROOMS) + turn - 1) // turn)
    return _ROOMS[level - 1 - rounds * turn] * (4 + rounds) // 4


def _fitting(rooms: int, most_rooms: int, long: int, short: int) -> tuple[int, int]:
    """The largest maze that fills the panel at some zoom, with up to a quarter more rooms."""
    most, pitch = min(rooms * 5 // 4, most_rooms), 2
    while True:
        length, side = _filled(long, pitch), _filled(short, pitch)
        if length * side <= most:
            return length, side
        pitch += 1
        if _filled(short, pitch) < _LEAST_SIDE:  # a long panel is then filled only in part
            return max(_LEAST_SIDE, min(length, min(rooms + 9, most_rooms) // side)), side


def _scrolling(rooms: int, long: int, short: int) -> tuple[int, int]:
    """Of about the panel's shape, and at most two panels each way, so that a tour shows it all."""
    side = _LEAST_SIDE
    while side + 1 < short and (side + 1) * ((side + 1) * long // short) <= rooms:
        side += 1
    return max(side, min(rooms // side, long)), side


def _filled(pixels: int, pitch: int) -> int:
    """The rooms that a camera shows in so many pixels, if a room and its wall take `pitch`."""
    return (pixels + max(1, pitch // 4)) // pitch
