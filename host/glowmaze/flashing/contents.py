"""The panel, show and mazes on one board, in whichever format, and how `flash` changes them."""

import re
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from glowmaze_firmware.drivers.panel import Panel
from glowmaze_firmware.link import maze_codec
from glowmaze_firmware.storage import HOME, MAX_MAZES, MAZES_FILE, PANEL_FILE, SHOW_FILE

from ..errors import BadInput, BoardFault
from ..panels import DEFAULT_PANEL, load_panel
from ..shows.settings import ShowChoices
from . import format1, stored
from .chips import check_pins
from .fit import check_fit
from .launcher import starts_this_format
from .stored import Damaged, NamedMaze

if TYPE_CHECKING:
    from .repl import Repl

_FILES = (PANEL_FILE, SHOW_FILE, MAZES_FILE, format1.PANEL_FILE, format1.MAZES_FILE)
_SOLVER = re.compile(rf"{HOME}/solver-[0-9a-f]{{8}}\.py")


@dataclass(frozen=True)
class Wanted:
    """What `flash` was given. With None, or a key left out, the board keeps its own."""

    panel: Panel | None = None
    show: ShowChoices = field(default_factory=ShowChoices)
    mazes: list[NamedMaze] | None = None
    add: bool = False


@dataclass(frozen=True)
class Update:
    files: dict[str, bytes]  # to be put in place in this order
    obsolete: list[str]  # to be removed at the very end
    panel: Panel | None
    show: ShowChoices
    notes: list[str]


class Contents:
    def __init__(self, repl: "Repl") -> None:
        self.notes: list[str] = []  # what is damaged
        self._repl = repl
        is_folder = repl.call("names", "").get(HOME)
        self._present = (
            {f"{HOME}/{name}" for name in repl.call("names", HOME)} if is_folder else set()
        )
        # A migration writes the new files, then main.py, and removes the old files last. Wherever
        # that is cut off, the files that count are those which the firmware in main.py reads.
        old = self._present & {format1.PANEL_FILE, format1.MAZES_FILE}
        self._old = set() if old and starts_this_format(repl.read("main.py")) else old

    def paths(self) -> list[str]:
        """The stored files that are ours, and any drafts of them."""
        stems = {path: path.removesuffix(".new") for path in sorted(self._present)}
        return [path for path, stem in stems.items() if stem in _FILES or _SOLVER.fullmatch(stem)]

    def panel(self) -> Panel | None:
        try:
            reader = format1 if format1.PANEL_FILE in self._old else stored
            panel: Panel | None = reader.read_panel(self._read)
        except Damaged as damaged:
            self.notes.append(f"its {damaged} are damaged")
            return None
        return panel

    def show(self) -> ShowChoices:
        try:
            return stored.read_show(self._read)
        except Damaged as damaged:
            self.notes.append(f"its {damaged} are damaged")
            return ShowChoices()

    def mazes(self) -> list[NamedMaze]:
        reader = format1 if format1.MAZES_FILE in self._old else stored
        found: stored.StoredMazes = reader.read_mazes(self._read)
        if found.damaged:
            self.notes.append(f"{found.damaged} of its stored mazes cannot be read, being damaged")
        return found.sound

    def everything(self) -> tuple[Panel | None, ShowChoices, list[NamedMaze]]:
        if not self.paths():
            raise BoardFault("glowmaze is not on this board; run glowmaze flash")
        return self.panel(), self.show(), self.mazes()

    def update(self, wanted: Wanted) -> Update:
        """Raises BadInput if this board cannot take what is wanted. Nothing is written."""
        has_panel = self._present & {PANEL_FILE, format1.PANEL_FILE}
        panel = wanted.panel or (self.panel() if has_panel else load_panel(DEFAULT_PANEL))
        self.notes.clear()  # of a damaged panel, the firmware's greeting will tell
        show = wanted.show.over(self.show())
        is_show_damaged = bool(self.notes)
        show_files = stored.show_files(show)
        files: dict[str, bytes] = {}
        if panel:
            check_pins(self._repl.identity, panel.pins)
            files |= stored.panel_file(panel)
        if wanted.show.keys:
            files |= show_files

        check_fit(self._repl.identity, panel, show, wanted.mazes or [], wanted.show)
        mazes = wanted.mazes
        if (mazes and wanted.add) or (mazes is None and format1.MAZES_FILE in self._old):
            mazes = _joined(self.mazes(), mazes or [])
        if mazes is not None:
            files |= stored.mazes_file(stored.with_distinct_names(mazes))

        # A damaged file stays until it is replaced: it may be all that its owner has.
        kept = {PANEL_FILE, MAZES_FILE, *show_files} | (set() if panel else {format1.PANEL_FILE})
        if is_show_damaged and not wanted.show.keys:
            kept |= set(filter(_SOLVER.fullmatch, self._present))
        obsolete = [path for path in self.paths() if path.removesuffix(".new") not in kept]
        return Update(files, obsolete, panel, show, self.notes)

    def _read(self, path: str) -> bytes | None:
        return self._repl.read(path) if path in self._present else None


def _joined(old: list[NamedMaze], new: list[NamedMaze]) -> list[NamedMaze]:
    """A maze that is stored already, under the same name, is not added again."""

    def identity(named: NamedMaze) -> object:
        return stored.safe_name(named.name), maze_codec.encode(named.maze)

    have = list(map(identity, old))
    mazes = old + [named for named in new if identity(named) not in have]
    if len(mazes) > MAX_MAZES:
        raise BadInput(f"a board stores up to {MAX_MAZES} mazes, and that would make {len(mazes)}")
    return mazes
