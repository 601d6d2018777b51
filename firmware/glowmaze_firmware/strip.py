"""WS2812 and SK6812 panels: gamma, brightness, and the current limit."""

from array import array

from glowmaze_core.compat import const, micropython, ptr8, ptr16
from glowmaze_core.workspace import keep_bits

from .palette import COLOURS, SHADES
from .power import strip_allowance
from .settings import Settings
from .wiring import led_pixels

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from .display import Bus

_SHIFTS = {"R": 16, "G": 8, "B": 0, "W": 24}  # no colour has white in it


class Strip:
    """Each frame goes out at the highest level, up to the brightness, that the limit allows."""

    def __init__(self, settings: Settings, bus: "Bus") -> None:
        self.channels = len(settings.order)
        self.buffer = bytearray(settings.leds * self.channels)
        self._bus = bus
        self._leds = settings.leds
        self._pixels = led_pixels(settings)
        self._brightness = self._level = settings.brightness
        self._allowance = strip_allowance(settings.leds, settings.limit_ma)
        # The light of each shade's channels in wire order, out of 256, for a gamma of 2.
        self._light = array("H")
        for colour in COLOURS:
            for channel in settings.order:
                self._light.append((colour >> _SHIFTS[channel] & 255) ** 2 * 256 // 255**2)
        self._palette = bytearray(len(self._light))
        self._tally = array("H", bytes(2 * SHADES))

    def wake(self) -> None:
        """These LEDs have no registers to set."""

    def show(self, frame: bytearray, beat: int) -> None:
        _count(frame, self._leds, self._tally)
        self._level = _fit(
            self._tally,
            self._light,
            self._palette,
            self.channels,
            min(self._level + 1, self._brightness),
            self._brightness,
            self._allowance,
        )
        _encode(frame, self._pixels, self._palette, self.buffer, self._leds, self.channels)
        self._bus.write(0, self.buffer)

    def probe(self, led: int, channel: int) -> None:
        keep_bits(self.buffer, len(self.buffer), 0)
        self.buffer[led * self.channels + channel] = min(self._brightness, self._allowance)
        self._bus.write(0, self.buffer)


@micropython.viper
def _count(frame: ptr8, leds: int, tally: ptr16) -> int:
    for shade in range(int(SHADES)):
        tally[shade] = 0
    for pixel in range(leds):
        shade = frame[pixel]
        tally[shade] = tally[shade] + 1
    return leds


@micropython.viper
def _fit(
    tally: ptr16,
    light: ptr16,
    palette: ptr8,
    channels: int,
    level: int,
    brightness: int,
    allowance: int,
) -> int:
    """Mix the palette at the highest level that fits, searching from `level`, and return that."""
    shades = int(SHADES)
    while True:
        load = 0
        at = 0
        for shade in range(shades):
            count = tally[shade]
            end = at + channels
            while count != 0 and at < end:
                value = (light[at] * level + 255) >> 8  # rounded up, so that nothing dims to black
                palette[at] = value
                load += count * value
                at += 1
            at = end
        if load > allowance:
            level -= 1
            brightness = level
        elif level < brightness:
            level += 1
        else:
            return level


@micropython.viper
def _encode(
    frame: ptr8, pixels: ptr16, palette: ptr8, buffer: ptr8, leds: int, channels: int
) -> int:
    out = 0
    for led in range(leds):
        at = frame[pixels[led]] * channels
        buffer[out] = palette[at]
        buffer[out + 1] = palette[at + 1]
        buffer[out + 2] = palette[at + 2]
        if channels == 4:
            buffer[out + 3] = palette[at + 3]
        out += channels
    return out
