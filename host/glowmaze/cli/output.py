"""What the commands print goes through here, so that no name or reply acts on the terminal."""

import json
import sys
from collections.abc import Callable, Iterable

from glowmaze_core.maze import Maze

from ..errors import BadInput, Status
from ..files import load_reading
from ..report import Report


def printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def say(text: str) -> None:
    print(printable(text), flush=True)


def complain(text: str) -> None:
    print(f"glowmaze: {printable(text)}", file=sys.stderr, flush=True)


def say_json(fields: dict[str, object]) -> None:
    print(json.dumps(fields), flush=True)


def say_report(report: Report, as_json: bool) -> Status:
    if not as_json:
        say(report.sentence())
    else:
        say_json(report.fields())
        if report.problem:
            complain(report.sentence())
    return report.status


def load_maze(file: str) -> Maze:
    """Load a maze, and tell the user what had to be assumed."""
    reading = load_reading(file)
    # A slip of the keyboard usually shows as a broken rule.
    problem = next(iter(reading.problems), None)
    note = f"not well formed: {problem}" if problem else reading.note
    if note:
        complain(f"{file}: note: {note}")
    return reading.maze


def each_file(files: Iterable[str], work: Callable[[str], Status]) -> Status:
    """All are tried, and the highest status wins."""
    worst = Status.YES
    for file in files:
        try:
            worst = max(worst, work(file))
        except BadInput as error:
            complain(str(error))
            worst = max(worst, error.status)
    return worst
