"""Reads each side of each room as a wall or a door. If any is in doubt, nothing is found."""

from itertools import pairwise

import numpy as np

from ..layers import reach_goal
from ..rooms import maze_from
from .found import Found, doors_of
from .masks import Box, Mask, Shares, band_means, cell_means
from .spacing import MIDDLE, floors

_BESIDE_WALL = 0.2  # a wall may stray by this share of a room's floor
_BESIDE_POST = 0.18  # this share at each end of a side may hold the end of another wall
_WHOLE = 0.89  # a side with ink along this share of it is a wall
_PARTIAL = 0.59  # a side with a tinge along more than this is no clear door
_PARTIAL_OUTSIDE = 0.98  # the same for a gap in the outer wall, which may hold an arrow
_LEAST_OUTER_WALL = 0.25  # an outer wall may be partly cut off, but keeps this share of its ink
_BARE_LINES = 0.25  # if more of the grid's lines have no wall at all, the grid is too fine
FEW_ROOMS = 3  # so few rooms along a side may fit a grid, or have bare lines, by chance


def fit_rooms(
    solid: Mask, tinged: Mask, box: Box, counts: tuple[int, int], wall: float
) -> Found | None:
    """`tinged` also has the ink that is too faint to be solid."""
    columns, rows = (floors(*side, wall, MIDDLE) for side in zip(box.size, counts, strict=True))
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
    if is_frame or is_page(across, along) or _has_bare_lines(found, along, across):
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


def is_page(across: Mask, along: Mask) -> bool:
    """Has the page around a maze been taken for an outer wall, with light and dark swapped?

    The true outer wall is then a corridor all round, which the true route cuts in two.
    """
    if across[[0, -1]].any() or along[[0, -1]].any() or _walls_that_touch_rim(across, along) != 2:
        return False
    maze = maze_from(doors_of(across, along.T))
    maze.add_goal(0)
    rooms = np.arange(maze.rooms).reshape(maze.height, maze.width)
    return not reach_goal(maze, np.append(rooms[[0, -1]], rooms[:, [0, -1]]))


def _has_bare_lines(found: Found, *doors: Mask) -> bool:
    """Has a speck made the grid too fine, so that it has lines with no wall between true ones?"""
    bare = [lines.all(axis=1).mean() > _BARE_LINES for lines in doors]
    if found.is_stretched and min(found.size) > 1:
        return bool(bare[np.argmin(found.pitch)])
    return all(bare) and min(found.size) > FEW_ROOMS
