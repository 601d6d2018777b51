"""What every virtual board has: a pty for a serial port, and a panel."""

import contextlib
import os
import select
import threading
import time
import tty
from abc import ABC, abstractmethod
from collections.abc import Iterator

from .leds import Leds

LOW, MIDDLE, HIGH = 0, 128, 255  # levels of an input
_SIGN_OF_LIFE_SECONDS = 2.0


class VirtualBoard(ABC):
    def __init__(self, leds: Leds) -> None:
        self.leds = leds
        # Holding both ends keeps the port alive while hosts come and go.
        self._master, self._slave = os.openpty()
        tty.setraw(self._slave)
        os.set_blocking(self._master, False)
        self.port = os.ttyname(self._slave)
        self._reset_wanted = False
        self._asked_at: float | None = None  # when the oldest input came that has had no answer

    def reset(self) -> None:
        """Press the reset button; from any thread."""
        self._reset_wanted = True

    @abstractmethod
    def run_briefly(self) -> None:
        """Run for some milliseconds."""

    def set_input(self, pin: int, level: int) -> None:
        """Put a voltage on a pin, from LOW for ground to HIGH for the supply."""
        raise NotImplementedError

    def seconds(self) -> float:
        """The board's own clock."""
        return time.monotonic()

    def close(self) -> None:
        os.close(self._master)
        os.close(self._slave)

    @contextlib.contextmanager
    def running(self) -> Iterator[None]:
        """Run in a thread for as long as the block lasts."""
        done = threading.Event()

        def run() -> None:
            while not done.is_set():
                self.run_briefly()

        thread = threading.Thread(target=run, daemon=True)
        thread.start()
        try:
            yield
        finally:
            done.set()
            thread.join()

    def _receive(self, most: int) -> bytes:
        try:
            return os.read(self._master, most)
        except BlockingIOError:
            return b""

    def _give_sign_of_life(self) -> None:
        """A host soon gives up on a silent port, so a slow emulator sends it an empty line."""
        if self._asked_at is None:
            if select.select([self._master], [], [], 0)[0]:
                self._asked_at = time.monotonic()
        elif time.monotonic() > self._asked_at + _SIGN_OF_LIFE_SECONDS:
            self._send(b"\r\n")

    def _send(self, data: bytes | bytearray) -> None:
        if data:
            self._asked_at = None
        with contextlib.suppress(BlockingIOError):  # nobody is reading
            os.write(self._master, data)
