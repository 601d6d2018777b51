"""The CSV that pyamaze saves: a line for each room, with `(row, column)` from 1, and its doors."""

import csv
import re
from dataclasses import replace

from ...errors import BadInput
from ..ends import Clues, settle
from ..reading import Given, Line, Reading, Source
from .room_table import RoomTable, shut_maze

_COLUMNS = {"cell", "n", "e", "s", "w"}
_ROOM = re.compile(r"\( *([1-9][0-9]{0,8}), *([1-9][0-9]{0,8}) *\)")
_DOOR = re.compile(r"[01](\.0*)?")


def is_header(line: str) -> bool:
    return "cell" in line.lower() and _COLUMNS.issubset(re.split(r'[\s",;]+', line.lower()))


def read(lines: list[Line], given: Given) -> Reading:
    """`lines` begins with the header. As in pyamaze, the way is from the last room to the first."""
    separator = max(",;\t", key=lines[0][1].count)

    def fields(text: str) -> list[str]:
        text = text.strip()[: csv.field_size_limit()]
        cells = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
        return [cell.strip().lower() for cell in cells]

    header = fields(lines[0][1])
    rooms = [(number, text) for number, text in lines[1:] if re.search(r"\( *[0-9]", text)]
    if not rooms:
        raise BadInput(f"line {lines[0][0]}: no rooms follow the names of the columns")
    table = RoomTable(_name)
    for number, text in rooms:
        cells = dict(zip(header, fields(text), strict=False))
        room = _ROOM.fullmatch(cells.get("cell", ""))
        doors = [cells.get(side, "") for side in "nesw"]
        if not (room and all(map(_DOOR.fullmatch, doors))):
            raise BadInput(f'line {number}: expected a room and its doors, like "(1, 1)",1,0,0,1')
        walls = sum((door[0] == "0") << side for side, door in enumerate(doors))
        table.add(number, int(room[2]) - 1, int(room[1]) - 1, walls)

    def describe(column: int, row: int) -> tuple[str, str]:
        room = re.compile(rf"\( *{row + 1}, *{column + 1} *\)")
        return next(f"line {n}" for n, text in rooms if room.search(text)), _name(column, row)

    maze = shut_maze(table.rows(), describe)
    clues = Clues([maze.rooms - 1], [0], start_from=Source.PYAMAZE, goals_from=Source.PYAMAZE)
    return replace(settle(maze, clues, given), form="pyamaze's CSV", wall="0")


def _name(column: int, row: int) -> str:
    return f"({row + 1}, {column + 1})"
