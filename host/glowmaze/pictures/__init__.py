"""Pictures of mazes and of panels."""

import os
from collections.abc import Sequence

from glowmaze_core.maze import Maze

from ..errors import BadInput
from ..files import FileName, disk
from ..files.forms import ending
from .text import as_text


def check_picture_name(name: str) -> None:
    if ending(name) not in ("png", "svg"):
        raise BadInput(f"{name}: a picture's name ends in .png or .svg")


def save_picture(maze: Maze, path: Sequence[tuple[int, int]], name: str) -> None:
    from .plan import as_png, as_svg

    check_picture_name(name)
    disk.write(name, (as_png if ending(name) == "png" else as_svg)(maze, path))


def draw(maze: Maze, path: Sequence[tuple[int, int]] = (), file: FileName | None = None) -> str:
    """The maze as text, with the path in stars. With `file`, also writes it as PNG or SVG."""
    if file is not None:
        save_picture(maze, path, os.fspath(file))
    return as_text(maze, path)
