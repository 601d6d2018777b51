"""Finds a sheet of paper in a photo, as the shape is then what is drawn on that."""

import math

import numpy as np

from ..files.picture.masks import Levels, Mask

_FIT = 0.97  # the share of a sheet and of its four-sided outline that they have in common
_EDGE = 0.03  # of the way from each side to the middle, which may be blurred or in shadow


def corners_of_sheet(region: Mask) -> np.ndarray | None:
    """Clockwise from the top left, and just inside its edges, if it has four straight sides."""
    rows, columns = np.nonzero(region)
    sums, differences = columns + rows, columns - rows
    clockwise = [sums.argmin(), differences.argmax(), sums.argmax(), differences.argmin()]
    corners = np.stack([columns[clockwise], rows[clockwise]], axis=1)
    outline = _within(corners, region)
    if np.count_nonzero(outline & region) < _FIT * np.count_nonzero(outline | region):
        return None
    return np.asarray(corners + _EDGE * (corners.mean(axis=0) - corners))


def straightened(channels: Levels, corners: np.ndarray) -> Levels:
    """What lies between the corners, as an upright picture."""
    top_left, top_right, bottom_right, bottom_left = corners
    width, height = (round(math.dist(top_left, other)) + 1 for other in (top_right, bottom_left))
    top = np.linspace(top_left, top_right, width)
    bottom = np.linspace(bottom_left, bottom_right, width)
    places = np.rint(np.linspace(top, bottom, height)).astype(np.int32)
    return np.asarray(channels[:, places[..., 1], places[..., 0]])


def _within(corners: np.ndarray, like: Mask) -> Mask:
    """The pixels of a convex polygon, whose corners run clockwise."""
    rows, columns = np.ogrid[: like.shape[0], : like.shape[1]]
    inside = np.ones_like(like)
    for (x, y), (next_x, next_y) in zip(corners, np.roll(corners, -1, axis=0), strict=True):
        inside &= (next_x - x) * (rows - y) >= (next_y - y) * (columns - x)
    return inside
