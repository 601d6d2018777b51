"""Tells the file forms apart, and hands a maze to the right reader or writer."""

import os
import re
from collections.abc import Iterable

from glowmaze_core.maze import MAX_SIDE, Maze

from .. import progress
from ..errors import BadInput, advice
from .conversion import as_rooms, as_squares
from .disk import decode
from .picture import plain_png
from .reading import NOTHING_GIVEN, Cell, Decoder, Given, Line, Reading
from .text import contest, hex_walls, pyamaze, room_text, square_text, wall_lists

FORMS = ("contest", "map", "maz", "num", "bw", "png")
_PICTURES = {
    "PNG": rb"\x89PNG\r\n\x1a\n",
    "JPEG": rb"\xff\xd8\xff",
    "GIF": rb"GIF8[79]a",
    "BMP": rb"BM.{4}\0{4}",
    "WebP": rb"RIFF.{4}WEBP",
    "PGM": rb"P[25]\s+[#0-9]",
}
_UNREAD = {
    "an SVG drawing": rb"(\xef\xbb\xbf)?\s*(<[?!].*)?<svg",
    "a PDF": rb"%PDF-",
    "a PostScript drawing": rb"%!PS",
    "a TIFF, HEIC or AVIF picture": rb"II\*\0|MM\0\*|\0\0\0.ftyp",
    "a spreadsheet, document or archive": rb"PK\x03\x04|\xd0\xcf\x11\xe0|\{\\rtf",
}
# Other programs would not open our text under these endings. Any other ending is taken for text.
_OTHER_ENDINGS = re.findall(
    r"\w+",
    """svg svgz pdf ps eps ai dxf stl jpg jpeg gif bmp webp tif tiff ico avif heic pbm pgm ppm
    mp4 json csv tsv xml html htm toml yaml yml npy py c h js doc docx rtf odt xls
    xlsx ods pptx zip gz""",
)
_MOST_LINES = 8 * MAX_SIDE  # two lines for a room, doubled by blank lines, and words around them
_SPACES = re.compile("[\u00a0\u2007\u202f\u3000]")
_UNSEEN = re.compile("\ufe0f|\x1b\\[[0-9;]*m")  # an emoji's suffix, and a terminal's colours
_ARROWS = dict(zip("\u2191\u2192\u2193\u2190", "^>v<", strict=True))


def ending(name: str) -> str:
    return os.path.splitext(name)[1][1:].lower()


def check_ending(name: str) -> None:
    if ending(name) in _OTHER_ENDINGS:
        raise BadInput(
            f"{name}: no form of maze file ends in .{ending(name)}; use .txt, .map, .maz, .num "
            "or .png, or for a picture to print .svg or .pdf with the command line or draw()"
        )


def form_for(name: str, maze: Maze) -> str:
    """The form that a file's ending names, or else the text form of the maze's own kind."""
    check_ending(name)
    if ending(name) in FORMS:
        return ending(name)
    return "bw" if maze.squares else "contest"


def picture_kind(data: bytes) -> str:
    """The kind of picture that begins with these bytes, or "" for any other file."""
    return next((kind for kind, start in _PICTURES.items() if re.match(start, data, re.DOTALL)), "")


def parse(
    data: bytes, suffix: str = "", given: Given = NOTHING_GIVEN, decoder: Decoder | None = None
) -> Reading:
    """The content decides the form, except that any 256 bytes could be a .maz."""
    if kind := picture_kind(data):
        from .picture import reader as picture  # late, as NumPy is slow to import

        return picture.read(data, kind, given, decoder)
    for kind, signature in _UNREAD.items():
        if re.match(signature, data[:2000], re.DOTALL):
            raise BadInput(f"this is {kind}, which cannot be read; {_instead_of(kind)}")
    if suffix == "png":
        raise BadInput("byte 0: this is not a PNG")
    if (suffix == "maz" and b"---" not in data) or (len(data) == 256 and max(data) < 16):
        return wall_lists.read_maz(data, given)
    text = decode(data).rstrip("\x1a")  # with which DOS ended a file
    if re.search(r"[\0-\x08\x0e-\x1a]", text[:4096]):
        raise BadInput(f"this is neither text nor a picture in one of {', '.join(_PICTURES)}")
    text = _UNSEEN.sub("", _SPACES.sub(" ", text))
    for arrow, typed in _ARROWS.items():
        text = text.replace(arrow, typed)
    return _parse_text(text.splitlines(), suffix, given)


def _instead_of(kind: str) -> str:
    if "SVG" in kind or "PDF" in kind:  # it may be our own worksheet, of which a copy may not read
        text = advice("with -o FILE.txt", "as contest text, or squares as black and white")
        return f"to keep a maze of glowmaze's, save it {text}; from another program, export a PNG"
    return f"save the maze as {'CSV or text' if 'spreadsheet' in kind else 'PNG'}"


def _parse_text(texts: list[str], suffix: str, given: Given) -> Reading:
    lines = [
        (number, "" if text.startswith("```") else text)  # Markdown's fence
        for number, text in enumerate(texts[:_MOST_LINES], 1)
    ]
    for index, (number, line) in enumerate(lines):
        if pyamaze.is_header(line):
            return pyamaze.read(list(enumerate(texts[index:], number)), given)
        if wall_lists.NUM_LINE.fullmatch(line):
            if suffix == "num" or _is_num(lines[index:]):
                return wall_lists.read_num(list(enumerate(texts[index:], number)), given)
            break
    if len(texts) > _MOST_LINES:
        raise BadInput(f"there are {len(texts)} lines; a maze is at most {MAX_SIDE} high")
    if rows := hex_walls.find(lines):
        return hex_walls.read(rows, given)
    if "|" not in given.wall and (drawing := room_text.find(lines)):
        return room_text.read(drawing, given)
    return square_text.read(lines, given)


@progress.stage("writing")
def serialise(maze: Maze, form: str) -> bytes:
    if form == "png":
        return plain_png.write(as_squares(maze))
    if form == "bw":
        return square_text.write(as_squares(maze))
    rooms = as_rooms(maze)
    if form == "maz":
        return wall_lists.write_maz(rooms)
    if form == "num":
        return wall_lists.write_num(rooms)
    return contest.write(rooms, "+" if form == "map" else "o")


def losses(maze: Maze, form: str, data: bytes) -> list[str]:
    """What `data`, the maze in that form, lacks. Reading it back is the one sure test."""
    try:
        # A PNG holds just these squares, and decoding it would need NumPy.
        reading = plain_png.read(as_squares(maze)) if form == "png" else parse(data, form)
    except BadInput:  # a form can be too bare to tell what it shows
        reading = None
    if not (reading and reading.start_from):
        return ["the start", "the goals"]
    before, after = maze, reading.maze
    if before.squares != after.squares:
        before, after = as_rooms(before), as_rooms(after)
    lost = []
    if (before.width, before.height) != (after.width, after.height):
        if form != "maz" and not maze.squares:
            return ["the goals"]  # several exits, which are not what several goal rooms were
        lost.append(f"the size ({before.width}x{before.height})")
    if _places(before, [before.start]) != _places(after, [after.start]):
        lost.append("the start")
    if _places(before, before.goals()) != _places(after, after.goals()):
        lost.append("the goals")
    return lost


def _places(maze: Maze, rooms: Iterable[int]) -> list[Cell]:
    """They count from the bottom left, where a .maz puts a maze of another size."""
    return [(room % maze.width, maze.height - room // maze.width) for room in rooms]


def _is_num(lines: list[Line]) -> bool:
    """A grid of 0 and 1 can be six wide too, but its rows do not begin with distinct X Y."""
    rows = [match for _, text in lines[:12] if (match := wall_lists.NUM_LINE.fullmatch(text))]
    places = [(int(row[1]), int(row[2])) for row in rows]
    if any(max(map(int, row.groups()[2:])) > 1 for row in rows[:2]):
        return False
    is_distinct = len(set(places[:4])) == len(places[:4])
    return is_distinct and (max(map(max, places)) > 1 or (0, 0) in places)
