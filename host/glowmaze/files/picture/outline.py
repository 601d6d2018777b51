"""Finds where in a picture the maze may lie, among margins, frames and captions."""

import re
from collections.abc import Callable, Iterator

import numpy as np

from .masks import Box, Mask, Shares, bounds, row_shares, usual_run

Band = tuple[int, int]  # rows with ink between blank rows: the first, and the one after the last
Chooser = Callable[[Mask, list[Band]], list[Band]]

_MOST_FRAMES = 3  # a page, a window and a chart may lie one inside another
_UNBROKEN = 0.98  # the share of a frame's side that is ink; a maze's wall has a larger gap
# These three are shares of the row with the most ink.
_LONG_LINE = 0.6  # a row of a caption has less
_OUTER_WALL = 0.3  # the first row with more is the outer wall
_ARROW = 0.2  # an arrow or a word outside that wall has less
_LONGEST_ARROW = 0.25  # of the box's side
_FAR_FEWER_EDGES = 0.5  # bars and buttons have under this share of a maze's edges


def boxes(mask: Mask, frames: int = _MOST_FRAMES, whole: Box | None = None) -> Iterator[Box]:
    """Boxes that may hold just the maze, the likeliest first."""
    if not (whole := whole or bounds(mask)):
        return
    parts = [
        _narrow_rows(mask, _narrow(mask, whole, choose), choose)
        for choose in (_walled_bands, _busiest_band)
    ]
    # A frame may have words or a chart's ticks outside it.
    insides = (_inside_frame(mask, box) for box in dict.fromkeys((whole, *parts)))
    if frames and (inner := next(filter(None, insides), None)):
        yield from boxes(mask, frames - 1, inner)
    yield from dict.fromkeys(parts)


def boxes_round_floor(mask: Mask, outer: Box) -> Iterator[Box]:
    """Smaller boxes, for an outer wall that is thicker than the rest or joins the page."""
    floor = _floor(mask, outer)
    # A chart's frame around light walls has the floor's tone, and may cover a pixel of the maze.
    if held := _enclosed(mask, floor):
        yield from (held.grown(1), held)
    wall = usual_run(floor.crop(mask))
    rims = [abs(inside - outside) for inside, outside in zip(floor, outer, strict=True)]
    # A thick line grows outward only, or else both ways from where a thin one would be.
    for reach in dict.fromkeys((round(wall), round((wall + min(rims)) / 2))):
        if reach <= min(rims) and reach < max(rims):
            yield floor.grown(reach)


def _floor(mask: Mask, box: Box) -> Box:
    """The paper within a box, without its gaps, and without what solid lines part from it."""
    return box if box.crop(mask).all() else _narrow(~mask, box, _busiest_band)


def _inside_frame(mask: Mask, box: Box) -> Box | None:
    """The box of what lies within an unbroken frame and nowhere touches it."""
    left, top, right, bottom = floor = _floor(mask, box)
    sides = (
        mask[box.top : top, left:right],
        mask[bottom : box.bottom, left:right],
        mask[top:bottom, box.left : left].T,
        mask[top:bottom, right : box.right].T,
    )
    if all(side.size and row_shares(side).max() >= _UNBROKEN for side in sides):
        return _enclosed(mask, floor.grown(-1))  # the frame may have a soft edge
    return None


def _enclosed(mask: Mask, box: Box) -> Box | None:
    """The box of the ink within a box, if that touches none of its sides."""
    ink = bounds(box.crop(mask))
    if not ink or 0 in (ink.left, ink.top, box.size[0] - ink.right, box.size[1] - ink.bottom):
        return None
    return Box(box.left + ink.left, box.top + ink.top, box.left + ink.right, box.top + ink.bottom)


def _narrow(mask: Mask, box: Box, choose: Chooser) -> Box:
    """Narrows the rows, and then the columns."""
    return _narrow_rows(mask.T, _narrow_rows(mask, box, choose).transposed(), choose).transposed()


def _narrow_rows(mask: Mask, box: Box, choose: Chooser) -> Box:
    """Cuts a box into bands at its blank rows, and keeps those that are chosen."""
    shares = row_shares(box.crop(mask))
    bands = [run.span() for run in re.finditer(b"\1+", (shares > 0).tobytes())]
    if len(bands) > 1:
        bands = choose(box.crop(mask), bands)
    first, end = bands[0][0], bands[-1][1]
    first += _overhang(shares[first:end])
    end -= _overhang(shares[first:end][::-1])
    return box._replace(top=box.top + first, bottom=box.top + end)


def _walled_bands(mask: Mask, bands: list[Band]) -> list[Band]:
    """The bands that hold a long line, as an outer wall is and a caption is not."""
    shares = row_shares(mask)
    return [band for band in bands if shares[slice(*band)].max() > _LONG_LINE * shares.max()]


def _busiest_band(mask: Mask, bands: list[Band]) -> list[Band]:
    """The band with far more edges than any other, as a maze has among bars and buttons."""
    edges = row_shares(mask != np.roll(mask, (1, 1), (0, 1)))
    *_, (second, _), (most, busiest) = sorted((edges[slice(*band)].sum(), band) for band in bands)
    return [busiest] if second < _FAR_FEWER_EDGES * most else bands


def _overhang(shares: Shares) -> int:
    """By how many rows an arrow or a word reaches out from the outer wall."""
    wall = int(np.argmax(shares > _OUTER_WALL * shares.max()))
    is_slight = (shares[: max(wall - 1, 0)] <= _ARROW * shares.max()).all()
    return wall if is_slight and wall < _LONGEST_ARROW * len(shares) else 0
