"""Draws a text as a shape, with a round pen."""

import math
from collections.abc import Iterable, Iterator
from copy import deepcopy
from dataclasses import replace
from itertools import chain, pairwise, product

from glowmaze_core.maze import BLACK, EAST, NORTH, SOUTH, WEST, Maze
from glowmaze_core.prng import seeded

from ..errors import BadInput
from .cutting import Template
from .font import HEART, UNDERLINE, Stroke, letters_of, strokes_of, thin_strokes_of
from .joins import joined
from .layout import Place, lay_out
from .mask import shape_of

_MOST_CHARACTERS = 500


def lettered(text: str, width: int, height: int, seed: int = 0) -> Template:
    """No wall cuts a thin stroke, as an O would become a U. The builder has just the underline."""
    if len(text) > _MOST_CHARACTERS:
        raise BadInput(f"the text has over {_MOST_CHARACTERS} characters")
    pen, lines = lay_out(letters_of(text), width, height)
    places = list(chain.from_iterable(lines))
    signs = [place for place in places if place.sign != UNDERLINE]
    shape = _thin(signs, width, height) if pen == 1 else _bold(signs, pen, width, height)
    strokes = deepcopy(shape) if pen == 1 else None
    for place in places:
        if place.sign == UNDERLINE:
            _add_block(shape, place)
    return Template(joined(shape, lines, pen, seeded(seed)), strokes)


def _add_block(shape: Maze, place: Place) -> None:
    for row, column in product(range(place.down + 1), range(place.across + 1)):
        room = (place.top + row) * shape.width + place.left + column
        shape.cells[room] &= ~BLACK
        if column:
            shape.open_door(room, WEST)
        if row:
            shape.open_door(room, NORTH)


def _bold(places: Iterable[Place], pen: int, width: int, height: int) -> Maze:
    inside = bytearray(width * height)
    for place in places:
        if place.sign == HEART:  # a thick pen would blunt it
            whole = replace(place, across=place.across + pen - 1, down=place.down + pen - 1)
            _draw(inside, width, _filled(_strokes(whole)), 1)
        else:
            _draw(inside, width, _strokes(place), pen)
    return shape_of(width, height, bytes(inside))


def _draw(inside: bytearray, width: int, strokes: Iterable[Stroke], pen: int) -> None:
    nib = [(row * width + inset, b"\1" * (pen - 2 * inset)) for row, inset in _disc(pen)]
    for x, y in chain.from_iterable(strokes):
        for offset, ink in nib:
            first = y * width + x + offset
            inside[first : first + len(ink)] = ink


def _thin(places: list[Place], width: int, height: int) -> Maze:
    """Doors lie only along the strokes, so that the bars of a small E do not run together."""
    shape = Maze(width, height, True, bytearray([BLACK]) * (width * height))
    for stroke in chain.from_iterable(_strokes(place, is_thin=True) for place in places):
        rooms = [stroke[0][1] * width + stroke[0][0]]
        for (x, y), (next_x, next_y) in pairwise(stroke):
            if next_y != y:
                shape.open_door(min(y, next_y) * width + x, SOUTH)
            if next_x != x:
                shape.open_door(next_y * width + x, EAST if next_x > x else WEST)
            rooms += [next_y * width + x, next_y * width + next_x]
        for room in rooms:
            shape.cells[room] &= ~BLACK
    return shape


def _strokes(place: Place, is_thin: bool = False) -> list[Stroke]:
    """Each has every position of the pen's top left corner."""
    strokes = []
    sign = place.sign
    for points in thin_strokes_of(sign, place.across, place.down) if is_thin else strokes_of(sign):
        corners = [
            (place.left + _scaled(x, place.across), place.top + _scaled(y, place.down))
            for x, y in points
        ]
        strokes += [_line(*ends) for ends in pairwise(corners)] or [corners]
    return strokes


def _scaled(eighths: int, length: int) -> int:
    """A half rounds away from the middle, so that the two sides of a letter match."""
    if eighths > 4:
        return length - _scaled(8 - eighths, length)
    return (eighths * length + 3) // 8


def _line(one: tuple[int, int], other: tuple[int, int]) -> Stroke:
    """It is drawn from its upper end, so that its mirror image has the same steps."""
    (x, y), (end_x, end_y) = sorted((one, other), key=lambda point: point[1])
    steps = max(1, abs(end_x - x), end_y - y)
    return [
        (x + round((end_x - x) * step / steps), y + round((end_y - y) * step / steps))
        for step in range(steps + 1)
    ]


def _filled(outline: list[Stroke]) -> Iterator[Stroke]:
    """Upright strokes from the top of an outline to its bottom."""
    rows: dict[int, list[int]] = {}
    for x, y in chain.from_iterable(outline):
        rows.setdefault(x, []).append(y)
    return (_line((x, min(ys)), (x, max(ys))) for x, ys in rows.items())


def _disc(diameter: int) -> Iterator[tuple[int, int]]:
    """Each row of a disc, and how many rooms it lacks on either side."""
    for row in range(diameter):
        chord = math.isqrt(diameter**2 - (2 * row + 1 - diameter) ** 2)
        yield row, (diameter - chord) // 2
