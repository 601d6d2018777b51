"""A virtual board on MicroPython's unix port, with a real REPL and a real littlefs.

The interpreter has a terminal of its own, where the kernel turns Ctrl-C into an interrupt just
while code runs. A soft reset ends the process, so this starts it again and answers as a board does.
An interpreter that crashes or deadlocks gets a hard reset, as from a watchdog.
"""

import contextlib
import math
import os
import re
import select
import struct
import subprocess
import tempfile
import termios
import time
import tty
from pathlib import Path

from .board import HIGH, VirtualBoard
from .interpreter import micropython
from .leds import Leds

FLASH_BYTES = 352 * 4096  # as on a Pico
ROM = Path(__file__).with_name("rom")
_RAW_BANNER = b"raw REPL; CTRL-B to exit\r\n"
_FRIENDLY_BANNER = b'Type "help()"'
_STARTED, _RESET, _HEADER = 254, 255, struct.Struct("<BBH")  # as in rom/machine.py
_BUSES = ("one-wire", "spi", "i2c", "hub75", "unicorn")


class UnixBoard(VirtualBoard):
    def __init__(self, leds: Leds, flash: Path) -> None:
        """`flash` holds the file system, and is made blank if it does not exist."""
        self._program = micropython()
        super().__init__(leds)
        self._flash = flash
        if not flash.exists():
            flash.write_bytes(b"\xff" * FLASH_BYTES)
        self._typed = self._printed = self._signals = b""
        # A byte for the level of each pin, which rom/machine.py reads.
        self._inputs = tempfile.TemporaryFile()  # noqa: SIM115
        os.pwrite(self._inputs.fileno(), bytes([HIGH]) * 256, 0)
        self._boot(raw=False)

    def set_input(self, pin: int, level: int) -> None:
        os.pwrite(self._inputs.fileno(), bytes([level]), pin)

    def run_briefly(self) -> None:
        if self._reset_wanted:
            self._reset_wanted = False
            self._halt()
            self._boot(raw=False)
        listening = [self._master] if not self._typed else []
        wait = 0.002 if self._typed else 0.02
        ready = select.select([self._terminal, self._pins, *listening], [], [], wait)[0]
        if self._master in ready:
            self._typed = self._receive(1024)
        if self._pins in ready:
            self._read_pins()
        if self._terminal in ready:
            self._read_terminal()
        if not ready and self._is_deadlocked():
            self.reset()
        self._type()

    def close(self) -> None:
        self._halt()
        self._inputs.close()
        super().close()

    def _boot(self, raw: bool) -> None:
        self._terminal, console = os.openpty()
        self._pins, pins = os.pipe()
        tty.setraw(console)
        mode = termios.tcgetattr(console)
        mode[tty.LFLAG] |= termios.ISIG | termios.NOFLSH
        mode[tty.CC][termios.VQUIT] = mode[tty.CC][termios.VSUSP] = os.fpathconf(
            console, "PC_VDISABLE"
        )
        termios.tcsetattr(console, termios.TCSANOW, mode)
        os.set_blocking(self._terminal, False)
        start = f"import power_on; power_on.start({str(self._flash)!r}, {not raw})"
        inputs = self._inputs.fileno()
        self._process = subprocess.Popen(
            [self._program, "-X", "heapsize=1M", "-i", "-c", start],
            env={"MICROPYPATH": str(ROM), "PINS_FD": str(pins), "INPUTS_FD": str(inputs)},
            pass_fds=[pins, inputs],
            preexec_fn=lambda: os.login_tty(console),
        )
        os.close(console)
        os.close(pins)
        self._raw = self._entering_raw = raw
        self._was_interrupted = False
        self._typed = self._printed = self._signals = b""
        self._deaf_until = math.inf  # until it has started, a Ctrl-C would kill it

    def _halt(self) -> None:
        self._process.kill()
        self._process.wait()
        os.close(self._terminal)
        os.close(self._pins)

    def _is_deadlocked(self) -> bool:
        """Unlike a board, this port takes Ctrl-C at any instant, even while it holds a lock."""
        try:
            return (
                self._was_interrupted
                and "futex" in Path(f"/proc/{self._process.pid}/wchan").read_text()
            )
        except OSError:
            return False

    def _type(self) -> None:
        if not self._typed or time.monotonic() < self._deaf_until:
            return
        # The port drops its input when it returns to the REPL, so what follows a Ctrl-C must wait.
        keys, interrupt, self._typed = self._typed.partition(b"\x03")
        with contextlib.suppress(OSError):  # its input buffer is full, as a board's can be
            os.write(self._terminal, keys + interrupt)
        if interrupt:
            self._was_interrupted = True
            self._deaf_until = time.monotonic() + 0.05

    def _read_terminal(self) -> None:
        try:
            data = os.read(self._terminal, 4096)
        except OSError:
            data = b""
        if not data:
            has_crashed = self._process.wait() != 0
            self._halt()
            self._boot(self._raw and not has_crashed)
            self._send(b"" if has_crashed else b"MPY: soft reboot\r\n")
            return
        self._printed = printed = self._printed[-40:] + data
        if self._entering_raw:
            if printed.endswith(b">>> ") and _RAW_BANNER not in printed:
                os.write(self._terminal, b"\x01")
            self._entering_raw = _RAW_BANNER not in printed
            data = b"" if self._entering_raw else printed[printed.index(_RAW_BANNER) :]
        elif _RAW_BANNER in printed or _FRIENDLY_BANNER in printed:
            self._raw = printed.rfind(_RAW_BANNER) > printed.rfind(_FRIENDLY_BANNER)
        self._send(re.sub(rb"(?<!\r)\n", b"\r\n", data))

    def _read_pins(self) -> None:
        self._signals += os.read(self._pins, 65536)
        while len(self._signals) >= _HEADER.size:
            kind, address, length = _HEADER.unpack_from(self._signals)
            end = _HEADER.size + length
            if len(self._signals) < end:
                return
            data, self._signals = self._signals[_HEADER.size : end], self._signals[end:]
            if kind == _STARTED:
                self._deaf_until = 0
            elif kind == _RESET:
                self.reset()
            elif kind == _BUSES.index(self.leds.chain.bus):
                self.leds.write(address - self.leds.panel.keys.get("address", 0), data)
