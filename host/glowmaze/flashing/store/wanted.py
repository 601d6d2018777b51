"""What a board is asked to store, and what that makes of the things that it has."""

import re
from collections.abc import Collection
from contextlib import nullcontext
from dataclasses import dataclass, field, replace

from glowmaze_firmware import AUTO
from glowmaze_firmware.drivers.panel import Panel
from glowmaze_firmware.input import INPUT_KEYS
from glowmaze_firmware.storage import MAX_MAZES

from ...errors import BadInput, advice, in_file
from ...files.toml import Table, overlay
from ...panels import panel_from
from ...playing.settings import ShowChoices
from .stored import NamedMaze, free_name, safe_name


@dataclass(frozen=True)
class Wanted:
    """With None, or a key left out, the board keeps its own."""

    panel: Panel | None = None  # in the place of the stored one
    show: ShowChoices = field(default_factory=ShowChoices)
    mazes: list[NamedMaze] | None = None
    add: bool = False  # the mazes and solvers join the stored ones
    panel_keys: Table = field(default_factory=dict)  # to be laid over the panel
    keys_file: str | None = None  # which they came from, for a message
    keeps_buttons: bool = False  # for a preset, which cannot know of the owner's buttons
    revises_mazes: bool = False  # as `add`, but each replaces the stored maze of its name
    removed_mazes: Collection[str] = ()
    level: int | None = None  # of the game
    least_level: int = 0  # from a file, which may be older than the player's progress

    def level_after(self, stored: int) -> int:
        return self.level or max(stored, self.least_level)

    def panel_after(self, stored: Panel | None) -> Panel | None:
        """`stored` is None if it is damaged."""
        panel = self.panel or stored
        if self.panel and stored and self.keeps_buttons:
            panel = _with_buttons(self.panel, stored)
        if not self.panel_keys:
            return panel
        if panel is None:
            cure = advice("give --panel a preset, or a whole panel's file", "choose a Panel too")
            raise BadInput(f"the board's panel settings are damaged, so {cure}")
        with in_file(self.keys_file) if self.keys_file else nullcontext():
            return panel_from(overlay(panel.keys, self.panel_keys))

    def show_after(self, stored: ShowChoices) -> ShowChoices:
        show = self.show.over(stored)
        if "solvers" not in self.show.keys:
            return show
        names = show.keys["solvers"]
        if self.add:
            kept = stored.settings().keys["solvers"]
            names = kept + [name for name in names if name not in kept]
        known = stored.solvers | self.show.solvers
        solvers = {name: known[name] for name in names if name in known}
        return ShowChoices(show.keys | {"solvers": names}, solvers)

    def mazes_after(self, stored: list[NamedMaze]) -> list[NamedMaze]:
        joins = self.add or self.revises_mazes or self.mazes is None
        mazes = [named for named in stored if joins and named.name not in self.removed_mazes]
        revisable = {named.name: at for at, named in enumerate(mazes) if self.revises_mazes}
        for named in self.mazes or []:
            name = named.name if named.name in revisable else safe_name(named.name)
            if name in revisable:
                mazes[revisable.pop(name)] = replace(named, name=name)
            elif not (joins and _is_among(named, mazes)):
                name = free_name(name, [other.name for other in mazes])
                mazes.append(replace(named, name=name))
        if len(mazes) > MAX_MAZES:
            raise BadInput(
                f"a board stores up to {MAX_MAZES} mazes, and that would make {len(mazes)}"
            )
        return mazes


def can_share_buttons(one: Panel, other: Panel) -> bool:
    """A Unicorn's buttons are built in, and its library drives pins that no key names."""
    return (one.driver == "unicorn") == (other.driver == "unicorn")


def _with_buttons(panel: Panel, stored: Panel) -> Panel:
    if not can_share_buttons(panel, stored):
        return panel
    buttons = {
        key: pin
        for key, pin in stored.keys.items()
        if key in INPUT_KEYS and panel.keys[key] == AUTO and pin not in panel.pins
    }
    return panel_from(panel.keys | buttons)


def _is_among(named: NamedMaze, mazes: list[NamedMaze]) -> bool:
    """Whether this maze is there under its own name, or under that name with a number added."""
    same_name = re.compile(rf"{re.escape(safe_name(named.name))}(-[0-9]+)?", re.IGNORECASE)
    return any(
        same_name.fullmatch(other.name) and other.encoded() == named.encoded() for other in mazes
    )
