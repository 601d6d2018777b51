"""Tells the file forms apart, and hands a maze to the right reader or writer."""

import os
import re

from glowmaze_core.maze import MAX_SIDE, Maze

from ..errors import BadInput
from . import contest, square_text, wall_lists
from .disk import decode
from .lattice import as_rooms, as_squares
from .planes import planes_of
from .reading import Line, Reading

FORMS = ("contest", "map", "maz", "num", "bw", "png")
_PNG = b"\x89PNG\r\n\x1a\n"
_MOST_LINES = 8 * MAX_SIDE  # of a drawing: two to a room, double spaced, and words around it
_SPACES = re.compile("[\u00a0\u2007\u202f\u3000]")


def ending(name: str) -> str:
    return os.path.splitext(name)[1][1:].lower()


def form_for(name: str, maze: Maze) -> str:
    """The form that a file's ending names, or else the text form of the maze's own kind."""
    if ending(name) in FORMS:
        return ending(name)
    return "bw" if maze.squares else "contest"


def parse(data: bytes, suffix: str = "") -> Reading:
    """The content decides the form, except that any 256 bytes could be a .maz."""
    if data.startswith(_PNG):
        from . import square_png

        return square_png.read(data)
    if suffix == "png":
        raise BadInput("byte 0: this is not a PNG")
    if (suffix == "maz" and b"---" not in data) or (len(data) == 256 and max(data) < 16):
        return wall_lists.read_maz(data)
    return _parse_text(_SPACES.sub(" ", decode(data)).expandtabs().splitlines(), suffix)


def _parse_text(texts: list[str], suffix: str) -> Reading:
    lines = list(enumerate(texts[:_MOST_LINES], 1))
    for index, (number, line) in enumerate(lines):
        if contest.TOP_WALL.fullmatch(line):
            break
        if wall_lists.NUM_LINE.fullmatch(line):
            if suffix == "num" or _is_num(lines[index:]):
                return wall_lists.read_num(list(enumerate(texts[index:], number)))
            break
    if len(texts) > _MOST_LINES:
        raise BadInput(f"there are {len(texts)} lines; a maze is at most {MAX_SIDE} high")
    for index, (_, line) in enumerate(lines):
        if contest.TOP_WALL.fullmatch(line):
            _check_title(lines[:index])
            return contest.read(lines[index:])
    # By majority, as a title such as "11 11" could pass for a row of either kind.
    drawn = sum(square_text.is_drawn_row(line) for _, line in lines)
    digits = sum(square_text.is_digit_row(line) for _, line in lines)
    if drawn or digits:
        return square_text.read_drawn(lines) if drawn > digits else square_text.read_digits(lines)
    first = next((line for line in lines if line[1].strip()), None)
    if first is None:
        raise BadInput("the file is empty")
    raise BadInput(
        f"line {first[0]}: no maze begins here or below: expected o---o, rows of # or of 0 and 1, "
        f"or X Y N E S W, and found {first[1].strip()[:20]!r}"
    )


def render(maze: Maze, form: str) -> bytes:
    if form == "png":
        from . import square_png

        return square_png.write(as_squares(maze))
    if form == "bw":
        return square_text.write(as_squares(maze))
    rooms = as_rooms(maze)
    if form == "maz":
        return wall_lists.write_maz(rooms)
    if form == "num":
        return wall_lists.write_num(rooms)
    return contest.write(rooms, "+" if form == "map" else "o")


def losses(maze: Maze, form: str, data: bytes) -> list[str]:
    """What `data`, a rendering of the maze, lacks. Reading it back is the one sure test."""
    reading = parse(data, form)
    if reading.unclear:
        return ["the start", "the goals"]
    before, after = maze, reading.maze
    if before.squares != after.squares:
        before, after = as_rooms(before), as_rooms(after)
    if (before.width, before.height) != (after.width, after.height):
        if form == "maz" or maze.squares:
            return [f"the size ({before.width}x{before.height})"]
        return ["the goals"]  # several exits, which are not what several goal rooms were
    lost = [] if before.start == after.start else ["the start"]
    return lost + ([] if planes_of(before).goal == planes_of(after).goal else ["the goals"])


def _is_num(lines: list[Line]) -> bool:
    """A grid of 0 and 1 can be six wide too, but its rows do not begin with distinct X Y."""
    rows = [match for _, text in lines[:12] if (match := wall_lists.NUM_LINE.fullmatch(text))]
    places = [(int(row[1]), int(row[2])) for row in rows]
    return max(map(max, places)) > 1 or (
        (0, 0) in places and len(set(places[:4])) == len(places[:4])
    )


def _check_title(lines: list[Line]) -> None:
    """A slip in the top wall must not turn the first rooms into a title."""
    above = [line for line in lines if line[1].strip()]
    if len(above) > 1 and above[-1][1].lstrip().startswith("|"):
        raise BadInput(f"line {above[-2][0]}: expected a wall of posts and dashes, like o---o")
