"""Panel presets and panel files. See docs/panels.md."""

import functools
import os
import tomllib
from importlib.resources import files

from glowmaze_firmware.settings import Settings

from ..errors import BadInput, blaming
from ..files import disk
from .table import Table, as_toml, settings_from

__all__ = ["DEFAULT_PANEL", "as_toml", "load_panel", "presets", "settings_from"]

DEFAULT_PANEL = "ws2812-16x16"


@functools.cache
def presets() -> dict[str, Table]:
    return tomllib.loads(files(__name__).joinpath("presets.toml").read_text())


def load_panel(name: str, supply_ma: int | None = None) -> Settings:
    """The settings for a preset's name, or for a TOML file."""
    with blaming(name):
        if name.lower() in presets():
            table: Table = {"preset": name}
        elif os.path.exists(name):
            try:
                table = tomllib.loads(disk.decode(disk.read(name)))
            except (ValueError, RecursionError) as error:
                raise BadInput(f"not valid TOML: {error}") from None
        else:
            raise BadInput(f"no such file or preset; the presets are {', '.join(presets())}")
        return settings_from(_resolved(table) | ({"supply_ma": supply_ma} if supply_ma else {}))


def _resolved(table: Table) -> Table:
    """A table laid over the preset that it names."""
    table = dict(table)
    if "preset" not in table:
        return table
    name = str(table.pop("preset")).strip().lower()
    if name not in presets():
        raise BadInput(f"preset = {name!r}: the presets are {', '.join(presets())}")
    base = _resolved(presets()[name])
    below, above = base.get("tiles"), table.get("tiles")
    if isinstance(below, dict) and isinstance(above, dict):
        table["tiles"] = below | above
    return base | table
