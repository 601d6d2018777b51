"""Calls a function of tests/on_board/checks.py in real MicroPython."""

import ast
import atexit
import functools
import shutil
import subprocess
import tempfile
from pathlib import Path

from glowmaze.flashing.build import build
from glowmaze.virtual.interpreter import micropython

ROOT = Path(__file__).parents[2]


def unpack(built, folder):
    for name, data in built.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return [folder]


@functools.cache
def sources():
    """On Arm, as in a Mac, the unix port has no emitter, and takes no @micropython decorator."""
    code = "@micropython.viper\ndef f(): pass"
    if subprocess.run([micropython(), "-c", code], capture_output=True).returncode == 0:
        return [ROOT / "shared", ROOT / "firmware"]
    folder = Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, folder)
    return unpack(build("micropython", (1, 29), 0), folder)


def on_micropython(function, *arguments, path=None, module="checks"):
    folders = [*(path or sources()), ROOT / "tests" / "on_board"]
    code = f"import {module}; print(repr({module}.{function}(*{arguments!r})))"
    done = subprocess.run(
        [micropython(), "-c", code],
        env={"MICROPYPATH": ":".join(map(str, folders))},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return ast.literal_eval(done.stdout)
