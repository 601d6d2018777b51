"""A maze and its path as PNG or SVG. Neither holds any text of the user's."""

import io
import re
from collections.abc import Iterator, Sequence

from PIL import Image, ImageDraw

from glowmaze_core.maze import Maze

from ..files.planes import planes_of

Cells = Sequence[tuple[int, int]]
Box = tuple[int, int, int, int]  # x, y, width, height

_PAPER, _WALL, _START, _GOAL, _PATH = "#ffffff", "#1d2330", "#8ec5ff", "#8fe3a0", "#e02020"


class _Plan:
    """A maze in pixels: about a thousand across, but never too small to tell room from wall."""

    def __init__(self, maze: Maze) -> None:
        self._maze = maze
        self.pitch = max(1 if maze.squares else 2, min(32, 1200 // max(maze.width, maze.height)))
        self.wall = 0 if maze.squares else max(1, self.pitch // 8)
        self.width = maze.width * self.pitch + self.wall
        self.height = maze.height * self.pitch + self.wall
        self.pen = max(1, self.pitch // 3)

    def layers(self) -> Iterator[tuple[str, Iterator[Box]]]:
        yield _GOAL, map(self._floor, self._maze.goals())
        yield _START, map(self._floor, [self._maze.start])
        yield _WALL, self._walls()

    def line(self, path: Cells) -> list[tuple[int, int]]:
        middle = (self.pitch + self.wall) // 2
        return [(column * self.pitch + middle, row * self.pitch + middle) for column, row in path]

    def _floor(self, room: int) -> Box:
        column, row = self._maze.position(room)
        return column * self.pitch, row * self.pitch, self.pitch + self.wall, self.pitch + self.wall

    def _walls(self) -> Iterator[Box]:
        maze, pitch, wall = self._maze, self.pitch, self.wall
        planes = planes_of(maze)
        across, solid = (planes.black, b"\1+") if maze.squares else (planes.south, b"\0+")
        for row in range(maze.height):
            for run in re.finditer(solid, across[row * maze.width : (row + 1) * maze.width]):
                top = (row if maze.squares else row + 1) * pitch
                yield run.start() * pitch, top, len(run[0]) * pitch + wall, wall or pitch
        if not maze.squares:
            yield from ((0, 0, self.width, wall), (0, 0, wall, self.height))
            for column in range(maze.width):
                for run in re.finditer(solid, planes.east[column :: maze.width]):
                    yield (
                        (column + 1) * pitch,
                        run.start() * pitch,
                        wall,
                        len(run[0]) * pitch + wall,
                    )


def as_png(maze: Maze, path: Cells) -> bytes:
    plan = _Plan(maze)
    image = Image.new("P", (plan.width, plan.height), _PAPER)
    pen = ImageDraw.Draw(image)
    for colour, boxes in plan.layers():
        for x, y, width, height in boxes:
            pen.rectangle((x, y, x + width - 1, y + height - 1), colour)
    if path:
        pen.line(plan.line(path), _PATH, plan.pen, joint="curve")
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def as_svg(maze: Maze, path: Cells) -> bytes:
    plan = _Plan(maze)
    size = f'width="{plan.width}" height="{plan.height}"'
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {plan.width} {plan.height}">',
        f'<rect {size} fill="{_PAPER}"/>',
    ]
    for colour, boxes in plan.layers():
        outline = "".join(f"M{x} {y}h{width}v{height}h-{width}z" for x, y, width, height in boxes)
        parts.append(f'<path fill="{colour}" d="{outline}"/>')
    points = " ".join(f"{x},{y}" for x, y in plan.line(path))
    pen = (
        f'stroke="{_PATH}" stroke-width="{plan.pen}" stroke-linejoin="round" stroke-linecap="round"'
    )
    parts += [f'<polyline fill="none" {pen} points="{points}"/>', "</svg>\n"]
    return "\n".join(parts).encode()
