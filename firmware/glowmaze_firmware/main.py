"""The entry point, which puts the firmware's parts together on a board."""

import gc
import random
import sys
import time

from glowmaze_core.compat import const
from glowmaze_core.maze import Maze

from .buffers import CODE_BYTES, largest_buffers, most_rooms
from .config import AUTO
from .display import Display, display_bytes
from .drivers import load_driver, make_panel
from .drivers.panel import BUTTONS, Panel
from .link.protocol import checksum
from .storage import MAZES_FILE, PANEL_FILE, SHOW_FILE, StoredMazes, read_header, solver_file

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from glowmaze_core.driving.recording import Recording

    from .button import Button
    from .controller import Controller
    from .drivers.driver import Bus

_AWAITED_MS = const(1500)  # for which the first show waits, if a host spoke during the boot


class Board:
    """The board's files and pins. If the panel cannot be used, the LEDs stay dark."""

    def __init__(self, build: str) -> None:
        self.build = build
        self.fault = "damaged"
        self._close_bus: Callable[[], None] = _nothing
        self._panel: Panel | None = None
        try:
            self._panel = make_panel(read_header(PANEL_FILE, "panel"))
        except (OSError, ValueError):
            pass
        try:
            self._show = read_header(SHOW_FILE, "show")
        except (OSError, ValueError):  # the defaults are always safe, and `status` tells of damage
            self._show = {"keys": {}, "solvers": {}}
        self._solvers: dict[str, str] = self._show["solvers"]  # the checksum of each
        self._mazes = StoredMazes(MAZES_FILE)
        self.skipped = self._mazes.skipped

    def start(self, free_bytes: int, is_awaited: bool) -> "Controller":
        """If the board `is_awaited` by a host, that host may be asking for the largest maze."""
        if sys.platform == "esp32":
            _load_machine_code()
            gc.collect()
            free_bytes = min(free_bytes, gc.mem_free() + CODE_BYTES)
        display = self._display(self._panel, free_bytes) if self._panel else None
        reserved = display_bytes(display.panel) if display else 0
        most = most_rooms(free_bytes, reserved, bool(self._solvers))
        buffers = largest_buffers(max(1, most if is_awaited else min(self._mazes.most_rooms, most)))

        # These come last, as imports break the heap into pieces too small for the buffers.
        from .controller import Controller
        from .show.playlist import Playlist
        from .show.settings import ShowSettings

        try:
            settings = ShowSettings(self._show["keys"])
        except ValueError:  # as when a later release's flash was cut short
            settings = ShowSettings({})
        buttons = []
        if display:
            display.set_brightness(settings.keys["brightness"])
            try:
                buttons = _buttons(display.panel)
            except ValueError:
                display, self.fault = None, "bad-pins"
        playlist = Playlist(settings, random.getrandbits(30), self._mazes, self._run_stored)
        controller = Controller(buffers, display, playlist, *buttons)
        controller.most_rooms = buffers.rooms if is_awaited else most
        return controller

    def connect(self, panel: Panel) -> "Bus":
        """In place of the last bus, which may have had the same pins."""
        self.disconnect()
        bus = load_driver(panel.driver).connect(panel)
        self._close_bus = getattr(bus, "close", _nothing)
        return bus

    def disconnect(self) -> None:
        """It has no `if`, so that a second Ctrl-C cannot get in before the bus is closed."""
        close, self._close_bus = self._close_bus, _nothing
        close()

    def restart(self) -> None:
        import machine

        machine.soft_reset()

    def run_source(self, source: bytes, maze: Maze) -> "Recording":
        from .user_solver import run_source

        return run_source(source, maze)

    def _display(self, panel: Panel, free_bytes: int) -> Display | None:
        try:
            bus = self.connect(panel)  # even for a panel that is too large, as this darkens it
            if display_bytes(panel) > max(free_bytes - CODE_BYTES, free_bytes // 4):
                raise MemoryError
            return Display(panel, bus, panel.brightness())
        except MemoryError:
            self.fault = "no-memory"
        except ImportError:
            self.fault = "no-module"
        except (OSError, ValueError):
            self.fault = "bad-pins"
        return None

    def _run_stored(self, name: str, maze: Maze) -> "Recording":
        from glowmaze_core.driving.recording import Recording

        from .show.playlist import NO_MEMORY

        failed = Recording()
        failed.error = "its stored file is missing or damaged"
        try:
            with open(solver_file(self._solvers[name]), "rb") as file:
                source = file.read()
            if checksum(source) == self._solvers[name]:
                return self.run_source(source, maze)
        except (OSError, KeyError):
            pass
        except MemoryError:
            failed.error = NO_MEMORY
        return failed


def _nothing() -> None:
    pass


def _buttons(panel: Panel) -> "list[Button]":
    buttons = []
    for key, press, hold in BUTTONS:
        if panel.keys[key] != AUTO:
            from machine import Pin

            from .button import Button

            buttons.append(Button(Pin(panel.keys[key], Pin.IN, Pin.PULL_UP).value, press, hold))
    return buttons


def _load_machine_code() -> None:
    """An ESP32 keeps machine code outside Python's heap, in memory that a growing heap takes."""
    from glowmaze_core.builders import BUILDERS, load_builder
    from glowmaze_core.mouse import diagonal_planner, room_planner  # noqa: F401
    from glowmaze_core.solvers import SOLVERS

    from .drivers import DRIVERS
    from .link import server  # noqa: F401
    from .show import overview  # noqa: F401

    for builder in BUILDERS:
        load_builder(builder)
    for solver in SOLVERS.values():
        solver.load()
    for driver, _, platform in DRIVERS:
        if platform in (None, sys.platform):
            load_driver(driver)


def main(build: str, free_bytes: int) -> None:
    """`free_bytes` is the heap that was free before any of glowmaze was imported."""
    while True:
        board = Board(build)
        try:
            _play(board, free_bytes)
        except MemoryError:  # the code is larger on this chip, so the buffers must be smaller
            if free_bytes < CODE_BYTES:
                raise
            free_bytes = free_bytes * 7 // 8
        finally:  # a soft reset would stop a HUB75 panel's refresh with one row lit
            board.disconnect()


def _play(board: Board, free_bytes: int) -> None:
    from .link.console import Console

    gc.collect()
    console = Console()
    is_awaited = console.wait(0)
    controller = board.start(free_bytes, is_awaited)
    controller.hold(_AWAITED_MS if is_awaited else 0)
    server = None
    while True:
        if console.wait(controller.tick(time.ticks_ms())):  # type: ignore[arg-type]
            if server is None:  # a board on a wall never needs it
                from .link.server import Server

                server = Server(console, controller, board)
            server.serve()
