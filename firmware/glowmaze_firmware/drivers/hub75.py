"""HUB75 panels, on an RP2040 or an RP2350: turns frames into the records of hub75_bus.py.

What only the set-up needs is imported where it is used, so that a board need not keep it.
"""

import struct
from array import array

from glowmaze_core.compat import const, micropython, new_array, ptr8, ptr16, ptr32
from glowmaze_core.workspace import keep_bits

from ..config import Choice, Order, Pin
from ..frame import Frame
from .driver import Driver
from .hub75_bus import BITS, PINS
from .panel import Panel

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from .driver import Bus
    from .hub75_layout import Layout

_VALUE_SHIFT = const(18)  # where a code has its value
_FIXED_BYTES = const(11800)  # the code, the bus and the small tables, as measured on a Pico


def _layout(panel: Panel) -> "Layout":
    from .hub75_layout import Layout

    return Layout(panel)


class Hub75(Driver):
    """A frame's load is the sum of its five-bit values. The level sets how long records are lit.

    The current is in proportion to the load times the level, so a higher load lowers the level.
    """

    KEYS = {name: Pin(number) for number, name in enumerate(PINS)} | {
        "order": Order("RGB", white=False),
        "chip": Choice("plain", "fm6126a"),
    }

    frame_ms = 15

    def __init__(self, panel: Panel, bus: "Bus", brightness: int) -> None:
        from .hub75_layout import Layout, fill_codes

        super().__init__(panel, bus, brightness)
        layout = Layout(panel)
        self._columns, self._unit, self._run_bits = layout.columns, layout.unit, layout.run_bits
        self.buffer = bytearray(layout.buffer_bytes)
        self._spare = bytearray(layout.buffer_bytes)
        self._format = f"{layout.buffer_bytes}s"
        self._places = layout.pixel_places()
        self._levels = layout.pin_levels()
        self._codes = new_array("i", 256)
        fill_codes(self._codes, _VALUE_SHIFT)
        self._loads = bytearray(panel.leds)  # each pixel's part of the load
        self._most_light = layout.most_light()
        self._load = 0
        self._timed_for = 0  # the level that the times in the buffer are for
        self._stale = True  # the buffer does not hold the last frame

    @staticmethod
    def check(panel: Panel) -> None:
        _layout(panel).check()

    @staticmethod
    def dimmest_ma(panel: Panel) -> int:
        return _layout(panel).dimmest_ma()

    @staticmethod
    def heap_bytes(panel: Panel) -> int:
        layout = _layout(panel)
        places, addresses = 2 * (panel.leds >> layout.run_bits), 4 * BITS * layout.rows
        return _FIXED_BYTES + 2 * layout.buffer_bytes + panel.leds + places + addresses

    @staticmethod
    def connect(panel: Panel) -> "Bus":
        from .hub75_pio import start_refresh

        layout = _layout(panel)
        return start_refresh(panel.keys, layout.columns, layout.rows)

    def show(self, frame: Frame, beat: int) -> None:
        self._swap(self._stale)
        if self._stale:
            self._stale = False
            frame.change_all()
        self._load += _encode(
            0,
            self.buffer,
            self._levels,
            self._codes,
            self._loads,
            frame.changed,
            frame.changes,
            frame.colours,
            self._places,
            self._run_bits,
            self._columns + 4,
        )
        self._send()

    def reset_level(self) -> None:
        self.level = self.brightness

    def probe(self, led: int, channel: int) -> None:
        self._swap(True)
        self._stale = True
        layout = _layout(self.panel)
        place = layout.places_of(array("H", [led]))[0]
        line = layout.lines()[3 * (place & 1) + channel]
        for bit in range(BITS):
            self.buffer[(place >> 1) + bit * (self._columns + 4)] = line
        self._load = (1 << BITS) - 1
        self.reset_level()
        self._send()

    def _swap(self, blank: bool) -> None:
        """The panel goes on showing one buffer, while the next frame is made in the other."""
        if hasattr(self.bus, "wait"):  # the simulator's bus has no need to
            self.bus.wait()
        self.buffer, self._spare = self._spare, self.buffer
        if blank:
            keep_bits(self.buffer, len(self.buffer), 0)
            keep_bits(self._loads, len(self._loads), 0)
            self._load = self._timed_for = 0
        else:
            struct.pack_into(self._format, self.buffer, 0, self._spare)  # a slice would allocate

    def _send(self) -> None:
        # The level rises only if a higher one would fit too. Otherwise it would flicker.
        highest = self._most_light // max(1, self._load)
        rise = 1 if self.level + self.level // 8 < highest else 0
        self.level = min(self.level + rise, self.brightness, highest)
        if self.level != self._timed_for:
            self._timed_for = self.level
            _set_times(self.buffer, len(self.buffer), self._columns, self._unit, self.level)
        self.bus.write(0, self.buffer)


@micropython.viper
def _set_times(buffer: ptr8, length: int, columns: int, unit: int, level: int) -> int:
    """Each row's records begin with its highest bit."""
    bits = int(BITS)
    for record in range(bits):
        whole = unit << (bits - 1 - record)
        lit = whole * level // 255
        at = record * (columns + 4) + columns
        while at < length:
            buffer[at] = (lit - 1) & 255
            buffer[at + 1] = (lit - 1) >> 8
            buffer[at + 2] = (whole - lit) & 255
            buffer[at + 3] = (whole - lit) >> 8
            at += bits * (columns + 4)
    return level


@micropython.viper
def _encode(
    at: int,  # a local, which as a parameter gets a register: see frame.py
    buffer: ptr8,
    levels: ptr8,
    codes: ptr32,
    loads: ptr8,
    changed: ptr16,
    changes: int,
    colours: ptr32,
    places: ptr16,
    run_bits: int,
    stride: int,
) -> int:
    """Write the changed pixels' bits, and return what that adds to the load.

    `levels` has the pins' levels for each of the eight mixes of colours, for each half in turn.
    """
    added = 0
    in_run = (1 << run_bits) - 1
    while changes:
        changes -= 1
        pixel = changed[changes]
        colour = colours[pixel]
        red = codes[colour >> 16]
        green = codes[colour >> 8 & 255]
        blue = codes[colour & 255]
        load = (red + green + blue) >> _VALUE_SHIFT
        added += load - loads[pixel]
        loads[pixel] = load
        mixes = (blue << 1 | green) << 1 | red
        at = places[pixel >> run_bits]
        half = (at & 1) << 3
        other = levels[15 - half]  # the other half's pins
        # The five bits are written out one by one, as a loop would take half as long again.
        at = (pixel & in_run) + (at >> 1)
        buffer[at] = buffer[at] & other | levels[mixes & 7 | half]
        at = stride + at
        buffer[at] = buffer[at] & other | levels[mixes >> 3 & 7 | half]
        at = stride + at
        buffer[at] = buffer[at] & other | levels[mixes >> 6 & 7 | half]
        at = stride + at
        buffer[at] = buffer[at] & other | levels[mixes >> 9 & 7 | half]
        at = stride + at
        buffer[at] = buffer[at] & other | levels[mixes >> 12 & 7 | half]
    return added
