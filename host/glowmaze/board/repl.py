"""Calls on a board's raw REPL. This is the only module that knows mpremote."""

import ast
import contextlib
import io
import struct
import time
from binascii import crc32
from importlib.resources import files
from typing import Any

from mpremote.transport import TransportError, TransportExecError
from mpremote.transport_serial import SerialTransport

from ..errors import BoardFault
from .link import deadline, last_words
from .port import Port, PortLost


class _Wire:
    """What mpremote needs of a serial port, with a deadline that also ends its endless loops."""

    def __init__(self, port: Port) -> None:
        self.deadline = 0.0
        self.heard = b""
        self.write = port.write
        self.inWaiting = port.waiting
        self._port = port

    def read(self, size: int) -> bytes:
        data = b""
        while len(data) < size:
            if time.monotonic() > self.deadline:
                raise TransportError("timeout")
            chunk = self._port.read(size - len(data))
            self.heard = (self.heard + chunk)[-500:]
            data += chunk
        return data


class _Transport(SerialTransport):  # type: ignore[misc]
    """mpremote's transport on a port that is already open."""

    def __init__(self, wire: _Wire) -> None:
        self.serial = wire
        self.in_raw_repl = self.mounted = False
        self.use_raw_paste = True
        self.is_pty = True  # makes it block in read(), and not poll


class Repl:
    """Stops whatever runs on a board, and offers the functions of agent.py there."""

    def __init__(self, port: Port) -> None:
        self.extra_seconds = 0.0  # for each call
        self._port = port
        self._wire = _Wire(port)
        self._transport = _Transport(self._wire)
        self._enter()
        self._soft_reset()
        source = files(__package__).joinpath("agent.py").read_bytes()
        self._exec(
            f"from binascii import crc32\ns={source!r}\nassert crc32(s)=={crc32(source)}\nexec(s)"
        )

    def call(self, function: str, *arguments: object) -> Any:
        expression = f"{function}(*{arguments!r})".encode()
        output = self._exec(f"call({crc32(expression)},{expression!r})")
        checksum, _, result = output.strip().rpartition(b"\n")[2].partition(b" ")
        if checksum != b"%d" % crc32(result):
            raise self._fault("an answer was damaged on the way")
        return ast.literal_eval(result.decode())

    def _soft_reset(self) -> None:
        """Frees the memory, and stops any timers. From the raw REPL, main.py does not run."""
        self._wire.deadline = deadline()
        self._port.write(b"\x04")
        try:
            # Waiting for these also keeps any Ctrl-C from coming straight after the reset.
            for output in (b"soft reboot\r\n", b"raw REPL; CTRL-B to exit\r\n"):
                self._transport.read_until(1, output)
        except TransportError:  # a boot.py that never ends
            self._enter()

    def _enter(self) -> None:
        """A board that is still booting misses the first keys, so they are sent until one lands."""
        until = deadline()
        while time.monotonic() < until:
            self._wire.deadline = time.monotonic() + 1.5
            try:
                with contextlib.redirect_stdout(io.StringIO()):
                    self._transport.enter_raw_repl(soft_reset=False)
                return
            except TransportError:
                continue
            except PortLost:
                self._port.reopen()
        heard = last_words(self._wire.heard)
        raise BoardFault(
            f"{self._port.name}: no MicroPython answers there, so nothing was written"
            + (f": it printed {heard!r}" if heard else "")
        )

    def _exec(self, code: str) -> bytes:
        self._wire.deadline = deadline(self.extra_seconds)
        try:
            with contextlib.redirect_stdout(io.StringIO()):
                return bytes(self._transport.exec(code))
        except TransportExecError as error:
            cause = error.error_output.strip().rpartition("\n")[2]
            if cause in ("OSError: 28", "OSError: [Errno 28] ENOSPC"):
                cause = "its file system is full"
            raise self._fault(f"the board said: {cause[:100]}") from None
        except (TransportError, UnicodeError, struct.error):
            raise self._fault("the board stopped answering, or the line is bad") from None

    def _fault(self, cause: str) -> BoardFault:
        return BoardFault(
            f"{self._port.name}: {cause}; nothing is lost, and it is safe to flash again"
        )
