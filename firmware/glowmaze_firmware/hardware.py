"""Pins, buses and the serial port: all that needs a real MicroPython board."""

import select
import sys
import time

import machine

from glowmaze_core.compat import const

from .button import Button
from .settings import Settings

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from .display import Bus

_TIMING_NS = (400, 850, 800, 450)
_LATCH_US = const(300)  # newer WS2812s take a shorter gap as part of the same frame


class OneWire:
    def __init__(self, pin: int) -> None:
        self._pin = machine.Pin(pin, machine.Pin.OUT, value=0)
        self._sent = time.ticks_us()

    def write(self, chip: int, data: bytes | bytearray | memoryview) -> None:
        if 0 <= time.ticks_diff(time.ticks_us(), self._sent) < _LATCH_US:
            time.sleep_us(_LATCH_US)
        machine.bitstream(self._pin, 0, _TIMING_NS, data)
        self._sent = time.ticks_us()


class Spi:
    def __init__(self, bus: int, sck: int, mosi: int, cs: int) -> None:
        self._spi = machine.SPI(bus, 1_000_000, sck=machine.Pin(sck), mosi=machine.Pin(mosi))
        self._cs = machine.Pin(cs, machine.Pin.OUT, value=1)

    def write(self, chip: int, data: bytes | bytearray | memoryview) -> None:
        self._cs.value(0)
        self._spi.write(data)
        self._cs.value(1)


class I2c:
    def __init__(self, bus: int, scl: int, sda: int, address: int) -> None:
        self._i2c = machine.I2C(bus, scl=machine.Pin(scl), sda=machine.Pin(sda), freq=400_000)
        self._address = address

    def write(self, chip: int, data: bytes | bytearray | memoryview) -> None:
        self._i2c.writeto(self._address + chip, data)


def connect(settings: Settings) -> "Bus":
    """Raises ValueError for pins that this board cannot use so."""
    if settings.driver == "ws2812":
        return OneWire(*settings.port)
    return Spi(*settings.port) if settings.driver == "max7219" else I2c(*settings.port)


def button(settings: Settings) -> Button | None:
    if settings.button < 0:
        return None
    return Button(machine.Pin(settings.button, machine.Pin.IN, machine.Pin.PULL_UP).value)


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
