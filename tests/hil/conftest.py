"""These tests take any board: the virtual one, the emulated Pico, or one on a cable.

They keep a board's panel settings and stored mazes.
"""

import contextlib

import pytest

from glowmaze.cli import execute
from glowmaze.panels import DEFAULT_PANEL, load_panel
from glowmaze.virtual.leds import Leds
from glowmaze.virtual.pico import PicoBoard
from rigs.boards import unix_board


@pytest.fixture(scope="session")
def device(request, tmp_path_factory):
    """The virtual board, or None for a physical one."""
    if request.config.getoption("--port"):
        yield None
    elif request.config.getoption("--pico"):
        with contextlib.closing(PicoBoard(Leds(load_panel(DEFAULT_PANEL)))) as pico, pico.running():
            yield pico
    else:
        with unix_board(tmp_path_factory.mktemp("hil") / "flash") as board:
            yield board


@pytest.fixture(scope="session")
def port(request, device):
    name = device.port if device else request.config.getoption("--port")
    assert execute(["flash", "--port", name]) == 0
    return name
