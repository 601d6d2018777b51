"""What is wired to the board: the keys that every panel has. See docs/panels.md."""

from glowmaze_core.compat import const

from ..config import AUTO, Choice, Flag, Key, Number, Pin, resolve
from ..input import INPUT_KEYS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

MAX_PANEL_SIDE = const(256)
MAX_LEDS = const(8192)
MAX_MA = const(99999)
USB_MA = const(450)  # of a USB port's 500, the rest being the board's
DIMMEST = const(6)  # below this brightness, shades would merge


def _common_keys() -> dict[str, Key]:
    """Made anew for each panel, as a board has no memory to keep them in."""
    keys: dict[str, Key] = {
        "width": Number(None, 1, MAX_PANEL_SIDE),
        "height": Number(None, 1, MAX_PANEL_SIDE),
        "brightness": Number(24, DIMMEST, 255),
        "max_brightness": Number(255, DIMMEST, 255),
        "supply_ma": Number(USB_MA, 1, MAX_MA),
        "tiles": Key({}, "a table, [tiles]"),
    }
    return keys | dict.fromkeys(INPUT_KEYS, Pin(AUTO))


def _wiring_keys() -> dict[str, Key]:
    """The order of the LEDs in a tile, and of the tiles in a panel."""
    return {
        "first": Choice("top-left", "top-right", "bottom-left", "bottom-right"),
        "lines": Choice("rows", "columns"),
        "serpentine": Flag(False),
    }


class _Rotation(Key):
    def __init__(self) -> None:
        super().__init__(0, "0, 90, 180 or 270, or a list of those")

    def clean(self, value: "Any") -> "Any":
        angles = value if type(value) is list else [value]
        return value if all(type(angle) is int and angle % 90 == 0 for angle in angles) else None


class Panel:
    """`keys` has a value for every key, those of the driver too."""

    def __init__(
        self, given: "dict[str, Any]", driver: Key, driver_keys: dict[str, Key], tile: int
    ) -> None:
        wiring = _wiring_keys()
        known = {"driver": driver} | _common_keys() | wiring | driver_keys
        self.keys = keys = resolve(given, known)
        self.driver: str = keys["driver"]
        self.width: int = keys["width"]
        self.height: int = keys["height"]
        self.supply_ma: int = keys["supply_ma"]
        self.leds: int = self.width * self.height
        self.pins: list[int] = [
            keys[name] for name in known if isinstance(known[name], Pin) and keys[name] != AUTO
        ]

        tile_keys: dict[str, Key] = {
            "width": Number(tile or self.width, tile or 1, tile or MAX_PANEL_SIDE),
            "height": Number(tile or self.height, tile or 1, tile or MAX_PANEL_SIDE),
            "rotation": _Rotation(),
        }
        tiles = keys["tiles"] = resolve(keys["tiles"], tile_keys | wiring, "tiles.")
        self.tile_width: int = tiles["width"]
        self.tile_height: int = tiles["height"]
        self.tiles: int = self.leds // (self.tile_width * self.tile_height)
        angles = tiles["rotation"] if type(tiles["rotation"]) is list else [tiles["rotation"]]
        self.turns: list[int] = [angle // 90 % 4 for angle in angles]  # repeated as needed
        self._check()

    def brightness(self, wanted: int | str = AUTO) -> int:
        """The brightness to use: the wanted one, or the panel's own, but never past its most."""
        chosen = self.keys["brightness"] if wanted == AUTO else wanted
        return int(min(chosen, self.keys["max_brightness"]))

    def _check(self) -> None:
        if self.leds > MAX_LEDS:
            raise ValueError(f"a panel has at most {MAX_LEDS} LEDs")
        if self.width % self.tile_width or self.height % self.tile_height:
            raise ValueError("the tiles do not fill the panel evenly")
        if len(self.turns) not in (1, self.tiles):
            raise ValueError(f"tiles.rotation must be one angle, or a list of {self.tiles}")
        if len(set(self.pins)) < len(self.pins):
            raise ValueError("one pin is given two jobs")
