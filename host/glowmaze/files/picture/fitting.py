"""Lays a grid over the walls in a box, and decides whether it holds rooms or squares."""

from . import spacing
from .fit_rooms import FEW_ROOMS, fit_rooms
from .fit_squares import fit_squares
from .found import Found
from .masks import Box, Levels, usual_run

_LEAST_SIDE = 5  # in pixels, for two walls with a corridor between them
_LINE = 0.72  # a wall under this share of a corridor's width is a line between rooms
_SAME_WIDTH = 1.5  # pixels by which a wall and a corridor may differ, and both be squares
_FADED = 45  # ink that is this much under the threshold may be a wall that has faded


def fitted_maze(ink: Levels, box: Box, threshold: int) -> Found | None:
    """The maze of rooms or of squares that fills the box. Ink from `threshold` up is a wall."""
    if min(box.size) < _LEAST_SIDE:
        return None
    solid = box.crop(ink) >= threshold
    wall = usual_run(solid)
    if not (counts := spacing.counts(solid, wall)):
        return fit_squares(solid, box)
    hall = (box.size[0] - wall) / counts[0] - wall
    has_lines, rooms = wall < _LINE * hall, None
    if has_lines or (abs(wall - hall) > _SAME_WIDTH and min(counts) > 1):
        rooms = fit_rooms(solid, box.crop(ink) >= threshold - _FADED, box, counts, wall)
    if (has_lines and rooms) or not (squares := fit_squares(solid, box)):
        return rooms
    # Walls that are spaced as between rooms may be read as squares, but not as smaller ones.
    is_finer = squares.size[0] > 2 * counts[0] + 1 or squares.size[1] > 2 * counts[1] + 1
    return rooms if is_finer and (rooms or min(counts) >= FEW_ROOMS) else squares
