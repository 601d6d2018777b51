"""Calls a function of tests/on_board/checks.py in real MicroPython."""

import ast
import subprocess
from pathlib import Path

from glowmaze.virtual.interpreter import micropython

ROOT = Path(__file__).parents[2]


def on_micropython(function, *arguments, path=(ROOT / "shared", ROOT / "firmware")):
    folders = [*path, ROOT / "tests" / "on_board"]
    code = f"import checks; print(repr(checks.{function}(*{arguments!r})))"
    done = subprocess.run(
        [micropython(), "-c", code],
        env={"MICROPYPATH": ":".join(map(str, folders))},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return ast.literal_eval(done.stdout)
