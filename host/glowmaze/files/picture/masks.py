"""Measures masks: pictures that are 255 where something is, and 0 elsewhere."""

import re
from array import array
from collections import Counter
from collections.abc import Sequence

from PIL import Image, ImageChops

Span = tuple[float, float]


def at_least(image: Image.Image, least: int) -> Image.Image:
    return image.point(lambda value: 255 * (value >= least))


def profile(mask: Image.Image, axis: int) -> list[float]:
    """The share of each column (axis 0) or row (axis 1) that is set."""
    size = (mask.width, 1) if axis == 0 else (1, mask.height)
    # Whole numbers are quicker, and one pixel in 64 still shows in them.
    coarse = (
        (mask.width, mask.height // 64 + 1) if axis == 0 else (mask.width // 64 + 1, mask.height)
    )
    means = (
        mask.resize(coarse, Image.Resampling.BOX).convert("F").resize(size, Image.Resampling.BOX)
    )
    return [mean / 255 for mean in array("f", means.tobytes())]


def means(mask: Image.Image, spans: Sequence[Span], axis: int) -> Image.Image:
    """The mean of each span of columns (axis 0) or rows (axis 1), as one column or row."""
    length = mask.size[axis]
    line = (1, mask.height) if axis == 0 else (mask.width, 1)
    result = Image.new("L", (len(spans), line[1]) if axis == 0 else (line[0], len(spans)))
    for index, (start, end) in enumerate(spans):
        box = [0, 0, *mask.size]
        box[axis] = min(max(round(min(start, (start + end - 1) / 2)), 0), length - 1)
        box[axis + 2] = min(max(round(end), box[axis] + 1), length)
        band = mask.crop((box[0], box[1], box[2], box[3])).resize(line, Image.Resampling.BOX)
        result.paste(band, (index, 0) if axis == 0 else (0, index))
    return result


def changes(mask: Image.Image, axis: int) -> list[int]:
    """The columns (axis 0) or rows (axis 1) that differ from the one before."""
    shifted = ImageChops.offset(mask, 1 - axis, axis)
    changed = ImageChops.difference(mask, shifted).getprojection()[axis]
    return [at for at, is_changed in enumerate(changed) if is_changed]


def usual_run(mask: Image.Image, value: int, least: int = 1) -> float:
    """The commonest length of a run of ink or of paper, to a fraction of a pixel."""
    lengths: Counter[int] = Counter()
    across = mask.resize((mask.width, min(mask.height, 61)), Image.Resampling.NEAREST)
    down = mask.resize((min(mask.width, 61), mask.height), Image.Resampling.NEAREST)
    for image in (across, down.transpose(Image.Transpose.TRANSPOSE)):
        rows = image.tobytes()
        for at in range(0, len(rows), image.width):
            lengths.update(
                map(len, re.findall(b"%c{%d,}" % (value, least), rows[at : at + image.width]))
            )
    if not lengths:
        return 0
    usual = max(lengths, key=lambda length: 1.1 * lengths[length] + lengths[length + 1])
    near = [
        length
        for length in lengths
        if abs(length - usual) <= 1 and length < 2 * usual + (usual == 1 and value > 0)
    ]
    return sum(length * lengths[length] for length in near) / sum(
        lengths[length] for length in near
    )
