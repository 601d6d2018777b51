"""Reads what `--json` printed, and checks each thing that it claims."""

import contextlib
import functools
import json
import math
import os
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import PureWindowsPath
from typing import Any

from glowmaze_core.maze import Maze

from .. import progress
from ..errors import BadInput, in_file
from ..files.disk import decode, read
from ..solving import Solution
from .path_count import count_paths
from .report import COUNT, RESULTS, Report, counted
from .verifier import KNOWN_SOLVERS

Fields = dict[str, Any]

_TYPES: dict[str, type] = dict.fromkeys(("file", "solver", "moves", "function"), str)
_TYPES |= dict.fromkeys(("width", "height", "solution", "solutions", "walked"), int)
# Keys that claim nothing about the maze, or that are checked here or by the verifier.
_ACCOUNTED_FOR = {*_TYPES, "result", "path", "start", "score"}
_ACCOUNTED_FOR |= {"seed", "verified", "problem", "unchecked", "crashes", "resets", "note"}


def verify_saved(file: str, maze: Maze, report_file: str) -> Iterator[Report]:
    """A checked report for each line. Of a run over several files, only this file's lines count."""
    count = functools.cache(lambda: count_paths(maze))
    seen: set[object] = set()
    with in_file(report_file):
        lines = [_well_formed(fields) for fields in read_objects(report_file) or [None]]
        for fields in _lines_about(file, lines):
            with progress.stage("verifying"):
                report = _checked(file, maze, fields, count)
            if "solution" in fields:
                keys = {fields["solution"], tuple(report.solution.path)}
                if report.verified and keys & seen:
                    report = report.disproved("it repeats a solution, or a solution's number")
                seen |= keys
            yield report


def _lines_about(file: str, lines: list[Fields]) -> list[Fields]:
    """The lines whose "file" is most like this one. If none is at all like it, all of them."""
    likeness = {name: _likeness(name, file) for name in {line.get("file", "") for line in lines}}
    best = max(likeness.values())
    return [line for line in lines if likeness[line.get("file", "")] == best]


def _likeness(name: str, file: str) -> float:
    """Infinite for the same file, and otherwise the number of last parts that the paths share.

    A report may have been made in another folder, or on Windows, where case does not count.
    """
    with contextlib.suppress(OSError, ValueError):
        if name == file or os.path.samefile(name, file):
            return math.inf
    theirs, ours = (PureWindowsPath(path.lower()).parts for path in (name, os.path.abspath(file)))
    return sum(theirs[-last:] == ours[-last:] for last in range(1, len(ours) + 1))


def _checked(
    file: str, maze: Maze, fields: Fields, count: Callable[[], tuple[int, bool]]
) -> Report:
    path = [(column, row) for column, row in fields.get("path") or []]
    solver = fields.get("solver", "unknown")
    claim = Solution(solver, fields["result"], path, fields.get("moves", ""), fields.get("walked"))
    claim = replace(claim, function=fields.get("function", ""))
    extras: Fields = {
        key: fields[key] for key in ("solution", "solutions", "score") if key in fields
    }
    unchecked = sorted(fields.keys() - _ACCOUNTED_FOR)
    if "solver" in fields and solver not in (*KNOWN_SOLVERS, COUNT):
        unchecked += ["solver", *(["walked"] if "walked" in fields and not claim.moves else [])]
    number = fields.get("solution", 1)
    if number > 1:  # only the solver knows its own order
        unchecked.append("solution")
    report = Report(file, maze, claim, extras=extras, unchecked=tuple(unchecked))

    size = fields.get("width", maze.width), fields.get("height", maze.height)
    if size != (maze.width, maze.height):
        return report.disproved(f"the report is of a {size[0]}x{size[1]} maze")
    start = list(maze.position(maze.start))
    if fields.get("start", start) != start:
        return report.disproved(f"the start is {start}, and not {fields['start']}")
    if solver != COUNT:
        report = report.checked()
    if report.verified is False or (number == 1 and "solutions" not in fields):
        return report

    found, is_all = count()
    has = f"the maze has {'' if is_all else 'at least '}{counted(found, 'simple solution')}"
    if number < 1 or (is_all and number > max(found, 1)):
        return report.disproved(f"it is called solution {number}, but {has}")
    if "solutions" in fields:
        total = fields["solutions"]
        if total < found or (is_all and total != found):
            return report.disproved(f"it counts {total}, but {has}")
        if solver == COUNT and (path or claim.result != ("solved" if total else "no-route")):
            return report.disproved(f"a count of {total} does not go with that result or path")
        if not is_all:
            raise BadInput("this count cannot be checked: the maze has too many loops for that")
    return replace(report, verified=True)


def read_objects(file: str) -> list[object]:
    """JSON values, one after another."""
    text = decode(read(file))
    objects: list[object] = []
    end = 0
    try:
        while begin := re.compile(r"\S").search(text, end):
            fields, end = json.JSONDecoder().raw_decode(text, begin.start())
            objects.append(fields)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise BadInput(f"{place}: not a JSON object ({error.msg})") from None
    except (ValueError, RecursionError):
        raise BadInput("a number too long, or lists too deep, for a report") from None
    return objects


def _well_formed(fields: object) -> Fields:
    if isinstance(fields, dict) and "well_formed" in fields:
        raise BadInput("a line from check cannot be checked; run check again and compare")
    if not isinstance(fields, dict) or fields.get("result") not in RESULTS:
        raise BadInput(f'a report is an object whose "result" is one of {", ".join(RESULTS)}')
    if fields["result"] == "failed":
        raise BadInput("a solver that failed has no answer to check")
    if fields.get("crashes") or fields.get("resets"):
        raise BadInput("a run with a crash or a reset cannot be checked")
    for key, expected in _TYPES.items():
        if key in fields and type(fields[key]) is not expected:
            raise BadInput(f'"{key}" must be {"text" if expected is str else "a whole number"}')
    if fields.get("solver") == COUNT and "solutions" not in fields:
        raise BadInput('a count has the key "solutions"')
    path = fields.get("path") or []
    for index, cell in enumerate(path if isinstance(path, list) else [None]):
        if not isinstance(cell, list) or [type(part) for part in cell] != [int, int]:
            raise BadInput(f'"path" must be a list of [col, row], and item {index} is not')
    return fields
