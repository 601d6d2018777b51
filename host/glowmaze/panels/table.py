"""Between a panel file's keys and the firmware's Settings."""

import difflib
import json
from collections.abc import Sequence

from glowmaze_firmware.palette import DIMMEST
from glowmaze_firmware.settings import (
    MAX_MA,
    MAX_PIN,
    MAX_SIDE,
    MODULES,
    PORTS,
    NeedsSupply,
    Settings,
)

from ..errors import BadInput

Table = dict[str, object]

USB_MA = 450  # of a USB port's 500, the rest being the board's
_BRIGHTNESS = 24
_CORNERS = {"top-left": "tl", "top-right": "tr", "bottom-left": "bl", "bottom-right": "br"}
_PICO_PORTS = {"ws2812": (4,), "max7219": (0, 18, 19, 17), "ht16k33": (0, 5, 4, 0x70)}


class _Keys:
    """Takes checked values from a table, and then objects to whatever is left."""

    def __init__(self, table: Table, prefix: str = "") -> None:
        self._table = table
        self._prefix = prefix
        self._known: list[str] = []

    def take(self, key: str, default: object) -> object:
        self._known.append(key)
        return self._table.get(key, default)

    def number(self, key: str, default: int | None, lowest: int, highest: int) -> int:
        value = self.take(key, default)
        if type(value) is not int or not lowest <= value <= highest:
            raise self.wrong(key, f"a whole number from {lowest} to {highest}")
        return value

    def choice(self, key: str, choices: Sequence[str]) -> str:
        """The first choice is the default."""
        value = str(self.take(key, choices[0])).strip().lower().replace(" ", "-").replace("_", "-")
        if value not in choices:
            raise self.wrong(key, f"one of {', '.join(choices)}")
        return value

    def wiring(self, serpentine: bool) -> str:
        code = _CORNERS[self.choice("first", list(_CORNERS))]
        code += self.choice("lines", ("rows", "columns"))[0]
        value = self.take("serpentine", serpentine)
        if not isinstance(value, bool):
            raise self.wrong("serpentine", "true or false")
        return code + ("s" if value else "p")

    def wrong(self, key: str, expected: str) -> BadInput:
        found = f"= {self._table[key]!r}"[:40] if key in self._table else "is missing"
        return BadInput(f"{self._prefix}{key} {found}: it must be {expected}")

    def finish(self) -> None:
        for key in self._table:
            if key not in self._known:
                close = difflib.get_close_matches(key.lower(), self._known, 1)
                hint = f"did you mean {close[0]}?" if close else f"try {', '.join(self._known)}"
                raise BadInput(f"{self._prefix}{key} is no key of this panel; {hint}")


def settings_from(table: Table) -> Settings:
    keys = _Keys(table)
    driver = keys.choice("driver", [*PORTS, "sk6812"]).replace("sk6812", "ws2812")
    is_strip = driver == "ws2812"
    width, height = (keys.number(side, None, 1, MAX_SIDE) for side in ("width", "height"))
    defaults = zip(PORTS[driver], _PICO_PORTS[driver], strict=True)
    port = {key: keys.number(key, default, 0, MAX_PIN) for key, default in defaults}
    if is_strip:
        order = str(keys.take("order", "GRB")).strip().upper()
    else:
        order = keys.choice("module", MODULES) if driver == "ht16k33" else MODULES[0]
    wiring = keys.wiring(is_strip)
    brightness = keys.number("brightness", _BRIGHTNESS, DIMMEST, 255)
    limit = keys.number("supply_ma", USB_MA, 1, MAX_MA)
    button = keys.number("button", 0, 0, MAX_PIN)
    tile_table = keys.take("tiles", {})
    if not isinstance(tile_table, dict):
        raise keys.wrong("tiles", "a table, [tiles]")
    keys.finish()
    pins = [pin for key, pin in port.items() if key not in ("bus", "address")]
    pins += [button] if "button" in table else []
    if len(set(pins)) < len(pins):
        raise BadInput("one pin is given two jobs")

    tiles = _Keys(tile_table, "tiles.")
    tile_width = tiles.number("width", width if is_strip else 8, 1, MAX_SIDE)
    tile_height = tiles.number("height", height if is_strip else 8, 1, MAX_SIDE)
    tiling = tiles.wiring(False)
    turns = _turns(tiles, (width // tile_width) * (height // tile_height))
    tiles.finish()

    numbers = (width, height, tile_width, tile_height, brightness, limit)
    words = [driver, ",".join(map(str, port.values())), order, wiring, tiling, turns]
    try:
        return Settings([*words, *map(str, numbers), str(button) if "button" in table else "-"])
    except NeedsSupply as error:
        raise BadInput(
            f"{error}, as the limit is {limit} mA; once it has one, say what that delivers with "
            "--supply-ma 4000, or supply_ma = 4000 in a panel file"
        ) from None
    except ValueError as error:
        raise BadInput(str(error)) from None


def _turns(tiles: _Keys, count: int) -> str:
    value = tiles.take("rotation", 0)
    given = value if isinstance(value, list) else [value]
    angles = [angle for angle in given if type(angle) is int and angle % 90 == 0]
    if angles != given or len(angles) not in (1, count):
        raise tiles.wrong("rotation", f"0, 90, 180 or 270, or a list of {count} of those")
    return "".join(str(angle // 90 % 4) for angle in angles)


def as_toml(settings: Settings) -> str:
    table: Table = {"driver": settings.driver, "width": settings.width, "height": settings.height}
    table |= dict(zip(PORTS[settings.driver], settings.port, strict=True))
    if settings.driver != "max7219":
        table["order" if settings.driver == "ws2812" else "module"] = settings.order
    table |= _wiring_keys(settings.wiring)
    table |= {"brightness": settings.brightness, "supply_ma": settings.limit_ma}
    if settings.button >= 0:
        table["button"] = settings.button
    text = _lines(table)
    if settings.tiles > 1 or settings.turns != "0":
        tiles: Table = {"width": settings.tile_width, "height": settings.tile_height}
        angles = [90 * int(turn) for turn in settings.turns]
        tiles |= _wiring_keys(settings.tiling) | {"rotation": angles if angles[1:] else angles[0]}
        text += "\n[tiles]\n" + _lines(tiles)
    return text


def _wiring_keys(code: str) -> Table:
    corner = next(name for name, letters in _CORNERS.items() if letters == code[:2])
    lines = "rows" if code[2] == "r" else "columns"
    return {"first": corner, "lines": lines, "serpentine": code[3] == "s"}


def _lines(table: Table) -> str:
    return "".join(f"{key} = {json.dumps(value)}\n" for key, value in table.items())
