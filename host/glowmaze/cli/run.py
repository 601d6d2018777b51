"""`run`: plays mazes on a board, mirrors them, and verifies what it reports."""

import contextlib
import sys
import time

import click

from glowmaze_firmware.show.camera import rooms_to_fill

from .. import progress
from ..board.link import Link
from ..board.port import Port
from ..board.transfer import Running, meet
from ..errors import BoardFault, Status
from ..playing.board_run import run_on_board
from ..playing.job import Job
from ..playing.mirror import Mirror
from ..playing.session import Page
from ..render.screen import Screen
from ..shapes.fit import scrolling_note
from . import options
from .output import complain, each_file, say_report
from .show_options import PlayOptions, play_options

_LONGEST_PAUSE = 0.25  # seconds between two requests for a report


@click.command()
@play_options
@options.port
def run(play: PlayOptions, port: str | None) -> Status:
    """Play mazes on a board, and verify what it reports."""
    with Port(port) as wire:
        link = Link(wire)
        greeting, running = meet(link)
        for warning in greeting.warnings(running.warnings()):
            complain(f"{wire.name}: {warning}")
        panel, settings = running.panel, running.show
        size = settings.size() or rooms_to_fill(panel.width, panel.height)
        faulted = False

        def work(name: str) -> Status:
            nonlocal faulted
            try:
                if faulted:
                    link.greet()
                    faulted = False
                job = play.job(name, size, greeting.rooms, settings.pace_ms)
                return _play(link, running, job, play)
            except BoardFault as fault:
                if faulted:
                    raise  # the board is gone, for the other files too
                faulted = True
                complain(f"{name}: {fault}" if name else str(fault))
                return fault.status

        return each_file(play.names or [""], work)


def _play(link: Link, running: Running, job: Job, play: PlayOptions) -> Status:
    state = ""
    news_at = time.monotonic()

    def watch(page: Page, mirror: Mirror) -> None:
        nonlocal state, news_at
        if page.state == "paused" != state:
            if screen:
                screen.erase()
            complain("the board is paused; hold its button to go on")
        state = page.state
        if screen:
            with progress.hidden():
                screen.draw(mirror.picture())
        if page.symbols or page.is_last:
            news_at = time.monotonic()
        elif play.fast:  # an answer costs a board as much as 15 steps, so a long run is asked less
            time.sleep(min((time.monotonic() - news_at) / 20, _LONGEST_PAUSE))
        else:
            time.sleep(0.03)

    def warn(note: str) -> None:
        complain(f"{job.name}: note: {note}")

    if note := scrolling_note(job.maze, running.panel):
        warn(note)
    worst = Status.YES
    shown = Screen(sys.stdout) if play.is_watched else contextlib.nullcontext()
    with shown as screen, progress.stage("playing"):
        for report in run_on_board(link, running, job, watch, warn):
            if screen and job.solver.lists_all:
                screen.erase()
            worst = max(worst, say_report(report, play.as_json))
    return worst
