"""What the rig decodes at the pins, beside what the simulator would have sent there."""

import itertools
from array import array

from glowmaze.virtual.leds import Leds


class LoggedLeds(Leds):
    """`log` has each message, with the picture after it."""

    def __init__(self, panel):
        super().__init__(panel)
        self.log = []

    def write(self, chip, data):
        super().write(chip, data)
        self.log.append((self.wire, self.picture()))

    def lit(self):
        return sum(map(any, self.picture().pixels))


class SeenHub75(Leds):
    """`log` has the light of each refresh that differs from the last."""

    def __init__(self, panel):
        super().__init__(panel)
        self.log = []
        self.ticks = ()

    def write(self, chip, data):
        self.ticks = array("H", data)
        self.log.append(self.ticks)

    def lit(self):
        return sum(map(bool, self.ticks))


class ExpectedHub75(SeenHub75):
    """The same, from the simulator's colours and level, and not from the driver's bytes.

    The first column to be shifted in is the leftmost.
    """

    def write(self, chip, data):
        display = self.simulator.controller.display
        if sum(display.frame.colours) and self.simulator.controller.show:
            ticks = light_of(display)
        else:
            ticks = array("H", [1])  # a probe
        if ticks != self.ticks:
            super().write(chip, ticks.tobytes())


def light_of(display):
    """The 40 ns ticks of each colour line, by row and column, as docs/panels.md describes."""
    panel, colours = display.panel, display.frame.colours
    rows = panel.height // 2
    unit = (118_400 // rows - 5 * (2 * panel.width + 9)) // 31
    ticks = []
    for byte in range(256):
        value = max(round(31 * (byte / 255) ** 2), byte >= 32)
        bits = [1 << bit for bit in range(5) if value >> bit & 1]
        ticks.append(sum(unit * bit * display.driver.level // 255 for bit in bits))
    shifts = [8 * "BGR".index(colour) for colour in panel.keys["order"]]
    places = itertools.product(range(rows), range(panel.width), (0, rows), shifts)
    return array(
        "H", [ticks[colours[(y + half) * panel.width + x] >> s & 255] for y, x, half, s in places]
    )
