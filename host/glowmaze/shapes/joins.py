"""Joins letters by hallways, at the places where those change them least."""

import unicodedata
from itertools import chain, pairwise

from glowmaze_core.compat import ptr32
from glowmaze_core.maze import BLACK, EAST, SOUTH, Maze
from glowmaze_core.prng import randrange

from .font import ACUTE, LOW, UNDERLINE
from .layout import Place


def joined(shape: Maze, lines: list[list[Place]], pen: int, prng: ptr32) -> Maze:
    """The shape, given hallways between letters and between lines. None leads to an accent."""
    for place in chain.from_iterable(lines):
        if place.sign == ACUTE and pen == 1:
            _prop_up(shape, place)
    lines = [[place for place in line if _takes_hallway(place)] for line in lines]
    for line in lines:
        if line[0].sign == UNDERLINE:
            _stand_on(shape, line[0], line[1:], pen)
        else:
            for index, pair in enumerate(pairwise(line), randrange(prng, 2)):
                _dig(shape, _between_letters(shape, *pair, pen, 0.25 if index % 2 else 0.75), EAST)
    for upper, lower in pairwise(lines):
        _dig(shape, _between_lines(shape, upper, lower, pen), SOUTH)
    return shape


def _takes_hallway(place: Place) -> bool:
    return place.sign == UNDERLINE or not (place.sign == " " or unicodedata.combining(place.sign))


def _prop_up(shape: Maze, acute: Place) -> None:
    """A thin one is flat, and a door at its left end makes it rise to the right."""
    room = _feet(shape, acute, 1)[0]
    if not shape.is_black(room + shape.width):
        shape.open_door(room, SOUTH)


def _stand_on(shape: Maze, underline: Place, letters: list[Place], pen: int) -> None:
    """Each has one leg, as two would make an 8 of an A.

    It is at the left, but in the middle of a low O or V, of which it would else make a P or a 4.
    A leg would make a hook of a hyphen, which is drawn out to the nearer letter.
    """
    for index, letter in enumerate(letters):
        if letter.sign == "-":
            pairs = pairwise(letters[max(0, index - 1) : index + 2])
            hallways = [way for pair in pairs if (way := _between_letters(shape, *pair, pen, 0.5))]
            _dig(shape, min(reversed(hallways), key=len, default=range(0)), EAST)
        elif feet := _feet(shape, letter, pen):
            foot = feet[len(feet) // 2 if letter.sign in "O0V" and letter.down == LOW else 0]
            _dig(shape, range(foot, underline.top * shape.width, shape.width), SOUTH)


def _between_letters(shape: Maze, one: Place, other: Place, pen: int, depth: float) -> range:
    """A shortest hallway that prolongs no bar, at about this share of their height.

    Between two stems, a hallway at the top, the middle or the foot would draw an M, an H or a U.
    """
    height = one.down + pen
    choices = []
    for row in range(height):
        left, right = _rooms(shape, one, row, pen), _rooms(shape, other, row, pen)
        if left and right:
            first, last = left[-1], right[0]
            bars = (first - pen in left) + (last + pen in right)
            choices.append((last - first, bars, abs(row + 0.5 - depth * height), first, last))
    return range(*min(choices)[-2:]) if choices else range(0)


def _between_lines(shape: Maze, upper: list[Place], lower: list[Place], pen: int) -> range:
    """The hallway down to a letter's head that keeps clearest of everything else."""
    width = shape.width
    if upper[0].sign == UNDERLINE:
        feet = _feet(shape, upper[0], 1)
    else:
        feet = [room for letter in upper for room in _feet(shape, letter, pen)]
    letters = (place for place in lower if place.sign != UNDERLINE)
    heads = {room % width: room for letter in letters for room in _rooms(shape, letter, 0, pen)}
    hallways = [range(foot, heads[foot % width], width) for foot in feet if foot % width in heads]

    def rooms_touched(hallway: range) -> int:
        return sum(not shape.is_black(room + step) for room in hallway[1:] for step in (-1, 0, 1))

    return min(hallways, key=rooms_touched, default=range(0))


def _dig(shape: Maze, hallway: range, heading: int) -> None:
    """Each of its rooms gets a door to the next."""
    for room in hallway:
        shape.cells[room] &= ~BLACK
        shape.open_door(room, heading)


def _feet(shape: Maze, letter: Place, pen: int) -> list[int]:
    return _rooms(shape, letter, letter.down + pen - 1, pen)


def _rooms(shape: Maze, letter: Place, row: int, pen: int) -> list[int]:
    """Those of one of its rows."""
    first = (letter.top + row) * shape.width + letter.left
    return [room for room in range(first, first + letter.across + pen) if not shape.is_black(room)]
