"""The forms that list each room's four walls, from the bottom left: binary .maz and mms's .num."""

import re
from dataclasses import replace

from glowmaze_core.maze import Maze

from ...errors import BadInput
from ..ends import Clues, settle
from ..reading import Given, Line, Reading
from .room_table import RoomTable, maze_with_gaps, shut_maze

MAZ_SIDE = 16
NUM_LINE = re.compile(r"\s*" + r"[\s,;]+".join([r"([0-9]{1,9})"] * 6) + r"[\s,;]*(?:#.*)?")


def read_maz(data: bytes, given: Given) -> Reading:
    if len(data) != MAZ_SIDE**2:
        raise BadInput(f"a .maz file has 256 bytes, and this has {len(data)}")
    if not any(byte & 15 for byte in data):
        raise BadInput("byte 0: there is not one wall; this is no .maz file")

    def describe(x: int, row: int) -> tuple[str, str]:
        y = MAZ_SIDE - 1 - row
        return f"byte {x * MAZ_SIDE + y}", f"{x} {y}"

    # With its fixed size, a .maz is sure to be whole, so a gap in its outer wall can be shut.
    maze, gaps = maze_with_gaps([data[y::MAZ_SIDE] for y in reversed(range(MAZ_SIDE))], describe)
    reading = settle(maze, Clues(convention=True), given)
    return replace(reading, problems=gaps, form=".maz", wall="1")


def write_maz(maze: Maze) -> bytes:
    """A smaller maze lies bottom left among walled-in rooms; a larger one is cut down."""
    data = bytearray(b"\x0f" * MAZ_SIDE**2)
    for x in range(min(maze.width, MAZ_SIDE)):
        for y in range(min(maze.height, MAZ_SIDE)):
            rim = (y == MAZ_SIDE - 1) | (x == MAZ_SIDE - 1) << 1
            data[x * MAZ_SIDE + y] = _walls(maze, x, y) | rim
    return bytes(data)


def read_num(lines: list[Line], given: Given) -> Reading:
    """`lines` begins with the first room."""
    table = RoomTable("{} {}".format)
    last = next(
        index for index in reversed(range(len(lines))) if lines[index][1].strip()[:1].isdigit()
    )
    for number, text in lines[: last + 1]:
        if not text.strip() or text.lstrip().startswith("#"):
            continue
        match = NUM_LINE.fullmatch(text)
        if not match:
            raise BadInput(f"line {number}: expected six numbers, X Y N E S W")
        x, y, north, east, south, west = map(int, match.groups())
        if north | east | south | west > 1:
            raise BadInput(f"line {number}: each wall is 0 or 1")
        table.add(number, x, y, north | east << 1 | south << 2 | west << 3)
    rows = table.rows()[::-1]

    def describe(x: int, row: int) -> tuple[str, str]:
        y = len(rows) - 1 - row
        listed = ((number, NUM_LINE.fullmatch(text)) for number, text in lines)
        number = next(n for n, room in listed if room and (int(room[1]), int(room[2])) == (x, y))
        return f"line {number}", f"{x} {y}"

    reading = settle(shut_maze(rows, describe), Clues(convention=True), given)
    return replace(reading, form=".num", wall="1")


def write_num(maze: Maze) -> bytes:
    words = [" ".join(str(walls >> side & 1) for side in range(4)) for walls in range(16)]
    rooms = ((x, y) for x in range(maze.width) for y in range(maze.height))
    return "".join(f"{x} {y} {words[_walls(maze, x, y)]}\n" for x, y in rooms).encode()


def _walls(maze: Maze, x: int, y: int) -> int:
    room = (maze.height - 1 - y) * maze.width + x
    return ~maze.cells[room] & 0b1111
