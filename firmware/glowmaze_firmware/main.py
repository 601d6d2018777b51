"""The entry point on a board, and its main loop."""

import sys
import time

import machine

from glowmaze_core.compat import const

from .console import Console
from .controller import Controller
from .memory import Memory
from .pins import Pins

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from .link.server import Server

_AWAITED_MS = const(1500)  # for which the first show waits, if a host spoke during the boot


def main(build: str, free_bytes: int) -> None:
    """`free_bytes` is the heap that was free before any of glowmaze was imported."""
    memory = Memory(free_bytes, machine.soft_reset)
    pins = Pins()
    try:
        controller = _start(memory, pins)
        if controller.display:
            memory.measure(controller.display.panel)
        _run(controller, memory, build)
    finally:  # a soft reset would stop a HUB75 panel's refresh with one row lit
        pins.disconnect()


def _start(memory: Memory, pins: Pins) -> Controller:
    """A function of its own, so that nothing refers to `startup` afterwards."""
    from . import startup

    if sys.platform == "esp32":
        startup.load_machine_code()
    return startup.start(memory, pins)


def _run(controller: Controller, memory: Memory, build: str) -> None:
    console = Console()
    server: Server | None = None  # a board on a wall never needs it
    if console.wait(0):  # that host may have asked for more than a used heap could give
        controller.hold(_AWAITED_MS)
    while True:
        try:
            if console.wait(controller.tick(time.ticks_ms())):  # type: ignore[arg-type]
                if server is None:
                    module = memory.load_for_good("glowmaze_firmware.link.server")
                    server = module.Server(console, controller, build)
                server.serve()
        except MemoryError:
            memory.restart_if_used()
            controller.go_dark("no-memory")
