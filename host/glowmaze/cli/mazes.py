"""The commands that work on maze files."""

import sys
from dataclasses import asdict

import click

from glowmaze_core.maze import Maze
from glowmaze_core.solvers import ALL

from .. import counting, files, mms, pictures, solving
from ..errors import Status, blaming
from ..files import disk
from ..files.forms import FORMS, form_for, render
from ..pictures.text import PATH_MARK, text_width
from ..report import Report, counted, heading, verify_saved
from ..survey import Survey, survey
from . import options
from .output import complain, each_file, load_maze, say, say_json, say_report


@click.command()
@click.argument("size", type=options.Size(), metavar="WxH")
@options.seed
@options.loops
@click.option("-o", "output", default="-", metavar="FILE", help="Its ending names the form.")
def generate(size: tuple[int, int], seed: int | None, loops: int, output: str) -> None:
    """Make a new maze."""
    disk.check_output(output)
    maze = solving.generate(*size, options.new_seed() if seed is None else seed, loops)
    form = form_for(output, maze)
    if form == "num" or (form == "maz" and size == (16, 16)):
        disk.write(output, render(maze, form))
        complain(f"{output}: note: this form has no marks; it runs from bottom left to the centre")
    elif form == "maz":
        raise click.UsageError("a .maz file holds 16x16 rooms, and no other size")
    else:
        files.save(maze, output)


@click.command()
@click.argument("names", nargs=-1, required=True, metavar="FILE...")
@options.solver
@options.every
@options.limit
@click.option("--count", is_flag=True, help="Count the simple solutions without listing them.")
@click.option("-o", "output", metavar="PICTURE", help="Draw the solution as .png or .svg.")
@options.json
def solve(
    names: tuple[str, ...],
    solver: str | None,
    every: bool,
    limit: int | None,
    count: bool,
    output: str | None,
    as_json: bool,
) -> Status:
    """Find a way through, every way, or the number of ways."""
    options.check_limit(every, limit, solver)
    if count and (every or solver):
        raise click.UsageError("--count takes neither --all nor --solver")
    if output:
        if len(names) > 1 or every or count:
            raise click.UsageError("-o draws one solution of one maze")
        pictures.check_picture_name(output)
        disk.check_output(output, names)

    def work(name: str) -> Status:
        maze = load_maze(name)
        if count:
            return _count(name, maze, as_json)
        if every:
            return _list(name, maze, limit, as_json)
        with blaming(name):
            solution = solving.solve(maze, solver)
        if output:
            pictures.save_picture(maze, solution.path, output)
        elif not as_json:
            _print_maze(maze, solution.path)
        return say_report(Report(name, maze, solution), as_json)

    return each_file(names, work)


def _count(name: str, maze: Maze, as_json: bool) -> Status:
    with blaming(name):
        number = counting.count(maze)
    if as_json:
        result = "solved" if number else "no-route"
        say_json(heading(name, maze) | {"solver": "count", "result": result, "solutions": number})
    else:
        say(f"{name}: {counted(number, 'simple solution')}")
    return Status.YES if number else Status.NO


def _list(name: str, maze: Maze, limit: int | None, as_json: bool) -> Status:
    number = 0
    for number, path in enumerate(solving.all_solutions(maze, limit), 1):
        if not as_json:
            _print_maze(maze, path)
        solution = solving.Solution(ALL, "solved", path)
        say_report(Report(name, maze, solution, extras={"solution": number}), as_json)
    if number:
        return Status.YES
    return say_report(Report(name, maze, solving.Solution(ALL, "no-route", [])), as_json)


def _print_maze(maze: Maze, path: list[solving.Cell]) -> None:
    from ..pictures.screen import window

    if sys.stdout.isatty() and text_width(maze) > window(sys.stdout)[0]:
        say(f"(the drawing needs {text_width(maze)} columns: widen the window, or use -o maze.png)")
    else:
        click.echo(
            pictures.draw(maze, path).replace(PATH_MARK, click.style(PATH_MARK, "red", bold=True))
        )


@click.command()
@click.argument("names", nargs=-1, required=True, metavar="FILE...")
@options.json
def check(names: tuple[str, ...], as_json: bool) -> Status:
    """Say whether a maze is well formed, and what is in it."""

    def work(name: str) -> Status:
        reading = files.inspect(name)
        maze, problems = reading.maze, list(reading.problems)
        figures = survey(maze, not reading.unclear)
        if as_json:
            verdict = {"well_formed": not problems, "problems": [asdict(one) for one in problems]}
            say_json(heading(name, maze) | verdict | asdict(figures))
        else:
            say(f"{name}: {'not ' if problems else ''}well formed; {_summary(maze, figures)}")
            for problem in problems:
                say(f"  {problem}")
        return Status.NO if problems else Status.YES

    return each_file(names, work)


def _summary(maze: Maze, figures: Survey) -> str:
    cell, goal = ("square", "exit") if maze.squares else ("room", "goal")
    parts = [f"{maze.width}x{maze.height} {cell}s", counted(figures.goals, goal)]
    parts.append(counted(figures.loops, "loop"))
    if figures.sealed_off is not None:
        moves = figures.shortest_moves
        parts += [
            counted(figures.sealed_off, f"sealed-off {cell}"),
            "no route" if moves is None else f"shortest route {counted(moves, 'move')}",
            f"a wall follower {'gets through' if figures.wall_follower == 'solved' else 'circles'}",
        ]
    return ", ".join(parts)


@click.command()
@click.argument("source", metavar="IN")
@click.argument("target", metavar="OUT")
@click.option("--to", "form", type=click.Choice(FORMS), help="Default: as OUT's ending says.")
@click.option("--force", is_flag=True, help="Convert even if the form loses something.")
def convert(source: str, target: str, form: str | None, force: bool) -> None:
    """Write a maze in another file form."""
    disk.check_output(target, [source])
    lost = files.save(load_maze(source), target, form, force)
    if lost:
        complain(f"{target}: note: it has lost {' and '.join(lost)}")


@click.command()
@click.argument("name", metavar="FILE")
@click.argument("report", metavar="REPORT")
@options.json
def verify(name: str, report: str, as_json: bool) -> Status:
    """Check a saved --json report against a maze."""
    return say_report(verify_saved(name, load_maze(name), report), as_json)


@click.command()
@click.argument("names", nargs=-1, metavar="[FILE]...")
@options.json
def mouse(names: tuple[str, ...], as_json: bool) -> Status:
    """Score the exploring robot on files; with none, be an algorithm for mms."""
    if not names:
        if mms.drive(mms.MmsRobot(sys.stdin, sys.stdout)):
            return Status.YES
        complain("no route: the goal cannot be reached")
        return Status.NO

    def work(name: str) -> Status:
        maze = load_maze(name)
        with blaming(name):
            return say_report(Report(name, maze, solving.solve(maze, "mouse")).checked(), as_json)

    return each_file(names, work)


COMMANDS = (generate, solve, check, convert, verify, mouse)
