"""A maze as it travels and is stored: five header words, and a hex digit a room.

A digit adds 1 for a door to the east, 2 for one to the south, 4 for a goal and 8 for a black
square. Each door is named once, so two rooms cannot disagree.
"""

from glowmaze_core.compat import micropython, ptr8
from glowmaze_core.maze import MAX_SIDE, Maze

from .protocol import checksum, number


def encode(maze: Maze) -> tuple[list[str], bytes]:
    """A maze's header and digits."""
    cells = memoryview(maze.cells)[: maze.rooms]
    digits = bytes(b"0123456789abcdef"[cell >> 1 & 3 | cell >> 2 & 12] for cell in cells)
    kind = "squares" if maze.squares else "rooms"
    return [str(maze.width), str(maze.height), kind, str(maze.start), checksum(digits)], digits


def parse_header(header: list[str]) -> tuple[int, int, bool, int]:
    """The width, the height, whether it is made of squares, and the start."""
    width_word, height_word, kind, start, _ = header
    width, height = number(width_word, 1, MAX_SIDE), number(height_word, 1, MAX_SIDE)
    if kind not in ("rooms", "squares"):
        raise ValueError("no such kind of maze")
    return width, height, kind == "squares", number(start, 0, width * height - 1)


class MazeDecoder:
    """A maze on its way in. Its digits are gathered in the bytes that then become its rooms."""

    def __init__(self, header: list[str], cells: bytearray) -> None:
        width, height, squares, start = parse_header(header)
        if width * height > len(cells):
            raise ValueError("the maze is too large")
        self._maze = Maze(width, height, squares, cells)
        self._maze.start = start
        self._checksum = header[4]
        self.digits = memoryview(cells)[: self._maze.rooms]

    def add(self, offset: str, digits: str) -> None:
        first = number(offset, 0, len(self.digits) - len(digits))
        self.digits[first : first + len(digits)] = digits.encode()

    def finish(self) -> Maze:
        maze = self._maze
        if checksum(self.digits) != self._checksum:
            raise ValueError("the rooms do not match their checksum")
        if not _decode(maze.cells, maze.width, maze.rooms) or maze.is_black(maze.start):
            raise ValueError("not a maze")
        return maze


@micropython.viper
def _decode(cells: ptr8, width: int, rooms: int) -> bool:
    """False for a bad digit, a door in the outer wall, or a black square that is anything else."""
    column = 0
    for room in range(rooms):
        digit = cells[room]
        if digit >= 48 and digit <= 57:
            digit -= 48
        elif digit >= 97 and digit <= 102:
            digit -= 87
        else:
            return False
        cell = (digit & 3) << 1 | (digit & 12) << 2
        if column:
            cell |= (cells[room - 1] & 2) << 2
        if room >= width:
            cell |= (cells[room - width] & 4) >> 2
        column = column + 1 if column + 1 < width else 0
        if cell > 0x20 or (digit & 1 != 0 and column == 0):
            return False
        if digit & 2 != 0 and room + width >= rooms:
            return False
        cells[room] = cell
    return True
