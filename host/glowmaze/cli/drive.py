"""`drive`: the code of a robot on wheels, in a simulated body."""

import click

from glowmaze_robot.settings import SOLVERS, Settings

from .. import progress
from ..errors import Status, in_file
from ..files import Given, disk
from ..files.forms import ending
from . import options
from .output import complain, confirm_before_work, each_file, load_maze, say, say_json, write_files


@click.command()
@click.argument("names", nargs=-1, required=True, metavar="FILE...")
@click.option(
    "--robot", metavar="FILE.toml", help="The robot's settings. Default: a UKMARS Gemini."
)
@click.option("--solver", type=click.Choice(SOLVERS), help="Default: the robot's, or mouse.")
@click.option(
    "--seed", type=click.IntRange(0), metavar="N", help="Repeats the errors of a body and a maze."
)
@click.option("-o", "output", metavar="FILE.gif", help="Write the track in one maze as a GIF.")
@options.force
@options.json
@options.reading
def drive(
    names: tuple[str, ...],
    robot: str | None,
    solver: str | None,
    seed: int | None,
    output: str | None,
    force: bool,
    as_json: bool,
    given: Given,
) -> Status:
    """Have a simulated robot on wheels measure itself, search each maze, and race."""
    from ..track.judging import judge
    from ..track.parts import Guesses
    from ..track.robot_file import is_for_another_maze, load_robot
    from ..track.trial import Trial, search_and_race

    settings, guesses = load_robot(robot) if robot else (Settings(), Guesses())
    if solver:
        settings = Settings(**settings.changes | {"solver": solver})
    body_seed = options.new_seed() if seed is None else seed
    if output:
        if ending(output) != "gif" or len(names) != 1:
            raise click.UsageError("-o writes the track in one maze, to a name that ends in .gif")
        disk.check_output(output, names)
        force = confirm_before_work([output], force)

    def drive_in(name: str) -> Status:
        maze = load_maze(name, given)
        if is_for_another_maze(settings, maze):
            differs = f"{robot} names another size, start or goal than this maze has"
            complain(f"{name}: note: {differs}; it drives the maze's, so see --start and --goal")
        with in_file(name), progress.stage("driving"):
            trial = Trial(maze, settings, guesses, body_seed)
            runs = search_and_race(trial)
        verdict = judge(name, maze, runs, body_seed)
        if as_json:
            say_json(verdict.fields())
        if not verdict.report.verified:
            complain(verdict.sentence())
        elif not as_json:
            say(verdict.sentence())
        if output:
            from ..track.film import film

            with progress.stage("filming"):
                write_files({output: film(trial, runs[1:])}, force)
        return verdict.status

    return each_file(names, drive_in)
