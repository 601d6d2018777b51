"""The dialogue that finds a panel's wiring."""

import shlex
import tomllib
from collections.abc import Sequence
from pathlib import Path

import click

from glowmaze_firmware.settings import Settings

from ..board.link import Link
from ..board.port import Port
from ..files import disk
from ..panels import as_toml, load_panel, settings_from
from ..panels.calibration import COLOURS, Spot
from ..panels.calibration import calibrate as find_wiring
from . import options
from .output import say


class _User:
    """The observer of a calibration, at the terminal."""

    def __init__(self, width: int, height: int) -> None:
        self._corners = {
            (0, 0): "top left",
            (width - 1, 0): "top right",
            (0, height - 1): "bottom left",
            (width - 1, height - 1): "bottom right",
        }

    def colour(self) -> str:
        choices = click.Choice([*COLOURS, "none"], case_sensitive=False)
        return str(click.prompt("What colour is the lit LED?", type=choices)).replace("none", "")

    def spot(self, options: Sequence[Spot]) -> Spot | None:
        say("Which LED is lit? Columns count from the left, rows from the top.")
        for number, spot in enumerate(options, 1):
            corner = f" ({self._corners[spot]})" if spot in self._corners else ""
            say(f"  {number}: column {spot[0] + 1}, row {spot[1] + 1}{corner}")
        say("  0: none of these")
        number = click.prompt("Number", type=click.IntRange(0, len(options)))
        return options[number - 1] if number else None

    @staticmethod
    def sizes(guess: Settings, supply_ma: int | None) -> Settings:
        def ask(question: str, width: int, height: int) -> tuple[int, int]:
            size: tuple[int, int] = click.prompt(question, f"{width}x{height}", type=options.Size())
            return size

        size = ask("LEDs across and down, as the panel will hang", guess.width, guess.height)
        tile = (8, 8)
        if guess.driver == "ws2812":
            same = size == (guess.width, guess.height)
            tile = (guess.tile_width, guess.tile_height) if same else size
            tile = ask("LEDs in one tile, if it is made of several", *tile)
        table = tomllib.loads(as_toml(guess)) | {"width": size[0], "height": size[1]}
        table["tiles"] = {"width": tile[0], "height": tile[1]}
        return settings_from(table | {"supply_ma": supply_ma or guess.limit_ma})


@click.command()
@options.port
@click.option("--panel", metavar="NAME_OR_FILE", help="The driver and pins. Default: the board's.")
@options.supply
@click.option("-o", "output", default="panel.toml", metavar="FILE", help="Default: panel.toml.")
def calibrate(port: str | None, panel: str | None, supply_ma: int | None, output: str) -> None:
    """Find a panel's wiring by asking what you see, and write its panel file."""
    disk.check_output(output)
    guess = load_panel(panel, supply_ma) if panel else None
    if Path(output).is_file():
        click.confirm(f"{output!r} exists. Replace it?", abort=True)
    with Port(port) as wire:
        link = Link(wire)
        if guess:
            link.greet()
        guess = _User.sizes(guess or link.meet()[1], supply_ma)
        try:
            settings = find_wiring(link, _User(guess.width, guess.height), guess)
        except BaseException:
            link.restart()  # back to the stored settings
            raise
    disk.write(output, as_toml(settings).encode())
    say(f"Wrote {output}. The board uses it until its next reset; to keep it:")
    say(f"  glowmaze flash --panel {shlex.quote(output)}")
