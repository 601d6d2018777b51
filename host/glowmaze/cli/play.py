"""`play`: the board's game, by keyboard."""

import itertools
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import replace

import click

from glowmaze_core.connectivity import has_route
from glowmaze_core.prng import MAX_SEED
from glowmaze_core.workspace import Workspace
from glowmaze_firmware.drivers.panel import Panel
from glowmaze_firmware.show.settings import ShowSettings

from .. import solving
from ..board.link import Link
from ..board.port import Port
from ..board.transfer import meet
from ..errors import Status, in_file
from ..files import Given
from ..panels import DEFAULT_PANEL, load_panel
from ..pictures.screen import Screen, Words, most_pixels
from ..reports.report import Report
from ..shows.job import Job
from ..shows.level_player import LevelPlayer, level_job, own_maze_job
from ..shows.simulator import fitted_panel
from ..shows.steered_run import RIVAL_WON, SteeredRun, failure, replayed, simulator_for
from . import options
from .keyboard import END, HEADINGS, ReadKeys, keyboard
from .output import complain, read_maze, say_report
from .show_options import check_rooms, chosen_show

_MOST_ROOMS = 1_000_000
_FITTED_SIDE = 64
_FRAME_SECONDS = 1 / 60
_HELP = "arrows or w a s d steer, q quits"


class _Quit(Exception):
    pass


@click.command()
@click.argument("name", required=False, metavar="[FILE]")
@click.option("--level", type=click.IntRange(1, 900), metavar="N", help="Begin at this level.")
@click.option("--size", type=options.Size(), help="Play one new maze, in place of the levels.")
@options.seed
@click.option("--port", metavar="PORT", help="Play on the board at this serial port.")
@options.panel
@options.supply
@click.option("--theme", metavar="NAME", help="The colours in the terminal.")
@options.json
@options.reading
def play(
    name: str | None,
    level: int | None,
    size: tuple[int, int] | None,
    seed: int | None,
    port: str | None,
    panel: str | None,
    supply_ma: int | None,
    theme: str | None,
    as_json: bool,
    given: Given,
) -> Status:
    """Be the robot: steer with the arrows or w a s d, level after level or through FILE.

    From a pipe, each of those four letters tries one move, in one maze.
    """
    if sum(map(bool, (name, level, size))) > 1:
        raise click.UsageError("give only one of FILE, --level and --size")
    if name == "-":
        raise click.UsageError("the keys come from standard input, so the maze must be a file")
    if port and (panel or supply_ma or theme):
        raise click.UsageError("a board has its own panel and theme; flash changes them")
    options.check_source(bool(name), False, given)
    first_seed = seed if seed is not None else 0 if name else options.new_seed()
    own = _own_job(name, size, first_seed, given)
    if own and not has_route(own.maze, Workspace(own.maze.rooms)):
        claim = solving.outcome(own.maze, solving.solver_for(own.maze, "search"))
        report = Report(own.name, own.maze, claim, names_ends=own.names_ends)
        return say_report(report.checked(), as_json)

    def games(
        perform: Callable[[Job], Report], on: Panel, show: ShowSettings, rooms: int
    ) -> Status:
        if not own:
            return _play_levels(
                lambda number, seed: perform(level_job(number, seed, on, show, rooms)),
                level or 1,
                first_seed,
                as_json,
            )
        with in_file(own.name):
            check_rooms(own.maze.rooms, rooms)
        try:
            return say_report(perform(own), as_json)
        except _Quit:
            return Status.NO

    if not port:
        settings = chosen_show(None, theme=theme).settings()
        shown = _fitted(own) if own and not panel else load_panel(panel or DEFAULT_PANEL, supply_ma)
        return games(lambda job: _in_terminal(job, shown, settings), shown, settings, _MOST_ROOMS)
    with Port(port) as wire:
        link = Link(wire)
        greeting, running = meet(link)
        shown, settings = running.panel, running.show
        return games(
            lambda job: _on_board(link, job, shown, settings), shown, settings, greeting.rooms
        )


def _own_job(name: str | None, size: tuple[int, int] | None, seed: int, given: Given) -> Job | None:
    if name:
        reading = read_maze(name, given)
        return own_maze_job(name, reading.maze, seed, reading.is_unmarked)
    if not size:
        return None
    title = "{}x{} seed {}".format(*size, seed)
    with in_file(title):
        check_rooms(size[0] * size[1], _MOST_ROOMS)
    return own_maze_job(title, solving.generate(*size, seed), seed)


def _play_levels(
    perform: Callable[[int, int], Report], level: int, seed: int, as_json: bool
) -> Status:
    """The answer is yes if a level was won. A lost race is run again, in a new maze."""
    status = Status.NO
    for tries in itertools.count():
        try:
            report = perform(level, (seed + tries) % (MAX_SEED + 1))
        except _Quit:
            break
        if say_report(report, as_json) == Status.UNVERIFIED or _is_piped():
            return report.status
        if report.status == Status.YES:
            status, level = Status.YES, level + 1
    return status


def _fitted(job: Job) -> Panel:
    room = (_FITTED_SIDE, _FITTED_SIDE) if _is_piped() else most_pixels(sys.stderr, 2)
    return fitted_panel(job.maze, *(min(side, _FITTED_SIDE) for side in room))


def _in_terminal(job: Job, panel: Panel, settings: ShowSettings) -> Report:
    """What is seen has a clock of its own, and the report comes from the simulator, as in `sim`."""
    simulator = simulator_for(job, panel, settings)
    if _is_piped():
        return _fed_from_pipe(SteeredRun(simulator, replace(job, pace_ms=0))).report()
    player = LevelPlayer(job, panel, settings)
    with Screen(sys.stderr) as screen, keyboard() as read_keys:
        then = time.monotonic()
        while not player.level.result:
            for heading in _headings(read_keys, then + _FRAME_SECONDS - time.monotonic()):
                player.level.steering.press(heading)
            before, then = then, time.monotonic()
            player.advance(min(250, round(1000 * (then - before))))
            footer: list[Words] = [[(None, player.caption())], [((128, 128, 128), _HELP)]]
            screen.draw(player.picture(), footer)
        screen.erase()
    if not player.level.stars:
        return failure(job, player.moves, RIVAL_WON)
    return replayed(simulator, job, player.moves).report()


def _on_board(link: Link, job: Job, panel: Panel, settings: ShowSettings) -> Report:
    if _is_piped():
        run = _fed_from_pipe(SteeredRun(link, replace(job, pace_ms=0)))
    else:
        complain(f"{job.name} is on the board; {_HELP}")
        run = SteeredRun(link, job)
        with keyboard() as read_keys:
            for _ in run.play():
                for heading in _headings(read_keys, 2 * _FRAME_SECONDS):
                    run.press(heading)
    return run.report(simulator_for(job, panel, settings))


def _fed_from_pipe(run: SteeredRun) -> SteeredRun:
    """Input is read only when the robot waits for it, so a pipe need not end at the goal."""
    for needs_keys in run.play():
        if needs_keys:
            if not (typed := _read_pipe()):
                break
            run.try_moves([HEADINGS[letter] for letter in typed.lower() if letter in HEADINGS])
    return run


def _read_pipe() -> str:
    """What has come so far. Any byte is a character in Latin-1, so nothing fails to decode."""
    return sys.stdin.buffer.read1().decode("latin-1") if sys.stdin else ""  # type: ignore[union-attr]


def _is_piped() -> bool:
    return not (sys.stdin and sys.stdin.isatty())


def _headings(read_keys: ReadKeys, seconds: float) -> Iterator[int]:
    for key in map(str.lower, read_keys(max(0, seconds))):
        if key in ("q", END):
            raise _Quit
        if key in HEADINGS:
            yield HEADINGS[key]
