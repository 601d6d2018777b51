"""Compiles the page's Python when the site is built, so that no browser has to.

Bytecode belongs to one version of Python, so host/studio/precompile.js runs this in Pyodide.
"""

import importlib
import importlib.util
import io
import marshal
import pkgutil
import sys
import zlib
from collections.abc import Callable
from pathlib import Path, PurePosixPath
from zipfile import ZipFile, ZipInfo

import glowmaze_studio

Files = dict[str, bytes]

# The flags say that the code is not to be checked against a source, so it needs no hash of one.
_HEADER = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
_SENT_AS_TEXT = "glowmaze/flashing/"  # some of these modules run on the board
_NUMPY_EXTRAS = {"tests", "include", "f2py"}  # folders that are for NumPy's developers


def write(folder: str) -> None:
    """`folder` has what assets.py wrote. Our packages and NumPy must be there to import."""
    built = Path(folder)
    ours = _read(built / "python.zip")
    _pack(built / "python.zlib", _compiled(ours, lambda name: not name.startswith(_SENT_AS_TEXT)))

    numpy = {name: data for name, data in _read(built / "numpy.whl").items() if _is_needed(name)}
    _pack(built / "numpy.zlib", _compiled(numpy, lambda name: True))

    # Bytecode is larger than source, so the standard library has it only for what we import.
    stdlib = next(Path(place) for place in sys.path if place.endswith(".zip"))
    used = _imported_files()
    _pack(built / "stdlib.zlib", _compiled(_read(stdlib), lambda name: str(stdlib / name) in used))


def _is_needed(name: str) -> bool:
    path = PurePosixPath(name)
    return path.suffix != ".pyi" and _NUMPY_EXTRAS.isdisjoint(path.parts)


def _imported_files() -> set[str | None]:
    """The files of all the modules that are loaded, once every part of the studio is."""
    for module in pkgutil.iter_modules(glowmaze_studio.__path__):
        if module.name != "assets":
            importlib.import_module(f"glowmaze_studio.{module.name}")
    return {getattr(module, "__file__", None) for module in sys.modules.values()}


def _compiled(files: Files, is_wanted: Callable[[str], bool]) -> Files:
    """The same files, with bytecode in the place of the wanted modules."""
    compiled = {}
    for name, data in files.items():
        if name.endswith(".py") and is_wanted(name):
            # Level 2 leaves out asserts and docstrings. These two packages read their docstrings.
            level = 0 if name.startswith(("_pyodide/", "numpy/")) else 2
            code = compile(data, name, "exec", optimize=level)
            compiled[f"{name}c"] = _HEADER + marshal.dumps(code)
        else:
            compiled[name] = data
    return compiled


def _read(path: Path) -> Files:
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _pack(path: Path, files: Files) -> None:
    """A zip file that is compressed as a whole, which is smaller than one file at a time."""
    plain = io.BytesIO()
    with ZipFile(plain, "w") as archive:
        for name, data in files.items():
            archive.writestr(ZipInfo(name), data)
    path.write_bytes(zlib.compress(plain.getvalue(), 9))
