"""What a command has to say about one maze, as a line of JSON or of words."""

import json
from dataclasses import dataclass, field, replace
from typing import Any

from glowmaze_core.maze import Maze

from .errors import BadInput, Status, blaming
from .files.disk import decode, read
from .solving import Solution
from .verifier import Disproved, verify

RESULTS = ("solved", "no-route", "circled")


@dataclass(frozen=True)
class Report:
    file: str
    maze: Maze
    solution: Solution
    verified: bool | None = None  # None where nobody checked
    problem: str = ""
    extras: dict[str, object] = field(default_factory=dict)

    def checked(self) -> "Report":
        claim = self.solution
        try:
            score = verify(self.maze, claim.solver, claim.result, claim.path, claim.moves)
        except Disproved as error:
            return self.disproved(str(error))
        scores = {"score": score} if claim.solver == "mouse" else {}
        return replace(self, verified=True, extras=self.extras | scores)

    def disproved(self, problem: str) -> "Report":
        return replace(self, verified=False, problem=problem)

    @property
    def status(self) -> Status:
        if self.verified is False:
            return Status.UNVERIFIED
        return Status.YES if self.solution.result == "solved" else Status.NO

    def fields(self) -> dict[str, object]:
        claim = self.solution
        fields = heading(self.file, self.maze)
        fields |= {"solver": claim.solver, "result": claim.result, "path": claim.path}
        if claim.solver == "mouse":
            fields["moves"] = claim.moves
        if self.verified is not None:
            fields["verified"] = self.verified
        if self.problem:
            fields["problem"] = self.problem
        return fields | self.extras

    def sentence(self) -> str:
        claim = self.solution
        if self.verified is False:
            return f"{self.file}: FAILED verification: {self.problem}"
        words = {
            "solved": f"solved in {counted(len(claim.path) - 1, 'move')}",
            "no-route": "no route",
            "circled": "circled back to the start",
        }[claim.result]
        number = self.extras.get("solution")
        words += f" (solution {number})" if number else f" ({claim.solver})"
        if self.extras.get("score") is not None:
            words += f", score {self.extras['score']}"
        return f"{self.file}: {words}" + (", verified" if self.verified else "")


def heading(file: str, maze: Maze) -> dict[str, object]:
    return {"file": file, "width": maze.width, "height": maze.height}


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def verify_saved(file: str, maze: Maze, report_file: str) -> Report:
    """Check a report that `--json` printed."""
    with blaming(report_file):
        fields = _parse(decode(read(report_file)))
    path = [(column, row) for column, row in fields.get("path") or []]
    claim = Solution(
        fields.get("solver", "unknown"), fields["result"], path, fields.get("moves", "")
    )
    report = Report(file, maze, claim)
    size = fields.get("width", maze.width), fields.get("height", maze.height)
    if size != (maze.width, maze.height):
        return report.disproved(f"the report is of a {size[0]}x{size[1]} maze")
    return report.checked()


def _parse(text: str) -> dict[str, Any]:
    try:
        fields = json.loads(text)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise BadInput(f"{place}: not one JSON object ({error.msg})") from None
    except (ValueError, RecursionError):
        raise BadInput("a number too long, or lists too deep, for a report") from None
    if not isinstance(fields, dict) or fields.get("result") not in RESULTS:
        raise BadInput(f'a report is an object whose "result" is one of {", ".join(RESULTS)}')
    for key, kind in (("solver", str), ("moves", str), ("width", int), ("height", int)):
        if key in fields and type(fields[key]) is not kind:
            raise BadInput(f'"{key}" must be {"text" if kind is str else "a whole number"}')
    path = fields.get("path") or []
    for index, cell in enumerate(path if isinstance(path, list) else [None]):
        if not isinstance(cell, list) or [type(part) for part in cell] != [int, int]:
            raise BadInput(f'"path" must be a list of [col, row], and item {index} is not')
    return fields
