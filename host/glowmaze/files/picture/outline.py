"""Finds where in a picture the maze lies, among margins, frames and captions."""

import re
from collections.abc import Callable, Iterator

from PIL import Image, ImageChops

from .masks import profile, usual_run

Box = tuple[int, int, int, int]  # left, top, right, bottom
Band = tuple[int, int]  # the first row or column, and the one after the last
Chooser = Callable[[Image.Image, int, list[Band]], list[Band]]

_MOST_FRAMES = 3


def boxes(mask: Image.Image) -> Iterator[Box]:
    """Boxes that may hold just the maze, the likeliest first."""
    box = mask.getbbox()
    return _boxes_within(mask, box, _MOST_FRAMES) if box else iter(())


def boxes_round_floor(mask: Image.Image, outer: Box) -> Iterator[Box]:
    """Smaller boxes, for an outer wall that is thicker than the rest or joins the page."""
    floor = _floor(mask, outer)
    # A chart's frame around light walls has the floor's tone, and may cover a pixel of the maze.
    if held := _enclosed(mask, floor):
        yield from (_grown(held, 1), held)
    wall = usual_run(mask.crop(floor), 255)
    rims = [abs(inside - outside) for inside, outside in zip(floor, outer, strict=True)]
    # A thick line grows outward only, or else both ways from where a thin one would be.
    for reach in dict.fromkeys((round(wall), round((wall + min(rims)) / 2))):
        if reach <= min(rims) and reach < max(rims):
            yield _grown(floor, reach)


def _boxes_within(mask: Image.Image, whole: Box, frames: int) -> Iterator[Box]:
    parts = []
    for choose in (_walled_bands, _busiest_band):
        part = whole
        for axis in (1, 0, 1):
            part = _narrowed(mask, part, axis, choose)
        parts.append(part)
    # A frame may have words or a chart's ticks outside it.
    insides = (_inside_frame(mask, box) for box in dict.fromkeys((whole, *parts)))
    if frames and (inner := next(filter(None, insides), None)):
        yield from _boxes_within(mask, inner, frames - 1)
    yield from dict.fromkeys(parts)


def _floor(mask: Image.Image, box: Box) -> Box:
    """The paper within a box, less what is parted from it by solid lines, and less its gaps."""
    paper = ImageChops.invert(mask)
    for axis in (1, 0) if paper.crop(box).getbbox() else ():
        box = _narrowed(paper, box, axis, _busiest_band)
    return box


def _inside_frame(mask: Image.Image, box: Box) -> Box | None:
    """The box of what lies within an unbroken frame and nowhere touches it."""
    left, top, right, bottom = floor = _floor(mask, box)
    sides = [(box[0], top, left, bottom), (left, box[1], right, top)]
    sides += [(right, top, box[2], bottom), (left, bottom, right, box[3])]
    for index, side in enumerate(map(mask.crop, sides)):
        if not min(side.size) or max(profile(side, index % 2)) < 0.98:
            return None
    return _enclosed(mask, _grown(floor, -1))  # for a soft edge


def _enclosed(mask: Image.Image, box: Box) -> Box | None:
    """The box of the ink within a box, if that touches none of its sides."""
    left, top, right, bottom = box
    inner = left < right and top < bottom and mask.crop(box).getbbox()
    if not inner or 0 in inner[:2] or inner[2] == right - left or inner[3] == bottom - top:
        return None
    return left + inner[0], top + inner[1], left + inner[2], top + inner[3]


def _grown(box: Box, pixels: int) -> Box:
    return box[0] - pixels, box[1] - pixels, box[2] + pixels, box[3] + pixels


def _narrowed(mask: Image.Image, box: Box, axis: int, choose: Chooser) -> Box:
    """Cut a box into bands at its blank rows or columns, and keep those that are chosen."""
    part = mask.crop(box)
    shares = profile(part, axis)
    bands = [run.span() for run in re.finditer(b"\1+", bytes(share > 0 for share in shares))]
    if len(bands) > 1:
        bands = choose(part, axis, bands)
    first, end = bands[0][0], bands[-1][1]
    first += _overhang(shares[first:end])
    end -= _overhang(shares[first:end][::-1])
    if axis == 0:
        return box[0] + first, box[1], box[0] + end, box[3]
    return box[0], box[1] + first, box[2], box[1] + end


def _walled_bands(mask: Image.Image, axis: int, bands: list[Band]) -> list[Band]:
    """Those that hold a long line, as an outer wall is and a caption is not."""
    shares = profile(mask, axis)
    least = 0.6 * max(shares)
    return [(first, end) for first, end in bands if max(shares[first:end]) > least]


def _busiest_band(mask: Image.Image, axis: int, bands: list[Band]) -> list[Band]:
    """The one with far more edges than any other, as a maze has among bars and buttons."""
    edges = profile(ImageChops.difference(mask, ImageChops.offset(mask, 1, 1)), axis)
    *_, (second, _), (most, band) = sorted((sum(edges[a:b]), (a, b)) for a, b in bands)
    return [band] if second < 0.5 * most else bands


def _overhang(shares: list[float]) -> int:
    """How far an arrow or a word reaches out from the outer wall."""
    most = max(shares)
    wall = next(at for at, share in enumerate(shares) if share > 0.3 * most)
    is_slight = max(shares[: max(wall - 1, 0)], default=0) < 0.2 * most
    return wall if is_slight and wall < len(shares) / 4 else 0
