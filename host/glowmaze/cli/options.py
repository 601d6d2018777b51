"""The options that several commands share."""

import random
import re

import click

from glowmaze_core.dice import MAX_SEED
from glowmaze_core.solvers import SOLVERS
from glowmaze_firmware.server import MAX_NUMBER
from glowmaze_firmware.settings import MAX_MA


class Size(click.ParamType[tuple[int, int]]):
    name = "WxH"

    def convert(
        self, value: object, param: click.Parameter | None, ctx: click.Context | None
    ) -> tuple[int, int]:
        match = re.fullmatch(r"\s*([0-9]{1,9})\s*[xX\u00d7]\s*([0-9]{1,9})\s*", str(value))
        if not match:
            self.fail(f"{value!r} is not a size like 16x16", param, ctx)
        return int(match[1]), int(match[2])


def new_seed() -> int:
    """Short enough to type again."""
    return random.randrange(1_000_000)


def check_limit(every: bool, limit: int | None, solver: str | None) -> None:
    if limit and not every:
        raise click.UsageError("--limit goes with --all")
    if every and solver:
        raise click.UsageError("--all has a method of its own, and takes no --solver")


json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
solver = click.option(
    "--solver", type=click.Choice(SOLVERS), help="Default: left-hand without loops, else search."
)
seed = click.option("--seed", type=click.IntRange(0, MAX_SEED), metavar="N", help="Repeats a maze.")
loops = click.option(
    "--loops",
    type=click.IntRange(0),
    default=0,
    metavar="N",
    help="Open N more doors in a new maze.",
)
every = click.option("--all", "every", is_flag=True, help="Give every simple solution.")
limit = click.option(
    "--limit", type=click.IntRange(1, MAX_NUMBER), metavar="N", help="Stop --all after N solutions."
)
port = click.option(
    "--port", help="A serial port or pyserial URL. Default: the one board attached."
)
panel = click.option("--panel", metavar="NAME_OR_FILE", help="A preset, or a TOML file.")
supply = click.option(
    "--supply-ma",
    type=click.IntRange(1, MAX_MA),
    metavar="N",
    help="What the panel's own supply delivers. Default: 450, for USB.",
)
