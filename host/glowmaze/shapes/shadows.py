"""Finds the shadows in a photo, which stand out from the paper as a drawing does."""

import numpy as np

from ..files.picture.masks import Levels, Mask
from .ground import border_of
from .pieces import numbered_pieces

_EDGE = 30  # the levels by which a drawing's edge changes within one step
_STEPS = 200  # in a picture's longer side


def shadows_in(channels: Levels, ground: Levels, ink: Mask) -> Mask:
    """A shadow is grey ink that comes in from the border, and has no edge against the paper."""
    depths = ground.astype(np.int16) - channels
    grey = ink & (2 * depths.min(axis=0) >= depths.max(axis=0))
    if not border_of(grey[None]).any():
        return np.zeros_like(ink)
    regions = numbered_pieces(_is_smooth(depths.max(axis=0)), corners=False)
    pieces = numbered_pieces(ink, corners=False)
    blends_with_paper = _touching(regions, regions[~ink])
    comes_from_border = _touching(pieces, border_of(pieces[None]))
    return np.asarray(grey & blends_with_paper & comes_from_border)


def _is_smooth(levels: np.ndarray) -> Mask:
    step = max(2, max(levels.shape) // _STEPS)
    smooth = np.ones(levels.shape, bool)
    for lines, marks in ((levels, smooth), (levels.T, smooth.T)):
        is_gentle = abs(lines[step:] - lines[:-step]) < _EDGE
        marks[step:] &= is_gentle
        marks[:-step] &= is_gentle
    return smooth


def _touching(pieces: np.ndarray, numbers: np.ndarray) -> Mask:
    """The pixels of the pieces that have any of these numbers."""
    return np.asarray(np.isin(pieces, numbers) & (pieces > 0))
