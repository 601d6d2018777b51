"""A panel on the host: bytes from the wire go in, and a picture of its LEDs comes out."""

from dataclasses import dataclass

from glowmaze_firmware.settings import Settings
from glowmaze_firmware.wiring import led_pixels

from .chips import Ht16k33, Max7219

Colour = tuple[int, int, int]
BLACK = (0, 0, 0)
_RED = (255, 40, 20)
_TWO_COLOURS = (BLACK, (40, 220, 40), _RED, (255, 190, 0))


@dataclass(frozen=True)
class Picture:
    width: int
    height: int
    pixels: list[Colour]  # in reading order, as a screen should show them


class Leds:
    """The panel that `settings` describes. It is a Bus to the firmware's drivers."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.writes = 0
        self.wire = b""  # the last message
        model = Max7219 if settings.driver == "max7219" else Ht16k33
        self.chips = [] if settings.driver == "ws2812" else [model() for _ in range(settings.tiles)]
        self._pixels = led_pixels(settings)
        # A screen undoes the gamma, and shows the panel's brightness as its own full scale.
        self._to_screen = bytes(
            min(255, round(255 * (value / settings.brightness) ** 0.5)) for value in range(256)
        )

    def write(self, chip: int, data: bytes | bytearray | memoryview) -> None:
        self.writes += 1
        self.wire = passing = bytes(data)
        for index, model in enumerate(self.chips):
            if isinstance(model, Max7219):
                passing = bytes(map(model.shift, passing))
                model.latch()
            elif index == chip:
                model.receive(self.wire)

    def picture(self) -> Picture:
        pixels = [BLACK] * self.settings.leds
        chain = self._module_colours() if self.chips else self._strip_colours()
        for pixel, colour in zip(self._pixels, chain, strict=False):
            pixels[pixel] = colour
        return Picture(self.settings.width, self.settings.height, pixels)

    def _strip_colours(self) -> list[Colour]:
        order = self.settings.order
        light = self.wire.translate(self._to_screen)
        red, green, blue = (light[order.index(name) :: len(order)] for name in "RGB")
        colours = list(zip(red, green, blue, strict=False))
        if "W" in order:
            for led, white in enumerate(light[order.index("W") :: 4][: len(colours)]):
                if white:
                    colours[led] = (white, white, white)
        return colours

    def _module_colours(self) -> list[Colour]:
        """Each module's rows in turn, from the left, as its maker wired the chip's outputs."""
        if self.settings.driver == "max7219":
            outputs = [7, 6, 5, 4, 3, 2, 1, 0]
        else:
            outputs = [7, 0, 1, 2, 3, 4, 5, 6] if self.settings.order == "adafruit" else [*range(8)]
        rows = [row for chip in self.chips for row in chip.rows()]
        if self.settings.order == "two-colour":
            return [
                _TWO_COLOURS[row >> at & 1 | row >> at + 7 & 2] for row in rows for at in outputs
            ]
        return [_RED if row >> at & 1 else BLACK for row in rows for at in outputs]
