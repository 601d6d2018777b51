"""The commands that set the two labs, and mark them."""

import os
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from itertools import zip_longest
from typing import TYPE_CHECKING

import click

from .. import progress
from ..errors import BadInput, Status
from ..files import disk
from . import options
from .output import complain, confirm_replace, printable, say, say_json, write_files

if TYPE_CHECKING:
    from ..labs.marker import Verdict
    from ..labs.submissions import Submission

    # Each verdict, with the command to watch its case.
    Marks = list[tuple[Verdict, str | None]]

_UNSANDBOXED = "a command to watch a case runs that code outside the sandbox; read the code first"


@click.command()
@click.argument("folder")
@options.force
def lab(folder: str, force: bool) -> None:
    """Write the starter files of two labs."""
    from ..labs.starter_files import starter_files

    files = {os.path.join(folder, path): text.encode() for path, text in starter_files().items()}
    for name in files:
        os.makedirs(os.path.dirname(name), exist_ok=True)
    write_files(files, force)
    say(f"Wrote sets.py, search.py, some mazes, and the handout README.md to {folder}")


@click.command()
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@click.option("-o", "output", metavar="FILE.csv", help="Also write the marks for a spreadsheet.")
@options.json
@options.force
def mark(paths: tuple[str, ...], output: str | None, as_json: bool, force: bool) -> Status:
    """Mark answers to the labs, in a sandbox.

    A PATH is one student's folder, a folder of those, or a zip. The exit status is 1 if any part
    fails.
    """
    from ..labs.gradebook import csv_file, table
    from ..labs.submissions import read_submissions

    if not (find_spec("wasmtime") and find_spec("componentize_py")):
        raise BadInput(
            "marking needs the sandbox, and runs nothing without it; in glowmaze's own folder, "
            'install it with: pip install ".[mark]"'
        )
    if output:
        if output == "-":
            raise click.UsageError("-o takes a file's name; for a pipe there is --json")
        disk.check_output(output, paths)
        confirm_replace(output, force)
    marked = {}
    for student, marks in _marked(read_submissions(paths)):
        marked[student] = marks
        (_say_objects if as_json else _say_failures)(student, marks)
    if output:
        disk.write(output, csv_file(_csv_rows(marked)))
    if not as_json:
        for line in table(_table_rows(marked)):
            say(line)
    everything = [pair for marks in marked.values() for pair in marks]
    if any(command for _, command in everything):
        complain(f"note: {_UNSANDBOXED}")
    return Status.YES if all(verdict.passed for verdict, _ in everything) else Status.NO


def _marked(submissions: Sequence["Submission"]) -> Iterator[tuple[str, "Marks"]]:
    from ..labs import marker
    from ..labs.parts import PART_NAMED
    from ..labs.sandbox import Sandbox
    from ..labs.watch_command import watch_command

    sandbox = Sandbox()
    done = []

    def mark_one(submission: "Submission") -> tuple[str, "Marks"]:
        programs = submission.programs
        marks = [
            (verdict, watch_command(verdict, programs[PART_NAMED[verdict.part].module]))
            for verdict in marker.mark(programs, sandbox.interpreter)
        ]
        done.append(submission)
        return submission.student, marks

    with progress.stage("marking", lambda: len(done) / len(submissions)):
        yield from sandbox.map(mark_one, submissions)


def _say_objects(student: str, marks: "Marks") -> None:
    for verdict, command in marks:
        fields = {"part": verdict.part, "passed": verdict.passed, "problem": verdict.problem}
        say_json({"student": student, **fields, "mazes": verdict.drawings(), "watch": command})


def _say_failures(student: str, marks: "Marks") -> None:
    failures = [(verdict, command) for verdict, command in marks if not verdict.passed]
    if not failures:
        return
    say(student)
    for verdict, command in failures:
        say(f"  {verdict.part}: {verdict.problem}")
        for lines in zip_longest(*verdict.drawings(), fillvalue=""):
            widths = (len(drawing[0]) for drawing in verdict.drawings())
            say("      " + "   ".join(map(str.ljust, lines, widths)).rstrip())
        if command:
            say(f"    to watch: {command}")
    say("")


def _table_rows(marked: dict[str, "Marks"]) -> list[list[str]]:
    rows = [[*_headings(marked), "passed"]]
    for student, marks in marked.items():
        passes = [verdict.passed for verdict, _ in marks]
        words = ["pass" if passed else "FAIL" for passed in passes]
        rows.append([printable(student), *words, f"{sum(passes)} of {len(passes)}"])
    return rows


def _csv_rows(marked: dict[str, "Marks"]) -> list[list[str]]:
    rows = [[*_headings(marked), "passed", "problems"]]
    for student, marks in marked.items():
        points = [int(verdict.passed) for verdict, _ in marks]
        problems = [f"{one.part}: {one.problem}" for one, _ in marks if not one.passed]
        cells = (student, *points, sum(points), " | ".join(problems))
        rows.append([printable(str(cell)) for cell in cells])
    return rows


def _headings(marked: dict[str, "Marks"]) -> list[str]:
    return ["student", *(verdict.part for verdict, _ in next(iter(marked.values())))]


COMMANDS = (lab, mark)
