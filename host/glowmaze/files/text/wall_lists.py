"""The forms that list each room's four walls, from the bottom left: binary .maz and mms's .num."""

import re
from collections.abc import Callable
from dataclasses import replace

from glowmaze_core.maze import Maze

from ...errors import BadInput
from ..ends import Clues, settle
from ..layers import Layers, as_number, bit_layer, check_size, maze_of, ones
from ..reading import Given, Line, Problem, Reading

MAZ_SIDE = 16
NUM_LINE = re.compile(r"\s*" + r"[\s,;]+".join([r"([0-9]{1,9})"] * 6) + r"[\s,;]*(?:#.*)?")
_SIDES = ("north", "east", "south", "west")


def read_maz(data: bytes, given: Given) -> Reading:
    if len(data) != MAZ_SIDE**2:
        raise BadInput(f"a .maz file has 256 bytes, and this has {len(data)}")
    if not any(byte & 15 for byte in data):
        raise BadInput("byte 0: there is not one wall; this is no .maz file")
    walls = b"".join(data[y::MAZ_SIDE] for y in reversed(range(MAZ_SIDE)))
    reading = _reading(MAZ_SIDE, MAZ_SIDE, walls, lambda x, y: f"byte {x * MAZ_SIDE + y}", given)
    return replace(reading, form=".maz")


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
    columns: dict[int, bytearray] = {}  # each room's walls, plus 16 to show that it was listed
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
        column = columns.setdefault(x, bytearray())
        if y >= len(column):
            check_size(x + 1, y + 1)
            column.extend(bytes(y + 1 - len(column)))
        if column[y]:
            raise BadInput(f"line {number}: room {x} {y} is listed twice")
        column[y] = 16 | north | east << 1 | south << 2 | west << 3

    width, height = max(columns) + 1, max(map(len, columns.values()))
    walls = bytearray(width * height)
    for x in range(width):
        column = columns.get(x, bytearray()).ljust(height, b"\0")
        if 0 in column:
            raise BadInput(
                f"no line lists room {x} {column.index(0)} of this {width}x{height} maze"
            )
        walls[x::width] = column[::-1]

    def line_of(x: int, y: int) -> str:
        listed = ((number, NUM_LINE.fullmatch(text)) for number, text in lines)
        return next(f"line {n}" for n, m in listed if m and (int(m[1]), int(m[2])) == (x, y))

    reading = _reading(width, height, bytes(walls), line_of, given)
    for gap in reading.problems:  # only a .maz, with its fixed size, is sure to be whole
        place = line_of(gap.col or 0, height - 1 - (gap.row or 0))
        raise BadInput(f"{place}: the file is cut short, or {gap.message}")
    return replace(reading, form=".num")


def write_num(maze: Maze) -> bytes:
    words = [" ".join(str(walls >> side & 1) for side in range(4)) for walls in range(16)]
    rooms = ((x, y) for x in range(maze.width) for y in range(maze.height))
    return "".join(f"{x} {y} {words[_walls(maze, x, y)]}\n" for x, y in rooms).encode()


def _walls(maze: Maze, x: int, y: int) -> int:
    room = (maze.height - 1 - y) * maze.width + x
    return sum(1 << heading for heading in range(4) if not maze.has_door(room, heading))


def _reading(
    width: int, height: int, walls: bytes, place: Callable[[int, int], str], given: Given
) -> Reading:
    """`walls` has a byte a room in reading order, with N=1, E=2, S=4 and W=8."""
    doors = [bytearray(ones(bit_layer(walls, 1 << side), b"\0")) for side in range(4)]
    rooms = width * height
    rims = (
        range(width),
        range(width - 1, rooms, width),
        range(rooms - width, rooms),
        range(0, rooms, width),
    )
    gaps = []
    for layer, rim in zip(doors, rims, strict=True):
        for room in rim:
            if layer[room]:
                gaps.append(Problem(None, room % width, room // width, "the outer wall has a gap"))
                layer[room] = 0
    for side, stride in ((1, 1), (2, width)):
        clash = as_number(bytes(doors[side])) ^ as_number(bytes(doors[side ^ 2][stride:]))
        if clash:
            room = (clash.bit_length() - 1) // 8
            x, y = room % width, height - 1 - room // width
            other = (x + 1, y) if side == 1 else (x, y - 1)
            raise BadInput(
                f"{place(x, y)}: room {x} {y} and its neighbour to the {_SIDES[side]} "
                f"({place(*other)}) disagree about the wall between them"
            )
    maze = maze_of(width, height, Layers(bytes(doors[1]), bytes(doors[2])))
    return replace(settle(maze, Clues(convention=True), given), problems=gaps, wall="1")
