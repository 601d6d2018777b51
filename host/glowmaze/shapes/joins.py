"""Finds the places at which letters may be joined or cut, and still be read."""

import unicodedata
from collections.abc import Iterator
from itertools import pairwise

from glowmaze_core.compat import ptr32
from glowmaze_core.maze import EAST, NORTH, SOUTH, WEST, Maze
from glowmaze_core.prng import randrange

from .font import UNDERLINE
from .layout import Place


def feet(shape: Maze, letter: Place, prng: ptr32) -> list[int]:
    """The rooms at which a thin letter may stand on its underline.

    They are the ends of its stems, or else one within its lowest bar, where no stem grows longer.
    """
    rooms = _rooms(shape, letter, letter.down, 1)
    if unicodedata.combining(letter.sign) or not rooms:
        return []
    sideways = {room: shape.has_door(room, EAST) + shape.has_door(room, WEST) for room in rooms}
    in_bar = [room for room in rooms if sideways[room] == 2] or rooms
    return [room for room in rooms if not sideways[room]] or [in_bar[randrange(prng, len(in_bar))]]


def gaps(shape: Maze, letter: Place) -> Iterator[int]:
    """The rooms east of which a loop of a thin letter may be cut: those at the ends of its bars.

    A gap in a stem would make a C of an O, and one at the top an H of an A.
    """

    def is_in_stem(room: int) -> bool:
        return shape.has_door(room, NORTH) or shape.has_door(room, SOUTH)

    for row in range(1, letter.down + 1):
        for room in _rooms(shape, letter, row, 1):
            if shape.has_door(room, EAST) and (is_in_stem(room) or is_in_stem(room + 1)):
                yield room


def bridges(shape: Maze, line: list[Place], pen: int, prng: ptr32) -> Iterator[int]:
    """The rooms at which a line's bold letters had best be joined: low and high by turns."""
    if line[0].sign != UNDERLINE:
        letters = [place for place in line if not unicodedata.combining(place.sign)]
        for index, pair in enumerate(pairwise(letters), randrange(prng, 2)):
            yield from _bridge(shape, *pair, pen, 0.25 if index % 2 else 0.75)


def _bridge(shape: Maze, one: Place, other: Place, pen: int, depth: float) -> list[int]:
    """The ends of a shortest hallway that prolongs no bar, at about this share of their height.

    Between two stems, a hallway at the top, the middle or the foot would draw an M, an H or a U.
    """
    height = one.down + pen
    choices = []
    for row in range(height):
        left, right = _rooms(shape, one, row, pen), _rooms(shape, other, row, pen)
        if left and right:
            first, last = left[-1], right[0]
            bars = (first - pen in left) + (last + pen in right)
            choices.append((last - first, bars, abs(row + 0.5 - depth * height), [first, last]))
    return min(choices)[-1] if choices else []


def _rooms(shape: Maze, letter: Place, row: int, pen: int) -> list[int]:
    """Those of one of its rows."""
    first = (letter.top + row) * shape.width + letter.left
    return [room for room in range(first, first + letter.across + pen) if not shape.is_black(room)]
