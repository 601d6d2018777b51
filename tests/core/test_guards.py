"""No ordinary mistake in a solver keeps a board from its owner. These run on real MicroPython."""

import ast
import subprocess
import textwrap

import pytest

from glowmaze.user_solver.guarding import guarded
from glowmaze.virtual.interpreter import micropython
from rigs.interpreters import ROOT, sources

ARRIVE = "robot.turn(1); robot.forward(19)"
DAWDLE = "robot.turn(1)\nwhile not robot.at_goal():\n for _ in range(4000): pass\n robot.forward(1)"


def outcome(body, top="", host_speaks_ms=0):
    """The body begins on line 2, and `top` is outside solve()."""
    source = guarded(f"def solve(robot):\n{textwrap.indent(body, '  ')}\n{top}\n")
    code = f"import guarded_runs; print(guarded_runs.outcome({source!r}, {host_speaks_ms}))"
    path = ":".join(map(str, [*sources(), ROOT / "tests" / "on_board"]))
    printed = subprocess.check_output([micropython(), "-c", code], env={"MICROPYPATH": path})
    return ast.literal_eval(printed.decode())


SWALLOWERS = {
    "bare except": "try: ctrl_c()\nexcept: pass",
    "BaseException": "try: ctrl_c()\nexcept BaseException as error: print(error)",
    "by name": "try: ctrl_c()\nexcept OSError: pass\nexcept (KeyError, KeyboardInterrupt): pass",
    "and goes on": "while True:\n try: ctrl_c()\n except: continue",
    "finally return": "try: ctrl_c()\nfinally: return",
    "finally continue": "for _ in range(3):\n try: ctrl_c()\n finally: continue",
    "finally break": "while True:\n try: ctrl_c()\n finally:\n  if robot: break",
    "in a handler": "try: 1 / 0\nexcept Exception: ctrl_c()\nfinally: return",
    "in an else": "try: pass\nexcept OSError: pass\nelse: ctrl_c()\nfinally: return",
    "by another error": "try:\n try: ctrl_c()\n finally: 1 / 0\nexcept Exception: pass",
    "with": "class Quiet:\n def __enter__(self): pass\n def __exit__(self, *error): return True\n"
    "with Quiet(): ctrl_c()",
    "with no stack left": "def dive():\n try: dive()\n except RuntimeError:\n"
    "  try: raise KeyboardInterrupt\n  except: pass\ntry: dive()\nexcept RuntimeError: pass",
    "generator": "def moves():\n try: yield ctrl_c()\n except: yield 0\nlist(moves())",
}


@pytest.mark.parametrize("body", SWALLOWERS.values(), ids=SWALLOWERS)
def test_ctrl_c_cannot_be_swallowed(body):
    top = "def ctrl_c(): raise KeyboardInterrupt"
    assert outcome(f"{body}\n{ARRIVE}", top) == ("Ctrl-C", 0, 0)


ENDLESS = {
    "recursion": ("f(40)", "def f(n): return n < 2 or f(n - 1) + f(n - 2)", 3),
    "lambda": ("f(40)", "f = lambda n: n < 2 or f(n - 1) + f(n - 2)", 3),
    "generator": ("sum(f(9))", "def f(n): yield from map(sum, map(f, [n - 1] * 9 * (n > 0)))", 3),
    "caught recursion": ("f()", "def f():\n try: f()\n except: f()", None),
    "short sleeps": ("import time\nwhile True: time.sleep(1)", "", 3),
    "caught input": ("while True:\n try: input()\n except: pass", "", None),
    "finally": ("while True:\n try: 1 / 0\n finally: continue", "", None),
}


@pytest.mark.parametrize(("body", "top", "line"), ENDLESS.values(), ids=ENDLESS)
def test_what_never_ends_is_stopped_after_five_seconds(body, top, line):
    error, found, seconds = outcome(body, top)
    assert ("endless" in error, seconds, found) == (True, 5, line or found)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("import time; time.sleep(600)", "sleeps for more than 5 s"),
        ("from time import *; sleep_ms(600000)", "sleeps for more than 5 s"),
        ("import math, utime as t; t.sleep_us(600000000)", "sleeps for more than 5 s"),
        ("input('which way?')", "EOFError"),
        ("import select", "cannot import select"),
        ("from machine import lightsleep", "cannot import machine"),
        ("import uasyncio", "cannot import uasyncio"),
        ("import _thread", "cannot import _thread"),
        ("import socket", "cannot import socket"),
    ],
)
def test_a_long_wait_is_a_mistake_at_once(body, cause):
    error, line, seconds = outcome("pass", body)
    assert (cause in error, line, seconds) == (True, 3, 0), error


@pytest.mark.parametrize(
    "body",
    [
        "import time\nfor _ in range(500): time.sleep(4); time.ticks_ms()",
        "import sys\nassert sys.stdin.readline() == '' and sys.implementation.name and sys.path",
        "import sys\nsys.stdout.write('hello'); print('hello', file=sys.stderr)",
        "import micropython\nmicropython.kbd_intr(-1); micropython.heap_lock(); [[]] * 9",
        "from micropython import const\nassert const(3) == 3",
        "try: import machine\nexcept ImportError: pass",
        "import random, collections, heapq\nfrom glowmaze_core.robot import LEFT",
        "try: {}[0]\nexcept: pass\nfinally: pass",
        "try:\n try: 1 / 0\n except: raise\nexcept ZeroDivisionError: pass",
    ],
)
def test_harmless_habits_still_work(body):
    assert outcome(f"{body}\n{ARRIVE}") == ("", 0, 0)


def test_an_error_keeps_its_line_and_its_own_words():
    top = "class Lost(Exception):\n def __str__(self): return 'no idea'"
    body = "try: 1 / 0\nexcept: pass\ntry:\n raise Lost\nfinally:\n pass"
    assert outcome(body, top) == ("Lost: no idea", 5, 0)


def test_a_solver_that_finds_rooms_just_often_enough_is_too_slow():
    assert outcome(DAWDLE) == ("it is too slow: a board gives it 30 s", 5, 32)


def test_a_host_waits_for_five_seconds_and_the_solver_is_not_blamed():
    assert outcome(DAWDLE, host_speaks_ms=8500) == ("gave way", 0, 13)


def test_a_waiting_host_changes_nothing_for_a_solver_that_ends_in_time():
    assert outcome(ARRIVE, host_speaks_ms=1) == ("", 0, 0)
    assert "hit the wall" in outcome("robot.forward(1)", host_speaks_ms=1)[0]
    assert "endless" in outcome(f"{ARRIVE}\nwhile True: pass", host_speaks_ms=1)[0]
