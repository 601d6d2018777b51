"""Runs anyone's mms program on one maze. Nothing that it does can keep that from ending."""

import contextlib
import os
import shlex
import shutil
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

from ..errors import BadInput
from .headless import HeadlessMms, InvalidCommand

_TIMEOUTS_A_MAZE = 12
_MOVES_A_ROOM = 100  # with the turns
_LINES_A_ROOM = 1000  # between two moves
_LONGEST_LINE = 4096
_IDLE_POLLS = 10  # so many wasReset in a row mean that it has finished, and waits for the button
_QUOTED = 60  # characters of what it printed


@dataclass(frozen=True)
class Ending:
    problem: str  # why it was stopped, or how it died
    status: int | None  # if it exited by itself
    nonsense: str  # about the lines that mms would ignore


def split_command(command: str) -> list[str]:
    """Raises BadInput unless its first word is a program."""
    try:
        words = shlex.split(command.replace("\\", "\\\\") if sys.platform == "win32" else command)
    except ValueError:
        raise BadInput(f"--program {command}: a quote is not closed") from None
    if not (program := words and shutil.which(words[0])):
        hint = 'name what runs it, as in "python3 mouse.py", and quote a path with spaces'
        raise BadInput(f"--program {command}: there is no such program to run; {hint}")
    return [program, *words[1:]]


def run_program(
    words: list[str], mms: HeadlessMms, timeout: float, is_called_off: Callable[[], bool]
) -> Ending:
    """It has `timeout` seconds for each move."""
    pipe = subprocess.PIPE
    try:
        process = subprocess.Popen(
            words, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
        )
    except OSError as error:
        return Ending(f"it cannot be started: {error.strerror}", None, "")
    try:
        return _Conversation(process, mms).ending(timeout, is_called_off)
    finally:
        _kill(process)


class _Conversation:
    """Threads read and write the pipes, so that the clock is kept even when one of them blocks."""

    def __init__(self, process: "subprocess.Popen[bytes]", mms: HeadlessMms) -> None:
        self._process = process
        self._mms = mms
        self._moved_at = time.monotonic()
        self._has_spoken = self._is_idle = False
        self._problem = self._nonsense = ""
        self._log = b""  # the end of its standard error

    def ending(self, timeout: float, is_called_off: Callable[[], bool]) -> Ending:
        talker = threading.Thread(target=self._talk, daemon=True)
        logger = threading.Thread(target=self._read_log, daemon=True)
        talker.start()
        logger.start()
        began = time.monotonic()
        while not (self._problem or self._is_idle):
            if talker.is_alive():
                talker.join(0.05)
            elif (status := self._process.poll()) is not None:
                logger.join(1)
                return Ending(self._death(status) if status else "", status, self._nonsense)
            else:
                time.sleep(0.002)
            if time.monotonic() > self._moved_at + timeout:
                hint = "" if self._has_spoken else "; does it flush its output?"
                self._problem = f"it hangs: no move in {timeout:g} s{hint}"
            elif time.monotonic() > began + _TIMEOUTS_A_MAZE * timeout:
                self._problem = f"it had not ended after {_TIMEOUTS_A_MAZE * timeout:g} s"
            elif is_called_off():
                self._problem = "it was interrupted"
        _kill(self._process)
        talker.join(1)
        return Ending(self._problem, None, self._nonsense)

    def _talk(self) -> None:
        commands, replies, mms = self._process.stdout, self._process.stdin, self._mms
        assert commands
        assert replies
        lines = polls = 0
        with commands, contextlib.suppress(OSError), replies:
            while not (self._problem or self._is_idle):
                data = commands.readline(_LONGEST_LINE)
                if not data.endswith(b"\n"):
                    if len(data) == _LONGEST_LINE:
                        self._problem = f"it floods its output: a line of over {len(data)} bytes"
                    return
                line = data.decode(errors="replace").replace("\r", "")[:-1]
                moves = len(mms.moves)
                if (reply := self._answer(line)) is not None:
                    polls = polls + 1 if line.strip() == "wasReset" else 0
                    with contextlib.suppress(OSError):  # its exit status will say more
                        replies.write(f"{reply}\n".encode())
                        replies.flush()
                lines += 1
                if len(mms.moves) > moves:
                    lines, self._moved_at = 0, time.monotonic()
                self._is_idle = polls >= _IDLE_POLLS
                if lines >= _LINES_A_ROOM * mms.maze.rooms:
                    self._problem = f"it floods its output: {lines} lines with no move"
                elif moves >= _MOVES_A_ROOM * mms.maze.rooms:
                    self._problem = f"it drives for ever: {moves} moves and turns"

    def _answer(self, line: str) -> str | None:
        self._has_spoken = True
        try:
            return self._mms.answer(line)
        except InvalidCommand:
            if line.strip() and not self._nonsense:
                self._nonsense = f"{line[:_QUOTED]!r} is no command of mms"
            return None

    def _read_log(self) -> None:
        assert self._process.stderr
        with self._process.stderr as log:
            while data := os.read(log.fileno(), 65536):
                self._log = (self._log + data)[-_LONGEST_LINE:]

    def _death(self, status: int) -> str:
        how = f"exit status {status}" if status > 0 else f"signal {-status}"
        last = self._log.decode(errors="replace").strip().rpartition("\n")[2].strip()
        return f"it died with {how}" + (f": {last[: 2 * _QUOTED]}" if last else "")


def _kill(process: "subprocess.Popen[bytes]") -> None:
    """With whatever it has started, as a script or a build tool does."""
    if sys.platform == "win32":
        if process.poll() is None:
            subprocess.run(["taskkill", "/T", "/F", "/PID", str(process.pid)], capture_output=True)
    else:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()
