"""Runs anyone's mms program on one maze. Nothing that it does can keep that from ending."""

import contextlib
import os
import shlex
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import IO

from ..errors import BadInput
from .headless import HeadlessMms, InvalidCommand
from .process_tree import started

_TIMEOUTS_A_MAZE = 12
_MOVES_A_ROOM = 100  # with the turns
_LONGEST_LINE = 4096  # the rest of a longer one is ignored
_IDLE_POLLS = 10  # so many wasReset in a row mean that it has finished, and waits for the button
_DRAIN_SECONDS = 2  # for the last lines of a program that has ended
_QUOTED = 60  # characters of what it printed


@dataclass(frozen=True)
class Ending:
    problem: str = ""  # why it was stopped, or how it died
    status: int | None = None  # if it exited by itself
    nonsense: str = ""  # about the lines that mms would ignore
    is_endless: bool = False  # it was still driving when it was stopped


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
    try:
        with started(words) as process:
            conversation = _Conversation(process, mms)
            conversation.wait(timeout, is_called_off)
    except OSError as error:
        return Ending(f"it cannot be started: {error.strerror}")
    return conversation.ending()


class _Conversation:
    """Threads read and write the pipes, so that the clock is kept even when one of them blocks."""

    def __init__(self, process: "subprocess.Popen[bytes]", mms: HeadlessMms) -> None:
        self._process = process
        self._mms = mms
        self._moved_at = time.monotonic()
        self._has_spoken = self._is_stopped = self._is_endless = False
        self._problem = self._nonsense = ""
        self._status: int | None = None
        self._log = b""  # the end of its standard error
        self._threads = [
            threading.Thread(target=work, daemon=True) for work in (self._talk, self._read_log)
        ]
        for thread in self._threads:
            thread.start()

    def wait(self, timeout: float, is_called_off: Callable[[], bool]) -> None:
        """Until the program exits, or must be stopped. As in mms, its children do not count."""
        most_seconds = _TIMEOUTS_A_MAZE * timeout
        began = time.monotonic()
        while not self._is_stopped:
            with contextlib.suppress(subprocess.TimeoutExpired):
                self._status = self._process.wait(0.01)
                return
            if time.monotonic() > self._moved_at + timeout:
                hint = "" if self._has_spoken else "; does it flush its output?"
                self._stop(f"it hangs: no move in {timeout:g} s{hint}")
            elif time.monotonic() > began + most_seconds:
                self._stop(f"it had not ended after {most_seconds:g} s", is_endless=True)
            elif is_called_off():
                self._stop("it was interrupted")

    def ending(self) -> Ending:
        """Call it once the program and its children are gone, as they keep the pipes open."""
        for thread in self._threads:
            thread.join(_DRAIN_SECONDS)
        self._stop(self._death(self._status) if self._status else "")
        return Ending(self._problem, self._status, self._nonsense, self._is_endless)

    def _stop(self, problem: str, is_endless: bool = False) -> None:
        """The first reason stands. The exit of a program that was stopped says nothing."""
        if not self._is_stopped:
            self._problem, self._is_endless, self._is_stopped = problem, is_endless, True

    def _talk(self) -> None:
        commands, replies, mms = self._process.stdout, self._process.stdin, self._mms
        assert commands
        assert replies
        polls = 0
        with commands, contextlib.suppress(OSError), replies:
            for line in _lines(commands):
                if self._is_stopped:
                    break
                moves = len(mms.moves)
                if (reply := self._answer(line)) is not None:
                    polls = polls + 1 if line.strip() == "wasReset" else 0
                    with contextlib.suppress(OSError):  # its exit status will say more
                        replies.write(f"{reply}\n".encode())
                        replies.flush()
                if len(mms.moves) > moves:
                    self._moved_at = time.monotonic()
                if polls >= _IDLE_POLLS:
                    self._stop("")
                elif moves >= _MOVES_A_ROOM * mms.maze.rooms:
                    self._stop(f"it drives for ever: {moves} moves and turns", is_endless=True)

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


def _lines(stream: IO[bytes]) -> Iterator[str]:
    """As in mms, a last line without its end is no line."""
    while line := stream.readline(_LONGEST_LINE):
        rest = line
        while not rest.endswith(b"\n"):
            if not (rest := stream.readline(_LONGEST_LINE)):
                return
        yield line.decode(errors="replace").replace("\r", "").removesuffix("\n")
