"""Breaks a text into lines, and sets them as large as a maze allows. All lengths are in rooms."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import dropwhile

from glowmaze_core.maze import MAX_SIDE

from ..errors import BadInput
from .font import LOW, UNDERLINE, USUAL_WIDTH, Letter, is_flat

Line = list[Letter]

_TALLEST = 2  # times its width, as a letter that is taller still is hard to read
_NARROW = 6  # the pen's travel, below which a letter without a middle column looks lopsided
_SPARE_FOR_BASE = 6  # rows, of which a third make an underline two thick, below a clear row


@dataclass(frozen=True)
class Place:
    """A character or an accent, its top left corner, and how far the pen travels in it."""

    sign: str
    left: int
    top: int
    across: int
    down: int


@dataclass(frozen=True)
class Style:
    pen: int  # the thickness of a stroke
    across: int  # how far the pen travels in a usual letter
    down: int
    is_cramped: bool = False  # if so, even an M has three columns
    base: int = 1  # the height of an underline, with any clear row above it

    @classmethod
    def bold(cls, pen: int) -> "Style":
        """The smallest in which the spaces in a letter are plainly wider than a maze's walls."""
        return cls(pen, 3 * pen - 1, 4 * pen - 1)

    @property
    def gap(self) -> int:
        """Between a letter and its accent. A thin hallway would pass for a part of the accent."""
        return 0 if self.pen == 1 else (self.pen + 1) // 2

    @property
    def spacing(self) -> int:
        """Between two letters."""
        return max(self.pen // 2, self.across // 4) + 1

    def underline(self, line: Line) -> int:
        """Its height. Letters stand on one where a hallway between them would pass for a stroke.

        That is so if they are thin, and after an L of the next thickness, which would become a U.
        """
        joined = [letter.character for letter in line[:-1]]
        is_needed = bool(joined) if self.pen == 1 else self.pen == 2 and "L" in joined
        return self.base if is_needed else 0

    def travel(self, letter: Letter) -> int:
        across = self.across * letter.width // USUAL_WIDTH
        across -= across % 2 if across < _NARROW and letter.has_middle else 0
        return max(across, letter.least_travel(self.is_cramped))

    def rise(self, accent: str) -> int:
        return 0 if is_flat(accent, self.pen == 1) else self.pen

    def stack(self, accents: tuple[str, ...]) -> int:
        """The height that they add to a letter."""
        return sum(self.gap + self.rise(accent) + self.pen for accent in accents)

    def above(self, line: Line) -> int:
        return max(self.stack(letter.above) for letter in line)

    def width(self, line: Line) -> int:
        return sum(self.travel(letter) + self.pen + self.spacing for letter in line) - self.spacing

    def height(self, lines: list[Line]) -> int:
        """A stroke's thickness parts the lines."""
        below = sum(max(self.stack(letter.below) for letter in line) for line in lines)
        letters = len(lines) * (self.down + 2 * self.pen) - self.pen
        return sum(map(self.above, lines)) + sum(map(self.underline, lines)) + letters + below

    def fits(self, lines: list[Line], width: int, height: int) -> bool:
        return max(map(self.width, lines)) <= width and self.height(lines) <= height


_THIN = Style(1, 2, LOW)
_CRAMPED = replace(_THIN, is_cramped=True)


def lay_out(letters: Line, width: int, height: int) -> tuple[int, list[list[Place]]]:
    """The pen's thickness, and the places of each line's signs. A thick pen makes the best maze."""
    pen = _largest(2, height, lambda pen: _can_set(letters, Style.bold(pen), width, height))
    styles = Style.bold(pen), _THIN, _CRAMPED
    if not (least := next((one for one in styles if _can_set(letters, one, width, height)), None)):
        raise _too_small(letters, width, height)
    lines = _best_lines(letters, least, width, height)
    style = _grown(least, lines, width, height)
    return style.pen, list(_places(lines, style, width, height))


def _best_lines(letters: Line, least: Style, width: int, height: int) -> list[Line]:
    """The lines in which the letters can be widest, without becoming wider than they are tall."""

    def widened(across: int) -> Style:
        return replace(least, across=across, down=max(least.down, across))

    across = _largest(least.across, height, lambda n: _can_set(letters, widened(n), width, height))
    return _wrapped(letters, widened(across), width)


def _grown(least: Style, lines: list[Line], width: int, height: int) -> Style:
    """Thin letters are mere corridors, so they leave some rows for a maze in their underline."""
    spare = (height - least.height(lines)) // len(lines)
    is_plain = not any(letter.below for line in lines for letter in line)  # those hang below it
    can_lend = least.pen == 1 and is_plain and any(map(least.underline, lines))
    lent = spare // 3 if can_lend and spare >= _SPARE_FOR_BASE else 0
    down = least.down + spare - lent
    across = _largest(
        least.across, down + 1, lambda n: replace(least, across=n).fits(lines, width, height)
    )
    down = min(down, _TALLEST * (across + least.pen) - least.pen + 1)
    base = min(lent + 1, down // 2 + 2)
    return replace(least, across=across, down=down, base=base)


def _largest(least: int, most: int, is_possible: Callable[[int], bool]) -> int:
    return least + bisect_left(range(least + 1, most + 1), True, key=lambda n: not is_possible(n))


def _can_set(letters: Line, style: Style, width: int, height: int) -> bool:
    return style.fits(_wrapped(letters, style, width), width, height)


def _wrapped(letters: Line, style: Style, width: int) -> list[Line]:
    """A line may end at a space, or at a hyphen, which is then left out."""
    words: list[Line] = [[]]  # each with the spaces and hyphens before it
    for letter in letters:
        if _is_break(letter) and words[-1] and not _is_break(words[-1][-1]):
            words.append([])
        words[-1].append(letter)
    lines = words[:1]
    for word in words[1:]:
        if style.width(lines[-1] + word) <= width:
            lines[-1] += word
        elif rest := list(dropwhile(_is_break, word)):
            lines.append(rest)
    return lines


def _is_break(letter: Letter) -> bool:
    return letter.character in " -"


def _too_small(letters: Line, width: int, height: int) -> BadInput:
    """It names the narrowest maze that will do, and adds to the height only if it must."""
    style = _CRAMPED
    most = max(height, style.height([letters]))
    across = bisect_left(range(MAX_SIDE + 1), True, key=lambda n: _can_set(letters, style, n, most))
    if across > MAX_SIDE:
        return BadInput("the text is too long for a maze of this height")
    down = style.height(_wrapped(letters, style, across))
    plain = [replace(letter, above=(), below=()) for letter in letters]
    hint = "; without its accents it would fit" if _can_set(plain, style, width, height) else ""
    return BadInput(
        f"this text needs at least {across}x{down} rooms, which would scroll on a panel "
        f"of under {2 * across - 1} by {2 * down - 1} LEDs{hint}"
    )


def _places(lines: list[Line], style: Style, width: int, height: int) -> Iterator[list[Place]]:
    """The text is spread out to reach the outer wall: at the top and bottom, or else the sides."""
    spare_rows = height - style.height(lines)
    spare_columns = width - max(map(style.width, lines))
    added_rows, added_columns = (spare_rows, 0) if spare_rows < len(lines) else (0, spare_columns)
    top = (spare_rows - added_rows) // 2
    for line, lower in zip(lines, _shares(added_rows, len(lines)), strict=True):
        left = (width - style.width(line) - added_columns) // 2
        head, drop = top + lower + style.above(line), style.underline(line)
        length = style.width(line) + added_columns - 1
        clear = int(drop > 1)  # a row that keeps the foot of an L apart from a thick underline
        foot = head + style.down + style.pen + clear
        places = [Place(UNDERLINE, left, foot, length, drop - clear - 1)] if drop else []
        for letter, further in zip(line, _shares(added_columns, len(line)), strict=True):
            across = style.travel(letter) + (added_columns if len(line) == 1 else 0)
            places += _signs(letter, style, left + further, head, across, drop)
            left += across + style.pen + style.spacing
        yield places
        top += style.height([line]) + style.pen


def _shares(added: int, count: int) -> list[int]:
    """How far each of so many things moves, when some rooms are shared among their gaps."""
    return [index * added // max(1, count - 1) for index in range(count)]


def _signs(
    letter: Letter, style: Style, left: int, top: int, across: int, drop: int
) -> Iterator[Place]:
    """Accents below it `drop` so far, to pass an underline."""
    yield Place(letter.character, left, top, across, style.down)
    for index, accent in enumerate(letter.above):
        y = top - style.stack(letter.above[: index + 1])
        yield Place(accent, left, y, across, style.rise(accent))
    for index, accent in enumerate(letter.below):
        y = top + style.down + style.pen + drop + style.stack(letter.below[:index]) + style.gap
        yield Place(accent, left, y, across, style.rise(accent))
