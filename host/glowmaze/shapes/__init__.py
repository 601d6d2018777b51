"""Mazes in the shape of some words or of a picture.

    generate(32, 16, seed=1, text="Mia")
    generate(32, 32, seed=1, shape="heart.png")
    generate(32, 32, seed=1, shape=[[0, 1, 0], [1, 1, 1], [0, 1, 0]])

A shape is held as a maze of squares. What lies outside it is black, and its doors are those that
the finished maze may have. A mask is rows of any size, which are true where the shape is.

font        has the strokes of each character
layout      breaks words into lines, and chooses the size of their letters
lettering   draws those as a shape
joins       joins its letters and its lines by hallways
picture     turns a picture's file into a mask, with NumPy
ground      finds its background
paper       finds a sheet of paper in a photo
shadows     finds the shadows in a photo
pieces      labels the connected parts of a picture, with NumPy too
mask        fits a mask to a maze's size, as a shape
cutting     cuts a shape out of a whole maze, and makes one maze of the pieces
fit         tells of a shape that a panel cannot show whole
"""

import os

from glowmaze_core.builders import DEFAULT_BUILDER
from glowmaze_core.maze import Maze
from glowmaze_core.prng import seeded

from .. import progress, solving
from ..errors import BadInput, in_file
from ..files import FileName, disk
from ..files.layers import check_size
from .cutting import Template, check_shape, cut_out
from .lettering import lettered
from .mask import Mask, fitted


def generate(
    width: int,
    height: int,
    seed: int = 0,
    loops: int = 0,
    builder: str = DEFAULT_BUILDER,
    *,
    text: str | None = None,
    shape: FileName | Mask | None = None,
) -> Maze:
    """A new maze, of which a seed gives the same one everywhere.

    With `text`, or with a picture's file or a mask as `shape`, only that shape's rooms get doors.
    """
    check_size(width, height)
    if text is not None and shape is not None:
        raise BadInput("a maze takes the shape of a text or of a picture, and not of both")
    if text is not None:
        template = lettered(text, width, height, seed)
    elif shape is not None:
        template = Template(fitted(_mask_of(shape), width, height))
    else:
        return solving.generate(width, height, seed, loops, builder)
    check_shape(template.shape, loops)
    whole = solving.generate(width, height, seed, 0, builder)
    return cut_out(whole, template, loops, seeded(seed))


def _mask_of(shape: FileName | Mask) -> Mask:
    if not isinstance(shape, str | os.PathLike):
        return shape
    from .picture import read_mask  # late, as NumPy is slow to import

    name = os.fspath(shape)
    with in_file(name):
        data = disk.read(name)
        with progress.stage("reading"):
            return read_mask(data)
