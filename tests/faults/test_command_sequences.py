"""Random sequences of the commands that change a board, against a simple model of what it holds."""

import copy
import os
import random
import tomllib
from dataclasses import dataclass, field
from pathlib import Path

import pytest

import glowmaze
from glowmaze_core.solvers import SOLVERS
from rigs.boards import flash
from rigs.mazes import contest_maze, essence
from rigs.solvers import EXAMPLES

# Two of the mazes share a base name, and so do two of the solvers.
MAZE_FILES = ("a.txt", "b.txt", "c.txt", "other/a.txt")
SOLVER_FILES = ("mine.py", "mine-.py", "other/mine.py")
PANEL_FILES = {
    "button.toml": {"pin": 3, "button": 15, "supply_ma": 900},
    "plain.toml": {"pin": 5, "button": None, "supply_ma": 450},
}

DEFAULT_SOLVERS = sorted(name for name in SOLVERS if SOLVERS[name].in_default_show)


@dataclass
class Holding:
    """What a board holds, or a folder that `pull` wrote."""

    mazes: list = field(default_factory=list)  # the essence of each
    solvers: dict = field(default_factory=lambda: dict.fromkeys(DEFAULT_SOLVERS))  # name: code
    panel: dict = field(default_factory=lambda: {"pin": 4, "button": None, "supply_ma": 450})
    pace: int = 50

    @classmethod
    def of_folder(cls, folder):
        show, panel = (
            tomllib.loads(Path(folder, f"{name}.toml").read_text()) for name in ("show", "panel")
        )
        assert sorted(show["order"]) == sorted(path.name for path in Path(folder).glob("*.txt"))
        return cls(
            [maze_in(Path(folder, name)) for name in show["order"]],
            {name: code_in(Path(folder, name)) for name in show["solvers"]},
            {key: panel.get(key) for key in ("pin", "button", "supply_ma")},
            show["pace"],
        )

    def treasures(self):
        """What must never be lost without a copy."""
        code = filter(None, self.solvers.values())
        return {*self.mazes, *code, (self.panel["pin"], self.panel["button"])}


def maze_in(path):
    return essence(glowmaze.load(path))


def code_in(path):
    return Path(path).read_text() if str(path).endswith(".py") else None


def random_flash(choose, held):
    """Returns the arguments of a `flash`, and changes the model as that should."""
    add = choose.random() < 0.4
    arguments = ["--add"] * add
    if choose.random() < 0.5:
        names = choose.sample(MAZE_FILES, choose.randint(1, 3))
        kept = held.mazes if add else []
        held.mazes = kept + [maze for maze in map(maze_in, names) if maze not in kept]
        arguments += names
    elif not add and choose.random() < 0.2:
        held.mazes = []
        arguments += ["--random"]
    if choose.random() < 0.4:
        name = choose.choice([*SOLVER_FILES, "flood"])
        held.solvers = (held.solvers if add else {}) | {os.path.basename(name): code_in(name)}
        arguments += ["--solver", name]
    if choose.random() < 0.25:
        name = choose.choice([*PANEL_FILES, "ws2812-16x16"])
        held.panel = PANEL_FILES.get(name, held.panel | {"pin": 4, "supply_ma": 450})
        arguments += ["--panel", name]
    if choose.random() < 0.25:
        held.panel = held.panel | {"supply_ma": choose.randint(1000, 4000)}
        arguments += ["--supply-ma", held.panel["supply_ma"]]
    if choose.random() < 0.25:
        held.pace = choose.randint(20, 200)
        arguments += ["--pace", held.pace]
    return arguments


@pytest.fixture(autouse=True)
def owners_files(cli):
    os.mkdir("other")
    for seed, name in enumerate(MAZE_FILES):
        glowmaze.save(contest_maze(seed, 4, 0), name)
    for name in SOLVER_FILES:
        Path(name).write_text(f"{Path(EXAMPLES['right_hand']).read_text()}# {name}\n")
    for name, keys in PANEL_FILES.items():
        lines = "".join(f"{key} = {value}\n" for key, value in keys.items() if value)
        Path(name).write_text(f'preset = "ws2812-16x16"\n{lines}')


@pytest.mark.timeout(3600)
@pytest.mark.parametrize("seed", [1, 2])
def test_a_board_holds_what_the_model_does_and_nothing_is_lost(
    cli, board, data_folder, seed, soak, record_property
):
    choose = random.Random(seed)
    held = Holding()
    snapshots = {}  # what each folder that was pulled or saved should hold
    commands = 200 if soak else 14
    for number in range(commands):
        before = copy.deepcopy(held)
        luck = choose.random()
        if luck < 0.15 and snapshots:
            folder = choose.choice(sorted(snapshots))
            held = copy.deepcopy(snapshots[folder])
            command = ["flash", folder]
        elif luck > 0.92:
            held = Holding()
            command = ["uninstall", "--force"]
        else:
            command = ["flash", *random_flash(choose, held)]
        done = cli(*command, "--port", board.port)
        assert done.status == 0, (number, command, done)
        if command[0] == "uninstall":
            flash(cli, board)

        copies = {str(path) for path in data_folder.glob("backups/*")} - snapshots.keys()
        if before.treasures() - held.treasures():
            assert copies, (number, command)
        for folder in copies:
            assert folder in done.out
            assert Holding.of_folder(folder) == before, (number, command)
            snapshots[folder] = before

        assert cli("pull", "pulled", "--force", "--port", board.port).status == 0
        assert Holding.of_folder("pulled") == held, (number, command)
        snapshots["pulled"] = copy.deepcopy(held)
        for stale in set(data_folder.glob("backups/*")) - set(map(Path, snapshots)):
            stale.rename(f"moved-{number}")  # the mazes that this pull took out of its folder
    record_property("commands", commands)
