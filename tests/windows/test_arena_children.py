"""On Windows too, what a program has started ends with it, and with the arena."""

from pathlib import Path

import pytest

import glowmaze
from rigs.mazes import with_doors

PROGRAM = """
import pathlib, subprocess, sys, time
child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(999)"])
pathlib.Path("child").write_text(str(child.pid))
while not pathlib.Path("go").exists():
    time.sleep(0.05)
for command in ("moveForward", "turnRight", "moveForward"):
    print(command, flush=True)
    input()
"""
WATCHER = """
import _winapi, pathlib, subprocess, sys, time
arena = [sys.executable, "-m", "glowmaze", "mouse", "maze.txt", "--json", "--timeout", "300"]
arena = subprocess.Popen([*arena, "--program", f'"{sys.executable}" program.py'])
pid = pathlib.Path("child")
while not (pid.exists() and pid.read_text()):
    assert arena.poll() is None
    time.sleep(0.05)
child = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, int(pid.read_text()))
arena.kill() if sys.argv[1] == "killed" else pathlib.Path("go").touch()
print(arena.wait(), _winapi.WaitForSingleObject(child, 30000) == _winapi.WAIT_OBJECT_0)
"""


@pytest.mark.parametrize(("ending", "status"), [("finished", 0), ("killed", 1)])
def test_a_programs_child_ends(windows, cli, ending, status):
    glowmaze.save(with_doors(3, 3, -1, 6, [4]), "maze.txt")
    Path("program.py").write_text(PROGRAM)
    done = windows.run("-c", WATCHER, ending)
    assert done.stdout.splitlines()[-1:] == [f"{status} True"], done
