"""A hex digit for each room's walls, and below the rows the start and the goal as column,row."""

import re
from dataclasses import replace
from itertools import takewhile

from ...errors import BadInput
from ..ends import Clues, settle
from ..reading import Given, Line, Reading, Source
from .room_table import shut_maze

# In the top row every room has a north wall. The first has a west wall, and the last an east wall.
_TOP_ROW = re.compile(r"(?i)[9BDF][13579BDF]*[37BF]")
_WITH_WEST_WALL = "89ABCDEFabcdef"
_ROW = re.compile(r"(?i)[0-9A-F]+")
_CELL = re.compile(r"\(?([0-9]{1,9}) *, *([0-9]{1,9})\)?\s*(?:#.*)?")
_WALLS = bytes.maketrans(b"0123456789ABCDEF", bytes(range(16)))


def find(lines: list[Line]) -> list[Line]:
    """The lines that are not blank, from the top row on. Empty if the file has another form."""
    filled = [(number, text.strip()) for number, text in lines if text.strip()]
    for at, (_, text) in enumerate(filled[:-1]):
        if _TOP_ROW.fullmatch(text) and _ROW.fullmatch(below := filled[at + 1][1]):
            # A size may look like a top row, and so may a grid's wall of 9, B or F.
            has_many_digits = len({*text, *below}) > 3
            has_ends = any(_CELL.fullmatch(text) for _, text in filled[at:])
            is_maze = len(below) == len(text) and below[0] in _WITH_WEST_WALL
            return filled[at:] if is_maze and (has_many_digits or has_ends) else []
        if _ROW.fullmatch(text) and len(text) == len(filled[at + 1][1]):
            break
    return []


def read(lines: list[Line], given: Given) -> Reading:
    """What follows the start and the goal, such as the moves of an answer, is left out."""
    rows = list(takewhile(lambda line: _ROW.fullmatch(line[1]), lines))
    width = len(rows[0][1])
    for number, text in rows:
        if len(text) != width:
            raise BadInput(f"line {number}: it has {len(text)} rooms, and the top row {width}")
    maze = shut_maze(
        [text.upper().encode().translate(_WALLS) for _, text in rows],
        lambda column, row: (f"line {rows[row][0]}, character {column + 1}", f"{column},{row}"),
    )
    ends = []
    for number, text in lines[len(rows) :]:
        if cell := _CELL.fullmatch(text):
            column, row = map(int, cell.groups())
            if column >= maze.width or row >= maze.height:
                size = f"{width}x{maze.height} rooms"
                raise BadInput(f"line {number}: {column},{row} is outside the {size}")
            ends.append(row * width + column)
        elif _TOP_ROW.fullmatch(text):
            raise BadInput(f"line {number}: a second maze begins; keep one in a file")
    clues = Clues(ends[:1], ends[1:2], start_from=Source.HEADER, goals_from=Source.HEADER)
    return replace(settle(maze, clues, given), form="hex digits", wall="1")
