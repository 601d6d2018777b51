"""What the official image puts on an emulated Pico's pins. Only `make test-pico` runs this file."""

import contextlib
import itertools

import pytest

from glowmaze.board.link import Link
from glowmaze.board.port import Port
from glowmaze.board.transfer import use_panel
from glowmaze.panels import load_panel, panel_from
from glowmaze.virtual.leds import Leds
from glowmaze.virtual.pico import PicoBoard
from glowmaze_firmware.display import Display
from on_board import checks
from rigs.boards import Files, linked, wait_until
from rigs.fast_pico.frames import LoggedLeds
from rigs.interpreters import ROOT
from rigs.panels import play_alike

PANELS = {
    "ws2812": {"width": 5, "height": 5, "pin": 2},
    "skipped": {"width": 4, "height": 3, "pin": 2, "skip_leds": 1},
    "sk6812": {"width": 4, "height": 3, "pin": 3, "order": "RGBW", "first": "bottom-right"},
    "max7219": {"driver": "max7219", "width": 16, "height": 8, "tiles": {"rotation": [90, 180]}},
    "ht16k33": {
        "driver": "ht16k33", "width": 8, "height": 16, "module": "adafruit", "scl": 9, "sda": 8,
    },
    "two-colour": {
        "driver": "ht16k33", "width": 8, "height": 8, "module": "two-colour",
        "bus": 1, "scl": 11, "sda": 10,
    },
}  # fmt: skip


def test_after_a_reset_it_plays_with_no_host(pico, port):
    pico.reset()
    pico.wait(0.1)
    frames = pico.leds.writes
    wait_until(lambda: pico.leds.writes > frames + 60, 90)
    assert len(pico.leds.wire) == 16 * 16 * 3
    assert len(set(pico.leds.picture().pixels)) > 4


@pytest.mark.parametrize("table", PANELS.values(), ids=PANELS)
def test_every_frame_on_the_wire_is_the_simulators(pico, port, table):
    panel = panel_from(table)
    decoded, simulated = LoggedLeds(panel), LoggedLeds(panel)
    pico.wire_up(decoded)
    with linked(port) as link:
        play_alike(link, decoded, simulated, pace=16, side=2)
    assert decoded.log[: len(simulated.log)] == simulated.log
    assert len([picture for picture, _ in itertools.groupby(simulated.log)]) > 15


@pytest.mark.parametrize("megahertz", [48, 200, 125])
def test_the_pulses_are_those_that_every_ws2812_takes(pico, port, megahertz):
    """Newer parts take a high of over 380 ns for a one, and older ones need 625 ns for that."""
    with Files(pico) as files:
        files.repl.call("exec", f"import machine; machine.freq({megahertz}_000_000)")
    with linked(port) as link:
        leds = Leds(load_panel("ws2812-16x16"))
        pico.wire_up(leds)
        use_panel(link, leds.panel)
        pico.ask("measure")
        wait_until(lambda: leds.writes > 40 and any(leds.wire), 90)
    seen = pico.ask("measure")
    assert 220 <= seen["zero"][0] <= seen["zero"][1] <= 380
    assert 625 <= seen["one"][0] <= seen["one"][1] <= 950
    assert 1150 <= seen["period"][0] <= seen["period"][1] <= 1250
    assert seen["gap"][0] >= 300_000


def test_ctrl_c_cuts_no_frame_short(pico, port):
    leds = LoggedLeds(load_panel("ws2812-16x16"))
    with linked(port) as link:
        link.ask("probe 0 0")
        pico.wait(0.02)
        pico.wire_up(leds)
        link.ask("resume")
        wait_until(lambda: leds.writes > 40, 90)
    with Files(pico):
        assert {len(wire) for wire, _ in leds.log} == {16 * 16 * 3}


def test_a_missing_i2c_panel_is_reported(port):
    panel = panel_from(PANELS["ht16k33"] | {"address": 0x74})
    with linked(port) as link:
        use_panel(link, panel)
        wait_until(lambda: "does not answer on I2C" in link.greet().panel_fault, 30)


def test_the_button_pauses(cli, pico, port, tmp_path):
    (tmp_path / "p.toml").write_text("width = 3\nheight = 3\npin = 20\nbutton = 15")
    pico.ask("setPin", 15, True)
    assert cli("flash", "--port", port, "--panel", tmp_path / "p.toml").status == 0
    with linked(port) as link:
        link.ask("pace 2000")
        link.ask("run 9 auto 4 0 3 3 kruskal 0 corners")
        assert link.ask("report 9 0")[0] == "running"
        pico.ask("setPin", 15, False)
        wait_until(lambda: link.ask("report 9 0")[0] == "paused", 90)
        pico.ask("setPin", 15, True)


@pytest.mark.parametrize("solver", ["left-hand", "flood", "mouse"])
def test_nothing_allocates_on_32_bits(pico, port, solver):
    """A 64-bit interpreter would hide a number that outgrows a small int."""
    with Files(pico) as files:
        files.repl.raw.extra_seconds = 200
        files.load_build()
        files.repl.call("exec", (ROOT / "tests" / "on_board" / "checks.py").read_text())
        arguments = load_panel("waveshare-rp2040-matrix").keys, solver, (4, 3, 10**18, 2, "kruskal")
        expected = checks.show_digest(*arguments)
        assert files.repl.call("locked_show", *arguments) == expected[:2]
        assert files.repl.call("show_digest", *arguments) == expected


@pytest.mark.parametrize("preset", ["ws2812-8x8", "hub75-32x32"])
def test_the_pico_of_emulate_shows_what_pio_sends(cli, pico, port, tmp_path, preset):
    """That is rp2040py. It gets this board's flash memory, as flashing it would take minutes."""
    assert cli("flash", "--port", port, "--panel", preset).status == 0
    pico.ask("saveFlash", str(tmp_path / "flash"))
    expected = Leds(load_panel(preset))
    Display(expected.panel, expected, 24).driver.probe(11, 1)
    with contextlib.closing(PicoBoard(Leds(expected.panel))) as board:
        flash = (tmp_path / "flash").read_bytes()
        board.chip.flash[: len(flash)] = flash
        with board.running():
            wait_until(lambda: len(set(board.leds.picture().pixels)) > 1, 300)
            with Port(board.port) as wire:
                link = Link(wire)
                link.greet(200)
                link.ask("probe 11 1", 200)
                wait_until(lambda: board.leds.wire == expected.wire, 200)
