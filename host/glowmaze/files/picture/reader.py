"""Mazes as pictures: opens one, and tries the ways in which it could show a maze."""

import io
import struct
import warnings
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from PIL import Image, ImageOps

from glowmaze_core.maze import MAX_SIDE

from ...errors import BadInput
from .. import rooms, squares
from ..ends import Clues
from ..reading import Given, Reading
from ..rooms import Doors
from ..squares import Squares
from . import own_picture
from .colours import Colours, separate
from .masks import at_least
from .outline import Box, boxes, boxes_round_floor
from .raster import Found, exact_squares, fitted_maze

_WALLS = {"dark": "dark", "black": "dark", "light": "light", "white": "light"}


def read(data: bytes, kind: str, given: Given) -> Reading:
    if given.wall and given.wall.lower() not in _WALLS:
        raise BadInput("in a picture, --wall is dark or light")
    image = _opened(data, kind)
    if given.wall.lower() not in ("light", "white") and (own := own_picture.find(image)):
        return replace(_reading(*own, given), form=f"{kind} picture", wall="dark")
    colours = separate(image, kind in ("JPEG", "WebP"))
    wall, found = _chosen(colours, given, image.mode == "1")
    reading = _reading(found.maze, replace(colours.clues(found), many_exits=found.is_exact), given)
    if image.mode == "1" and reading.start_from and found.size == image.size:
        reading = replace(reading, unclear="")  # as `write` draws a maze that has no exit
    return replace(reading, form=f"{kind} picture", wall=wall)


def write(grid: Squares) -> bytes:
    grey = grid.symbols.translate(bytes(0 if byte == ord("#") else 255 for byte in range(256)))
    file = io.BytesIO()
    Image.frombytes("L", (grid.width, grid.height), grey).convert("1").save(file, "PNG")
    return file.getvalue()


def _reading(maze: Squares | Doors, clues: Clues, given: Given) -> Reading:
    if isinstance(maze, Squares):
        return squares.read(maze, given, clues)
    return rooms.read(maze, clues, given)


def _opened(data: bytes, kind: str) -> Image.Image:
    """The picture upright and opaque, in mode 1, L or RGB."""
    if kind == "PNG" and data[12:16] == b"IHDR":  # Pillow would refuse a huge one without its size
        _check_size(*struct.unpack(">II", data[16:24].ljust(8, b"\0")))
    try:
        with warnings.catch_warnings(action="ignore"):
            image: Image.Image = Image.open(io.BytesIO(data), formats=[kind.upper()])
            _check_size(*image.size)
            if kind != "JPEG" and getattr(image, "is_animated", False):
                raise BadInput("this is an animation; save one frame of it as a PNG")
            image = ImageOps.exif_transpose(image) or image
            if image.mode.startswith("I"):  # 16-bit grey, which convert() would clip
                image = image.point(lambda value: value / 256).convert("L")
            if image.has_transparency_data:
                image = _on_paper(image.convert("RGBA"))
            return image if image.mode in ("1", "L") else image.convert("RGB")
    except (BadInput, MemoryError):
        raise
    except Image.DecompressionBombError:
        raise BadInput(f"the picture is over the limit of {MAX_SIDE} pixels a side") from None
    except Exception:  # Pillow's decoders raise errors of many kinds
        raise BadInput(f"the {kind} is damaged or cut short") from None


def _on_paper(image: Image.Image) -> Image.Image:
    """The paper is white, unless nearly all that is drawn would vanish on that."""
    tones = image.convert("L").histogram(at_least(image.getchannel("A"), 128))
    paper = "black" if sum(tones[:200]) < sum(tones) / 100 else "white"
    return Image.alpha_composite(Image.new("RGBA", image.size, paper), image)


def _check_size(width: int, height: int) -> None:
    if max(width, height) > MAX_SIDE:
        raise BadInput(f"the picture is {width}x{height}; the limit is {MAX_SIDE} pixels a side")


def _chosen(colours: Colours, given: Given, is_bilevel: bool) -> tuple[str, Found]:
    """Walls are dark, unless the picture makes a better maze with light ones."""

    def merit(found: Found) -> tuple[bool, ...]:
        # A dark margin around light walls looks like a dark outer wall with no opening.
        is_open = found.gaps > 0 and not given.has_ends
        has_ends = _has_two_ends(found, colours)
        is_thin, is_slim = found.has_thin_walls, found.wall < found.pitch[0] / 2
        return has_ends, is_thin, found.gaps <= 2, found.is_lattice, is_open, is_slim

    told = _WALLS.get(given.wall.lower())
    dark = None if told == "light" else _likeliest(colours, False, is_bilevel)
    is_plain = dark and not (dark.wall or colours.marks) and (dark.is_lattice or dark.is_exact)
    if dark and (
        told
        or (is_bilevel and dark.gaps and dark.size == colours.grey.size)
        or dark.has_thin_walls
        or (dark.gaps == 2 and is_plain)
    ):
        return "dark", dark
    light = None if told == "dark" else _likeliest(colours, True, False)
    if light and dark and not (light.is_lattice and merit(light) > merit(dark)):
        light = None
    if light and (told or light.gaps <= 2):
        return "light", light
    # On a dark page, dark walls with many gaps are as likely to be the floor of a light maze.
    if dark and dark.gaps > 2 and min(dark.box) and colours.grey.tobytes()[0] < 100:
        raise BadInput("nothing shows which tone is the wall; give --wall dark or --wall light")
    if dark:
        return "dark", dark
    raise BadInput(
        "no rectangular maze shows in this picture; it must be upright, whole and alone, with "
        "evenly spaced walls, and a small one needs more pixels"
    )


def _likeliest(colours: Colours, light: bool, is_bilevel: bool) -> Found | None:
    """The first maze that is regular and has two ends, or else the first of all.

    A frame, a title bar or a grey answer can pass for walls, but then they spoil one or the other.
    """
    ink = colours.ink(light)
    first = exact_squares(ink, is_bilevel)
    if first and first.gaps:
        return first
    for found in chain([first] if first else [], _fitted_mazes(ink)):
        if found.is_lattice and _has_two_ends(found, colours):
            return found
        first = first or found
    return first


def _has_two_ends(found: Found, colours: Colours) -> bool:
    clues = colours.clues(found)
    ends = found.gaps + bool(clues.starts) + bool(clues.goals)
    return found.gaps <= 2 <= ends and not clues.doubt


def _fitted_mazes(ink: Image.Image) -> Iterator[Found]:
    """`ink` is 255 on walls and 0 on paper."""
    # A thin line fades when a picture is scaled down, but a tinted floor may be as dark as that.
    tried = []
    for threshold in (80, 140):
        solid = at_least(ink, threshold)
        for box in boxes(solid):
            tried.append((threshold, solid, box))
            if found := fitted_maze(ink, box, threshold):
                yield found
                if found.is_lattice:  # so the tones are right, and only the rim may be too thick
                    yield from _with_thinner_rim(ink, tried if found.gaps <= 2 else [])
                    return
    yield from _with_thinner_rim(ink, tried)


def _with_thinner_rim(
    ink: Image.Image, tried: list[tuple[int, Image.Image, Box]]
) -> Iterator[Found]:
    for threshold, solid, outer in tried:
        for box in boxes_round_floor(solid, outer):
            # Light letters on a dark bar have a floor too, but not a regular one.
            if (found := fitted_maze(ink, box, threshold)) and found.is_lattice:
                yield found
