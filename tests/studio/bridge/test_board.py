"""The studio's flashing, with pyserial in the page's place."""

import json
from base64 import b64encode

import pytest

import glowmaze
from glowmaze.board.port import Port, PortLost
from glowmaze.errors import BadInput
from glowmaze.flashing.build import build_for
from glowmaze_studio.tokens import token_of
from rigs.boards import flash
from rigs.cable import Cable, Fuse

USB = {"wiring": "", "supply": ""}
MAZES = [{"name": "drawing", "token": token_of(glowmaze.generate(3, 3))}]


@pytest.fixture
def on_port(call):
    def perform(name, *arguments, at):
        def ask(question, argument=None):
            if question == "firmware":
                built = build_for(argument).items()
                return json.dumps({path: b64encode(data).decode() for path, data in built})
            try:
                if question == "write":
                    port.write(argument.encode("latin-1"))
                return port.read().decode("latin-1") if question == "read" else question != "reopen"
            except PortLost:
                return False

        with Port(at) as port:
            return call(name, *arguments, extras=[ask])

    return perform


def status(cli, board):
    return cli("status", "--port", board.port, "--json").objects[0]


def test_it_installs_the_command_lines_build(on_port, cli, blank_board, choices):
    on_port("board.install", choices, USB, MAZES, True, "", at=blank_board.port)
    assert flash(cli, blank_board)["copied"] == 0
    assert status(cli, blank_board)["panel"]["supply_ma"] == 450


def test_the_board_keeps_its_mazes_and_panel_unless_told(on_port, cli, board, choices):
    glowmaze.save(glowmaze.generate(4, 4), "old.txt")
    flash(cli, board, "old.txt", "--panel", "sk6812-8x8")
    on_port("board.install", choices, None, MAZES, True, "", at=board.port)
    kept = status(cli, board)
    assert [maze["name"] for maze in kept["mazes"]] == ["old", "drawing"]
    assert kept["panel"]["order"] == "GRBW"
    on_port("board.install", choices, USB, [], False, "", at=board.port)
    assert status(cli, board)["mazes"] == []


def test_a_panel_that_usb_cannot_light_needs_a_stated_supply(call, choices):
    with pytest.raises(BadInput, match="supply"):
        call("board.install", choices | {"panel": "ws2812-32x32"}, USB, [], True, "", extras=[None])


def test_a_cable_pulled_half_way_loses_nothing(on_port, cli, blank_board, choices, tmp_path):
    with Cable(tmp_path, blank_board, Fuse(40_000, lambda: cable.unplug(0.1))) as cable:  # noqa: SIM117
        with pytest.raises(BadInput, match="vanished"):
            on_port("board.install", choices, USB, MAZES, True, "", at=cable.port)
    on_port("board.install", choices, USB, MAZES, True, "", at=blank_board.port)
    assert on_port("board.run", choices | {"pace": "1"}, "", "", at=blank_board.port)[0].endswith(
        "verified"
    )
