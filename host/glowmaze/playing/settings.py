"""Show files, and the options that stand in for their keys. See docs/show.md."""

import os
from dataclasses import dataclass, field

from glowmaze_core.maze import Maze
from glowmaze_core.solvers import SOLVERS
from glowmaze_firmware.config import Number, resolve
from glowmaze_firmware.drivers.panel import Panel
from glowmaze_firmware.game.saved_level import MAX_LEVEL
from glowmaze_firmware.show.camera import rooms_to_fill
from glowmaze_firmware.show.programme import Recipe
from glowmaze_firmware.show.settings import ShowSettings

from ..errors import BadInput, advice, in_file
from ..files import toml
from ..files.toml import Table
from ..user_solver.source import UserSolver, is_solver_file, load_solver
from .job import Job
from .player import Player

ORDER = "order"  # a key for `flash FOLDER` alone: the folder's mazes, in the order to play them
LEVEL = "level"  # a key for `flash` alone: how far the game had come


@dataclass(frozen=True)
class ShowChoices:
    """Some keys of a show, with the user's solvers that they name."""

    keys: Table = field(default_factory=dict)
    solvers: dict[str, UserSolver] = field(default_factory=dict)

    def settings(self) -> ShowSettings:
        with toml.checking_keys("a show"):
            return ShowSettings(self.keys)

    def over(self, below: "ShowChoices") -> "ShowChoices":
        keys = toml.overlay(below.keys, self.keys)
        if "theme" in self.keys:  # colours that were chosen for the last theme would hide this one
            keys["colours"] = self.keys.get("colours", {})
        return ShowChoices(keys, (self if "solvers" in self.keys else below).solvers)


@dataclass(frozen=True)
class ShowFile:
    """The keys of a show, and apart from them the two that only `flash` takes."""

    name: str
    keys: Table
    order: list[str]
    level: int  # or 0, if it names none

    def choices(self) -> ShowChoices:
        with in_file(self.name):
            return show_choices(self.keys, os.path.dirname(self.name))


def read_show_file(name: str) -> ShowFile:
    with in_file(name), toml.checking_keys("a show"):
        keys = toml.read(name)
        order = keys.pop(ORDER, None)
        given = {LEVEL: keys.pop(LEVEL)} if LEVEL in keys else {}
        level = resolve(given, {LEVEL: Number(0, 1, MAX_LEVEL)})[LEVEL]
    return ShowFile(name, keys, list(map(str, order)) if isinstance(order, list) else [], level)


def show_choices(keys: Table, folder: str = "") -> ShowChoices:
    """Checks the keys, and loads their solver files, which are found from `folder`."""
    keys = dict(ShowChoices(keys).settings().given)
    solvers: dict[str, UserSolver] = {}
    names = []
    for name in keys.get("solvers", []):
        if name not in SOLVERS and is_solver_file(name):
            solver = load_solver(os.path.join(folder, name))
            if solvers.setdefault(solver.name, solver).source != solver.source:
                raise BadInput(f"two different solvers are called {solver.name}; rename one")
            name = solver.name
        names.append(name)
    return ShowChoices(keys | ({"solvers": names} if names else {}), solvers)


def brightness_note(panel: Panel, settings: ShowSettings, job: Job | None = None) -> str:
    """What holds the brightness below the chosen one, in a job's show or a usual one; or ""."""
    wanted = settings.keys["brightness"]
    wanted = panel.keys["brightness"] if wanted == "auto" else wanted
    if job is None or job.maze.rooms > panel.leds:
        maze = Maze(*rooms_to_fill(panel.width, panel.height))
        job = Job("", maze, SOLVERS["search"], 0, Recipe())
    player = Player(job, panel, settings)
    levels: list[int] = []
    while not player.show.result and len(levels) < 40:
        player.run_to(player.show.ticks + job.maze.rooms // 4 + 1)
        player.draw()
        levels.append(player.display.driver.level)
    if min(levels) < 0.95 * panel.brightness(wanted):
        cure = advice("give --supply-ma", "type its current under Supply")
        return (
            f"the current limit of {panel.supply_ma} mA holds the brightness down from {wanted} to "
            f"as low as {min(levels)}; if its supply gives more, {cure}"
        )
    if panel.brightness(wanted) < wanted:
        return f"this panel's highest brightness is {panel.brightness(wanted)}, so it gets that"
    return ""
