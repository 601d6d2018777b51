"""A board's panel, show, mazes and level, in whichever format, and how `flash` changes them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from glowmaze_firmware.drivers.panel import Panel
from glowmaze_firmware.game.saved_level import LEVEL_FILE
from glowmaze_firmware.show.camera import rooms_to_fill
from glowmaze_firmware.storage import FOLDER, MAZES_FILE, PANEL_FILE, SHOW_FILE, solver_file

from ...errors import BoardFault, advice
from ...panels import DEFAULT_PANEL, load_panel
from ...playing.settings import ShowChoices
from ...user_solver.guarding import guarded, unguarded
from ...user_solver.source import check_fits_board
from ..chips import check_panel, input_notes
from . import format1, stored
from .changes import Change, level_changes, maze_changes, panel_changes, show_changes
from .fit import check_fit
from .launcher import MAIN, starts_this_format
from .notes import button_notes, level_notes, name_notes, route_notes, shape_notes
from .stored import Damaged, FoundMazes, FoundShow, NamedMaze
from .wanted import Wanted

if TYPE_CHECKING:
    from ..repl import Repl

_FILES = (PANEL_FILE, SHOW_FILE, MAZES_FILE, LEVEL_FILE, format1.PANEL_FILE, format1.MAZES_FILE)
_HEAD_BYTES = 40


@dataclass(frozen=True)
class Damage:
    """A stored file that cannot be read whole. It may be all that its owner has."""

    path: str
    subject: str  # as in "the damaged panel settings"
    note: str  # for the owner; empty if that of another file covers this one


@dataclass(frozen=True)
class Update:
    """What a board will hold, how that differs from today, and the files that bring it about."""

    panel: Panel | None
    show: ShowChoices
    changes: list[Change]
    files: dict[str, bytes]  # to be put in place in this order
    obsolete: list[str]  # to be removed at the very end
    notes: list[str]  # of the damage and the level that stay, of the mazes, and of pins
    most_rooms: int  # past which a maze is refused
    played_rooms: int  # of the largest maze that the board may start with

    @property
    def drops(self) -> list[Change]:
        return [change for change in self.changes if change.is_drop]


class Contents:
    """The settings are read at once. The mazes, which can take a minute, are read at first use."""

    def __init__(self, repl: "Repl") -> None:
        self._repl = repl
        names = repl.call("names", FOLDER) if repl.call("names", "").get(FOLDER) else {}
        present = sorted(f"{FOLDER}/{name}" for name, is_folder in names.items() if not is_folder)
        self.paths = [path for path in present if _is_ours(path.removesuffix(".new"))]
        self._data: dict[str, bytes | None] = {}

        # A migration writes the new files, then main.py, and removes the old files last. Wherever
        # that is cut off, the files that count are those which the firmware in main.py reads.
        old = {format1.PANEL_FILE, format1.MAZES_FILE}.intersection(present)
        if old and starts_this_format(repl.read(MAIN)):
            old = set()
        self._panel_file = format1.PANEL_FILE if format1.PANEL_FILE in old else PANEL_FILE
        self._mazes_file = format1.MAZES_FILE if format1.MAZES_FILE in old else MAZES_FILE

        self._settings_damage: list[Damage] = []
        self.panel = self._read_panel()
        self._found_show = self._read_show()
        self.show = self._found_show.sound
        self._settings_damage += self._solvers_damage()
        self.level = self._read_level()

    @property
    def mazes(self) -> list[NamedMaze]:
        return self._found_mazes.sound

    @property
    def damage(self) -> list[Damage]:
        return self._settings_damage + self._mazes_damage()

    @property
    def has_all_mazes(self) -> bool:
        return not self._mazes_damage()

    def read_all(self) -> None:
        """Fetch the rest, so that these contents can be used once the board has been left."""
        for damage in self.damage:
            self.read(damage.path)

    def require_install(self) -> None:
        if not self.paths:
            cure = advice("run glowmaze flash", "press Install")
            raise BoardFault(f"glowmaze is not on this board; {cure}")

    def read(self, path: str) -> bytes | None:
        if path not in self._data:
            self._data[path] = self._repl.read(path) if path in self.paths else None
        return self._data[path]

    def update(self, wanted: Wanted) -> Update:
        """Raises BadInput if this board cannot take what is wanted. Nothing is written."""
        is_blank = self._panel_file not in self.paths
        panel = wanted.panel_after(load_panel(DEFAULT_PANEL) if is_blank else self.panel)
        show = _with_todays_guards(wanted.show_after(self.show))
        for name, solver in wanted.show.solvers.items():
            check_fits_board(name, solver.source)
        if panel:
            check_panel(self._repl.identity, panel)
        most_rooms = check_fit(self._repl.identity, panel, show, wanted.mazes or [], wanted.show)
        level = wanted.level_after(self.level)

        changes = [
            *panel_changes(self.panel, panel, is_whole=bool(wanted.panel)),
            *show_changes(self.show, show),
            *level_changes(self.level, level),
        ]
        files = stored.panel_file(panel) if panel else {}
        if wanted.level or level != self.level:
            files |= stored.level_file(level)
        kept = {PANEL_FILE, MAZES_FILE, LEVEL_FILE} | (set() if panel else {format1.PANEL_FILE})
        damage = self._settings_damage

        unread = self._found_show.damaged_solvers
        if wanted.show.keys or show != self.show:
            names = show.settings().user_solvers
            unread = {name: unread[name] for name in names if name not in show.solvers}
            files |= stored.show_files(show, unread)
        else:
            kept |= {*stored.show_files(show, unread), *self._unnamed_solvers()}
        kept |= {*files, *map(solver_file, unread.values())}

        mazes = None  # unless they are written anew
        if wanted.mazes is not None or self._mazes_file != MAZES_FILE:
            mazes = wanted.mazes_after(self.mazes)
            changes += maze_changes(self.mazes, mazes)
            files |= stored.mazes_file(mazes)
            damage = self.damage

        obsolete = [path for path in self.paths if path.removesuffix(".new") not in kept]
        gone = [each for each in damage if each.path in (*files, *obsolete)]
        changes += [Change("remove", each.subject) for each in gone if each.path in self.paths]
        # The firmware's own greeting tells of a damaged panel.
        stays = [each for each in damage if each not in gone and each.path != PANEL_FILE]
        notes = notes_on(stays) + route_notes(wanted.mazes or [])
        notes += name_notes(wanted.mazes or [], mazes or []) + level_notes(wanted, level)
        if panel:
            notes += button_notes(wanted, self.panel, panel)
            notes += input_notes(self._repl.identity, panel)
            notes += self._shape_notes(mazes, panel)
        played_rooms = max(self._stored_rooms(files), new_rooms(panel, show))
        return Update(panel, show, changes, files, obsolete, notes, most_rooms, played_rooms)

    def _shape_notes(self, written: list[NamedMaze] | None, panel: Panel) -> list[str]:
        """The stored mazes are read for this only if the panel's size changes."""
        if written is not None:
            return shape_notes(written, panel)
        old = self.panel
        is_same_size = old and (old.width, old.height) == (panel.width, panel.height)
        return [] if is_same_size else shape_notes(self.mazes, panel)

    def _stored_rooms(self, files: dict[str, bytes]) -> int:
        """Of the largest maze that is stored once these files are in place."""
        known = self._data | files  # the studio reads all, and then leaves the board
        if MAZES_FILE in known or MAZES_FILE not in self.paths:
            return stored.largest_maze(known.get(MAZES_FILE) or b"")
        return stored.largest_maze(self._repl.call("read", MAZES_FILE, 0, _HEAD_BYTES))

    def _read_panel(self) -> Panel | None:
        read_panel = stored.read_panel if self._panel_file == PANEL_FILE else format1.read_panel
        try:
            return read_panel(self.read)
        except Damaged:
            self._note_settings(self._panel_file, "panel")
            return None

    def _read_show(self) -> FoundShow:
        try:
            return stored.read_show(self.read)
        except Damaged:
            self._note_settings(SHOW_FILE, "show")
            return FoundShow()

    def _read_level(self) -> int:
        try:
            return stored.read_level(self.read)
        except Damaged:
            note = "its saved level is damaged, so the game begins at level 1"
            self._settings_damage.append(Damage(LEVEL_FILE, "the damaged level", note))
            return 1

    def _unnamed_solvers(self) -> list[str]:
        """The solvers' files, if the show that gave them their names is missing or damaged."""
        return [] if self.show.keys else list(filter(stored.SOLVER_FILE.fullmatch, self.paths))

    def _solvers_damage(self) -> Iterator[Damage]:
        for name, checksum in self._found_show.damaged_solvers.items():
            subject, note = f"the damaged solver {name}", f"its solver {name} is damaged"
            yield Damage(solver_file(checksum), subject, note)
        for path in self._unnamed_solvers():
            yield Damage(path, f"the unnamed solver {path}", "")

    def _note_settings(self, path: str, kind: str) -> None:
        subject, note = f"the damaged {kind} settings", f"its {kind} settings are damaged"
        self._settings_damage.append(Damage(path, subject, note))

    @cached_property
    def _found_mazes(self) -> FoundMazes:
        read_mazes = stored.read_mazes if self._mazes_file == MAZES_FILE else format1.read_mazes
        return read_mazes(self.read)

    def _mazes_damage(self) -> list[Damage]:
        found = self._found_mazes
        if not found.has_index:
            note = f"its file of mazes is damaged, so it plays none; {len(found.sound)} can be read"
        elif found.damaged:
            note = f"{found.damaged} of its stored mazes cannot be read, being damaged"
        else:
            return []
        return [Damage(self._mazes_file, "the damaged part of the mazes", note)]


def new_rooms(panel: Panel | None, show: ShowChoices) -> int:
    """Of the mazes that a board makes for itself."""
    if not panel:
        return 0
    width, height = show.settings().size() or rooms_to_fill(panel.width, panel.height)
    return width * height


def notes_on(damage: list[Damage]) -> list[str]:
    return [each.note for each in damage if each.note]


def _is_ours(path: str) -> bool:
    return path in _FILES or bool(stored.SOLVER_FILE.fullmatch(path))


def _with_todays_guards(show: ShowChoices) -> ShowChoices:
    """A stored solver has the guards of the release that stored it, which may stop less."""
    solvers = {
        name: replace(solver, source=guarded(unguarded(solver.source).decode()))
        for name, solver in show.solvers.items()
    }
    return replace(show, solvers=solvers)
