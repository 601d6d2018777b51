"""The CSV that pyamaze saves: a line for each room, with `(row, column)` from 1, and its doors."""

import re
from dataclasses import replace

from ...errors import BadInput
from ..ends import Clues, settle
from ..reading import Given, Line, Reading, Source
from .room_table import RoomTable, shut_maze

HEADER = re.compile(r"(?i)\W*cell\W+([NESW])\W+([NESW])\W+([NESW])\W+([NESW])\W*")
_ROOM = re.compile(r"\W*\( *([1-9][0-9]{0,8}), *([1-9][0-9]{0,8}) *\)" + r"\W+([01])" * 4 + r"\W*")


def read(lines: list[Line], given: Given) -> Reading:
    """`lines` begins with the header. As in pyamaze, the way is from the last room to the first."""
    header = HEADER.fullmatch(lines[0][1])
    sides = ["NESW".index(letter.upper()) for letter in header.groups()] if header else []
    rooms = [(number, text) for number, text in lines[1:] if "(" in text or text[:1].isdigit()]
    if len(set(sides)) != 4 or not rooms:
        raise BadInput(f"line {lines[0][0]}: expected the columns E, W, N and S, and then rooms")
    table = RoomTable(_name)
    for number, text in rooms:
        if not (room := _ROOM.fullmatch(text)):
            raise BadInput(f'line {number}: expected a room and its doors, like "(1, 1)",1,0,0,1')
        row, column, *doors = map(int, room.groups())
        walls = sum((1 - door) << side for side, door in zip(sides, doors, strict=True))
        table.add(number, column - 1, row - 1, walls)

    def describe(column: int, row: int) -> tuple[str, str]:
        room = re.compile(rf"\( *{row + 1}, *{column + 1} *\)")
        return next(f"line {n}" for n, text in rooms if room.search(text)), _name(column, row)

    maze = shut_maze(table.rows(), describe)
    clues = Clues([maze.rooms - 1], [0], start_from=Source.PYAMAZE, goals_from=Source.PYAMAZE)
    return replace(settle(maze, clues, given), form="pyamaze's CSV", wall="0")


def _name(column: int, row: int) -> str:
    return f"({row + 1}, {column + 1})"
