"""Finds a grid of squares among lines of text: its two marks, its rows, and a square's width."""

import math
import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise

from ...errors import BadInput
from ..layers import check_size
from ..reading import Line

SOLID = "#\u2588\u2593Xx@%"  # marks that can only mean a wall
_SURE_WALLS = SOLID[:2]  # these two mean a wall even where they are not the commonest
ARROWS = "^>vV<"
LETTERS = "SsAPGgEeFfBT"  # that may mark a start or a goal
_LEAST_KNOWN = 2 / 3  # of a grid; a drawn answer may take up a third of it
_SIZE = re.compile(r"[0-9]+(?:[ ,x]+[0-9]+)?")


@dataclass(frozen=True)
class Grid:
    marks: str  # the commonest two, or the only one
    rows: list[Line]  # a character a square, all of one length
    around: list[Line]  # the lines above and below
    blank_line: int = 0  # the number of a blank line between the rows, if there was one
    indent: int = 0
    pitch: int = 1  # characters a square

    @cached_property
    def text(self) -> str:
        return "".join(row for _, row in self.rows)

    @cached_property
    def rim(self) -> str:
        top, bottom = self.rows[0][1], self.rows[-1][1]
        return top + bottom + "".join(row[0] + row[-1] for _, row in self.rows[1:-1])

    def place(self, square: int) -> str:
        row, column = divmod(square, len(self.rows[0][1]))
        return f"line {self.rows[row][0]}, character {self.indent + column * self.pitch + 1}"


def floors_of(marks: str) -> str:
    """Beside a solid wall, dots and the + of mazelib's solutions are floor, like spaces."""
    return " .+" if " " in marks and set(marks) & set(SOLID) else ""


def find(lines: list[Line], are_cut: bool, walls: str) -> Grid:
    lines = _without_boxed_title(lines)
    marks, width = _marks(lines, are_cut)
    block = _block(lines, marks + floors_of(marks) + walls + ARROWS + LETTERS, width)
    inside = set(block)
    around = [line for line in lines if line not in inside]
    _check_alone(around, marks)
    rows = [line for line in block if line[1].strip()]
    indent = min(len(text) - len(text.lstrip()) for _, text in rows)
    length = max(len(text.rstrip()) for _, text in rows)

    # A line of spaces that is as wide as the maze is a row of floor. Any other blank line is in
    # doubt, as an editor may have stripped such a row.
    is_row = [bool(text.strip()) or (len(text) == length and " " in marks) for _, text in block]
    places = [index for index, kept in enumerate(is_row) if kept]
    is_even = len({b - a for a, b in pairwise(places)}) <= 1 and (len(places) > 2 or all(is_row))
    blank_line = 0 if is_even else block[is_row.index(False)][0]
    texts = [block[index][1][indent:length].ljust(length - indent) for index in places]
    texts, pitch = (texts, 1) if are_cut else _narrowed(texts, marks)
    square_marks = _marks(list(enumerate(texts)), True)[0] if pitch > 1 else marks
    if not (walls or _is_grid(texts, around, square_marks)):
        raise _no_maze(lines)
    _check_lengths(rows, indent, length, pitch, marks)
    check_size(len(texts[0]), len(texts))
    numbers = (block[index][0] for index in places)
    squares = list(zip(numbers, texts, strict=True))
    return Grid(square_marks, squares, around, blank_line, indent, pitch)


def _is_grid(rows: list[str], around: list[Line], marks: str) -> bool:
    """Is it mostly its two marks, and more than a line or two that stand out of a list or table?"""
    if any(mark in marks for mark in _SURE_WALLS):
        return True
    if not marks or len(rows) < min(3, sum(bool(text.strip()) for _, text in around)):
        return False
    text = "".join(rows).replace(" ", "")
    ends = sum(map(text.count, "^>v<" + "".join(filter(str.isupper, LETTERS))))
    known = sum(map(text.count, {*marks, *floors_of(marks)})) + min(ends, 2)
    return known >= _LEAST_KNOWN * len(text)


def _check_alone(around: list[Line], marks: str) -> None:
    """Refuses three or more rows of squares outside the grid, as they are a second maze."""
    alphabet = {*marks, *floors_of(marks), *LETTERS, *ARROWS}
    for _, group in groupby(around, lambda line: len(line[1].strip())):
        rows = [line for line in group if len(line[1]) > 2 and alphabet.issuperset(line[1].strip())]
        if len(rows) > 2 and len({*"".join(text.strip() for _, text in rows)}) > 1:
            raise BadInput(f"line {rows[0][0]}: a second maze begins; keep one in a file")


def _without_boxed_title(lines: list[Line]) -> list[Line]:
    """A title in a box of # must not pass for the top of the maze."""
    texts = [text.strip() for _, text in lines[:40]]
    rules = [at for at, text in enumerate(texts) if len(text) > 2 and len(set(text)) == 1]
    for top, bottom in pairwise(rules):
        mark, inside = texts[top][0], texts[top + 1 : bottom]
        is_boxed = all(text[:1] == mark and mark not in text.strip(mark) for text in inside)
        if is_boxed and any(_is_words(text, mark + "SGE") for text in inside):
            below = "".join(texts[bottom + 1 : bottom + 2])
            has_own_top = len(below.replace(mark, "")) <= 2  # else the box stands on the maze
            return lines[:top] + lines[bottom + has_own_top :]
    return lines


def _marks(lines: list[Line], are_cut: bool) -> tuple[str, int]:
    """The two marks and the usual length of a row, judged by the lines with few kinds of mark."""
    plain = []
    for text in (text.strip() for _, text in lines):
        kinds = {*text} - {*LETTERS, *ARROWS, " ", "x"}
        if len(text) > 1 and len(kinds) < 6 and sum(map(str.islower, kinds)) < 3:
            plain.append(text)
    if not plain:
        raise _no_maze(lines)
    if not are_cut:
        plain = [text for text in plain if not _is_two_numbers(text)] or plain
    lengths = Counter(map(len, plain))
    width = max(lengths, key=lambda length: (lengths[length] > 1, lengths[length] * length))
    sample = [text for text in plain if width / 2 <= len(text) <= 2 * width]
    mixed = [kinds for text in sample if len(kinds := set(text)) > 1]
    if len(mixed) > 1:  # leave out a rule under a title
        used = set().union(*mixed)
        sample = [text for text in sample if text[0] in used]
    counts = count_marks("".join(sample))
    if any(counts[mark] > counts.total() / 10 for mark in SOLID) and not {*counts} & {*"01"}:
        counts[" "] += counts.pop(".", 0) + counts.pop("+", 0) or 1
    # A letter for a start or goal is one of the two marks only if it is common.
    for letter in LETTERS + ARROWS:
        if counts[letter] <= 2 or (letter in "EG" and counts["#"]):
            del counts[letter]
    ranked = [mark for mark, _ in counts.most_common()]
    solid = [mark for mark in ranked[:3] if mark in _SURE_WALLS]
    return "".join(dict.fromkeys(solid[:1] + ranked))[:2], width


def _is_two_numbers(text: str) -> bool:
    """A size or a start is no row, but "1 111" may be one whose wall is 1."""
    return " " in text and bool(_SIZE.fullmatch(text)) and len({*text}) > 2


def count_marks(text: str) -> Counter[str]:
    """As Counter(text), which is far slower on a large maze."""
    return Counter({mark: text.count(mark) for mark in sorted(set(text))})


def _no_maze(lines: list[Line]) -> BadInput:
    for number, text in (line for line in lines if line[1].strip()):
        start = "".join(filter(str.isprintable, text.strip()[:20])).replace("\ufffd", "")
        return BadInput(
            f"line {number}: no maze begins here or below: expected rooms drawn with lines, rows "
            f"of squares in two marks, or X Y N E S W, and found {start!r}"
        )
    return BadInput("the file is empty")


def _block(lines: list[Line], alphabet: str, width: int) -> list[Line]:
    """The lines from the first row to the last. A row with a typo in it still counts."""
    known = str.maketrans("", "", alphabet)

    def is_text(bare: str) -> bool:
        is_size = _SIZE.fullmatch(bare) and (len(bare) < width - 1 or " " in bare.translate(known))
        return bool(is_size) or (bool(bare.translate(known)) and _is_words(bare, alphabet))

    def is_row(bare: str) -> bool:
        odd = len(bare.translate(known))
        if len(bare) == width:
            return odd <= width // 4 and not is_text(bare)
        has_marks = len(bare.strip(LETTERS + ARROWS + " ")) > 1
        return has_marks and not odd and len(bare) >= width / 2 and not _SIZE.fullmatch(bare)

    def adjoins(text: str) -> bool:
        bare = text.strip()
        if sum(map(bare.count, alphabet[:2].strip())) > max(2, 0.6 * width):
            return not (_SIZE.fullmatch(bare) and len(bare) < width - 1)
        if not bare or is_text(bare) or (bare == "#" and len(text) < width):
            return False
        odd = len(bare.translate(known))
        return not odd or (
            abs(len(bare) - width) <= 2 and odd <= min(max(2, width // 2), len(bare) - 1)
        )

    rows = [index for index, (_, text) in enumerate(lines) if is_row(text.strip())]
    if not rows:
        raise _no_maze(lines)
    first, last = rows[0], rows[-1]
    while first and adjoins(lines[first - 1][1]):
        first -= 1
    while last + 1 < len(lines) and adjoins(lines[last + 1][1]):
        last += 1
    for number, text in lines[first : last + 1]:
        if text.strip().translate(known) and is_text(text.strip()):
            raise BadInput(
                f"line {number}: text among the rows of squares; keep one maze in a file"
            )
    return lines[first : last + 1]


def _is_words(text: str, alphabet: str) -> bool:
    return any(len({*word} - {*alphabet}) > 1 for word in set(re.findall(r"[^\W\d_]{3,}", text)))


def _spacing(texts: list[str]) -> int:
    """The characters from one square to the next, where spaces set them apart."""
    spacing = 0
    for text in texts:
        spacing = math.gcd(spacing, *(mark.start() for mark in re.finditer(r"\S", text)))
        if spacing == 1:
            break
    return spacing or 1


def _square_width(texts: list[str], marks: str) -> int:
    """The characters in each square, where the marks change only at every n-th of them."""
    floors = floors_of(marks)
    fold = str.maketrans(floors, " " * len(floors))
    first, second = re.escape(marks[:1]), re.escape(marks[-1:])
    width = len(texts[0])
    for text in texts:
        changes = re.finditer(f"(?<={first}){second}|(?<={second}){first}", text.translate(fold))
        width = math.gcd(width, *(change.start() for change in changes))
        if width == 1:
            return 1
    if width > 4 or len(texts[0]) < 3 * width:
        return 1
    # A letter shares its square with floor or with itself, but not with a wall or another letter.
    others = {*marks, *floors} - {*SOLID}
    kinds = {text[at : at + width] for text in texts for at in range(0, len(text), width)}
    if any(len({*square} - others) > 1 for square in kinds):
        return 1
    # Where the rows repeat too, the maze is just large, and each character is a square.
    shapes = [[mark == marks[0] for mark in text] for text in texts]
    repeats = all(shape == shapes[at - at % width] for at, shape in enumerate(shapes))
    return 1 if repeats and len(texts) % width == 0 else width


def _narrowed(texts: list[str], marks: str) -> tuple[list[str], int]:
    """The rows with one character for each square, and how many characters a square had."""
    if (pitch := _spacing(texts)) > 1:
        return [text[::pitch] for text in texts], pitch
    if (pitch := _square_width(texts, marks)) == 1:
        return texts, 1
    plain = marks + floors_of(marks)
    cuts = range(0, len(texts[0]), pitch)
    squares = ([text[at : at + pitch] for at in cuts] for text in texts)
    return ["".join((one.strip(plain) or one)[0] for one in row) for row in squares], pitch


def _check_lengths(rows: list[Line], indent: int, length: int, pitch: int, marks: str) -> None:
    """A row may lack the spaces at its end, and nothing else."""
    has_blanks = " " in marks and (
        not any("." in text for _, text in rows)
        or any(" " in text.strip()[::pitch] for _, text in rows)
    )
    if not has_blanks:
        usual = Counter(len(text.rstrip()) for _, text in rows).most_common(1)[0][0]
        for number, text in rows:
            if len(text.rstrip()) != usual:
                has, others = (-(-(end - indent) // pitch) for end in (len(text.rstrip()), usual))
                raise BadInput(f"line {number}: it has {has} squares, and most rows {others}")
        return
    frame = max(len(text.rstrip()) for _, text in (rows[0], rows[-1]))
    if not all(len(text) >= length for _, text in rows):
        for number, text in rows:
            if len(text.rstrip()) > frame:
                raise BadInput(f"line {number}: it is longer than the top and bottom rows")
    for number, text in (rows[0], rows[-1]):  # which can end in a white corner at most
        if len(text) < length - pitch:
            raise BadInput(f"line {number}: it is shorter than the other rows")
