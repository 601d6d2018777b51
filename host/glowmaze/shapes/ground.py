"""Finds a picture's background, from the pixels along its border."""

import numpy as np

from ..files.picture.colours import grey_of
from ..files.picture.masks import Levels

_DARK_GROUND = 0.9  # of the border; a dark shape that is cropped closely takes less of it
_NOISE = 20  # the levels by which paper may differ from the light that is fitted to it
_SMOOTH = 0.95  # of the border, which must be within that noise
_BLUR = 3  # pixels at the edge of a bar
_PHOTO = 50  # pixels a side; in a smaller picture, the surface would fit the shape too


def ground_colour(channels: Levels) -> Levels:
    """As a picture of one pixel."""
    border = border_of(channels)
    is_light = grey_of(border[:, None])[0] > _middle(grey_of(channels))
    pixels = border if is_light.mean() <= 1 - _DARK_GROUND else border[:, is_light]
    return np.asarray(np.median(pixels, axis=1), np.uint8)[:, None, None]


def lit_ground(channels: Levels) -> Levels | None:
    """The background at each pixel, if the border changes only gently, as paper does by a window.

    It is the quadratic surface that best fits the border.
    """
    _, height, width = channels.shape
    if min(height, width) < _PHOTO:
        return None
    x = np.linspace(-1, 1, width, dtype=np.float32)[None, None, :]
    y = np.linspace(-1, 1, height, dtype=np.float32)[None, :, None]
    terms = [np.ones_like(x), x, x * x, y, y * y, x * y]
    along = np.concatenate([border_of(np.broadcast_to(term, (1, height, width))) for term in terms])
    border = border_of(channels)
    weights = np.linalg.lstsq(along.T, border.T.astype(np.float32), rcond=None)[0]
    if (abs(weights.T @ along - border) <= _NOISE).all(axis=0).mean() < _SMOOTH:
        return None
    surface = sum(one[:, None, None] * term for one, term in zip(weights, terms, strict=True))
    return np.asarray(np.clip(np.rint(surface), 0, 255), np.uint8)


def between_bars(channels: Levels) -> Levels | None:
    """A picture between two dark bars, as on a phone's screen, if its whole margin is light."""
    grey = grey_of(channels)
    upright = grey > _middle(grey)
    for axis, is_light in ((1, upright), (2, upright.T)):
        lines = np.flatnonzero(is_light[:, 0] & is_light[:, -1])
        if len(lines) > 2 * _BLUR and lines[0] > 0 and lines[-1] < len(is_light) - 1:
            inner = np.arange(lines[0] + _BLUR, lines[-1] + 1 - _BLUR)
            picture = channels.take(inner, axis)
            is_blank = np.ptp(picture, axis=(1, 2)).max() <= 2 * _NOISE
            if border_of(is_light[None, inner]).all() and not is_blank:
                return picture
    return None


def border_of(channels: np.ndarray) -> np.ndarray:
    sides = (channels[:, 0], channels[:, -1], channels[:, :, 0], channels[:, :, -1])
    return np.concatenate(sides, axis=1)


def _middle(grey: Levels) -> int:
    return (int(grey.min()) + int(grey.max())) // 2
