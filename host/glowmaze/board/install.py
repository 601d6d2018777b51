"""Puts the firmware on a board such that a power cut leaves the old one or the new one.

Each build has a folder of its own, and main.py names one. Everything is written aside and checked;
then a rename, which littlefs does whole or not at all, replaces each file in use.
"""

import re
from base64 import b64encode
from binascii import crc32
from collections.abc import Callable
from itertools import count
from posixpath import basename, dirname

from glowmaze_core.maze import Maze
from glowmaze_firmware.settings import Settings
from glowmaze_firmware.store import MAZES_FILE, PANEL_FILE, mazes_file, panel_file

from ..errors import BoardFault
from ..panels import DEFAULT_PANEL, load_panel
from .build import build, build_name
from .repl import Repl

HOME = "glowmaze"
MAIN = "main.py"
_CHUNK = 1536
# Builds lie beside HOME and not in it: on littlefs each level of folders slows every import.
_BUILD_FOLDER = re.compile(rf"{HOME}-build-[0-9a-f]{{8}}(?![^/\"'])")
_MODULE = re.compile(r"[^/]+/glowmaze_\w+/\w+\.m?py(\.new)?")


def launcher(name: str) -> bytes:
    """Our main.py. Its first line vouches for the rest: an edited one counts as the user's."""
    body = (
        "import sys\n\n"
        f'sys.path.insert(0, "{HOME}-build-{name}")\n'
        "from glowmaze_firmware.start import main\n\n"
        f'main("{name}")\n'
    ).encode()
    return _first_line(body) + body


def _first_line(body: bytes) -> bytes:
    return b"# Written by glowmaze flash (%08x).\n" % crc32(body)


class Install:
    """Making one looks at the board and changes nothing; carry_out() does the rest.

    With `settings` or `mazes` None, the board keeps those that it has.
    """

    def __init__(self, repl: Repl, settings: Settings | None, mazes: list[Maze] | None) -> None:
        self._repl = repl
        built = build(*repl.call("interpreter"))
        self.build = build_name(built)
        self._folder = f"{HOME}-build-{self.build}"
        self._found = self._survey()

        main = repl.call("head", MAIN) if MAIN in self._found else b""
        line, ending, body = main.partition(b"\n")
        is_users = MAIN in self._found and line + ending != _first_line(body)
        self.backup = self._backup_name() if is_users else None
        self._in_use = set(_BUILD_FOLDER.findall(main.decode(errors="replace")))

        if settings is None and PANEL_FILE not in self._found:
            settings = load_panel(DEFAULT_PANEL)
        wanted = {f"{self._folder}/{path}": data for path, data in built.items()}
        self._code = set(wanted)
        wanted[MAIN] = launcher(self.build)
        if settings is not None:
            wanted[PANEL_FILE] = panel_file(settings)
        if mazes is not None:
            wanted[MAZES_FILE] = mazes_file(mazes)
        self.changes = {path: data for path, data in wanted.items() if not self._has(path, data)}

    def carry_out(self, advance: Callable[[int], None]) -> None:
        """`advance` is told of each batch of the bytes in `changes` as it is written."""
        self._sweep(self._in_use)
        self._check_space()
        for path, data in self.changes.items():
            self._write(self._draft(path), data, advance)
        if self.backup and self.backup not in self._found:
            draft = f"{HOME}/backup.new"
            self._repl.call("copy", MAIN, draft)
            self._confirm(draft, self._repl.call("digest", MAIN))
            self._repl.call("os.rename", draft, self.backup)
        # main.py goes before the panel and the mazes: a firmware reads older formats, never newer.
        for path in self.changes:
            if self._draft(path) != path:
                self._repl.call("os.rename", self._draft(path), path)
        self._sweep(set())

    def _survey(self) -> dict[str, bool]:
        """The board's top folder and all of ours: each path, and whether it is a folder."""
        found: dict[str, bool] = self._repl.call("names", "")
        waiting = [
            name for name in found if found[name] and (name == HOME or _BUILD_FOLDER.match(name))
        ]
        while waiting:
            folder = waiting.pop()
            for name, is_folder in self._repl.call("names", folder).items():
                found[f"{folder}/{name}"] = is_folder
                if is_folder and _BUILD_FOLDER.match(f"{folder}/{name}"):
                    waiting.append(f"{folder}/{name}")
        if found.get(HOME) is False or found.get(MAIN):
            raise BoardFault(
                f"the board has a file called {HOME} or a folder called {MAIN}; move it"
            )
        return found

    def _backup_name(self) -> str:
        """A free name, or that of the copy which an interrupted install has already made."""
        main = self._repl.call("digest", MAIN)
        names = (f"main_backup{number if number > 1 else ''}.py" for number in count(1))
        return next(
            name
            for name in names
            if name not in self._found
            or (not self._found[name] and self._repl.call("digest", name) == main)
        )

    def _has(self, path: str, data: bytes) -> bool:
        return path in self._found and self._repl.call("digest", path) == (len(data), crc32(data))

    def _draft(self, path: str) -> str:
        """Where a file is written first. A build's folder is itself a draft until it is in use."""
        if path not in self._code:
            return f"{HOME}/{basename(path)}.new"
        return f"{path}.new" if self._folder in self._in_use else path

    def _check_space(self) -> None:
        if not self.changes:
            return
        block, free = self._repl.call("space")
        sizes = [len(data) for data in self.changes.values()]
        if self.backup:
            sizes.append(self._repl.call("digest", MAIN)[0])
        # littlefs also spends two blocks a folder, and a few while it rewrites one.
        needed = sum(size // (block - 16) + 1 for size in sizes) + 12
        if needed > free:
            raise BoardFault(
                f"the board's file system is too full: this needs {needed * block // 1024} kB, "
                f"and {free * block // 1024} kB is free; nothing was replaced"
            )

    def _write(self, path: str, data: bytes, advance: Callable[[int], None]) -> None:
        parts = dirname(path).split("/")
        for folder in ("/".join(parts[:depth]) for depth in range(1, len(parts) + 1)):
            if folder not in self._found:
                self._repl.call("os.mkdir", folder)
                self._found[folder] = True
        for at in range(0, len(data), _CHUNK):
            chunk = data[at : at + _CHUNK]
            self._repl.call("write", path, b64encode(chunk), at == 0, at + _CHUNK >= len(data))
            advance(len(chunk))
        self._confirm(path, (len(data), crc32(data)))

    def _confirm(self, path: str, digest: tuple[int, int]) -> None:
        if self._repl.call("digest", path) != digest:
            raise BoardFault(f"{path} did not read back as it was written; nothing was replaced")

    def _sweep(self, spared: set[str]) -> None:
        """Remove the modules of other builds, and strays in this one: a .py shadows its .mpy."""
        for path in sorted(self._found, reverse=True):
            build_folder = path.partition("/")[0]
            if not _BUILD_FOLDER.match(path) or build_folder in spared - {self._folder}:
                continue
            if self._found[path]:
                holds = f"{path}/"
                stale = not any(other.startswith(holds) for other in (*self._found, *self._code))
            else:
                stale = path not in self._code and _MODULE.fullmatch(path) is not None
            if stale:
                self._repl.call("os.rmdir" if self._found.pop(path) else "os.remove", path)
