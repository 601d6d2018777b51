# mypy: disable-error-code="import-not-found"
"""Stands in for Pimoroni's library. It follows the source in pimoroni/pimoroni-pico."""

import time

from machine import UNICORN, signal

# The library's are numbers. These give each display's size.
DISPLAY_STELLAR_UNICORN = (16, 16)
DISPLAY_COSMIC_UNICORN = (32, 32)
DISPLAY_GALACTIC_UNICORN = (53, 11)


class PicoGraphics:
    """A Unicorn's pen is RGB888: a word of 0x00RRGGBB for each pixel, in reading order."""

    def __init__(self, display: tuple[int, int], buffer: bytearray) -> None:
        size = 4 * display[0] * display[1]
        if len(buffer) < size:
            raise ValueError("the buffer is too small")
        self.pixels = memoryview(buffer)[:size]
        self.pixels[:] = bytes(size)


class Unicorn:
    """What the three have in common. The pipe gets the values that go into the gamma table."""

    DISPLAY = (0, 0)
    free_dma_channels = 10  # an RP2040 has twelve, and the Wi-Fi chip of a Unicorn takes two

    def __init__(self) -> None:
        # A new object takes three channels, and does not free those of the one before.
        Unicorn.free_dma_channels -= 3
        if Unicorn.free_dma_channels < 0:
            print("*** PANIC ***\n\nNo DMA channels are available")
            while True:
                time.sleep(1)
        self._brightness = 256
        self._values = bytearray(4 * self.DISPLAY[0] * self.DISPLAY[1])

    def set_brightness(self, value: float) -> None:
        self._brightness = int(256 * max(0, min(value, 1)))

    def update(self, graphics: PicoGraphics) -> None:
        for at in range(len(self._values)):
            self._values[at] = graphics.pixels[at] * self._brightness >> 8
        signal(UNICORN, 0, self._values)

    def clear(self) -> None:
        signal(UNICORN, 0, bytes(len(self._values)))
