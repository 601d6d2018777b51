"""A maze as one word, which the page keeps for undo, in its storage, and in links."""

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode

from glowmaze.errors import BadInput
from glowmaze.files.layers import Layers, as_number, check_size, layers_of, maze_of, ones
from glowmaze_core.maze import Maze

MOST_ROOMS = 256 * 256  # a show of so many takes seconds to set up
_TOKEN = re.compile(r"([rs])([0-9]{1,4})x([0-9]{1,4})\.([0-9]{1,8})\.([\w-]+)", re.ASCII)


def check_rooms(width: int, height: int) -> None:
    check_size(width, height)
    if width * height > MOST_ROOMS:
        raise BadInput(
            f"it has {width * height} rooms, and the studio takes {MOST_ROOMS}; "
            "the command line takes more"
        )


def token_of(maze: Maze) -> str:
    check_rooms(maze.width, maze.height)
    cells = urlsafe_b64encode(zlib.compress(maze.cells[: maze.rooms], 9)).decode().rstrip("=")
    return f"{'s' if maze.squares else 'r'}{maze.width}x{maze.height}.{maze.start}.{cells}"


def maze_from(token: str) -> Maze:
    """Anyone can write a link, so only a sound maze is taken."""
    damaged = BadInput("the maze in this link is damaged or cut short")
    if not (match := _TOKEN.fullmatch(token)):
        raise damaged
    width, height, start = map(int, match.groups()[1:4])
    check_rooms(width, height)
    try:
        unpacker = zlib.decompressobj()
        cells = unpacker.decompress(urlsafe_b64decode(match[5] + "=="), width * height + 1)
    except (ValueError, zlib.error):
        raise damaged from None
    if not (unpacker.eof and start < len(cells) == width * height):
        raise damaged
    maze = Maze(width, height, match[1] == "s", bytearray(cells))
    maze.start = start
    if mended(maze).cells != cells or maze.is_black(start):
        raise damaged
    return maze


def mended(maze: Maze) -> Maze:
    """Its doors made sound: seen from both sides, not in the outer wall, and between whites."""
    layers, width = layers_of(maze), maze.width
    black = layers.black if maze.squares else bytes(maze.rooms)
    white = as_number(ones(black, b"\0"))
    east = white & white >> 8 & as_number((b"\1" * (width - 1) + b"\0") * maze.height)
    south = white & white >> 8 * width
    if not maze.squares:
        east, south = east & as_number(layers.east), south & as_number(layers.south)
    numbers = (east, south, white & as_number(layers.goal))
    doors_east, doors_south, goals = (one.to_bytes(maze.rooms, "little") for one in numbers)
    sound = maze_of(width, maze.height, Layers(doors_east, doors_south, goals, black), maze.squares)
    sound.start = maze.start
    return sound
