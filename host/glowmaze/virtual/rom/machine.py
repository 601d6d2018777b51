"""Stands in for a board's `machine` in the unix port: what goes to a panel goes down a pipe."""

import os
import struct
import time

_pins = open(int(os.getenv("PINS_FD") or ""), "wb")  # noqa: SIM115
_ONE_WIRE, _SPI, _I2C, HUB75, UNICORN, STARTED, _RESET = 0, 1, 2, 3, 4, 254, 255
_header = bytearray(4)
_inputs = open(int(os.getenv("INPUTS_FD") or ""), "rb")  # noqa: SIM115
_level = bytearray(1)


def signal(kind: int, address: int, data: bytes | bytearray) -> None:
    struct.pack_into("<BBH", _header, 0, kind, address, len(data))
    _pins.write(_header)
    _pins.write(data)


def _read_level(pin: int) -> int:
    """From 0 to 255."""
    _inputs.seek(pin)
    _inputs.readinto(_level)
    return _level[0]


class Pin:
    IN, OUT, PULL_UP = 0, 1, 1

    def __init__(self, number: int, mode: int = 0, pull: int = 0, value: int = 1) -> None:
        if not 0 <= number < 49:
            raise ValueError("invalid pin")
        self.number = number
        self._is_input = pull == Pin.PULL_UP
        self._value = value

    def init(self, mode: int, value: int) -> None:
        self._value = value

    def value(self, value: int | None = None) -> int:
        if value is not None:
            self._value = value
        return _read_level(self.number) >> 7 if self._is_input else self._value


class ADC:
    def __init__(self, pin: Pin) -> None:
        self._pin = pin.number

    def read_u16(self) -> int:
        return 257 * _read_level(self._pin)


class SPI:
    def __init__(self, bus: int, baudrate: int, sck: Pin, mosi: Pin, miso: Pin | None) -> None:
        pass

    def write(self, data: bytes) -> None:
        signal(_SPI, 0, data)


class I2C:
    def __init__(self, bus: int, scl: Pin, sda: Pin, freq: int) -> None:
        pass

    def writeto(self, address: int, data: bytes) -> None:
        signal(_I2C, address, data)


def bitstream(pin: Pin, encoding: int, timing: tuple[int, ...], data: bytes) -> None:
    signal(_ONE_WIRE, 0, data)


def reset() -> None:
    signal(_RESET, 0, b"")
    time.sleep(60)


def soft_reset() -> None:
    reset()
