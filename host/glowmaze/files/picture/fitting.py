"""Lays a grid over the walls in a picture, and reads what is at each place of it.

Every place must be plainly a wall or plainly open. Otherwise nothing is found: a picture is never
read by a best guess.
"""

import math
from itertools import pairwise, product

import numpy as np

from ..layers import reach_goal
from ..rooms import Doors, maze_from
from ..squares import Squares
from . import spacing
from .found import Found
from .masks import Box, Levels, Mask, Shares, band_means, bounds, cell_means, changes, usual_run
from .spacing import floors

_HALF_TONES, _FEW_PIXELS = (80, 176), 1 / 200  # a picture in two tones has no more ink like that
_ONE_SQUARE = 1.9  # a usual run that is shorter is one square wide, and not two
_CHANCE_REPEATS, _CHANCE_SHARE = 5, 1 / 30  # so many rows of a maze may equal the one above
_LEAST_FLOOR, _MOST_OPEN = 0.1, 0.3  # the shares of a maze's squares, and of its border's

_LEAST_SIDE = 5  # in pixels, for two walls with a corridor between them
_LINE = 0.72  # a wall under this share of a corridor's width is a line between rooms
_SAME_WIDTH = 1.5  # pixels by which a wall and a corridor may differ, and both be squares
_STRETCHED = 1.6  # rooms or squares that are more oblong suggest a wrong count on one side
_BARE_LINES = 0.25  # more lines of the grid with no wall at all suggest that too
_FEW_ROOMS = 3  # a maze with no more along a side may have such lines by chance

# The middle of a room or square is what is left without this share of it on each side.
_MIDDLE, _BESIDE_WALL, _BESIDE_POST = 0.3, 0.2, 0.18
_FADED = 45  # ink that is this much under the threshold may be a wall that has faded
_WHOLE = 0.89  # a side of a room with ink along this share of it is a wall
_PARTIAL = 0.59  # with a tinge along more than this, it is no clear door
_PARTIAL_OUTSIDE = 0.98  # the same for a gap in the outer wall, which may hold an arrow
_LEAST_OUTER_WALL = 0.25  # an outer wall may be partly cut off, but not to less ink than this
_MIXED = (0.35, 0.7)  # a square's middle with such a share of ink is neither black nor white
# The usual widths of walls and corridors, in squares. Blurred lines can pass for tiny squares.
_NARROWEST, _WIDEST, _WIDEST_IF_TINY = 0.7, 3.5, 2
_TINY_SQUARE = 4  # in pixels
_RULED_LINE = 0.25  # of a square; a run so short is a line that is ruled between squares


def squares_of(black: Mask) -> Squares:
    symbols = np.where(black, np.uint8(ord("#")), np.uint8(ord(" ")))
    return Squares(black.shape[1], black.shape[0], symbols.tobytes())


def doors_of(across: Mask, along: Mask) -> Doors:
    return Doors([row.tobytes() for row in across], [row.tobytes() for row in along])


def exact_maze(ink: Levels) -> Found | None:
    """A picture in two tones with one pixel, or exactly n x n pixels, for each square."""
    if not (box := bounds(ink >= 128)):  # a maze's corners are black, so white around it is margin
        return None
    ink = box.crop(ink)
    if np.count_nonzero((ink >= _HALF_TONES[0]) & (ink < _HALF_TONES[1])) > _FEW_PIXELS * ink.size:
        return None
    black = ink >= 128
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
    is_fine = board.has_narrow_opening() or max(usual_run(black), usual_run(~black)) < _ONE_SQUARE
    return Found(board, box, is_exact=True) if is_fine and _is_walled(board) else None


def _has_double_walls(black: Mask) -> bool:
    """Is each wall two squares thick, with rooms of one square between the walls?"""
    if any(side % 3 != 2 or side < _LEAST_SIDE for side in black.shape):
        return False
    is_even = all(at % 3 != 1 for at in changes(black) + changes(black.T))
    return bool(is_even and black[::3, ::3].all() and not black[2::3, 2::3].any())


def fitted_maze(ink: Levels, box: Box, threshold: int) -> Found | None:
    """The maze of rooms or of squares that fills the box. Ink from `threshold` up is a wall."""
    if min(box.size) < _LEAST_SIDE:
        return None
    solid = box.crop(ink) >= threshold
    wall = usual_run(solid)
    if not (counts := spacing.counts(solid, wall)):
        return _squares(solid, box)
    hall = (box.size[0] - wall) / counts[0] - wall
    has_lines, rooms = wall < _LINE * hall, None
    if has_lines or (abs(wall - hall) > _SAME_WIDTH and min(counts) > 1):
        rooms = _rooms(solid, box.crop(ink) >= threshold - _FADED, box, counts, wall)
    if (has_lines and rooms) or not (squares := _squares(solid, box)):
        return rooms
    # Walls that are spaced as between rooms may be read as squares, but not as smaller ones.
    is_finer = squares.size[0] > 2 * counts[0] + 1 or squares.size[1] > 2 * counts[1] + 1
    return rooms if is_finer and (rooms or min(counts) >= _FEW_ROOMS) else squares


def _rooms(
    solid: Mask, tinged: Mask, box: Box, counts: tuple[int, int], wall: float
) -> Found | None:
    """`tinged` also has the ink that is too faint to be solid."""
    columns, rows = (floors(*side, wall, _MIDDLE) for side in zip(box.size, counts, strict=True))
    if counts == (1, 1) or cell_means(solid, columns, rows).max() > _WHOLE:
        return None
    across = _doors(solid, tinged, counts, wall)
    along = _doors(solid.T, tinged.T, counts[::-1], wall)
    if across is None or along is None:
        return None
    found = Found(doors := doors_of(across, along.T), box, wall)
    has_open_corner = min(counts) > 1 and len({*found.openings}) < len(found.openings)
    if has_open_corner or doors.has_wide_gap() or len(found.openings) > max(2, sum(counts) // 2):
        return None
    is_frame = not found.openings and _walls_that_touch_rim(across, along) == 0
    if is_frame or _is_page(across, along) or _has_bare_lines(found, along, across):
        return None
    return found


def _doors(solid: Mask, tinged: Mask, counts: tuple[int, int], wall: float) -> Mask | None:
    """Is there a door above each room, and below the last row? None if any is in doubt."""
    height, width = solid.shape
    outer_walls = band_means(solid, [(0, wall), (height - wall, height)]).mean(axis=1)
    if counts[0] > 1 and outer_walls.min() < _LEAST_OUTER_WALL:
        return None
    halls = [(0, 0), *floors(height, counts[1], wall, _BESIDE_WALL), (height, height)]
    lines = [(above[1], below[0]) for above, below in pairwise(halls)]

    def covered(mask: Mask) -> Shares:
        """For each side of a room, the share of its length that has ink on it or near it."""
        has_ink = band_means(mask, lines) > 0
        return band_means(has_ink.T, floors(width, counts[0], wall, _BESIDE_POST)).T

    doors = covered(solid) < _WHOLE
    tinge = covered(tinged) * doors
    return None if (tinge[1:-1] > _PARTIAL).any() or tinge.max() > _PARTIAL_OUTSIDE else doors


def _walls_that_touch_rim(across: Mask, along: Mask) -> int:
    return sum(int(np.count_nonzero(~doors[1:-1, [0, -1]])) for doors in (across, along))


def _is_page(across: Mask, along: Mask) -> bool:
    """Has the page around a maze been taken for an outer wall, with light and dark swapped?

    The true outer wall is then a corridor all round, which the true route cuts in two.
    """
    if across[[0, -1]].any() or along[[0, -1]].any() or _walls_that_touch_rim(across, along) != 2:
        return False
    maze = maze_from(doors_of(across, along.T))
    maze.add_goal(0)
    return not reach_goal(maze, squares_of(np.empty((maze.height, maze.width), bool)).rim())


def _has_bare_lines(found: Found, *doors: Mask) -> bool:
    """Has a speck made the grid too fine, so that it has lines with no wall between true ones?"""
    bare = [lines.all(axis=1).mean() > _BARE_LINES for lines in doors]
    if _is_stretched(found) and min(found.size) > 1:
        return bool(bare[np.argmin(found.pitch)])
    return all(bare) and min(found.size) > _FEW_ROOMS


def _squares(solid: Mask, box: Box) -> Found | None:
    if not (counts := spacing.counts(solid, 0)):
        return None
    # Where squares are few and small, a count that is out by one may fit. The sign of that is an
    # even count, next to an odd one that gives a regular maze.
    for odd in product(*([count] if count % 2 else [count - 1, count + 1] for count in counts)):
        if odd != counts and (other := _squares_at(solid, box, odd)) and other.is_regular:
            return None
    return _squares_at(solid, box, counts)


def _squares_at(solid: Mask, box: Box, counts: tuple[int, ...]) -> Found | None:
    columns, rows = (floors(*side, 0, _MIDDLE) for side in zip(box.size, counts, strict=True))
    shares = cell_means(solid, columns, rows)
    black = shares > _MIXED[1]
    found = Found(board := squares_of(black), box)
    if (shares[~black] > _MIXED[0]).any() or not _is_walled(board):
        return None
    if found.is_regular and _is_page(~black[::2, 1::2], ~black.T[::2, 1::2]):
        return None
    # On too fine a grid, at least half the rows, or half the columns, repeat the one before.
    repeats = any(2 * (len(changes(lines)) + 1) <= len(lines) for lines in (black, black.T))
    if repeats and _is_stretched(found):
        return None
    side = min(found.pitch)
    runs = (usual_run(mask, int(_RULED_LINE * side) + 1) / side for mask in (solid, ~solid))
    thin, thick = sorted(runs)
    widest = _WIDEST if side > _TINY_SQUARE or found.is_regular else _WIDEST_IF_TINY
    return found if _NARROWEST < thin < _ONE_SQUARE and thick < max(widest, 2 * thin) else None


def _is_stretched(found: Found) -> bool:
    return max(found.pitch) > _STRETCHED * min(found.pitch)


def _is_walled(board: Squares) -> bool:
    """Has it some floor, and an outer wall that is mostly shut?"""
    has_floor = board.symbols.count(b" ") > _LEAST_FLOOR * len(board.symbols)
    is_shut = len(board.openings()) <= _MOST_OPEN * len(board.rim())
    return min(board.width, board.height) > 2 and has_floor and is_shut
