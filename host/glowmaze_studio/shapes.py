"""Makes a maze in the shape of some words or of a picture, with a note on its size."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from glowmaze import shapes
from glowmaze.errors import BadInput, in_file
from glowmaze.files.forms import picture_kind
from glowmaze.files.reading import Decoder
from glowmaze.panels import presets
from glowmaze_core.maze import Maze
from glowmaze_firmware.show.camera import Camera, rooms_to_fill

from .choices import Choices
from .drawing import plan_of

_BANNER = 256, 32  # the rooms for words that fit no panel
_Panels = dict[str, tuple[int, int]]


def of_words(words: str, recipe: dict[str, Any], choices: dict[str, str]) -> dict[str, Any]:
    """`recipe` has the `seed` and `builder`, and the `width` and `height` that are on screen.

    The words fill the chosen panel, or else the smallest that holds them.
    """

    def spelled(size: tuple[int, int]) -> dict[str, Any]:
        maze = shapes.generate(*size, recipe["seed"], builder=recipe["builder"], text=words)
        note = f"The maze is now {maze.width}x{maze.height} rooms."
        return _shaped(maze, panels, "" if size == asked else note)

    asked, panels = (recipe["width"], recipe["height"]), _panels(choices)
    for size in dict.fromkeys(rooms_to_fill(*leds) for leds in panels.values()):
        with suppress(BadInput):  # the last try reports a fault that no size mends
            return spelled(size)
    return spelled(_BANNER)


def of_picture(
    name: str,
    recipe: dict[str, Any],
    choices: dict[str, str],
    data: bytes,
    decoder: Decoder | None = None,
) -> dict[str, Any]:
    with in_file(name):
        if not picture_kind(data):
            raise BadInput("this is no picture")
        from glowmaze.shapes.picture import read_mask  # late, as only a picture brings NumPy

        return _shaped(shapes.generate(**recipe, shape=read_mask(data, decoder)), _panels(choices))


def _panels(choices: dict[str, str]) -> _Panels:
    """Each preset's LEDs across and down: the chosen one first, and then from the smallest up."""
    chosen = Choices(**choices)
    panels = {name: replace(chosen, panel=name).screen_panel() for name in presets()}
    names = sorted(panels, key=lambda name: panels[name].width * panels[name].height)
    return {name: (panels[name].width, panels[name].height) for name in (chosen.panel, *names)}


def _shaped(maze: Maze, panels: _Panels, note: str = "") -> dict[str, Any]:
    chosen = next(iter(panels))
    whole = next((name for name, leds in panels.items() if not Camera(maze, *leds).scrolls), None)
    if whole != chosen:
        better = f"The panel {whole}" if whole else "No preset"
        note += f"\nIt would scroll on {chosen}. {better} shows it whole."
    return {"plan": plan_of(maze), "note": note.strip()}
