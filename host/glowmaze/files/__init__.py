"""Maze files. See docs/files.md."""

import os

from glowmaze_core.maze import Maze

from ..errors import BadInput, blaming
from . import disk
from .forms import FORMS, ending, form_for, losses, parse, render
from .reading import Reading

FileName = str | os.PathLike[str]


def inspect(file: FileName) -> Reading:
    """A maze with its problems, even if it has no clear start."""
    name = os.fspath(file)
    with blaming(name):
        return parse(disk.read(name), ending(name))


def load_reading(file: FileName) -> Reading:
    reading = inspect(file)
    if reading.unclear:
        raise BadInput(f"{os.fspath(file)}: {reading.unclear}")
    return reading


def load(file: FileName) -> Maze:
    """Read a maze in any form. Raises BadInput, with the place and the cause."""
    return load_reading(file).maze


def save(maze: Maze, file: FileName, form: str | None = None, force: bool = False) -> list[str]:
    """Write a maze, and return what the form has lost of it. Without `force`, a loss is refused."""
    name = os.fspath(file)
    form = form or form_for(name, maze)
    with blaming(name):
        if form not in FORMS:
            raise BadInput(f"no form is called {form}: try {', '.join(FORMS)}")
        data = render(maze, form)
        lost = losses(maze, form, data)
        if lost and not force:
            raise BadInput(f"the {form} form would lose {' and '.join(lost)}; --force allows that")
    disk.write(name, data)
    return lost
