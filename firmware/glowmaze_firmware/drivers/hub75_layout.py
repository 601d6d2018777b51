"""Works out a HUB75 panel's timing, its current, and where each pixel goes in the buffer.

Nothing that lasts refers to this module, so a board can drop it once the panel is running.
"""

from array import array

from glowmaze_core.compat import const, micropython, new_array, ptr16, ptr32

from .hub75_bus import BITS, COLOUR_PINS, PINS
from .panel import DIMMEST, Panel
from .wiring import code_of, pixel_leds

FULL = const(31)  # the highest value of a colour
_FAINTEST = const(32)  # from here up a colour's channel is never rounded to nothing
_RUN_BITS = const(4)

_PIO_PINS = const(32)
_REFRESH_CYCLES = const(118_400)  # at the most: 211 Hz
_RECORD_CYCLES = const(9)  # what the PIO program takes beside the columns and the two times

_COLUMN_MA = const(3)  # the chips, when dark
_CHANNEL_MA = const(20)  # one colour of one LED, while it is lit


class Layout:
    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        self._width = max(panel.tile_width, panel.tile_height)  # whichever way up it hangs
        self._height = min(panel.tile_width, panel.tile_height)
        self.columns: int = panel.tiles * self._width  # of the whole chain
        self.rows: int = max(1, self._height // 2)  # pairs of them
        self.buffer_bytes: int = self.rows * BITS * (self.columns + 4)
        sending = BITS * (2 * self.columns + _RECORD_CYCLES)
        # The cycles for which the lowest bit is lit at a level of 255.
        self.unit: int = (_REFRESH_CYCLES // self.rows - sending) // FULL
        self._refresh_cycles: int = self.rows * (sending + FULL * self.unit)
        # On an upright panel, runs of 16 pixels lie side by side, so each run needs only one place.
        is_upright = code_of(panel.keys) == "tlrp" and not any(panel.turns)
        self.run_bits = _RUN_BITS if is_upright and panel.tile_width == self._width else 0

    def check(self) -> None:
        keys = self._panel.keys
        if self._height not in (16, 32, 64) or self._width % 16:
            raise ValueError(
                "one HUB75 panel is 16, 32 or 64 LEDs high, and a multiple of 16 wide; "
                "for a chain, give one panel's size in [tiles]"
            )
        if self.unit * DIMMEST < 255:
            raise ValueError("that chain is too long to be refreshed")
        if (keys["lat"], keys["oe"]) != (keys["clk"] + 1, keys["clk"] + 2):
            raise ValueError("clk, lat and oe must be three pins in a row, in that order")
        colours = [keys[name] for name in COLOUR_PINS]
        among = range(min(colours), max(colours) + 1)
        if len(among) > 8 or any(keys[name] in among for name in PINS[6:]):
            raise ValueError("r1 to b2 must lie within eight pins, with none of a to oe among them")
        if max(keys[name] for name in PINS) >= _PIO_PINS:
            raise ValueError(f"a HUB75 panel's pins must be below {_PIO_PINS}")

    def dimmest_ma(self) -> int:
        cycles = 3 * self._panel.leds * FULL * self.unit * DIMMEST // 255 + 1
        return self.columns * _COLUMN_MA + cycles * _CHANNEL_MA // self._refresh_cycles + 1

    def most_light(self) -> int:
        """The highest product of a frame's load and its level that the current limit allows."""
        spare_ma = self._panel.supply_ma - self.columns * _COLUMN_MA
        most = spare_ma * self._refresh_cycles * 255 // (_CHANNEL_MA * self.unit)
        return min(most, 255 * 3 * FULL * self._panel.leds)

    def pixel_places(self, bias: int) -> tuple[ptr16, ptr16]:
        """The place of each pixel, or of each run of pixels, in reading order; and the partners.

        A pixel in the upper half shares its bytes with a partner in the lower. For every 16
        columns, the second array has the partner's number less that pixel's, plus `bias`.
        """
        run = 1 << self.run_bits
        places = self.places_of(pixel_leds(self._panel, scale=run, run=run))
        partners = array("H", [bias] * (self.columns // 16))
        _find_partners(partners, places, len(places), run)
        return places, partners

    def places_of(self, leds: ptr16) -> ptr16:
        """Replace each LED's number in the chain by its place.

        A place is column << 6 | row << 1, plus one if the LED is in the lower half.
        """
        _find_places(leds, len(leds), self._width, self._panel.tiles, self.rows)
        return leds

    def lines(self) -> list[int]:
        """The bit of each colour pin in a column's byte."""
        pins = [self._panel.keys[name] for name in COLOUR_PINS]
        return [1 << pin - min(pins) for pin in pins]

    def pin_levels(self) -> bytearray:
        """A column's byte for each pair of mixes, with the upper half's in the low three bits."""
        lines = self.lines()
        levels = [0]
        for half in (0, 3):
            for colour in "RGB":
                line = lines[half + self._panel.keys["order"].index(colour)]
                levels += [level | line for level in levels]
        return bytearray(levels)


def channel_codes(channel: int, value_shift: int) -> ptr32:
    """A code for each byte of red, green or blue: its value, above that value's bits.

    The bits are three places apart and begin with the highest. So in the sum of a pixel's three
    codes, every three bits are the mix of colours that one record lights.
    """
    codes = new_array("i", 256)
    _fill_codes(codes, channel, value_shift)
    return codes


def bit_counts() -> bytearray:
    """How many LEDs each byte lights."""
    counts = bytearray(256)
    for byte in range(256):
        counts[byte] = counts[byte >> 1] + (byte & 1)
    return counts


@micropython.viper
def _find_places(leds: ptr16, count: int, width: int, tiles: int, rows: int) -> int:
    for index in range(count):
        line = leds[index] // width
        tile = line // (2 * rows)
        column = (tiles - 1 - tile) * width + leds[index] - line * width
        half = 1 if line & rows else 0
        leds[index] = column << 6 | (line & (rows - 1)) << 1 | half
    return count


@micropython.viper
def _find_partners(partners: ptr16, places: ptr16, count: int, run: int) -> int:
    """Each is the distance between the two pixels in the first row and column of its 16."""
    for index in range(count):
        place = places[index]
        if not place & 0x3FE:
            partners[place >> 10] += index * run if place & 1 else 0 - index * run
    return count


@micropython.viper
def _fill_codes(codes: ptr32, channel: int, value_shift: int) -> int:
    """The values have a gamma of 2."""
    bits = int(BITS)
    for byte in range(256):
        value = (byte * byte * FULL + 32512) // 65025
        if value == 0 and byte >= _FAINTEST:
            value = 1
        spread = 0
        for bit in range(bits):
            spread = spread << 3 | value >> bit & 1
        codes[byte] = value << value_shift | spread << channel
    return 0
