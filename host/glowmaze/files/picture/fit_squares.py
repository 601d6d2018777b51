"""Reads each square as black or white. If any is in doubt, nothing is found."""

from itertools import product

from ..squares import Squares
from . import spacing
from .fit_rooms import is_page
from .found import Found, squares_of
from .masks import Box, Mask, cell_means, changes, usual_run
from .spacing import MIDDLE, floors

_MIXED = (0.35, 0.7)  # a square's middle with such a share of ink is neither black nor white
_LEAST_FLOOR = 0.1  # of the squares; with less, it is a solid shape
_MOST_OPEN = 0.3  # of the border; with more, it has no outer wall
_TINY_SQUARE = 4  # in pixels; blurred lines can pass for squares that are no larger
# These are widths of walls and corridors, in squares.
_RULED_LINE = 0.25  # anything so thin is a line that is ruled between squares
_NARROWEST = 0.7  # what is usually narrower is a line between rooms
ONE_SQUARE = 1.9  # if both are usually wider, the true squares are larger
_WIDEST, _WIDEST_IF_TINY = 3.5, 2  # a wider corridor beside narrow walls is a room


def fit_squares(solid: Mask, box: Box) -> Found | None:
    if not (counts := spacing.counts(solid, 0)):
        return None
    # Where squares are few and small, a count that is out by one may fit. The sign of that is an
    # even count, next to an odd one that gives a regular maze.
    for odd in product(*([count] if count % 2 else [count - 1, count + 1] for count in counts)):
        if odd != counts and (other := _squares_at(solid, box, odd)) and other.is_regular:
            return None
    return _squares_at(solid, box, counts)


def _squares_at(solid: Mask, box: Box, counts: tuple[int, ...]) -> Found | None:
    columns, rows = (floors(*side, 0, MIDDLE) for side in zip(box.size, counts, strict=True))
    shares = cell_means(solid, columns, rows)
    black = shares > _MIXED[1]
    found = Found(board := squares_of(black), box)
    if (shares[~black] > _MIXED[0]).any() or not is_walled(board):
        return None
    if found.is_regular and is_page(~black[::2, 1::2], ~black.T[::2, 1::2]):
        return None
    # On too fine a grid, at least half the rows, or half the columns, repeat the one before.
    repeats = any(2 * (len(changes(lines)) + 1) <= len(lines) for lines in (black, black.T))
    if repeats and found.is_stretched:
        return None
    side = min(found.pitch)
    runs = (usual_run(mask, int(_RULED_LINE * side) + 1) / side for mask in (solid, ~solid))
    thin, thick = sorted(runs)
    widest = _WIDEST if side > _TINY_SQUARE or found.is_regular else _WIDEST_IF_TINY
    return found if _NARROWEST < thin < ONE_SQUARE and thick < max(widest, 2 * thin) else None


def is_walled(board: Squares) -> bool:
    """Has it some floor, and an outer wall that is mostly shut?"""
    has_floor = board.symbols.count(b" ") > _LEAST_FLOOR * len(board.symbols)
    is_shut = len(board.openings()) <= _MOST_OPEN * len(board.rim())
    return min(board.width, board.height) > 2 and has_floor and is_shut
