"""Marking the labs, by the command, once its sandbox is built. Rows are as in on_host."""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path

from labs.exports import write_folder, zipped
from labs.right_answers import BY_SIZE, SEARCH, SEARCHES, SETS
from labs.wrong_answers import WRONG

ENDLESS = {
    "sets.py": SETS.replace("root = room\n", "while True: pass\n"),
    "search.py": SEARCH.replace("maze.mark(square)", "while True: pass"),
}


def rows():
    with tempfile.TemporaryDirectory() as folder:
        write_folder(folder, {"one/sets.py": SETS, "one/search.py": SEARCH})
        write_folder(folder, {"class.zip": zipped(a_class())})
        timed(Path(folder, "one"))  # the first check builds the sandbox
        yield whole_class(Path(folder, "class.zip"))
        yield one_student(Path(folder, "one"))


def a_class():
    """75 right answers in every style, 20 wrong ones, and 5 whose every part is endless."""
    styles = zip(range(95), cycle(BY_SIZE.values()), cycle(SEARCHES.values()))
    students = [sets | search for _, sets, search in styles] + [ENDLESS] * 5
    for student, (files, _) in zip(students[:20], [*WRONG.values()][::2], strict=False):
        student.update(files)
    return {
        f"student {number}/{path}": text
        for number, files in enumerate(students)
        for path, text in files.items()
    }


def timed(path):
    """The seconds, and how many students failed a part."""
    command = [sys.executable, "-m", "glowmaze", "mark", path, "--json"]
    began = time.perf_counter()
    lines = subprocess.run(command, capture_output=True, text=True).stdout.splitlines()
    seconds = time.perf_counter() - began
    assert lines
    return seconds, len({one["student"] for one in map(json.loads, lines) if not one["passed"]})


def whole_class(path):
    seconds, failed = timed(path)
    assert failed == 25
    work = "marking 100 submissions, a fifth of them wrong and five endless"
    return work, "60 s", f"{seconds:.1f} s", "", seconds <= 60


def one_student(path):
    seconds = statistics.median(timed(path)[0] for _ in range(3))
    return "one student's check, after the first", "2 s", f"{seconds:.2f} s", "", seconds <= 2
