"""`flash`: installs the firmware, and stores a board's settings and mazes."""

import sys
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from glowmaze_core.workspace import BOARD_ROOMS
from glowmaze_firmware.drivers.panel import MAX_MA
from glowmaze_firmware.game.saved_level import LEVEL_FILE, MAX_LEVEL
from glowmaze_firmware.storage import MAX_MAZES, MAZES_FILE, PANEL_FILE, SHOW_FILE

from ..board.link import Link
from ..board.port import Port
from ..errors import BadInput, BoardFault, Status
from ..files import Given
from ..files.toml import overlay
from ..flashing.store import folder
from ..flashing.store.contents import Contents
from ..flashing.store.fit import check_sizes
from ..flashing.store.launcher import MAIN
from ..flashing.store.stored import NamedMaze
from ..flashing.store.wanted import Wanted
from ..panels import is_whole, load_panel, pin_note, presets, read_keys
from ..playing.settings import ShowChoices, read_show_file
from ..reports.report import counted
from ..solving import generate
from ..user_solver.process import attempt
from . import options
from .output import complain, load_maze, say, say_json
from .show_options import chosen_show, look_options, stored_options
from .stored import back_up, listed

_PARTS = {
    MAIN: "the firmware",
    PANEL_FILE: "the panel settings",
    SHOW_FILE: "the show",
    MAZES_FILE: "the mazes",
    LEVEL_FILE: "the level",
}


@click.command()
@click.argument("names", nargs=-1, metavar="[FILE]...")
@options.port
@options.panel
@options.supply
@click.option("--add", is_flag=True, help="Keep the stored mazes and solvers too.")
@click.option("--random", "random_mazes", is_flag=True, help="Drop the stored mazes for new ones.")
@click.option("--level", type=click.IntRange(1, MAX_LEVEL), metavar="N", help="The game's level.")
@look_options
@stored_options
@options.json
@options.reading
def flash(
    names: tuple[str, ...],
    port: str | None,
    panel: str | None,
    supply_ma: int | None,
    add: bool,
    random_mazes: bool,
    level: int | None,
    show_file: str | None,
    as_json: bool,
    given: Given,
    **keys: Any,
) -> Status:
    """Install the firmware, settings and mazes. Whatever is not given stays as it is stored.

    A panel file with no preset, driver or size changes only the keys that it has. A FILE may also
    be a folder that pull wrote. Before a stored maze, solver, panel or level is dropped, or a
    file overwrites a setting, such a folder is saved in your data folder.
    """
    from ..flashing.first_boot import await_first_boot
    from ..flashing.install import Install
    from ..flashing.repl import Repl

    files = folder.expand(names)
    from_file = read_show_file(show_file) if show_file else files.show
    options.check_source(bool(files.mazes), False, given)
    if len(files.mazes) > (0 if random_mazes else MAX_MAZES) or (add and random_mazes):
        raise click.UsageError(f"a board stores up to {MAX_MAZES} mazes, and with --random none")
    show = chosen_show(from_file, **keys)
    mazes = [NamedMaze(Path(name).stem, load_maze(name, given)) for name in files.mazes]
    try:
        wanted = _wanted_panel(panel, files.panel, supply_ma)
    except BadInput:  # nobody should buy a supply for a panel that their board cannot drive
        _check_on_board(port, _wanted_panel(panel, files.panel, MAX_MA))
        raise
    wanted = replace(
        wanted,
        show=show,
        mazes=mazes if mazes or random_mazes or files.has_pulled_folder else None,
        add=add,
        level=level,
        least_level=max((file.level for file in (from_file, files.show) if file), default=0),
    )
    check_sizes(mazes, BOARD_ROOMS, "no board holds over")
    _try_solvers(show, mazes)

    tell = complain if as_json else say
    with Port(port) as wire:
        with Repl(wire) as repl:
            contents = Contents(repl)
            update = contents.update(wanted)
            install = Install(repl, update.files, update.obsolete)
            if update.panel:
                tell(pin_note(update.panel))
            dropped = [drop.subject for drop in update.drops]
            # An option names its key, but a file may hold keys that its owner has not thought of.
            has_file = bool(from_file or wanted.keys_file)
            overwrites = has_file and any(change.overwrites for change in update.changes)
            copy = back_up(contents, dropped, tell) if dropped or overwrites else None
            for change in update.changes:
                if change.action == "change":
                    tell(f"changing {change.subject} {change.detail}")
            size = sum(map(len, install.changes.values()))
            hidden = not (size and sys.stderr.isatty())
            with click.progressbar(
                length=size, label="flashing", file=sys.stderr, hidden=hidden
            ) as bar:
                install.carry_out(bar.update)
            if install.backup:
                tell(f"your main.py is saved on the board as {install.backup}")
        tell("waiting for the board to start")
        try:
            greeting, warnings = await_first_boot(Link(wire), repl, install.build, update)
        except BoardFault as fault:
            raise BoardFault(f"{fault}; {_what_was_stored(install.changes)}") from None
    if as_json:
        facts = {"port": wire.name, "copied": len(install.changes), "backup": install.backup}
        say_json(facts | {"dropped": dropped, "saved_in": copy} | vars(greeting))
    else:
        copied = (
            counted(len(install.changes), "file") if install.changes else "nothing (up to date)"
        )
        playing = counted(greeting.stored, "stored maze") if greeting.stored else "random mazes"
        plays = f"; {playing} on a {greeting.size} panel, up to {greeting.rooms} rooms"
        say(f"{wire.name}: copied {copied}{'' if greeting.panel_fault else plays}")
    for warning in warnings:
        complain(f"{wire.name}: {warning}")
    if greeting.panel_fault:
        raise BoardFault(f"{wire.name}: the LEDs stay dark: {greeting.panel_fault}")
    return Status.BAD_INPUT if names and greeting.skipped else Status.YES


def _wanted_panel(option: str | None, in_folder: str | None, supply_ma: int | None) -> Wanted:
    """A file of only some keys is laid over a pulled folder's panel, or else over the board's."""
    supply = {"supply_ma": supply_ma} if supply_ma else {}
    name = option or in_folder
    if not name:
        return Wanted(panel_keys=supply)
    keys = read_keys(name)
    if is_whole(keys):
        return Wanted(load_panel(name, supply_ma), keeps_buttons=name.lower() in presets())
    below = _wanted_panel(None, in_folder, supply_ma) if option else Wanted()
    return replace(below, panel_keys=overlay(below.panel_keys, keys | supply), keys_file=name)


def _check_on_board(port: str | None, wanted: Wanted) -> None:
    """Raises BadInput if a board is there and cannot take this. Nothing is written."""
    from ..flashing.repl import Repl

    with suppress(BoardFault), Port(port) as wire, Repl(wire) as repl:
        Contents(repl).update(wanted)


def _what_was_stored(paths: Collection[str]) -> str:
    parts = [part for path, part in _PARTS.items() if path in paths]
    return f"flash has already stored {listed(parts)}" if parts else "its settings are as they were"


def _try_solvers(show: ShowChoices, mazes: list[NamedMaze]) -> None:
    """A board can skip a solver that makes a mistake, but it cannot stop one that hangs."""
    for name, solver in show.solvers.items():
        tried = attempt(solver, mazes[0].maze if mazes else generate(6, 6))
        complaint = f"{name}: {tried.recording.complaint()}"
        if tried.hung or not solver.compiles():
            raise BadInput(f"{complaint}; nothing was written")
        if tried.recording.error:
            complain(f"note: the board will skip {name} if it fails there as here: {complaint}")
