"""Sets solvers side by side, on one maze or over many."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from statistics import mean

from glowmaze_core.maze import Maze

from .. import solving
from ..errors import Status, in_file
from ..files import Given
from ..reports.report import Report, ends
from ..user_solver.source import distinct_names
from .output import each_file, read_maze, say, say_report


def compare(
    names: Sequence[str],
    solvers: Sequence[str],
    given: Given,
    as_json: bool,
    scored: bool = False,
    solve: Callable[[Maze, str], solving.Solution] = solving.solve,
) -> Status:
    """Every solver on every maze, verified. A lone solver gets a line for each maze too."""
    titles = distinct_names(solvers)
    reports: dict[str, list[Report]] = {solver: [] for solver in solvers}

    def solve_with_each(name: str) -> Status:
        reading = read_maze(name, given)
        for solver, runs in reports.items():
            with in_file(name):
                solution = replace(solve(reading.maze, solver), solver=titles[solver])
            report = Report(name, reading.maze, solution, names_ends=reading.is_unmarked)
            runs.append(report := report.checked(scored))
            if as_json or len(reports) == 1 or not report.verified:
                say_report(report, as_json)
        if reading.is_unmarked and len(reports) > 1 and not as_json:
            say(f"{name}: {ends(reading.maze)}")
        return max(runs[-1].status for runs in reports.values())

    status = each_file(names, solve_with_each)
    if not as_json and all(reports.values()) and sum(map(len, reports.values())) > 1:
        for line in _table(reports):
            say(line)
    return status


def _table(reports: dict[str, list[Report]]) -> list[str]:
    """A line for each solver. Over several mazes, its figures are means of those that it solved."""
    many = max(map(len, reports.values())) > 1
    rows = [["solver", "solved" if many else "result", "path", "walked", "score"]]
    for runs in reports.values():
        solved = [run for run in runs if run.solution.result == "solved" and run.verified]
        measured = solved if many else runs
        scores = [run.extras.get("score") for run in solved]
        rows.append(
            [
                runs[0].solution.solver,
                f"{len(solved)} of {len(runs)}" if many else runs[0].solution.result,
                _figure([len(run.solution.path) - 1 for run in solved if run.solution.path], many),
                _figure([n for run in measured if (n := run.solution.walked) is not None], many),
                _figure([score for score in scores if isinstance(score, float)], True),
            ]
        )
    if all(row[-1] == "-" for row in rows[1:]):
        rows = [row[:-1] for row in rows]
    if many:
        rows[0][2:] = [f"mean {title}" for title in rows[0][2:]]
    return aligned(rows)


def aligned(rows: list[list[str]]) -> list[str]:
    """Two columns of words, and then columns of figures."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(
            cell.ljust(width) if index < 2 else cell.rjust(width)
            for index, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        for row in rows
    ]


def _figure(values: Sequence[float], decimal: bool) -> str:
    return f"{mean(values):.{int(decimal)}f}" if values else "-"
