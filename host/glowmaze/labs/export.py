"""Reads what a learning platform exports, a folder or a zip, as one tree of folders and files.

Nothing is unpacked onto the disk, and no link is followed, as one could lead to another's work.
"""

import contextlib
import io
import os
import re
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from ..errors import BadInput
from ..files import disk

MAX_ZIP_MB = 200  # both as it is and unpacked, with the zips inside it
_MAX_ZIP_ENTRIES = 100_000
_DEEPEST = 12  # folders
_ZIP_LEVELS = 2  # the class's zip, and each student's inside it
_CLUTTER = re.compile(r"\..*|__MACOSX|__pycache__|site-packages|node_modules", re.DOTALL)


@dataclass
class File:
    size: int
    read: Callable[[], bytes]  # raises BadInput
    path: str | None = None  # on the disk, if it is not in a zip


@dataclass
class Folder:
    folders: dict[str, "Folder"] = field(default_factory=dict)
    files: dict[str, File] = field(default_factory=dict)
    problem: str | None = None  # why it could not be read

    def walk(self) -> Iterator[tuple[str, "Folder"]]:
        """This folder and all below it, the nearest first. Each path is empty or ends in "/"."""
        found = [("", self)]
        for path, folder in found:
            yield path, folder
            found += [(f"{path}{name}/", inner) for name, inner in sorted(folder.folders.items())]


def read_export(path: str) -> Folder:
    if os.path.isdir(path):
        tree = _read_folder(Path(path), _DEEPEST)
        if tree.problem:
            raise BadInput(tree.problem)
        return tree
    if not os.path.exists(path):
        raise BadInput("there is no such folder or zip")
    if not zipfile.is_zipfile(path):
        raise BadInput("this is neither a folder nor a zip; give the folder that holds the work")
    return _ZipReader().read(_on_disk(Path(path)), _ZIP_LEVELS)


def _on_disk(path: Path) -> File:
    return File(path.stat().st_size, partial(disk.read, os.path.abspath(path)), str(path))


def _read_folder(path: Path, depth: int) -> Folder:
    folder = Folder()
    try:
        for entry in sorted(path.iterdir()):
            if _CLUTTER.fullmatch(entry.name) or entry.is_symlink():
                continue
            if entry.is_file():
                _add(folder, entry.name, _on_disk(entry), _ZipReader(), _ZIP_LEVELS)
            elif entry.is_dir() and depth and not (entry / "pyvenv.cfg").exists():
                folder.folders[entry.name] = _read_folder(entry, depth - 1)
    except OSError as error:
        folder.problem = f"cannot read {error.filename}: {error.strerror}"
    return folder


def _add(folder: Folder, name: str, file: File, reader: "_ZipReader", zip_levels: int) -> None:
    """A zip becomes a folder. If it is bad, that costs only the student who handed it in."""
    stem, ending = os.path.splitext(name)
    if ending.lower() != ".zip" or not zip_levels:
        folder.files[name] = file
    elif stem not in folder.folders:  # or else it has been unpacked there
        try:
            folder.folders[stem] = reader.read(file, zip_levels)
        except BadInput as error:
            folder.folders[stem] = Folder(problem=f"{name}: {error}")


class _ZipReader:
    """Reads a zip and those inside it, all within one allowance."""

    def __init__(self) -> None:
        self._bytes_left = MAX_ZIP_MB * 10**6
        self._entries_left = _MAX_ZIP_ENTRIES

    def read(self, file: File, levels: int) -> Folder:
        self._check(file.size, 0)
        with _zip_errors():
            archive = zipfile.ZipFile(io.BytesIO(file.read()))
        entries = archive.infolist()
        size = sum(entry.file_size for entry in entries)
        self._check(size, len(entries))
        self._bytes_left -= size
        self._entries_left -= len(entries)
        root = Folder()
        for entry in entries:
            *path, name = re.split(r"[/\\]", _name_of(entry))
            path = [step for step in path if step not in ("", ".", "..")]
            if len(path) > _DEEPEST or any(map(_CLUTTER.fullmatch, (*path, name))):
                continue
            folder = root
            for step in path:
                folder = folder.folders.setdefault(step, Folder())
            if name:
                inner = File(entry.file_size, partial(_unpacked, archive, entry))
                _add(folder, name, inner, self, levels - 1)
        return root

    def _check(self, size: int, entries: int) -> None:
        if size > self._bytes_left or entries > self._entries_left:
            raise BadInput(
                f"the zip is too large: it may hold {MAX_ZIP_MB} MB unpacked, "
                f"in {_MAX_ZIP_ENTRIES:,} files"
            )


def _name_of(entry: zipfile.ZipInfo) -> str:
    """macOS writes names in UTF-8 without saying so, and zipfile then reads them as DOS's."""
    with contextlib.suppress(UnicodeError):
        return entry.filename.encode("cp437").decode("utf-8")
    return entry.filename


def _unpacked(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    # With the other methods, zipfile unpacks more than it is asked for, without any limit.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise BadInput("it is packed by a rare method; unpack the zip, and mark that folder")
    if entry.flag_bits & 1:
        raise BadInput("it is locked with a password")
    with _zip_errors(), archive.open(entry) as file:
        return file.read(entry.file_size)


@contextlib.contextmanager
def _zip_errors() -> Iterator[None]:
    try:
        yield
    except BadInput:
        raise
    except Exception as error:  # zipfile's errors share no base class
        raise BadInput(f"the zip is damaged ({error})") from None
