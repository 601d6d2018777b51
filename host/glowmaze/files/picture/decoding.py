"""Turns a picture's file into opaque pixels. In the studio, the browser stands in for Pillow."""

import io
import re
import struct
import warnings

import numpy as np

from glowmaze_core.maze import MAX_SIDE

from ...errors import BadInput
from ..reading import Decoder, shrunk
from .colours import grey_of
from .masks import HALF, Levels

_PGM_HEADER = re.compile(rb"P([25])" + rb"(?:\s|#.*)++([0-9]{1,9})" * 3 + rb"\s")
_PALE = 200  # a grey from this level up hardly shows on white
_FEW = 0.01  # of the opaque pixels; so few dark ones are specks, and cannot be the walls


def decode(data: bytes, kind: str, decoder: Decoder | None, may_shrink: bool = False) -> Levels:
    """The picture's channels: a grey one, or a red, a green and a blue one.

    With `may_shrink`, Pillow scales a large picture down, as a `decoder` must then do too.
    """
    # A decoder refuses a huge one without its size.
    if kind == "PNG" and data[12:16] == b"IHDR" and not may_shrink:
        check_size(*struct.unpack(">II", data[16:24].ljust(8, b"\0")))
    if kind == "PGM":
        pixels = _decode_pgm(data)
    else:
        pixels = decoder(data, kind) if decoder else _decode_by_pillow(data, kind, may_shrink)
    channels = np.moveaxis(np.atleast_3d(pixels), 2, 0).copy()
    if len(channels) == 4:
        channels = _on_paper(channels[:3], channels[3])
    return channels[:1] if (channels[1:] == channels[0]).all() else channels


def check_size(width: int, height: int) -> None:
    if max(width, height) > MAX_SIDE:
        raise BadInput(f"the picture is {width}x{height}; the limit is {MAX_SIDE} pixels a side")


def damaged(kind: str) -> BadInput:
    return BadInput(f"the {kind} is damaged or cut short")


def animated() -> BadInput:
    return BadInput("this is an animation; save one frame of it as a PNG")


def _decode_by_pillow(data: bytes, kind: str, may_shrink: bool) -> Levels:
    from PIL import Image, ImageOps

    try:
        with warnings.catch_warnings(action="ignore"):
            image: Image.Image = Image.open(io.BytesIO(data), formats=[kind.upper()])
            if may_shrink:  # a JPEG is quick to decode at a half, a quarter or an eighth
                image.draft(None, shrunk(*image.size))
            else:
                check_size(*image.size)
            if kind != "JPEG" and getattr(image, "is_animated", False):
                raise animated()
            ImageOps.exif_transpose(image, in_place=True)
            if image.mode.startswith("I"):  # 16-bit grey, which convert() would clip
                image = Image.fromarray(np.asarray(np.asarray(image) >> 8, np.uint8))
            opaque = "L" if image.mode in ("1", "L") else "RGB"
            image = image.convert("RGBA" if image.has_transparency_data else opaque)
            if may_shrink:
                image = image.resize(shrunk(*image.size), Image.Resampling.BOX)
            return np.asarray(image)
    except (BadInput, MemoryError):
        raise
    except Image.DecompressionBombError:
        raise BadInput(f"the picture is over the limit of {MAX_SIDE} pixels a side") from None
    except Exception:  # Pillow's decoders raise errors of many kinds
        raise damaged(kind) from None


def _decode_pgm(data: bytes) -> Levels:
    """No browser decodes a PGM. It has a size, the level of white, and then each pixel's level."""
    if not (header := _PGM_HEADER.match(data)):
        raise damaged("PGM")
    version, width, height, white = map(int, header.groups())
    check_size(width, height)
    body = data[header.end() :]
    try:
        if version == 2:  # in decimal
            levels = np.fromstring(body, np.uint16, sep=" ")
        else:
            levels = np.frombuffer(body, ">u2" if white > 255 else "u1", width * height)
        if not 0 < white < 2**16 or levels.max() > white:
            raise damaged("PGM")
        return (levels.reshape(height, width).astype(np.uint32) * 255 // white).astype(np.uint8)
    except ValueError:
        raise damaged("PGM") from None


def _on_paper(channels: Levels, alpha: Levels) -> Levels:
    """The paper is white, unless nearly all that is drawn would vanish on that."""
    if alpha.min() == 255:
        return channels
    drawn = grey_of(channels)[alpha >= HALF]
    paper = 0 if np.count_nonzero(drawn < _PALE) < _FEW * drawn.size else 255
    opacity = alpha.astype(np.uint16)
    return np.asarray((channels * opacity + paper * (255 - opacity) + 127) // 255, np.uint8)
