"""An emulated Pico and a host program on one clock, which does not depend on this computer's load.

The two take turns. The clock counts the board's own time while the host waits, and otherwise the
processor time of the host and its child processes. Bytes cross once a millisecond, as on USB.
"""

import contextlib
import resource
import time
from unittest import mock

_FRAME_NS = 1_000_000


def processor_seconds():
    """Of this process, and of its children that have ended."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


class Lockstep:
    """It stands in for pyserial's port, and for the clock of the module `time`."""

    def __init__(self, pico):
        self.pico = pico
        self.timeout = None
        self.writes = self.sent = self.received = 0
        self.host_seconds = 0.0
        self._now = self._board_now = self._room = 0
        self._to_board, self._to_host = bytearray(), bytearray()
        self._counted = processor_seconds()

    @contextlib.contextmanager
    def plugged_in(self):
        def serial_for_url(*arguments, timeout=None, **settings):
            self.timeout = timeout
            self._to_host.clear()
            return self

        with (
            mock.patch("serial.serial_for_url", serial_for_url),
            mock.patch("time.monotonic", self.monotonic),
            mock.patch("time.sleep", self.sleep),
        ):
            self._counted = processor_seconds()
            yield

    def monotonic(self):
        self._wait(0)
        return self._now

    def sleep(self, seconds):
        self._wait(seconds)

    def write(self, data):
        self._wait(0)
        self._to_board += data
        self.writes += 1
        self.sent += len(data)

    def read(self, size):
        self._wait(self.timeout or 60, lambda: len(self._to_host) >= size)
        data = bytes(self._to_host[:size])
        del self._to_host[:size]
        self.received += len(data)
        return data

    def inWaiting(self):
        self._wait(0)
        return len(self._to_host)

    in_waiting = property(inWaiting)

    def isOpen(self):
        return True

    def open(self):
        pass

    def close(self):
        pass

    def _wait(self, seconds, is_enough=lambda: False):
        """Count the host's work since it last waited, and let the board catch up."""
        worked = processor_seconds() - self._counted
        self.host_seconds += worked
        self._now += worked
        until = self._now + seconds
        while self._board_now + _FRAME_NS / 1e9 <= self._now:
            self._run_frame()
        while self._now < until and not is_enough():
            self._run_frame()
            self._now = self._board_now
        self._counted = processor_seconds()

    def _run_frame(self):
        packet = self._to_board[: self._room]
        del self._to_board[: self._room]
        ran = self.pico.ask("run", packet.hex(), _FRAME_NS)
        self._board_now, self._room = ran["nanos"] / 1e9, ran["room"]
        self._to_host += bytes.fromhex(ran["serial"])
