"""The serial port, on a MicroPython board."""

import select
import sys


class Console:
    """The REPL's own serial port. Ctrl-C keeps its meaning."""

    def __init__(self) -> None:
        self._input = sys.stdin.buffer
        self._byte = bytearray(1)
        self._poll = select.poll()
        self._poll.register(sys.stdin, select.POLLIN)

    def wait(self, ms: int) -> bool:
        """Sleep until there is input, for at most `ms`."""
        for _ in self._poll.ipoll(ms):
            return True
        return False

    def read(self) -> int:
        return self._byte[0] if self.wait(0) and self._input.readinto(self._byte) else -1

    def write(self, line: bytes) -> None:
        sys.stdout.write(line.decode())
