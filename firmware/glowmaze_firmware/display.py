"""A panel with its frame, which outlives a loose wire."""

from glowmaze_core.compat import const

from .settings import Settings
from .show import Show

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Protocol

    class Bus(Protocol):
        def write(self, chip: int, data: bytes | bytearray | memoryview) -> None:
            """Send one message. Only I2C, where each chip has an address, heeds `chip`."""

    class Panel(Protocol):
        buffer: bytearray  # the last frame, as sent
        channels: int

        def wake(self) -> None:
            """Set the chips' registers."""

        def show(self, frame: bytearray, beat: int) -> None:
            """Send a frame of shades; `beat` counts from 0 to 7 for those that blink."""

        def probe(self, led: int, channel: int) -> None:
            """Light one channel of one LED, counted along the chain."""


class Display:
    def __init__(self, settings: Settings, bus: "Bus") -> None:
        self.settings = settings
        self.panel = _driver(settings, bus)
        self.answers = True  # only I2C can tell
        self._frame = bytearray(settings.leds)

    def wake(self) -> None:
        try:
            self.panel.wake()
            self.answers = True
        except OSError:
            self.answers = False

    def present(self, show: Show, beat: int) -> None:
        show.draw(self._frame)
        try:
            self.panel.show(self._frame, beat)
        except OSError:
            self.answers = False


def _driver(settings: Settings, bus: "Bus") -> "Panel":
    # Imported here, so that a board spends time and memory on one driver only.
    if settings.driver == "ws2812":
        from .strip import Strip

        return Strip(settings, bus)
    from .matrix import Ht16k33, Max7219

    return Max7219(settings, bus) if settings.driver == "max7219" else Ht16k33(settings, bus)
