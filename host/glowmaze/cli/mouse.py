"""`mouse`: scores solvers as the simulator mms does, or is an algorithm for mms itself."""

import sys

import click

from glowmaze_core.solvers import SOLVERS, explores

from ..errors import Status, in_file
from ..files import NOTHING_GIVEN, Given, disk
from ..files.forms import ending
from ..mms import client as mms
from ..reports.report import Report
from ..solving import solve
from ..user_solver.process import attempt
from ..user_solver.source import load_solver
from . import options
from .comparison import compare
from .output import complain, read_maze, say_report, write_files


@click.command()
@click.argument("names", nargs=-1, metavar="[FILE]...")
@options.solvers
@click.option(
    "--program",
    "programs",
    multiple=True,
    metavar="COMMAND",
    help="Score a program that speaks the protocol of mms. Repeat it to compare.",
)
@click.option(
    "--timeout",
    type=click.FloatRange(0, 1e6, min_open=True),
    default=10,
    metavar="SECONDS",
    help="How long a program may take over one move. Default: 10.",
)
@click.option("-o", "output", metavar="FILE.gif", help="Write the run on one maze as a GIF.")
@click.option("--replay", metavar="REPORT", help="With -o, take the run from saved --json lines.")
@options.force
@options.json
@options.reading
def mouse(
    names: tuple[str, ...],
    solvers: tuple[str, ...],
    programs: tuple[str, ...],
    timeout: float,
    output: str | None,
    replay: str | None,
    force: bool,
    as_json: bool,
    given: Given,
) -> Status:
    """Score our mouse, your solver or any program on files; with none, be an algorithm for mms."""
    options.check_source(bool(names), False, given)
    if any(solver in SOLVERS and not explores(solver) for solver in solvers):
        raise click.UsageError("--solver takes mouse or a FILE.py here; solve compares the others")
    if programs and (not names or given != NOTHING_GIVEN):
        raise click.UsageError("--program needs maze files, and takes no --start, --goal or --wall")
    if replay and (not output or solvers or programs):
        raise click.UsageError("--replay goes with -o, and takes no --solver or --program")
    if not (programs or output):
        if names:
            return compare(names, solvers or ("mouse",), given, as_json, scored=True)
        return _in_mms(solvers)
    if output:
        if ending(output) != "gif" or len(names) != 1 or len(solvers + programs) > 1:
            raise click.UsageError("-o writes one run on one maze, to a name that ends in .gif")
        disk.check_output(output, names)

    from ..mms.heats import Entrant
    from . import arena

    if programs:
        entrants = [Entrant(name, name in programs) for name in programs + solvers]
        status, reports = arena.compete(names, entrants, timeout, as_json)
        if not reports:
            return status
        maze, moves = reports[0].maze, reports[0].solution.moves
    elif replay:
        status = Status.YES
        maze, moves = arena.saved_run(replay, names[0], read_maze(names[0], given).maze)
    else:
        maze = read_maze(names[0], given).maze
        with in_file(names[0]):
            solution = solve(maze, *solvers or ["mouse"])
        status = say_report(Report(names[0], maze, solution).checked(scored=True), as_json)
        moves = solution.moves
    if output:
        write_files({output: arena.gif_of_run(names[0], maze, moves)}, force)
    return status


def _in_mms(solvers: tuple[str, ...]) -> Status:
    if len(solvers) > 1:
        raise click.UsageError("mms takes one solver at a time")
    if solvers and solvers[0] not in SOLVERS:
        solver = load_solver(solvers[0])
        recording = attempt(solver, None).recording
        problem = recording.error and f"{solver.name} failed: {recording.complaint()}"
    else:
        is_solved = mms.drive(mms.DiagonalMmsRobot(sys.stdin, sys.stdout))
        problem = "" if is_solved else "no route: the goal cannot be reached"
    if problem:
        complain(problem)
    return Status.NO if problem else Status.YES
