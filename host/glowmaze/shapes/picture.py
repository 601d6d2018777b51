"""Finds the shape in a picture: whatever stands out from its background, but for specks."""

import numpy as np

from ..errors import BadInput
from ..files.forms import picture_kind
from ..files.picture.colours import grey_of
from ..files.picture.decoding import decode
from ..files.picture.masks import Levels, Mask, bounds, histogram
from ..files.reading import Decoder
from .ground import between_bars, ground_colour, lit_ground
from .paper import corners_of_sheet, straightened
from .pieces import numbered_pieces
from .shadows import shadows_in

_LEAST_CONTRAST = 40  # below this, what stands out is noise or a stain
_SPECK = 32  # a piece is a speck if the largest is so many times as long as it
_DUST = 200  # or if the picture is
_GAP = 20  # a gap in an outline is closed if the drawing is so many times as long as it
_OUTLINE = 3  # a line is an outline if it encloses so many times its own area


def read_mask(data: bytes, decoder: Decoder | None = None) -> list[bytes]:
    if not (kind := picture_kind(data)):
        raise BadInput("this is no PNG, JPEG, GIF, BMP or WebP; save the picture as a PNG")
    channels = decode(data, kind, decoder, may_shrink=True)
    if (inner := between_bars(channels)) is not None:
        channels = inner
    ink = _drawing_on_paper(channels)
    if ink is None:
        ink = _ink_without_shadows(channels)
    if not (box := bounds(ink)):
        raise BadInput("the picture is blank: no shape stands out from its background")
    return [row.tobytes() for row in _filled_if_outline(box.crop(ink))]


def _contrast(channels: Levels, colour: Levels) -> Levels:
    """How far each pixel is from a colour, in the channel in which they differ most."""
    return np.asarray((np.maximum(channels, colour) - np.minimum(channels, colour)).max(axis=0))


def _ink(contrast: Levels) -> Mask:
    return _without_specks(contrast >= max(_LEAST_CONTRAST, _threshold(contrast)))


def _ink_without_shadows(channels: Levels) -> Mask:
    """If nothing else is left, what looked like a shadow is a blurred shape."""
    lit = lit_ground(channels)
    ground = ground_colour(channels) if lit is None else lit
    contrast = _contrast(channels, ground)
    shadows = shadows_in(channels, ground, contrast >= _LEAST_CONTRAST)
    drawn = _ink(contrast * ~shadows)
    return drawn if drawn.any() else _ink(contrast)


def _drawing_on_paper(channels: Levels) -> Mask | None:
    """If what stands out is a sheet that is lighter than its ground, whatever is drawn on that."""
    ground = ground_colour(channels)
    lightness = _contrast(channels, ground) * (grey_of(channels) > grey_of(ground))
    # The higher level leaves out a table's grain, and the lower takes in paper that is in shadow.
    for level in (max(_LEAST_CONTRAST, _threshold(lightness)), _LEAST_CONTRAST):
        light = _without_specks(lightness >= level)
        if light.any() and (corners := corners_of_sheet(_filled(light))) is not None:
            drawing = _ink_without_shadows(straightened(channels, corners))
            return drawing if drawing.any() else None
    return None


def _threshold(levels: Levels) -> int:
    """Otsu's method: the level that parts the pixels into the two most distinct groups."""
    counts = histogram(levels.ravel())
    below, sums = np.cumsum(counts, dtype=float), np.cumsum(counts * np.arange(256.0))
    variances = (sums[-1] * below - sums * below[-1]) ** 2 / np.maximum(
        1, below * (below[-1] - below)
    )
    return int(variances.argmax()) + 1


def _without_specks(ink: Mask) -> Mask:
    if not ink.any():
        return ink
    pieces = numbered_pieces(ink, corners=True)
    areas = np.bincount(pieces[ink])
    largest = bounds(pieces == areas.argmax())
    assert largest
    least_side = max(max(largest.size) / _SPECK, max(ink.shape) / _DUST)
    return np.asarray((areas >= least_side**2)[pieces])


def _filled(ink: Mask) -> Mask:
    """With all that it encloses."""
    grounds = numbered_pieces(np.pad(~ink, 1, constant_values=True), corners=False)
    return np.asarray(grounds[1:-1, 1:-1] != grounds[0, 0])


def _filled_if_outline(ink: Mask) -> Mask:
    """A thin line has no room for a maze, so what it encloses is the shape, even with a gap."""
    reach = max(ink.shape) // (2 * _GAP)
    thickened = _spread(np.pad(ink, reach + 1), reach)
    inner = np.s_[reach + 1 : -reach - 1]
    filled = _filled(ink | _spread(_filled(thickened) & ~thickened, reach)[inner, inner])
    return filled if np.count_nonzero(filled & ~ink) >= _OUTLINE * np.count_nonzero(ink) else ink


def _spread(mask: Mask, reach: int) -> Mask:
    """Its dilation by a square, in steps that double."""
    mask = mask.copy()
    for lines in (mask, mask.T):
        done = 0
        while step := min(done + 1, reach - done):
            lines[step:] |= lines[:-step]
            lines[:-step] |= lines[step:]
            done += step
    return mask
