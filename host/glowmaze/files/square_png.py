"""Black-and-white mazes as PNG, a pixel or an even block of pixels a square."""

import io
import math
import struct
import warnings
from dataclasses import replace

from PIL import Image, ImageChops

from glowmaze_core.maze import MAX_SIDE

from ..errors import BadInput
from . import squares
from .reading import Reading
from .squares import Squares


def read(data: bytes) -> Reading:
    black = _black_pixels(data)
    box = black.getbbox()  # a maze's corners are black, so any white around it is a margin
    if box is None:
        raise BadInput("the picture has no black in it")
    black = black.crop(box)
    scale = math.gcd(_block_width(black), _block_width(black.transpose(Image.Transpose.TRANSPOSE)))
    width, height = black.width // scale, black.height // scale
    pixels = black.resize((width, height), Image.Resampling.NEAREST).tobytes()
    symbols = pixels.translate(b" ".ljust(256, b"#"))
    # A picture never has an arrow, so that needs no note.
    return replace(squares.read(Squares(width, height, symbols), arrowless=True), note="")


def write(grid: Squares) -> bytes:
    grey = grid.symbols.translate(bytes(0 if byte == ord("#") else 255 for byte in range(256)))
    file = io.BytesIO()
    Image.frombytes("L", (grid.width, grid.height), grey).convert("1").save(file, "PNG")
    return file.getvalue()


def _black_pixels(data: bytes) -> Image.Image:
    width, height = struct.unpack(">II", data[16:24].ljust(8, b"\0"))
    if data[12:16] == b"IHDR" and max(width, height) > MAX_SIDE:
        raise BadInput(f"the picture is {width}x{height}; the limit is {MAX_SIDE} pixels a side")
    try:
        with warnings.catch_warnings(action="error"):
            image: Image.Image = Image.open(io.BytesIO(data), formats=["PNG"])
            if image.size != (width, height):
                raise ValueError
            if image.mode.startswith("I"):  # 16-bit grey, which convert() would clip
                image = image.point(lambda value: value / 256)
            image = image.convert("RGBA")
    except (OSError, SyntaxError, ValueError, Warning, struct.error, Image.DecompressionBombError):
        raise BadInput("the PNG is damaged or cut short") from None
    paper = Image.new("RGBA", image.size, "white")
    return Image.alpha_composite(paper, image).convert("L").point(lambda grey: 255 * (grey < 128))


def _block_width(image: Image.Image) -> int:
    """The largest n such that the picture changes only at every n-th column."""
    changes = ImageChops.difference(image, ImageChops.offset(image, 1, 0)).getprojection()[0]
    return math.gcd(image.width, *(column for column, changed in enumerate(changes) if changed))
