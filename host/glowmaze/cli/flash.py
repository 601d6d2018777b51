"""`flash`: installs the firmware, and stores a board's settings and mazes."""

import sys
from pathlib import Path
from typing import Any

import click

from glowmaze_core.workspace import BOARD_ROOMS
from glowmaze_firmware.storage import MAX_MAZES

from ..board.link import Link
from ..board.port import Port
from ..errors import BadInput, BoardFault, Status
from ..files import Given
from ..flashing import folder
from ..flashing.contents import Contents
from ..flashing.fit import check_sizes
from ..flashing.stored import NamedMaze
from ..flashing.wanted import Wanted
from ..panels import load_panel, pin_note, presets
from ..reports.report import counted
from ..shows.settings import ShowChoices
from ..solving import generate
from ..user_solver.process import attempt
from . import options
from .output import complain, load_maze, say, say_json
from .show_options import chosen_show, look_options, stored_options
from .stored import back_up


@click.command()
@click.argument("names", nargs=-1, metavar="[FILE]...")
@options.port
@options.panel
@options.supply
@click.option("--add", is_flag=True, help="Keep the stored mazes and solvers too.")
@click.option("--random", "random_mazes", is_flag=True, help="Drop the stored mazes for new ones.")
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
    show_file: str | None,
    as_json: bool,
    given: Given,
    **keys: Any,
) -> Status:
    """Install the firmware, settings and mazes. Whatever is not given stays as it is stored.

    A FILE may also be a folder that pull wrote. Before a stored maze, solver or panel is dropped,
    such a folder is saved in your data folder.
    """
    from ..flashing.first_boot import await_first_boot
    from ..flashing.install import Install
    from ..flashing.repl import Repl

    files = folder.expand(names)
    panel, show_file = panel or files.panel, show_file or files.show
    options.check_source(bool(files.mazes), False, given)
    if len(files.mazes) > (0 if random_mazes else MAX_MAZES) or (add and random_mazes):
        raise click.UsageError(f"a board stores up to {MAX_MAZES} mazes, and with --random none")
    show = chosen_show(show_file, **keys)
    mazes = [NamedMaze(Path(name).stem, load_maze(name, given)) for name in files.mazes]
    wanted = Wanted(
        panel=load_panel(panel, supply_ma) if panel else None,
        panel_keys={"supply_ma": supply_ma} if supply_ma else {},
        keeps_buttons=str(panel).lower() in presets(),
        show=show,
        mazes=mazes if mazes or random_mazes or files.has_pulled_folder else None,
        add=add,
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
            copy = back_up(contents, dropped, tell)
            size = sum(map(len, install.changes.values()))
            hidden = not (size and sys.stderr.isatty())
            with click.progressbar(
                length=size, label="flashing", file=sys.stderr, hidden=hidden
            ) as bar:
                install.carry_out(bar.update)
            if install.backup:
                tell(f"your main.py is saved on the board as {install.backup}")
        greeting, warnings = await_first_boot(Link(wire), repl, install.build, update)
    if as_json:
        facts = {"port": wire.name, "copied": len(install.changes), "backup": install.backup}
        say_json(facts | {"dropped": dropped, "saved_in": copy} | vars(greeting))
    else:
        copied = (
            counted(len(install.changes), "file") if install.changes else "nothing (up to date)"
        )
        playing = counted(greeting.stored, "stored maze") if greeting.stored else "random mazes"
        say(
            f"{wire.name}: copied {copied}; {playing} on a {greeting.size} panel, "
            f"up to {greeting.rooms} rooms"
        )
    for warning in warnings:
        complain(f"{wire.name}: {warning}")
    if greeting.panel_fault:
        raise BoardFault(f"{wire.name}: the LEDs stay dark: {greeting.panel_fault}")
    return Status.BAD_INPUT if names and greeting.skipped else Status.YES


def _try_solvers(show: ShowChoices, mazes: list[NamedMaze]) -> None:
    """A board can skip a solver that makes a mistake, but it cannot stop one that hangs."""
    for name, solver in show.solvers.items():
        tried = attempt(solver, mazes[0].maze if mazes else generate(6, 6))
        complaint = f"{name}: {tried.recording.complaint()}"
        if tried.hung or not solver.compiles():
            raise BadInput(f"{complaint}; nothing was written")
        if tried.recording.error:
            complain(f"note: the board will skip {name} if it fails there as here: {complaint}")
