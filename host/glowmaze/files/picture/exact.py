"""Reads a picture in two tones with one pixel, or exactly n x n pixels, for each square."""

import math

import numpy as np

from .fit_squares import ONE_SQUARE, is_walled
from .found import Found, doors_of, squares_of
from .masks import HALF, Levels, Mask, bounds, changes, usual_run

_HALF_TONES = (80, 176)  # ink between these levels is neither wall nor paper
_FEW_PIXELS = 1 / 200  # specks make up no more than this share
# In a true maze, this many rows and this share of them may happen to equal the row above.
_CHANCE_REPEATS, _CHANCE_SHARE = 5, 1 / 30


def exact_maze(ink: Levels) -> Found | None:
    if not (box := bounds(ink >= HALF)):  # a maze's corners are black, so the rest is margin
        return None
    ink = box.crop(ink)
    if np.count_nonzero((ink >= _HALF_TONES[0]) & (ink < _HALF_TONES[1])) > _FEW_PIXELS * ink.size:
        return None
    black = ink >= HALF
    steps = changes(black), changes(black.T)
    scale = math.gcd(*box.size, *steps[0], *steps[1])
    black = black[::scale, ::scale]
    if _has_double_walls(black):
        return Found(doors_of(~black[::3, 2::3], ~black[2::3, ::3]), box, wall=2 * scale)
    # A picture that was enlarged by a fraction repeats some of its rows and its columns.
    if all(
        side - len(at) > _CHANCE_REPEATS + _CHANCE_SHARE * side
        for at, side in zip(steps, black.shape, strict=True)
    ):
        return None
    board = squares_of(black)
    is_fine = board.has_narrow_opening() or max(usual_run(black), usual_run(~black)) < ONE_SQUARE
    return Found(board, box, is_exact=True) if is_fine and is_walled(board) else None


def _has_double_walls(black: Mask) -> bool:
    """Is each wall two squares thick, with rooms of one square between the walls?"""
    if any(side % 3 != 2 or side == 2 for side in black.shape):
        return False
    is_even = all(at % 3 != 1 for at in changes(black) + changes(black.T))
    return bool(is_even and black[::3, ::3].all() and not black[2::3, 2::3].any())
