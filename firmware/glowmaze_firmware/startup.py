"""Puts the firmware's parts together from a board's files. It is unloaded once it has run."""

import random

from glowmaze_core.compat import const

from .config import AUTO
from .controller import Controller
from .drivers import make_panel
from .drivers.panel import Panel
from .input import BUTTON_KEYS
from .memory import Memory, TooLarge
from .pins import Pins
from .show.playlist import Playlist
from .show.settings import ShowSettings
from .storage import MAZES_FILE, PANEL_FILE, SHOW_FILE, StoredMazes, read_header, stored_solver

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from .input.keypad import Keypad


def start(memory: Memory, pins: Pins) -> Controller:
    """If the panel cannot be used, the controller stays dark, and its `fault` says why."""
    controller = Controller(memory, _playlist(), pins.connect)
    try:
        panel = make_panel(read_header(PANEL_FILE, "panel"))
    except (OSError, ValueError):
        controller.go_dark("damaged")
        return controller
    try:
        controller.use_panel(panel)
        controller.keypad = _keypad(panel)
    except (TooLarge, MemoryError):
        pins.connect(panel)  # which darkens it
        controller.go_dark("no-memory")
    except ImportError:
        controller.go_dark("no-module")
    except (OSError, ValueError):
        controller.go_dark("bad-pins")
    return controller


def _playlist() -> Playlist:
    try:
        stored = read_header(SHOW_FILE, "show")
        settings = ShowSettings(stored["keys"])
    except (OSError, ValueError):  # the defaults are always safe, and `status` tells of damage
        settings = ShowSettings({})
    solvers = [
        stored_solver(name, stored["solvers"].get(name, "")) for name in settings.user_solvers
    ]
    return Playlist(settings, random.getrandbits(30), StoredMazes(MAZES_FILE), solvers)


def _keypad(panel: Panel) -> "Keypad | None":
    wired = [key for key, name in enumerate(BUTTON_KEYS) if panel.keys[name] != AUTO]
    if not wired:
        return None
    from machine import Pin

    from .input.button import Button
    from .input.keypad import Keypad

    pins = {key: Pin(panel.keys[BUTTON_KEYS[key]], Pin.IN, Pin.PULL_UP) for key in wired}
    return Keypad([Button(key, pin.value) for key, pin in pins.items()])


def load_machine_code() -> None:
    """An ESP32 keeps machine code outside Python's heap, in memory that a growing heap takes."""
    from glowmaze_core import connectivity  # noqa: F401
    from glowmaze_core.builders import BUILDERS, load_builder
    from glowmaze_core.mouse import diagonal_planner, room_planner  # noqa: F401
    from glowmaze_core.solvers import SOLVERS

    from .drivers import DRIVERS, load_driver
    from .link import server  # noqa: F401
    from .show import overview  # noqa: F401

    for builder in BUILDERS:
        load_builder(builder)
    for solver in SOLVERS.values():
        solver.load()
    for driver, _, platform in DRIVERS:
        if platform in (None, "esp32"):
            load_driver(driver)
