"""Writes micromouse contest text, and mms's .map: posts and walls, two lines a room."""

from glowmaze_core.maze import Maze

from ..layers import layers_of


def write(maze: Maze, post: str = "o") -> bytes:
    return b"\n".join(draw(maze, post)) + b"\n"


def draw(maze: Maze, post: str = "o") -> list[bytearray]:
    layers = layers_of(maze)
    rim = (post + "---").encode() * maze.width + post.encode()
    lines = [bytearray(rim)]
    for first in range(0, maze.rooms, maze.width):
        row = slice(first, first + maze.width)
        rooms = bytearray(b"|".ljust(len(rim)))
        rooms[2::4] = layers.goal[row].translate(b" G".ljust(256))
        rooms[4::4] = layers.east[row].translate(b"| ".ljust(256))
        walls = bytearray(rim)
        walls[1::4] = walls[2::4] = walls[3::4] = layers.south[row].translate(b"- ".ljust(256))
        lines += [rooms, walls]
    column, line = maze.position(maze.start)
    lines[2 * line + 1][4 * column + (1 if maze.is_goal(maze.start) else 2)] = ord("S")
    return lines
