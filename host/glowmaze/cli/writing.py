"""The commands that write mazes: new ones, other forms, and pages to print."""

import os

import click

from glowmaze_core.builders import DEFAULT_BUILDER
from glowmaze_core.maze import Maze
from glowmaze_firmware.show.silhouette import has_shape

from .. import files, render, shapes, solving
from ..errors import Status, in_file
from ..files import disk
from ..files.forms import FORMS, check_ending, ending, form_for, serialise
from ..files.layers import check_size
from ..playing.student_sets import run_sets
from ..reports.report import Report
from ..shapes.fit import size_note
from . import options
from .output import (
    complain,
    confirm_before_work,
    load_maze,
    read_maze,
    say,
    say_report,
    write_files,
)

_PRINTED = ("svg", "pdf")  # as a .png, a maze has one pixel a square


@click.command()
@click.argument("size", type=options.Size(), metavar="WxH")
@options.seed
@options.loops
@options.builder
@options.sets
@click.option("--text", metavar="WORDS", help="Give it the shape of these words.")
@click.option("--shape", metavar="PICTURE", help="Give it the shape that this picture shows.")
@click.option("-o", "output", default="-", metavar="FILE", help="Its ending names the form.")
@options.force
def generate(
    size: tuple[int, int],
    seed: int | None,
    loops: int,
    builder: str | None,
    sets: str | None,
    text: str | None,
    shape: str | None,
    output: str,
    force: bool,
) -> Status:
    """Make a new maze of WxH rooms. A panel shows half as many rooms as it has LEDs, each way."""
    options.check_sets(sets, builder, False)
    is_shaped = text is not None or shape is not None
    if sets and is_shaped:
        raise click.UsageError("--sets builds a whole maze, with neither --text nor --shape")
    _check_name(output, size)
    disk.check_output(output, [shape] if shape else [])
    if ending(output) == "maz" and size != (16, 16):
        raise click.UsageError("a .maz file holds 16x16 rooms, and no other size")
    if ending(output) == "png":
        with in_file(f"{output}, with a pixel for each room and each wall"):
            check_size(2 * size[0] + 1, 2 * size[1] + 1)
    may_replace = confirm_before_work([output], force, size[0] * size[1])
    seed = options.new_seed() if seed is None else seed
    # A union-find whose every answer is right opens just the doors that ours does.
    if sets and (built := run_sets(sets, *size, seed)).error:
        complain(f"{size[0]}x{size[1]} seed {seed}: {built.name} failed: {built.complaint()}")
        return Status.NO
    maze = shapes.generate(*size, seed, loops, builder or DEFAULT_BUILDER, text=text, shape=shape)
    # Without its marks, a shaped maze would start outside its shape, so that loss is refused.
    if ending(output) in ("num", "maz") and not is_shaped:
        write_files({output: serialise(maze, form_for(output, maze))}, may_replace)
        complain(f"{output}: note: this form has no marks; it runs from bottom left to the centre")
    else:
        _write(maze, output, may_replace, may_lose=force)
    if is_shaped and ending(output) not in _PRINTED and (note := size_note(*size, text)):
        complain(f"note: {note}")
    if shape and not has_shape(maze):
        complain("note: at this size the picture fills the maze, so no shape shows; try more rooms")
    return Status.YES


@click.command()
@click.argument("source", metavar="IN")
@click.argument("target", metavar="OUT")
@click.option("--to", "form", type=click.Choice(FORMS), help="Default: as OUT's ending says.")
@click.option("--force", is_flag=True, help="Replace OUT, and convert even if something is lost.")
@options.reading
def convert(source: str, target: str, form: str | None, force: bool, given: files.Given) -> None:
    """Write a maze in another file form."""
    if not form:
        _check_name(target)
    disk.check_output(target, [source])
    may_replace = confirm_before_work([target], force, disk.size(source))
    _write(load_maze(source, given), target, may_replace, form, may_lose=force)


@click.command()
@click.argument("name", required=False, metavar="[FILE]")
@click.option("--size", type=options.Size(), help="A new maze. Default: 20x25.")
@options.seed
@options.loops
@options.builder
@click.option("-o", "output", required=True, metavar="PAGE", help="A .pdf, .svg or .png.")
@options.force
@options.reading
def worksheet(
    name: str | None,
    size: tuple[int, int] | None,
    seed: int | None,
    loops: int,
    builder: str | None,
    output: str,
    force: bool,
    given: files.Given,
) -> Status:
    """Write a maze fit to print, and beside it a second page with its answer."""
    options.check_source(bool(name), bool(size or loops or builder), given)
    size = size or (20, 25)
    answer = "{}-answer{}".format(*os.path.splitext(output))
    render.check_picture(output, size, sheet=True)
    for page in (output, answer):
        disk.check_output(page, [name] if name else [])
    force = confirm_before_work(
        [output, answer], force, disk.size(name) if name else size[0] * size[1]
    )
    if name:
        reading = read_maze(name, given)
    else:
        seed = options.new_seed() if seed is None else seed
        name = f"{size[0]}x{size[1]} seed {seed}"
        reading = files.Reading(solving.generate(*size, seed, loops, builder or DEFAULT_BUILDER))
    maze = reading.maze
    solution = solving.solve(maze, "flood")
    pages = render.worksheet(maze, solution.path, output)
    write_files(dict(zip((output, answer), pages, strict=True)), force)
    say(f"wrote {output} and {answer}")
    return say_report(Report(name, maze, solution, names_ends=reading.is_unmarked), False)


def _check_name(name: str, size: tuple[int, int] = (1, 1)) -> None:
    if ending(name) in _PRINTED:
        render.check_picture(name, size, sheet=True)
    else:
        check_ending(name)


def _write(
    maze: Maze, name: str, force: bool, form: str | None = None, may_lose: bool = False
) -> None:
    if not form and ending(name) in _PRINTED:
        write_files({name: render.picture(maze, [], name, sheet=True)}, force)
        return
    data, lost = files.encode(maze, name, form, may_lose)
    write_files({name: data}, force)
    if lost:
        complain(f"{name}: note: it has lost {' and '.join(lost)}")


COMMANDS = (generate, convert, worksheet)
