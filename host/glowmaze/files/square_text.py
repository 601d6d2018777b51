"""Black-and-white mazes as text: drawn with # and spaces, or as a grid of 0 and 1."""

import re

from ..errors import BadInput
from . import squares
from .planes import check_size
from .reading import Line, Reading
from .squares import Squares

# mazelib marks its solution with +.
_SYMBOLS = str.maketrans("█XxV.+sGge", "###v  SEEE")
_STRANGER = re.compile(r"[^#█Xx .+<>^vVSsEeGg]")
# What lists, spreadsheets and numpy put around the digits.
_DIGIT_PADDING = re.compile(r"""[ ,;\[\]()"']+|(?<=[01])\.0*(?:[eE]\+00)?""")
_DIGIT_STRANGER = re.compile(r"[^01<>^vVSsEeGg]")


def is_drawn_row(text: str) -> bool:
    bare = text.strip()
    return bool(bare) and not _STRANGER.search(bare) and bare.translate(_SYMBOLS).count("#") > 1


def is_digit_row(text: str) -> bool:
    bare = _DIGIT_PADDING.sub("", text)
    return not _DIGIT_STRANGER.search(bare) and bare.count("0") + bare.count("1") > 1


def read_drawn(lines: list[Line]) -> Reading:
    block = _block(lines, _STRANGER)
    rows = [line for line in block if line[1].strip()]
    indent = min(len(text) - len(text.lstrip()) for _, text in rows)
    width = max(len(text.rstrip()) for _, text in rows) - indent
    check_size(width, len(rows))
    length = indent + width
    _check_lengths(rows, length)
    # Spaces of just the maze's width are a white row. Other blank lines may have been one.
    blanks = [at for at, (_, text) in enumerate(block) if not text.strip() and len(text) != length]
    doubtful = [at for at in blanks if _could_be_white(block, at, indent, width)]
    double_spaced = len(blanks) >= len(rows) - 1 and doubtful != blanks
    if doubtful and not double_spaced:
        raise BadInput(
            f"line {block[doubtful[0]][0]}: this is either a blank line or a row of white squares; "
            "remove it, or fill it with dots"
        )
    kept = (text for _, text in block if text.strip() or len(text) == length)
    grid = [text[indent:length].translate(_SYMBOLS).ljust(width) for text in kept]
    check_size(width, len(grid))
    return squares.read(Squares(width, len(grid), "".join(grid).encode()))


def read_digits(lines: list[Line]) -> Reading:
    """The corners tell which digit is black."""
    bare = [(number, _DIGIT_PADDING.sub("", text)) for number, text in lines]
    rows = [line for line in _block(bare, _DIGIT_STRANGER) if line[1]]
    width = len(rows[0][1])
    check_size(width, len(rows))
    for number, text in rows:
        if len(text) != width:
            raise BadInput(f"line {number}: it has {len(text)} squares, and the first row {width}")
    corners = [rows[row][1][column] for row in (0, -1) for column in (0, -1)]
    if corners.count("0") == corners.count("1"):
        raise BadInput(f"line {rows[0][0]}: the corners differ, so black could be 0 or 1")
    colours = str.maketrans("01", "# " if corners.count("0") > corners.count("1") else " #")
    symbols = "".join(text for _, text in rows).translate(colours).translate(_SYMBOLS)
    return squares.read(Squares(width, len(rows), symbols.encode()), arrowless=True)


def write(grid: Squares) -> bytes:
    # With dots, an exit on either side cannot be taken for indentation, or be stripped.
    dotted = b" " in grid.symbols[:: grid.width] + grid.symbols[grid.width - 1 :: grid.width]
    return b"".join((row.replace(b" ", b".") if dotted else row) + b"\n" for row in grid.rows())


def _block(lines: list[Line], stranger: re.Pattern[str]) -> list[Line]:
    """The lines from the first row to the last. A row with a slip in it is no title."""
    is_row = is_drawn_row if stranger is _STRANGER else is_digit_row
    first = next(index for index, (_, text) in enumerate(lines) if is_row(text))
    last = next(index for index in reversed(range(len(lines))) if is_row(lines[index][1]))
    width = len(lines[first][1].strip())

    def belongs(text: str) -> bool:
        bare = text.strip()
        slips = len(stranger.findall(bare))
        if slips and stranger is _DIGIT_STRANGER:
            return bare.count("0") + bare.count("1") >= max(2, 0.6 * width)
        if slips:
            return abs(len(bare) - width) <= 1 and slips <= 1 + width // 10 and width > 2
        return bool(bare) and (bare != "#" or len(text) >= width)

    while first and belongs(lines[first - 1][1]):
        first -= 1
    while last + 1 < len(lines) and belongs(lines[last + 1][1]):
        last += 1
    block = lines[first : last + 1]
    for number, text in block:
        if slip := stranger.search(text):
            raise BadInput(f"line {number}, character {slip.end()}: {slip[0]!r} is no square")
    return block


def _check_lengths(rows: list[Line], length: int) -> None:
    """A row may lack the spaces at its end, and nothing else."""
    frame = max(len(text.rstrip()) for _, text in (rows[0], rows[-1]))
    all_white_ends = all(len(text) >= length for _, text in rows)
    dotted = any("." in text for _, text in rows) and not any(" " in t.strip() for _, t in rows)
    for number, text in rows:
        if len(text.rstrip()) > frame and not all_white_ends:
            raise BadInput(f"line {number}: it is longer than the top and bottom rows")
    for number, text in rows:
        is_edge = number in (rows[0][0], rows[-1][0])  # which can end in a white corner at most
        if len(text) < length - (0 if dotted else 1 if is_edge else length):
            raise BadInput(f"line {number}: it is shorter than the other rows")


def _could_be_white(block: list[Line], index: int, indent: int, width: int) -> bool:
    """Would a row of white at this blank line keep rules 2 and 3?"""
    for _, text in (block[index - 1], block[index + 1]):
        row = re.sub("[^#]", " ", text[indent:].translate(_SYMBOLS)).ljust(width)[:width]
        if "  " in row or row != row.strip():
            return False
    return True
