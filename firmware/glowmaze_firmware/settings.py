"""What is wired to the board, checked by the same rules on the host and on the board."""

from glowmaze_core.compat import const

from .palette import DIMMEST
from .power import dimmest_ma
from .protocol import number

MAX_SIDE = const(256)
MAX_LEDS = const(4096)
MAX_TURNS = const(32)  # so that the settings fit in one line
MAX_PIN = const(255)
MAX_MA = const(99999)

# The numbers that say where each driver's panel is connected.
PORTS = {
    "ws2812": ("pin",),
    "max7219": ("bus", "sck", "mosi", "cs"),
    "ht16k33": ("bus", "scl", "sda", "address"),
}
MODULES = ("plain", "adafruit", "two-colour")


class NeedsSupply(ValueError):
    """The panel can pass its current limit even at its dimmest."""


class Settings:
    """Read from words; ValueError names the first thing wrong.

    `wiring` orders the LEDs in a tile and `tiling` the tiles, each in four letters: top or bottom,
    left or right, rows or columns, serpentine or progressive. `turns` has a digit a tile, repeated
    as needed: its quarter turns clockwise. `order` is a strip's colour order or one of MODULES.
    """

    def __init__(self, words: list[str]) -> None:
        self.words = words
        self.driver, port, self.order, self.wiring, self.tiling, self.turns = words[:6]
        width, height, tile_width, tile_height, brightness, limit, button = words[6:]
        self.port = [number(word, 0, MAX_PIN) for word in port.split(",")]
        self.width = number(width, 1, MAX_SIDE)
        self.height = number(height, 1, MAX_SIDE)
        self.tile_width = number(tile_width, 1, MAX_SIDE)
        self.tile_height = number(tile_height, 1, MAX_SIDE)
        self.brightness = number(brightness, DIMMEST, 255)
        self.limit_ma = number(limit, 1, MAX_MA)
        self.button = -1 if button == "-" else number(button, 0, MAX_PIN)
        self.leds = self.width * self.height
        self.tiles = self.leds // (self.tile_width * self.tile_height)
        self._check_layout()
        self._check_driver()

    def _check_layout(self) -> None:
        if self.leds > MAX_LEDS:
            raise ValueError(f"a panel has at most {MAX_LEDS} LEDs")
        if self.width % self.tile_width or self.height % self.tile_height:
            raise ValueError("the tiles do not fill the panel evenly")
        for code in (self.wiring, self.tiling):
            if len(code) != 4 or any(code[at] not in "tblrrcsp"[2 * at :][:2] for at in range(4)):
                raise ValueError("no such wiring")
        if not 0 < len(self.turns) <= MAX_TURNS or self.turns.strip("0123"):
            raise ValueError(f"at most {MAX_TURNS} tiles can have rotations of their own")

    def _check_driver(self) -> None:
        if len(self.port) != len(PORTS.get(self.driver, ())):
            raise ValueError("no such driver")
        if self.driver == "ws2812":
            if "".join(sorted(self.order)) not in ("BGR", "BGRW"):
                raise ValueError("order takes R, G and B once each, and W if the LEDs have it")
        elif self.order not in (MODULES if self.driver == "ht16k33" else MODULES[:1]):
            raise ValueError("no such module")
        elif self.tile_width != 8 or self.tile_height != 8:
            raise ValueError("modules are 8x8")
        elif self.driver == "ht16k33" and not 0x70 <= self.port[3] <= 0x78 - self.tiles:
            raise ValueError("the modules' addresses must lie within 0x70 to 0x77")
        needed = dimmest_ma(self.driver, self.leds, self.order)
        if needed > self.limit_ma:
            raise NeedsSupply(
                f"this panel can draw {needed} mA at its dimmest: it needs its own supply"
            )
