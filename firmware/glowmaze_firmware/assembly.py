"""Puts the firmware's parts together on a board, from its stored settings."""

import random

from glowmaze_core.dice import seeded

from . import hardware
from .controller import Controller
from .display import Display
from .server import Server
from .stage import Stage
from .store import MAZES_FILE, PANEL_FILE, Shelf, read_settings


def assemble(build: str, stage: Stage) -> tuple[hardware.Console, Server, Controller]:
    display = button = None
    fault = "damaged"
    try:
        settings = read_settings(PANEL_FILE)
        fault = "bad-pins"
        button = hardware.button(settings)
        display = Display(settings, hardware.connect(settings))
    except (OSError, ValueError, MemoryError):
        pass  # the LEDs stay dark, and the greeting says why
    shelf = Shelf(MAZES_FILE, stage.cells)
    controller = Controller(stage, display, seeded(random.getrandbits(30)), shelf, button)
    console = hardware.Console()
    server = Server(console, controller, hardware.connect, build)
    server.fault = fault
    return console, server, controller
