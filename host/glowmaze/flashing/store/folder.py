"""A board's contents as a folder of files: `pull` writes one, and `flash` reads it."""

import os
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from glowmaze_firmware import AUTO

from ... import files
from ...errors import BadInput
from ...files import toml
from ...panels import file_keys
from ...playing.settings import LEVEL, ORDER, ShowFile, read_show_file
from ...user_solver.guarding import unguarded
from ...user_solver.source import is_solver_file
from .contents import Contents
from .stored import SOLVER_FILE, NamedMaze, free_name

PANEL, SHOW = "panel.toml", "show.toml"
DAMAGED = "damaged"  # a subfolder, so `flash` passes over it


@dataclass
class NamedFiles:
    """The files that a command line names."""

    mazes: list[str] = field(default_factory=list)
    panel: str | None = None
    show: ShowFile | None = None
    has_pulled_folder: bool = False  # which stands for all of a board's mazes, even if it has none


def check_target(folder: str) -> None:
    if os.path.exists(folder) and not os.path.isdir(folder):
        raise BadInput(f"{folder}: that is a file, and not a folder")


def files_for(contents: Contents) -> dict[str, bytes]:
    """The content of each file, by its path inside the folder."""
    written: dict[str, bytes] = {}

    def add(stem: str, ending: str, data: bytes) -> str:
        taken = [name.removesuffix(ending) for name in written if name.endswith(ending)]
        name = free_name(stem, taken) + ending
        written[name] = data
        return name

    order = [add(named.name, ".txt", _text_of(named)) for named in contents.mazes]
    settings = contents.show.settings()
    file_names = {
        name: add(Path(name).stem, ".py", unguarded(solver.source))
        for name, solver in contents.show.solvers.items()
    }
    solvers = [
        file_names.get(name, name)
        for name in settings.keys["solvers"]
        if name in file_names or name not in settings.user_solvers
    ]
    own_keys = {"solvers": solvers or AUTO, ORDER: order, LEVEL: contents.level}
    written[SHOW] = toml.write(settings.keys | own_keys)
    if contents.panel:
        written[PANEL] = toml.write(file_keys(contents.panel))
    for damage in contents.damage:
        if data := contents.read(damage.path):
            is_solver = SOLVER_FILE.fullmatch(damage.path)
            written[f"{DAMAGED}/{Path(damage.path).name}"] = unguarded(data) if is_solver else data
    return written


def leftovers(folder: str, pulled: Collection[str]) -> tuple[list[str], list[str]]:
    """The files in a folder that `flash` would take for mazes, although they were not `pulled`.

    Those that an earlier `pull` wrote come first, and then any others.
    """
    if not os.path.isdir(folder):
        return [], []
    try:
        earlier = read_show_file(os.path.join(folder, SHOW)).order
    except BadInput:
        earlier = []
    targets = list(filter(os.path.exists, (os.path.join(folder, name) for name in pulled)))
    names = [
        os.path.basename(path)
        for path in filter(_is_maze, _files_in(folder))
        # Names alone will not do, as "A.txt" and "a.txt" are one file on Windows and on a Mac.
        if not any(os.path.samefile(path, target) for target in targets)
    ]
    stale = [name for name in names if name in earlier]
    return stale, [name for name in names if name not in stale]


def expand(arguments: Sequence[str]) -> NamedFiles:
    """Sort out maze files, folders, and the settings and solvers that `folder/*` brings along."""
    named = NamedFiles()
    paths: list[str] = []
    for argument in arguments:
        parent, name = os.path.split(argument)
        if name == DAMAGED and os.path.join(parent, SHOW) in arguments:
            continue
        inside = _files_in(argument) if os.path.isdir(argument) else [argument]
        if not inside:
            raise BadInput(f"{argument}: the folder is empty")
        named.has_pulled_folder |= os.path.join(argument, SHOW) in inside
        paths += inside
    for path in paths:
        if os.path.basename(path) == PANEL:
            named.panel = path
        elif os.path.basename(path) == SHOW:
            named.show = read_show_file(path)
        else:
            named.mazes.append(path)
    if named.show:
        place = {name: at for at, name in enumerate(named.show.order)}
        named.mazes = list(filter(_is_maze, named.mazes))
        named.mazes.sort(key=lambda path: place.get(os.path.basename(path), len(place)))
    return named


def _text_of(named: NamedMaze) -> bytes:
    data, lost = files.encode(named.maze, "maze.txt", None, lossy=True)
    # Text of squares cannot mark every start and goal, but text of rooms can.
    return files.encode(named.maze, "maze.txt", "contest", lossy=True)[0] if lost else data


def _files_in(folder: str) -> list[str]:
    paths = (os.path.join(folder, name) for name in sorted(os.listdir(folder)) if name[0] != ".")
    return list(filter(os.path.isfile, paths))


def _is_maze(path: str) -> bool:
    """In a folder that `pull` wrote."""
    name = os.path.basename(path)
    return name not in (PANEL, SHOW) and not is_solver_file(name)
