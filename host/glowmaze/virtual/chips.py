"""Models of the panels' chips, written from their data sheets and not from our drivers."""

import struct
from collections.abc import Callable
from typing import Protocol

from glowmaze_firmware.drivers.panel import Panel

_RED = 0xFF2814
_TWO_COLOURS = (0, 0x28DC28, _RED, 0xFFBE00)


class Chain(Protocol):
    """All the chips of one panel."""

    bus: str  # the kind of bus that reaches them: "one-wire", "spi", "i2c", and so on

    def write(self, chip: int, data: bytes) -> None: ...

    def colours(self) -> list[int]:
        """Each LED's colour as 0xRRGGBB, in the order of the chain."""


class Max7219:
    """A 16-bit shift register; a rising CS stores its low byte where bits 8 to 11 say."""

    def __init__(self) -> None:
        # Shut down, as at power-up. The rest is set badly, so that a driver must set it all.
        self.registers = bytearray(b"\xff" * 16)
        self.registers[0x0C] = self.registers[0x0F] = 0
        self._word = 0

    def shift(self, byte: int) -> int:
        """Clock a byte in, and return the one that DOUT passes to the next chip."""
        out = self._word >> 8
        self._word = (self._word << 8 | byte) & 0xFFFF
        return out

    def latch(self) -> None:
        if self._word >> 8 & 15:  # register 0 is the no-op
            self.registers[self._word >> 8 & 15] = self._word & 255

    def intensity(self) -> int:
        return self.registers[0x0A] & 15

    def rows(self) -> list[int]:
        """The segments lit for each of the eight digits."""
        registers = self.registers
        if registers[0x0F] & 1:  # display test
            return [0xFF] * 8
        if not registers[0x0C] & 1:  # shutdown
            return [0] * 8
        # A digit that is decoded shows a numeral's segments; all on stands in for those.
        digits = [0xFF if registers[0x09] >> row & 1 else registers[row + 1] for row in range(8)]
        return [digit if row <= registers[0x0B] & 7 else 0 for row, digit in enumerate(digits)]


class Ht16k33:
    """The high four bits of a message's first byte are the command."""

    def __init__(self) -> None:
        self._ram = bytearray(b"\xa5" * 16)  # undefined at power-up
        self._oscillator = self._display = False
        self._dimming = 15

    def receive(self, message: bytes) -> None:
        command, value = divmod(message[0], 16)
        if command == 0x0:
            for offset, byte in enumerate(message[1:]):
                self._ram[(value + offset) % 16] = byte
        elif command == 0x2:
            self._oscillator = bool(value & 1)
        elif command == 0x8:
            self._display = bool(value & 1)
        elif command == 0xE:
            self._dimming = value

    def intensity(self) -> int:
        return self._dimming

    def rows(self) -> list[int]:
        """The 16 outputs lit for each of the eight commons."""
        if not (self._oscillator and self._display):
            return [0] * 8
        return [self._ram[at] | self._ram[at + 1] << 8 for at in range(0, 16, 2)]


class Ws2812Chain:
    bus = "one-wire"

    def __init__(self, panel: Panel) -> None:
        self._order: str = panel.keys["order"]
        self._skipped_bytes: int = panel.keys["skip_leds"] * len(self._order)
        self._latched = b""

    def write(self, chip: int, data: bytes) -> None:
        self._latched = data[self._skipped_bytes :]

    def colours(self) -> list[int]:
        """The colours as a camera would see them, with its exposure set for the brightest LED."""
        order, data = self._order, self._latched
        peak = max(data, default=0) or 1
        light = data.translate(bytes(round(255 * min(1, v / peak) ** 0.5) for v in range(256)))
        channels = [light[order.index(name) :: len(order)] for name in "RGBW" if name in order]
        return [
            int.from_bytes(white * 3 if any(white) else (red, green, blue))
            for red, green, blue, *white in zip(*channels, strict=False)
        ]


class Max7219Chain:
    bus = "spi"

    def __init__(self, panel: Panel) -> None:
        self.chips = [Max7219() for _ in range(panel.tiles)]

    def write(self, chip: int, data: bytes) -> None:
        for model in self.chips:
            data = bytes(map(model.shift, data))
            model.latch()

    def colours(self) -> list[int]:
        rows = (row for chip in self.chips for row in chip.rows())
        return [_RED * (row >> output & 1) for row in rows for output in range(7, -1, -1)]


class Ht16k33Chain:
    bus = "i2c"

    def __init__(self, panel: Panel) -> None:
        self.chips = [Ht16k33() for _ in range(panel.tiles)]
        self._module = panel.keys["module"]

    def write(self, chip: int, data: bytes) -> None:
        if 0 <= chip < len(self.chips):
            self.chips[chip].receive(data)

    def colours(self) -> list[int]:
        """Each module's rows in turn, from the left, as its maker wired the chip's outputs."""
        outputs = [7, *range(7)] if self._module == "adafruit" else range(8)
        rows = [row for chip in self.chips for row in chip.rows()]
        if self._module == "two-colour":
            return [
                _TWO_COLOURS[row >> at & 1 | row >> at + 7 & 2] for row in rows for at in outputs
            ]
        return [_RED * (row >> at & 1) for row in rows for at in outputs]


class Hub75Chain:
    """It takes the records of drivers/hub75_bus.py, and not the signals on the cable."""

    bus = "hub75"

    def __init__(self, panel: Panel) -> None:
        self._keys = panel.keys
        self._width = max(panel.tile_width, panel.tile_height)
        self._rows = min(panel.tile_width, panel.tile_height) // 2
        self.columns = self._width * panel.tiles
        self._data = b""

    def write(self, chip: int, data: bytes) -> None:
        self._data = data

    def records(self) -> list[tuple[bytes, int, int]]:
        """Each one's columns, and the cycles for which it is lit and then dark."""
        unpacked = struct.iter_unpack(f"<{self.columns}sHH", self._data)
        return [(columns, lit + 1, dark) for columns, lit, dark in unpacked]

    def colours(self) -> list[int]:
        pins = [self._keys[colour + half] for half in "12" for colour in "rgb"]
        records = self.records()
        light = [[[0, 0, 0] for _ in range(self.columns)] for _ in range(2 * self._rows)]
        for index, (columns, lit, _) in enumerate(records):
            row = index * self._rows // len(records)
            for line, pin in enumerate(pins):
                leds, mask = light[row + line // 3 * self._rows], 1 << pin - min(pins)
                channel = "RGB".index(self._keys["order"][line % 3])
                for column, levels in enumerate(columns):
                    if levels & mask:
                        leds[column][channel] += lit
        # The columns that are sent first reach the farthest panel.
        firsts = range(self.columns - self._width, -1, -self._width)
        chain = [led for at in firsts for row in light for led in row[at : at + self._width]]
        peak = max(map(max, chain)) or 1
        return [
            int.from_bytes(round(255 * (cycles / peak) ** 0.5) for cycles in led) for led in chain
        ]


class UnicornChain:
    """It takes the pixels that Pimoroni's library does."""

    bus = "unicorn"

    def __init__(self, panel: Panel) -> None:
        self._pixels = b""

    def write(self, chip: int, data: bytes) -> None:
        self._pixels = data

    def colours(self) -> list[int]:
        peak = max(self._pixels, default=0) or 1
        exposed = self._pixels.translate(bytes(min(255, v * 255 // peak) for v in range(256)))
        return [word for (word,) in struct.iter_unpack("<I", exposed)]


CHAINS: dict[str, Callable[[Panel], Chain]] = {
    "ws2812": Ws2812Chain,
    "max7219": Max7219Chain,
    "ht16k33": Ht16k33Chain,
    "hub75": Hub75Chain,
    "unicorn": UnicornChain,
}
