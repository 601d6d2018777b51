"""Says at a terminal what long work is doing.

Work only names its stage. A thread looks in from time to time, so no inner loop pays for it.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TextIO

Gauge = Callable[[], float]  # the share of the work that is done, from 0 to 1

_QUIET_SECONDS = 1.0
_stages: list[tuple[str, Gauge | None]] = []


class _Line:
    """The one line that shows progress. It uses no escape codes, so any console can show it."""

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.stream: TextIO | None = None
        self.quiet_since = 0.0
        self._length = 0

    def show(self, text: str) -> None:
        if self.stream and (text or self._length):
            self.stream.write(f"\r{text.ljust(self._length)}\r")
            self.stream.flush()
            self._length = len(text)

    def refresh(self) -> None:
        with self.lock:
            seconds = time.monotonic() - self.quiet_since
            if _stages and seconds > _QUIET_SECONDS:
                label, gauge = _stages[-1]
                self.show(f"{label}{f' {gauge():.0%}' if gauge else ''} ({seconds:.0f} s)")


_line = _Line()


@contextmanager
def stage(label: str, gauge: Gauge | None = None) -> Iterator[None]:
    _stages.append((label, gauge))
    try:
        yield
    finally:
        with _line.lock:
            _stages.pop()
            _line.show("")


@contextmanager
def hidden() -> Iterator[None]:
    """Keep the line out of the way of other output."""
    with _line.lock:
        _line.show("")
        yield
        _line.quiet_since = time.monotonic()


def remark(text: str) -> None:
    """Say something that is only for a person who is waiting at a terminal."""
    if _line.stream:
        with hidden():
            print(text, file=_line.stream, flush=True)


@contextmanager
def shown_on(stream: TextIO) -> Iterator[None]:
    """Show the stages of the work inside, if the stream is a terminal."""
    done = threading.Event()

    def watch() -> None:
        while not done.wait(0.2):
            _line.refresh()

    if stream.isatty():
        _line.stream, _line.quiet_since = stream, time.monotonic()
        threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        done.set()
