"""Opens and saves maze files, and makes pages to print."""

import re
from base64 import b64encode
from pathlib import PurePath
from typing import Any

from glowmaze import files, render, solving
from glowmaze.errors import BadInput, in_file
from glowmaze.files.forms import ending, parse
from glowmaze.files.reading import Cell, Decoder, Given
from glowmaze.reports.report import ends
from glowmaze.user_solver.source import text_of

from .drawing import plan_of
from .tokens import maze_from

_ENDINGS = {"contest": "txt", "bw": "txt"}  # the other forms end in their names
_FORMS_OF_SQUARES = ("bw", "png")


def open_file(
    name: str, given: dict[str, str], data: bytes, decoder: Decoder | None = None
) -> dict[str, Any]:
    """`decoder` has the browser turn a picture into its pixels."""
    starts = _cells(given["start"])
    told = Given(starts[0] if starts else None, _cells(given["goals"]), given["wall"])
    with in_file(name):
        reading = parse(data, ending(name), told, decoder)
        if reading.unclear:
            raise BadInput(reading.unclear)
        plan = plan_of(reading.maze)
    note = f"It is taken to run {ends(reading.maze)}." if reading.is_unmarked else ""
    return {"name": PurePath(name).stem, "plan": plan, "note": note}


def open_code(name: str, data: bytes) -> str:
    with in_file(name):
        return text_of(data)


def save_file(token: str, name: str, form: str) -> dict[str, Any]:
    """The page asks before it saves a file that has `lost` anything."""
    name = f"{name}.{_ENDINGS.get(form, form)}"
    maze = maze_from(token)
    data, lost = files.encode(maze, name, form, lossy=True)
    if maze.squares != (form in _FORMS_OF_SQUARES):
        was, becomes = ("squares", "rooms") if maze.squares else ("rooms", "squares")
        lost = [*lost, f"its kind (it would open as a maze of {becomes}, not of {was})"]
    return {"name": name, "data": b64encode(data).decode(), "lost": lost}


def worksheet(token: str) -> list[str]:
    """The maze and its answer, as SVG."""
    maze = maze_from(token)
    pages = render.worksheet(maze, solving.solve(maze, "flood").path, "worksheet.svg")
    return [page.decode() for page in pages]


def _cells(text: str) -> tuple[Cell, ...]:
    place = r"([0-9]{1,9})\s*,\s*([0-9]{1,9})"
    if re.sub(place, "", text).strip(" ;"):
        raise BadInput(f"{text!r} is not a column and a row like 3,0")
    return tuple((int(column), int(row)) for column, row in re.findall(place, text))
