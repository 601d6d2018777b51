"""The options of `sim` and `run`, and the show's settings as options."""

import functools
import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

import click

from glowmaze_core.builders import BUILDERS, DEFAULT_BUILDER
from glowmaze_core.builders.sets_recording import WrongAnswer
from glowmaze_core.solvers import Solver
from glowmaze_firmware.show import MAX_PACE_MS
from glowmaze_firmware.show.programme import Recipe
from glowmaze_firmware.show.themes import THEMES

from .. import solving
from ..errors import BadInput, in_file
from ..files import Given
from ..playing.job import Job
from ..playing.settings import ShowChoices, ShowFile, show_choices
from ..playing.student_sets import built_by, run_sets
from . import options
from .output import read_maze

_Result = TypeVar("_Result")
_Command = Callable[..., _Result]


@dataclass(frozen=True)
class PlayOptions:
    names: tuple[str, ...]
    size: tuple[int, int] | None
    seed: int | None
    loops: int | None
    builder: str | None
    sets: str | None
    solver: str | None
    every: bool
    limit: int | None
    fast: bool
    pace: int | None
    as_json: bool
    given: Given

    def __post_init__(self) -> None:
        options.check_limit(self.every, self.limit, [self.solver] if self.solver else [])
        options.check_sets(self.sets, self.builder, bool(self.names))
        is_new = bool(self.size or self.loops or self.builder)
        options.check_source(bool(self.names), is_new, self.given)

    @property
    def is_watched(self) -> bool:
        return sys.stdout.isatty() and not self.as_json

    def job(self, name: str, size: tuple[int, int], most_rooms: int, pace_ms: int) -> Job:
        """The job for a file; with no name, for a new maze of the chosen size, or else `size`."""
        reading = read_maze(name, self.given) if name else None
        width, height = (reading.maze.width, reading.maze.height) if reading else self.size or size
        seed = self.seed if self.seed is not None else 0 if reading else options.new_seed()
        name = name or f"{width}x{height} seed {seed}"
        with in_file(name):
            check_rooms(width * height, most_rooms)
            recipe = Recipe(self.builder or DEFAULT_BUILDER, self.loops or 0)
            if reading:
                maze = reading.maze
            else:
                maze = solving.generate(width, height, seed, recipe.loops, recipe.builder)
            sets = run_sets(self.sets, width, height, seed) if self.sets else None
            if sets and sets.error:
                solver: Solver = WrongAnswer(sets)
            elif self.every:
                solver = solving.lister_for(maze, self.solver, self.limit)
            else:
                solver = solving.solver_for(maze, self.solver)
        pace_ms = 0 if self.fast else self.pace or pace_ms
        if reading:
            return Job(name, maze, solver, seed, None, pace_ms, reading.is_unmarked)
        job = Job(name, maze, solver, seed, recipe, pace_ms)
        return built_by(sets, job) if sets else job


def check_rooms(rooms: int, most_rooms: int) -> None:
    if rooms > most_rooms:
        raise BadInput(f"it has {rooms} rooms, and {most_rooms} is the most that fit")


def _with(command: _Command[_Result], *decorators: Any) -> _Command[_Result]:
    for decorator in reversed(decorators):
        command = decorator(command)
    return command


def play_options(command: _Command[_Result]) -> _Command[_Result]:
    """Adds what `sim` and `run` share, and hands it to the command as one value, `play`."""

    @functools.wraps(command)
    def with_play(**values: Any) -> _Result:
        ours = {name: values.pop(name) for name in PlayOptions.__dataclass_fields__}
        return command(play=PlayOptions(**ours), **values)

    pace = click.IntRange(1, MAX_PACE_MS)
    return _with(
        with_play,
        click.argument("names", nargs=-1, metavar="[FILE]..."),
        click.option("--size", type=options.Size(), help="A new maze. Default: fill the panel."),
        options.seed,
        click.option("--loops", type=click.IntRange(0), metavar="N", help=options.LOOPS_HELP),
        options.builder,
        options.sets,
        options.solver,
        options.every,
        options.limit,
        click.option("--fast", is_flag=True, help="Drop the pacing."),
        click.option("--pace", type=pace, metavar="MS", help="The time between steps."),
        options.json,
        options.reading,
    )


def look_options(command: _Command[_Result]) -> _Command[_Result]:
    """The settings that `sim` and `flash` share."""
    themes = f"{', '.join(THEMES)}; repeat it for several in turn."
    return _with(
        command,
        click.option("--show", "show_file", metavar="FILE.toml", help="The show's settings."),
        click.option("--theme", multiple=True, metavar="NAME", help=themes),
        click.option("--brightness", metavar="N", help="From 6 to 255; auto is the panel's."),
        click.option("--rest", metavar="MS", help="How long a finished maze stays."),
        click.option("--shuffle/--no-shuffle", default=None, help="Mazes in a random order."),
    )


def stored_options(command: _Command[_Result]) -> _Command[_Result]:
    """The settings that only `flash` takes in this form."""
    builders = f"{', '.join(BUILDERS)}; repeat it for several; auto is all."
    solvers = "A name or a FILE.py; repeat it for several; auto is all of ours."
    return _with(
        command,
        click.option("--pace", metavar="MS", help="The time between steps."),
        click.option("--builder", "builders", multiple=True, metavar="NAME", help=builders),
        click.option("--solver", "solvers", multiple=True, metavar="NAME", help=solvers),
        click.option("--size", metavar="WxH", help="Of new mazes; auto fills the panel."),
        click.option("--loops", metavar="N", help="In new mazes; auto varies them."),
        click.option("--new-mazes", metavar="N", help="So many new mazes after each stored one."),
        click.option("--hours", metavar="N", help="Lit for N hours in each 24, from power-on."),
    )


def chosen_show(show_file: ShowFile | None, **values: object) -> ShowChoices:
    """A show file's keys, with those of the options that were given laid over them."""
    keys = {key: _as_key(value) for key, value in values.items() if value not in (None, ())}
    return show_choices(keys).over(show_file.choices() if show_file else ShowChoices())


def _as_key(value: object) -> object:
    if isinstance(value, str) and value.isascii() and value.isdecimal():
        return int(value)
    return list(value) if isinstance(value, tuple) else value
