"""MAX7219 and HT16K33 panels: 8x8 modules, a bit an LED, that blink in place of colour."""

from array import array

from glowmaze_core.compat import const, micropython, ptr8, ptr16

from .palette import ONE_COLOUR, TWO_COLOUR_GREEN, TWO_COLOUR_RED
from .power import matrix_ma
from .settings import Settings
from .wiring import led_pixels

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from .display import Bus


class Matrix:
    """A frame is a few messages of one length, side by side in `buffer`."""

    def __init__(self, settings: Settings, bus: "Bus", messages: int, length: int) -> None:
        self.buffer = bytearray(messages * length)
        self._bus = bus
        self._tiles = settings.tiles
        self._pixels = led_pixels(settings)
        self._bits = array("H", (self._bit(led) for led in range(settings.leds)))
        view = memoryview(self.buffer)
        self._messages = [view[at : at + length] for at in range(0, len(view), length)]
        two = settings.order == "two-colour"
        looks = (TWO_COLOUR_GREEN, TWO_COLOUR_RED) if two else (ONE_COLOUR,)
        self._blinks = [bytearray(look) for look in looks]
        self.channels = len(looks)
        # An intensity that is safe with every LED on is safe for every frame.
        self._intensity = settings.brightness >> 4
        while matrix_ma(settings.leds, settings.order, self._intensity) > settings.limit_ma:
            self._intensity -= 1

    def _bit(self, led: int) -> int:
        """The LED's place in `buffer`, as byte * 8 + bit."""
        raise NotImplementedError

    def show(self, frame: bytearray, beat: int) -> None:
        for channel in range(self.channels):
            blinks = self._blinks[channel]
            _encode(frame, self._pixels, self._bits, blinks, self.buffer, len(frame), beat, channel)
        self._send()

    def probe(self, led: int, channel: int) -> None:
        self._clear()
        bit = self._bits[led]
        self.buffer[(bit >> 3) + channel] = 1 << (bit & 7)
        self._send()

    def _clear(self) -> None:
        for bit in self._bits:
            self.buffer[bit >> 3] = self.buffer[(bit >> 3) + self.channels - 1] = 0

    def _send(self) -> None:
        for index in range(len(self._messages)):
            self._bus.write(index, self._messages[index])


class Max7219(Matrix):
    """A message a row, with a register and a byte for each chip, the farthest first."""

    def __init__(self, settings: Settings, bus: "Bus") -> None:
        super().__init__(settings, bus, 8, 2 * settings.tiles)
        for at in range(0, len(self.buffer), 2):
            self.buffer[at] = at // (2 * settings.tiles) + 1

    def _bit(self, led: int) -> int:
        word = (led >> 3 & 7) * self._tiles + self._tiles - 1 - (led >> 6)
        return word * 16 + 15 - (led & 7)

    def wake(self) -> None:
        # No display test, scan 8 rows, no digit decoding, the intensity; a picture; then on.
        for register, value in ((0x0F, 0), (0x0B, 7), (0x09, 0), (0x0A, self._intensity)):
            self._bus.write(0, bytes((register, value)) * self._tiles)
        self._send()
        self._bus.write(0, b"\x0c\x01" * self._tiles)


class Ht16k33(Matrix):
    """A message a chip: the RAM address 0, then two bytes a row."""

    def __init__(self, settings: Settings, bus: "Bus") -> None:
        self._skew = 7 if settings.order == "adafruit" else 0
        super().__init__(settings, bus, settings.tiles, 17)

    def _bit(self, led: int) -> int:
        return ((led >> 6) * 17 + 1 + 2 * (led >> 3 & 7)) * 8 + ((led + self._skew) & 7)

    def wake(self) -> None:
        # The oscillator, a picture in the RAM, the brightness, and the display on.
        for chip in range(self._tiles):
            for message in (
                b"\x21",
                self._messages[chip],
                bytes((0xE0 + self._intensity,)),
                b"\x81",
            ):
                self._bus.write(chip, message)


@micropython.viper
def _encode(
    frame: ptr8,
    pixels: ptr16,
    bits: ptr16,
    blinks: ptr8,
    buffer: ptr8,
    leds: int,
    beat: int,
    channel: int,
) -> int:
    for led in range(leds):
        at = (bits[led] >> 3) + channel
        mask = 1 << (bits[led] & 7)
        if blinks[frame[pixels[led]]] >> beat & 1:
            buffer[at] = buffer[at] | mask
        else:
            buffer[at] = buffer[at] & (mask ^ 255)
    return leds
