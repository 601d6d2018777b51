"""Tells a picture's coloured marks from its walls and paper, which may be tinted too."""

import math
from dataclasses import dataclass

from PIL import Image, ImageChops, ImageFilter, ImageStat

from ..ends import GIVE_ENDS, GIVE_GOAL, Clues
from ..layers import ones, places
from ..reading import Source
from ..squares import Squares
from .masks import Span, at_least, means, profile
from .outline import Box, boxes
from .raster import Found, floors

_LEAST_CHROMA = 48  # of a mark
_MOST_GREY = 20  # the chroma of our own walls, which count as grey
_HUES = {"red": (0, 18), "green": (88, 32), "blue": (158, 26)}  # the middle and reach, of 256


@dataclass(frozen=True)
class Colours:
    grey: Image.Image
    marked: Image.Image | None  # 255 wherever there is a mark of any colour
    marks: dict[str, Image.Image]  # the same for each of _HUES that there is
    vividness: Image.Image | None = None  # how much of each pixel's ink is a mark's

    def ink(self, light: bool) -> Image.Image:
        """255 on dark walls, or on light ones, and 0 on the paper and on marks."""
        counts = self.grey.histogram(self.marked and ImageChops.invert(self.marked))
        common = [level for level in range(256) if counts[level] > sum(counts) / 4000] or [0]
        darkest, lightest = common[0], common[-1]
        if lightest - darkest < 40:
            return Image.new("L", self.grey.size)
        # Thin walls reach their own tone in few pixels, but paper has its tone nearly everywhere.
        middle = (darkest + lightest) // 2
        wall = lightest if light else darkest
        paper = max(range(middle) if light else range(middle + 1, 256), key=counts.__getitem__)
        shares = (min(max((level - paper) / (wall - paper), 0), 1) for level in range(256))
        ink = self.grey.point([round(255 * share) for share in shares])
        return ImageChops.subtract(ink, self.vividness) if self.vividness else ink

    def clues(self, found: Found) -> Clues:
        """Green is the start and red the goal. In our own pictures, blue is and green the goal."""
        width = found.size[0]
        board = found.maze if isinstance(found.maze, Squares) else None
        cells = {hue: _cells(mask, found) for hue, mask in self.marks.items()}
        spots = {hue: at for hue, at in cells.items() if at and not _is_trail(at, width)}
        if board and self.marked and not spots:
            trail = _cells(self.marked, found, 0.1)
            if _is_trail(trail, width) and _may_be_walls(set(trail), board):
                cause = "many squares are coloured, and could be walls or a path; if a path, "
                return Clues(doubt=cause + GIVE_ENDS)
        if "green" in spots and "red" in cells.keys() - spots.keys() and "blue" not in spots:
            # A red goal at the end of a red path is wider than the path.
            widest = _cells(self.marks["red"], found, 0.7)
            spots["red"] = widest if len(widest) == 1 else []
        if "blue" in spots and "green" in cells:
            starts, goals = spots["blue"], cells["green"]
        else:
            starts, goals = spots.get("green") or spots.get("blue", []), spots.get("red", [])
        is_one_colour = len(self.marks) == 1 and {*starts, *goals} <= {*found.openings}
        if is_one_colour and len(found.openings) == 2 and _is_spread(self.marked, found):
            return Clues()  # arrows of one colour at both openings
        if (board and any(board.symbols[at] == ord("#") for at in starts + goals)) or any(
            _is_astride(self.marks[hue], found) for hue in spots if spots[hue]
        ):
            return Clues(doubt=f"a coloured mark lies on a wall, or may hide one; {GIVE_ENDS}")
        if starts and not goals and len({*found.openings} - {*starts}) > 1:
            return Clues(starts, start_from=Source.COLOUR, doubt=f"no red goal shows; {GIVE_GOAL}")
        if not _is_apart(starts, width):
            starts = starts[:1]
        return Clues(starts, goals, start_from=Source.COLOUR, goals_from=Source.COLOUR)


def separate(image: Image.Image, is_lossy: bool) -> Colours:
    grey = image.convert("L")
    if image.mode != "RGB":
        return Colours(grey, None, {})
    red, green, blue = image.split()
    brightest = ImageChops.lighter(ImageChops.lighter(red, green), blue)
    chroma = ImageChops.subtract(brightest, ImageChops.darker(ImageChops.darker(red, green), blue))
    marked = at_least(chroma, _LEAST_CHROMA)
    if not marked.getbbox():
        return Colours(grey, None, {})
    hues = image.convert("HSV").getchannel("H")

    def of_hue(mask: Image.Image, middle: int, reach: int) -> Image.Image:
        near = hues.point(lambda hue: 255 * (_hue_gap(hue, middle) <= reach))
        return ImageChops.darker(near, mask)

    corner = Image.new("L", grey.size, grey.getpixel((0, 0)))
    drawn = at_least(ImageChops.difference(grey, corner), 24).getbbox() or (0, 0, 1, 1)
    untried, tints = at_least(chroma, _LEAST_CHROMA // 3), []
    for _ in range(3):  # the commonest hues may be the paper's, the walls' and a path's
        counts = hues.histogram(untried)
        hue = counts.index(max(counts))
        mask = of_hue(untried, hue, 28)
        untried = ImageChops.subtract(untried, mask)
        usual = ImageStat.Stat(chroma, mask).median[0] if max(counts) else 0
        if usual > _MOST_GREY and _is_tint(mask, drawn):
            tints.append(hue)
            # A mark may have nearly the same hue, if it is much more vivid.
            vivid = at_least(chroma, usual + 70)
            marked = ImageChops.subtract(marked, ImageChops.subtract(mask, vivid))
    if tints or is_lossy:  # drop the specks of colour that compression leaves along edges
        strong = ImageChops.darker(marked, at_least(chroma, 96 if tints else 70))
        marked = _around(_cores(strong) if tints else strong, marked)
    marks = {name: mask for name, hue in _HUES.items() if (mask := of_hue(marked, *hue)).getbbox()}
    for name in {"green", "red"} - marks.keys() if is_lossy else ():
        # Compression drains a small dot, which still shows if nothing else has its hue.
        middle, reach = _HUES[name]
        faint = of_hue(at_least(chroma, _LEAST_CHROMA // 2), middle, reach)
        if all(_hue_gap(hue, middle) > reach + 10 for hue in tints) and _cores(faint).getbbox():
            marks[name] = _around(_cores(faint), faint)
            marked = ImageChops.lighter(marked, marks[name])
    tones = grey.histogram(ImageChops.invert(marked))
    if tints and sum(tones[100:]) < sum(tones) / 200:  # blue on black is nearly black in grey
        grey = brightest
    if any(abs(hue - _HUES["blue"][0]) < 40 for hue in tints):
        marks.pop("blue", None)
    if not marked.getbbox():
        return Colours(grey, None, {})
    # Compression bleeds a mark's colour onto the wall beside it, which must not vanish for that.
    least = _LEAST_CHROMA // 2 if tints else 0  # which a tinted wall has of its own
    doubled = chroma.point(lambda value: min(2 * max(value - least, 0), 255))
    return Colours(grey, marked, marks, ImageChops.darker(marked, doubled) if is_lossy else marked)


def _hue_gap(hue: int, other: int) -> int:
    return abs((hue - other + 128) % 256 - 128)


def _cores(mask: Image.Image) -> Image.Image:
    """What is left of a mask without its specks and thin lines."""
    return at_least(mask.filter(ImageFilter.BoxBlur(1)), 190)


def _around(cores: Image.Image, mask: Image.Image) -> Image.Image:
    return ImageChops.darker(mask, at_least(cores.filter(ImageFilter.BoxBlur(2)), 1))


def _is_tint(mask: Image.Image, drawn: Box) -> bool:
    """Walls and paper reach round the whole drawing, as no mark or path does."""
    mask = mask.crop(next(boxes(mask)))
    filled = mask.histogram()[255] / (mask.width * mask.height)
    reach = min(mask.size[axis] / (drawn[axis + 2] - drawn[axis]) for axis in (0, 1))
    if reach < (0.6 if filled > 0.65 else 0.3):  # a caption makes the drawing larger than the maze
        return False
    for axis in (0, 1):
        shares = profile(mask, axis)
        rim = len(shares) // 8 + 1
        if min(max(shares[:rim]), max(shares[-rim:])) < (0.5 if reach > 0.8 else 0.75):
            return filled > 0.45 and reach > 0.6
    return True


def _extent(mask: Image.Image, found: Found) -> list[Span]:
    """Where a colour begins and ends, across and then down, in rooms or squares."""
    box = mask.getbbox() or (0, 0, 0, 0)
    origins = (found.box[axis] + found.wall / 2 for axis in (0, 1))
    return [
        ((box[axis] - origin) / found.pitch[axis], (box[axis + 2] - origin) / found.pitch[axis])
        for axis, origin in enumerate(origins)
    ]


def _cells(mask: Image.Image, found: Found, least: float = 0.3) -> list[int]:
    """The rooms or squares that a colour marks, the most strongly marked first."""
    (width, height), (left, top, right, bottom) = found.size, found.box
    if mask.histogram()[255] < math.prod(found.pitch) / 100:  # a speck is no mark
        return []
    extent = _extent(mask, found)
    if all(end - start < 1.3 + found.wall / found.pitch[0] for start, end in extent):
        # One mark, which may also stand in a gap of the outer wall or just outside it.
        column, row = (sum(span) / 2 for span in extent)
        if -1.5 < column < width + 1.5 and -1.5 < row < height + 1.5:
            return [min(max(int(row), 0), height - 1) * width + min(max(int(column), 0), width - 1)]
    rows = means(mask.crop(found.box), floors(bottom - top, height, found.wall, 0.1), 1)
    shares = means(rows, floors(right - left, width, found.wall, 0.1), 0).tobytes()
    strong = ones(shares, bytes(range(max(8, int(least * max(shares))), 256)))
    return sorted(places(strong), key=shares.__getitem__, reverse=True)


def _is_astride(mask: Image.Image, found: Found) -> bool:
    """Is it a dot on a corner between rooms, or one that covers parts of several squares?"""
    extent = _extent(mask, found)
    if any(end - start > 4 for start, end in extent):
        return False
    is_dot = all(end - start < 1.5 for start, end in extent)
    on_lines = [abs((sum(span) / 2) % 1 - 0.5) > 0.3 for span in extent]
    if not isinstance(found.maze, Squares):
        return is_dot and all(on_lines)
    cells = _cells(mask, found)
    if len(cells) > 1:
        return _cells(mask, found, 0.9) != cells
    return is_dot and any(on_lines) and cells[0] not in found.openings


def _is_spread(mask: Image.Image | None, found: Found) -> bool:
    """Does the colour reach further than one mark or arrow would?"""
    return mask is not None and any(end - start > 3 for start, end in _extent(mask, found))


def _is_apart(cells: list[int], width: int) -> bool:
    """Do they reach beyond two by two?"""
    columns, rows = {cell % width for cell in cells}, {cell // width for cell in cells}
    return bool(cells) and max(max(columns) - min(columns), max(rows) - min(rows)) > 1


def _is_trail(cells: list[int], width: int) -> bool:
    """A drawn path, as against one mark or several that stand alone."""
    among = set(cells)
    joined = sum((cell + 1 in among) + (cell + width in among) for cell in cells)
    return _is_apart(cells, width) and joined >= max(2, len(cells) / 2)


def _may_be_walls(trail: set[int], board: Squares) -> bool:
    """Coloured squares are floor if they join two openings."""
    beside = {at + step for at in trail for step in (0, 1, -1, board.width, -board.width)}
    return len(beside.intersection(board.openings())) < 2
