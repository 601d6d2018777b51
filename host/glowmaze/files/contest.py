"""Micromouse contest text, and mms's .map: posts and walls, two lines a room."""

import re

from glowmaze_core.maze import Maze

from ..errors import BadInput
from .planes import Planes, check_size, mark_by_convention, maze_of, ones, planes_of
from .reading import Line, Reading

_POST = r"[oO+.*]"
TOP_WALL = re.compile(rf"\s*{_POST}(?=.*-)(?:[- ]++{_POST})++\s*")
_MARKS = "the way in and out are marked with S and G inside rooms"
_LOOKS_DRAWN = re.compile(rf"\s*(?:\||{_POST}(?:-+| {{2,}})(?:{_POST}|$))")


def read(lines: list[Line]) -> Reading:
    """`lines` begins with the top wall."""
    top = lines[0][1].strip()
    pitch = len(top) - len(top[1:].lstrip("- "))
    width = (len(top) - 1) // pitch
    check_size(width, 1)
    drawing = _drawing(lines)
    height = len(drawing) // 2
    check_size(width, max(height, 1))
    rows = [_checked(line, index % 2, pitch, width) for index, line in enumerate(drawing)]
    if len(rows) % 2 == 0 or not height:
        raise BadInput(f"line {drawing[-1][0]}: the maze stops before its bottom wall")
    for index in (0, -1):
        if b" " in rows[index][1::pitch]:
            cause = "the file is cut short, or " if index else ""
            raise BadInput(f"line {drawing[index][0]}: {cause}the outer wall has a gap; {_MARKS}")

    east = b"".join(ones(row[pitch:-1:pitch], b" ") + b"\0" for row in rows[1::2])
    south = b"".join(ones(row[1::pitch], b" ") for row in rows[2:-1:2])
    maze = maze_of(width, height, Planes(east, south))
    has_start, has_goal = _read_marks(maze, drawing, pitch)
    mark_by_convention(maze, not has_start, not has_goal)
    return Reading(maze)


def write(maze: Maze, post: str = "o") -> bytes:
    return b"\n".join(draw(maze, post)) + b"\n"


def draw(maze: Maze, post: str = "o") -> list[bytearray]:
    planes = planes_of(maze)
    rim = (post + "---").encode() * maze.width + post.encode()
    lines = [bytearray(rim)]
    for first in range(0, maze.rooms, maze.width):
        row = slice(first, first + maze.width)
        rooms = bytearray(b"|".ljust(len(rim)))
        rooms[2::4] = planes.goal[row].translate(b" G".ljust(256))
        rooms[4::4] = planes.east[row].translate(b"| ".ljust(256))
        walls = bytearray(rim)
        walls[1::4] = walls[2::4] = walls[3::4] = planes.south[row].translate(b"- ".ljust(256))
        lines += [rooms, walls]
    column, line = maze.position(maze.start)
    lines[2 * line + 1][4 * column + (1 if maze.is_goal(maze.start) else 2)] = ord("S")
    return lines


def _drawing(lines: list[Line]) -> list[Line]:
    """The maze's own lines, without indentation, blank lines, comments, or the words below it."""
    drawn = [index for index, (_, text) in enumerate(lines) if _LOOKS_DRAWN.match(text)]
    bare = ((number, text.strip()) for number, text in lines[: max(drawn, default=0) + 1])
    return [(number, text) for number, text in bare if text and not text.startswith("#")]


def _checked(line: Line, of_rooms: int, pitch: int, width: int) -> bytes:
    number, text = line
    inner = pitch - 1
    if of_rooms and not (text[0] == text[-1] == "|"):
        raise BadInput(f"line {number}: expected rooms with a | at both ends; {_MARKS}")
    if of_rooms:
        pattern, expected = (
            rf"[| ](?:[ SGsg]{{{inner}}}[| ])*+",
            "| or a space between rooms, S or G",
        )
    else:
        # Some drawings leave out a post that no wall touches.
        post = _POST.replace("]", " ]")
        pattern, expected = rf"{post}(?:(?:-{{{inner}}}| {{{inner}}}){post})*+", "posts and walls"
    match = re.match(pattern, text)
    end = match.end() if match else 0
    if end < len(text):
        found = text[end : end + pitch]
        raise BadInput(f"line {number}, character {end + 1}: expected {expected}, found {found!r}")
    if len(text) != width * pitch + 1:
        raise BadInput(
            f"line {number}: it is {len(text)} characters long, and the top wall "
            f"{width * pitch + 1}"
        )
    return text.encode()


def _read_marks(maze: Maze, drawing: list[Line], pitch: int) -> tuple[bool, bool]:
    has_start = has_goal = False
    for row, (number, text) in enumerate(drawing[1::2]):
        for mark in re.finditer("[SGsg]", text):
            room = row * maze.width + mark.start() // pitch
            if mark[0] in "Gg":
                maze.add_goal(room)
                has_goal = True
            elif has_start:
                raise BadInput(f"line {number}, character {mark.end()}: a second start")
            else:
                maze.start = room
                has_start = True
    return has_start, has_goal
