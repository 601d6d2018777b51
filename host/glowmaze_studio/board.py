"""Flashing, calibrating and running, with the page for a port and for an observer."""

import json
from base64 import b64decode
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from glowmaze.board import calibration
from glowmaze.board.link import Link
from glowmaze.board.transfer import meet
from glowmaze.errors import BadInput, BoardFault
from glowmaze.files import toml
from glowmaze.flashing.build import target_of
from glowmaze.flashing.chips import Identity, check_pins
from glowmaze.flashing.contents import Contents
from glowmaze.flashing.first_boot import await_first_boot
from glowmaze.flashing.install import Install
from glowmaze.flashing.repl import Repl
from glowmaze.flashing.stored import NamedMaze
from glowmaze.flashing.wanted import Wanted
from glowmaze.panels import file_keys
from glowmaze.reports.report import counted
from glowmaze.shows.mirror import Mirror
from glowmaze.shows.session import Page, pages, reports
from glowmaze.shows.settings import ShowChoices
from glowmaze.user_solver.source import check_fits_board

from .choices import Choices
from .playback import picture_fields
from .stage import recording_of
from .tokens import maze_from
from .user_solver import solver_of
from .wire import Ask, PageWire

Fields = dict[str, Any]


class _Stopped(Exception):
    """The user has seen enough of a run."""


def install(
    choices: Fields, panel: Fields | None, mazes: list[Fields], add: bool, code: str, ask: Ask
) -> list[str]:
    """With no `panel` the board keeps its own, and with `add` its mazes. Returns what to say."""
    chosen = Choices(**choices)
    solvers = {chosen.solver: solver_of(chosen.solver, code)} if code else {}
    if not all(solver.compiles() for solver in solvers.values()):
        raise BadInput(f"{chosen.solver} has a syntax error; nothing was written")
    named = [NamedMaze(one["name"], maze_from(one["token"])) for one in mazes]
    wanted = Wanted(
        chosen.wired_panel(**panel) if panel else None,
        ShowChoices(dict(ShowChoices(chosen.show_keys()).settings().given), solvers),
        None if add and not named else named,
        add,
    )
    wire = PageWire(ask)
    with Repl(wire) as repl:
        update = Contents(repl).update(wanted)
        work = Install(repl, update.files, update.obsolete, _fetched(repl.identity, ask))
        size = sum(map(len, work.changes.values()))
        work.carry_out(lambda written: ask("progress", written / max(1, size)))
    greeting, warnings = await_first_boot(Link(wire), repl, work.build, update)
    if greeting.panel_fault:
        raise BoardFault(f"the LEDs stay dark: {greeting.panel_fault}")
    playing = counted(greeting.stored, "stored maze") if greeting.stored else "random mazes"
    said = [f"installed: it plays {playing} on a {greeting.size} panel"]
    if work.backup:
        said.append(f"your main.py is saved on the board as {work.backup}")
    return said + warnings


def _fetched(board: Identity, ask: Ask) -> dict[str, bytes]:
    """The build for this board, which was compiled with the page."""
    text = ask("firmware", target_of(board.name, board.version, board.mpy))
    if not text:
        raise BoardFault("the firmware could not be fetched; nothing was written; reload the page")
    return {path: b64decode(data) for path, data in json.loads(text).items()}


class _User:
    """The observer of a calibration, on the page."""

    def __init__(self, ask: Ask, width: int, height: int) -> None:
        self._ask = ask
        self._size = {"width": width, "height": height}

    def colour(self) -> str:
        chosen = self._choose({"colours": calibration.COLOURS})
        return calibration.COLOURS[chosen] if chosen >= 0 else ""

    def spot(self, options: Sequence[calibration.Spot]) -> calibration.Spot | None:
        chosen = self._choose({"spots": options})
        return options[chosen] if chosen >= 0 else None

    def _choose(self, question: Fields) -> int:
        return int(self._ask("choose", json.dumps(self._size | question)))


def calibrate(choices: Fields, panel: Fields, ask: Ask) -> str:
    """Returns the text of the panel file. Its supply stays in the page's own field."""
    guess = Choices(**choices).wired_panel(**panel)
    wire = PageWire(ask)
    with Repl(wire) as repl:
        check_pins(repl.identity, guess.pins)
    repl.await_show()
    link = Link(wire)
    try:
        found = calibration.calibrate(link, _User(ask, guess.width, guess.height), guess)
    except BaseException:
        link.restart()  # back to the stored settings
        raise
    keys = file_keys(found)
    if panel["supply"]:
        del keys["supply_ma"]
    return toml.write(keys).decode()


def run(choices: Fields, code: str, recording: str, ask: Ask) -> list[str]:
    """Has the board play the page's maze, mirrors it on the page, and verifies its report."""
    job = Choices(**choices).job(recording_of(recording))
    if job.recording and not job.recording.error:
        job = replace(job, source=solver_of(job.solver, code).source)
        check_fits_board(job.solver, job.source)
    link = Link(PageWire(ask))
    greeting, running = meet(link)
    if job.maze.rooms > greeting.rooms:
        raise BadInput(f"it has {job.maze.rooms} rooms, and this board holds {greeting.rooms}")
    mirrors: list[Mirror] = []

    def watched() -> Iterator[Page]:
        for page in pages(link, job):
            if not mirrors:
                mirrors.append(Mirror(job, running.panel, running.show, page))
            mirrors[0].follow(page)
            if not ask("mirror", json.dumps(picture_fields(mirrors[0].picture()))):
                raise _Stopped
            yield page

    try:
        (report,) = reports(job, watched(), lambda last: mirrors[0].difference(last))
    except _Stopped:
        return ["stopped before the end, so nothing was checked"]
    if report.verified is False:
        raise BoardFault(report.sentence())
    return [report.sentence(), *greeting.warnings(), *running.warnings()]
