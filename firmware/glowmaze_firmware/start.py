"""The entry point: puts the parts together, and runs them for ever."""

import gc
import random
import time

from glowmaze_core.compat import const
from glowmaze_core.dice import seeded
from glowmaze_core.workspace import BOARD_ROOMS

from . import hardware
from .controller import Controller
from .display import Display
from .server import Server
from .show import ROOM_BYTES, Stage
from .store import MAZES_FILE, PANEL_FILE, Shelf, read_settings

_SPARE_BYTES = const(40000)  # for requests, and for a panel that calibration tries


def assemble(build: str) -> tuple[hardware.Console, Server, Controller]:
    display = button = None
    fault = "damaged"
    try:
        settings = read_settings(PANEL_FILE)
        fault = "bad-pins"
        button = hardware.button(settings)
        display = Display(settings, hardware.connect(settings))
    except (OSError, ValueError, MemoryError):
        pass  # the LEDs stay dark, and the greeting says why
    stage = _largest_stage()
    shelf = Shelf(MAZES_FILE, stage.cells)
    controller = Controller(stage, display, seeded(random.getrandbits(30)), shelf, button)
    console = hardware.Console()
    server = Server(console, controller, hardware.connect, build)
    server.fault = fault
    return console, server, controller


def main(build: str) -> None:
    console, server, controller = assemble(build)
    while True:
        if console.wait(controller.tick(time.ticks_ms())):  # type: ignore[arg-type]
            server.serve()


def _largest_stage() -> Stage:
    gc.collect()
    free = gc.mem_free()
    rooms = min(BOARD_ROOMS, max(free - _SPARE_BYTES, free // 4) // ROOM_BYTES)
    while True:
        try:
            return Stage(rooms)
        except MemoryError:  # the free memory is not all in one piece
            rooms = rooms * 7 // 8
