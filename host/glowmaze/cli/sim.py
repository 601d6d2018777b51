"""`sim`: the board's show, on the host."""

import contextlib
import functools
import itertools
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import click

from glowmaze_core.prng import MAX_SEED
from glowmaze_firmware import AUTO
from glowmaze_firmware.drivers.panel import Panel
from glowmaze_firmware.show.camera import rooms_to_fill
from glowmaze_firmware.show.settings import ShowSettings

from .. import progress
from ..errors import Status, in_file
from ..fast import compiled, estimates
from ..files import disk
from ..files.forms import ending
from ..panels import DEFAULT_PANEL, load_panel
from ..playing.claims import reports
from ..playing.job import Job
from ..playing.player import Player
from ..playing.preview import playlist_jobs
from ..playing.session import Page, pages
from ..playing.settings import ShowChoices, brightness_note, read_show_file
from ..playing.simulator import Simulator, fitted_panel
from ..render.screen import most_pixels
from ..shapes.fit import scrolling_note
from ..wled import Wled
from . import options
from .filming import write_gif
from .output import complain, confirm_before_work, each_file, read_maze, say_report
from .show_options import PlayOptions, check_rooms, chosen_show, look_options, play_options
from .viewer import FOOTER_LINES, Viewer

_MOST_ROOMS = 1_000_000
_FITTED_SIDE = 64
_USUAL_SIZE = (10, 10)


@click.command()
@play_options
@look_options
@options.panel
@options.supply
@options.wled
@click.option("-o", "output", metavar="FILE.gif", help="Write the show as a GIF.")
@options.force
def sim(
    play: PlayOptions,
    show_file: str | None,
    panel: str | None,
    supply_ma: int | None,
    wled_address: str | None,
    output: str | None,
    force: bool,
    **look: Any,
) -> Status:
    """Play the board's show on the host.

    At a terminal, space pauses, the arrows step, + and - change the pace, and q quits.
    With --wled, a --show plays on until it is stopped.
    """
    if wled_address is not None and (panel or output):
        raise click.UsageError("WLED is the panel, so --wled goes with neither --panel nor -o")
    if output:
        if ending(output) != "gif" or len(play.names) > 1:
            raise click.UsageError("-o writes the show of one maze, to a name that ends in .gif")
        disk.check_output(output, play.names)
        force = confirm_before_work([output], force)
    as_on_board = bool(show_file and not (play.every or play.sets))
    from_file = read_show_file(show_file) if show_file else None
    show = chosen_show(from_file, **look, **(_as_show_keys(play) if as_on_board else {}))
    settings = show.settings()
    wled = None if wled_address is None else Wled(wled_address)
    if wled:
        asked = settings.keys["brightness"] if look["brightness"] else AUTO
        chosen: Panel | None = wled.panel(asked, supply_ma, complain)
    else:
        panel = panel or (DEFAULT_PANEL if as_on_board else None)
        chosen = load_panel(panel, supply_ma) if panel else None
    has_noted = False
    seen: set[str] = set()  # the shapes that scroll, which an endless show plays again

    def perform(job: Job, settings: ShowSettings) -> Status:
        nonlocal has_noted
        room = (_FITTED_SIDE, _FITTED_SIDE)
        if play.is_watched and not output:
            room = most_pixels(sys.stdout, FOOTER_LINES)
        shown = chosen or fitted_panel(job.maze, *(min(side, _FITTED_SIDE) for side in room))
        if chosen and not has_noted and (note := brightness_note(chosen, settings, job)):
            complain(f"note: {note}")
            has_noted = True
        if job.name not in seen and (note := scrolling_note(job.maze, shown)):
            complain(f"{job.name}: note: {note}")
            seen.add(job.name)
        write = functools.partial(write_gif, output, force) if output else None
        filming = estimates.filming(shown.leds) if output else 0
        with compiled(estimates.playing(job.maze, job.solver) + filming):
            return _perform(job, shown, settings, play, write, wled)

    with wled or contextlib.nullcontext():
        if as_on_board and chosen:
            jobs = _board_jobs(play, show, chosen, is_endless=bool(wled))
            return max(map(perform, jobs, _themes_in_turn(show)))
        size = settings.size() or (
            rooms_to_fill(chosen.width, chosen.height) if chosen else _USUAL_SIZE
        )
        return each_file(
            play.names or [""],
            lambda name: perform(play.job(name, size, _MOST_ROOMS, settings.pace_ms), settings),
        )


def _as_show_keys(play: PlayOptions) -> dict[str, object]:
    size = "{}x{}".format(*play.size) if play.size else None
    keys = {"size": size, "loops": play.loops, "pace": play.pace, "seed": play.seed}
    return keys | {"builders": play.builder, "solvers": play.solver}


def _board_jobs(
    play: PlayOptions, show: ShowChoices, panel: Panel, is_endless: bool
) -> Iterator[Job]:
    readings = [(name, read_maze(name, play.given)) for name in play.names]
    sizes = {name: (reading.maze.width, reading.maze.height) for name, reading in readings}
    settings = show.settings()
    if not sizes or settings.keys["new_mazes"]:
        sizes["size"] = settings.size() or (1, 1)
    for name, (width, height) in sizes.items():
        with in_file(name):
            check_rooms(width * height, _MOST_ROOMS)
    rounds = (playlist_jobs(one, panel, readings, 0) for one in _rounds(show, is_endless))
    for job in itertools.chain.from_iterable(rounds):
        yield replace(job, pace_ms=0) if play.fast else job


def _rounds(show: ShowChoices, is_endless: bool) -> Iterator[ShowChoices]:
    """Each round has the next seed, with which --seed repeats it."""
    seed = show.settings().keys["seed"]
    first = options.new_seed() if seed == AUTO else seed
    for seed in itertools.count(first) if is_endless else [first]:
        yield replace(show, keys=show.keys | {"seed": seed % (MAX_SEED + 1)})


def _themes_in_turn(show: ShowChoices) -> Iterator[ShowSettings]:
    """The turns go on from one round to the next."""
    for theme in itertools.cycle(show.settings().themes):
        yield replace(show, keys=show.keys | {"theme": theme}).settings()


def _perform(
    job: Job,
    panel: Panel,
    settings: ShowSettings,
    play: PlayOptions,
    write: Callable[[Job, Panel, ShowSettings, int], None] | None,
    wled: Wled | None,
) -> Status:
    """The reports come from the simulator at full speed; what is seen has a clock of its own."""
    ticks = 0

    def count(page: Page) -> Page:
        nonlocal ticks
        ticks = page.ticks
        return page

    unpaced = replace(job, pace_ms=0)
    told = reports(map(count, pages(Simulator(panel, settings, job.maze.rooms), unpaced)))
    worst = Status.YES
    if wled or (play.is_watched and not write):
        with Viewer(Player(job, panel, settings), wled, play.is_watched) as viewer:
            for _ in viewer.solutions(settings.rest_ms if wled and job.pace_ms else 0):
                if job.solver.lists_all:
                    viewer.erase()
                    worst = max(worst, say_report(next(told), play.as_json))
        if viewer.has_quit:
            raise click.exceptions.Exit(worst)
    with progress.stage("playing"):
        for report in told:
            worst = max(worst, say_report(report, play.as_json))
    if write:
        write(job, panel, settings, ticks)
    return worst
