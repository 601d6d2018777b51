"""Reads the pictures that `solve -o` and `worksheet` draw, pixel by pixel.

Their colours and their scale are known. That matters in a maze with few walls, which do not show
how large a room is, and in one so large that a room is a pixel or two.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from PIL import Image, ImageChops

from ..ends import GIVE_ENDS, Clues
from ..layers import ones, places
from ..reading import Source
from ..rooms import Doors
from ..squares import Squares
from .masks import changes

# Saved pictures have these colours, so they must stay here if pictures/plan.py takes others.
_COLOURS = {" ": "ffffff", "#": "1d2330", "S": "8ec5ff", "G": "8fe3a0", "*": "e02020"}
_SHEET_MARGIN = 75


@dataclass(frozen=True)
class _Layout:
    width: int  # in rooms or squares
    height: int
    pitch: int  # in pixels, as are the rest
    wall: int  # 0 in a maze of squares
    margin: int

    def sample(self, rows: list[bytes], across: int, down: int) -> list[bytes]:
        """The pixel at one offset in each cell, and in the outer wall if the offset is 0."""
        end = -self.margin or None
        lines = rows[self.margin + down : end : self.pitch]
        return [line[self.margin + across : end : self.pitch] for line in lines]


def find(image: Image.Image) -> tuple[Squares | Doors, Clues] | None:
    if not (symbols := _symbols(image)):
        return None
    walls = symbols.point(lambda symbol: 255 * (symbol == ord("#")))
    edges = {*changes(walls, 0), *changes(walls, 1)}
    pixels = symbols.tobytes()
    rows = [pixels[at : at + image.width] for at in range(0, len(pixels), image.width)]
    # With no inner wall, the start alone shows the scale. It fills its room, except on a sheet.
    start = symbols.point(lambda symbol: 255 * (symbol == ord("S"))).getbbox()
    widest = max(start[2] - start[0], start[3] - start[1]) if start else image.width
    for layout in _layouts(*image.size):
        if (layout.margin or layout.pitch - layout.wall <= widest) and _fits(layout, rows, edges):
            return _maze(layout, rows)
    return None


def _maze(layout: _Layout, rows: list[bytes]) -> tuple[Squares | Doors, Clues]:
    # This spot is within a start's or a goal's colour, and beside the path.
    spot = layout.wall + (layout.pitch // 5 if layout.margin else 0)
    cells = b"".join(layout.sample(rows, spot, spot))
    starts, goals = (list(places(ones(cells, mark))) for mark in (b"S", b"G"))
    clues = Clues(starts, goals, start_from=Source.COLOUR, goals_from=Source.COLOUR)
    hidden = Clues(doubt=f"the path hides the start and the goal; {GIVE_ENDS}")
    if layout.wall:
        across, along = (
            [ones(row, b" SG*") for row in layout.sample(rows, *offset)]
            for offset in ((spot, 0), (0, spot))
        )
        return Doors(across, along), hidden if b"*" in cells and not starts else clues
    board = Squares(layout.width, layout.height, cells.translate(bytes.maketrans(b"SG*", b"   ")))
    is_through = sum(cells[square] == ord("*") for square in board.openings()) == 2
    return board, hidden if b"*" in cells and not (starts or is_through) else clues


def _symbols(image: Image.Image) -> Image.Image | None:
    """A key of _COLOURS for each pixel, unless the picture has any other colour."""
    if image.mode != "RGB":
        return None
    red, green, blue = image.split()
    colours = {symbol: bytes.fromhex(colour) for symbol, colour in _COLOURS.items()}
    by_red = {colour[0]: (ord(symbol), *colour[1:]) for symbol, colour in colours.items()}
    symbols, greens, blues = (
        red.point([by_red.get(value, (0, 0, 0))[part] for value in range(256)]) for part in range(3)
    )
    is_other = 0 in symbols.tobytes() or any(
        ImageChops.difference(*pair).getbbox() for pair in ((green, greens), (blue, blues))
    )
    return None if is_other else symbols


def _layouts(across: int, down: int) -> Iterator[_Layout]:
    """Each maze that would be drawn at just this size in pixels."""
    for margin, widest in ((_SHEET_MARGIN, 240), (0, 32)):
        for pitch in range(widest, 0, -1):
            for wall in (max(1, pitch // (12 if margin else 8)), 0):
                width, rest = divmod(across - 2 * margin - wall, pitch)
                height, other_rest = divmod(down - 2 * margin - wall, pitch)
                if rest or other_rest or min(width, height) < 1:
                    continue
                if margin:
                    fitting = min(2100 // width, 2800 // height)
                else:
                    fitting = max(2 if wall else 1, 1200 // max(width, height))
                if pitch == min(widest, fitting):
                    yield _Layout(width, height, pitch, wall, margin)


def _fits(layout: _Layout, rows: list[bytes], edges: set[int]) -> bool:
    """Are the walls where this layout has them? `edges` has each place where one begins or ends."""
    margin, wall = layout.margin, layout.wall
    if any((edge - margin) % layout.pitch not in (0, wall) for edge in edges):
        return False
    if margin and b"".join(rows[:margin]).strip():
        return False
    # Rooms are never filled in, and only a sheet has gaps in the wall around them.
    rim = rows[0] + rows[-1] + bytes(row[side] for row in rows for side in (0, -1))
    is_shut = rows[margin][margin] == ord("#") and bool(margin or not rim.strip(b"#"))
    return not wall or (is_shut and b"#" not in b"".join(layout.sample(rows, wall, wall)))
