import pytest

import glowmaze
from glowmaze.errors import GlowmazeError
from glowmaze.panels import load_panel
from glowmaze.simulator import Simulator
from glowmaze.virtual.leds import Leds
from glowmaze_core.dice import seeded
from glowmaze_firmware.button import Button
from glowmaze_firmware.controller import PACE_MS, Controller
from glowmaze_firmware.display import Display
from glowmaze_firmware.stage import Stage
from glowmaze_firmware.store import Shelf, mazes_file, panel_file, read_settings
from rigs.mazes import SQUARES, essence, from_text

PANEL = load_panel("ws2812-8x8")
MAZES = [glowmaze.generate(4, 3, 1), from_text(SQUARES), glowmaze.generate(2, 2, 3)]


class Bench:
    """A controller with a button, and a clock that wraps as a board's does."""

    def __init__(self, now=0):
        self.now = now
        self.level = 1
        self.leds = Leds(PANEL)
        display = Display(PANEL, self.leds)
        self.controller = Controller(
            Stage(16), display, seeded(0), None, Button(lambda: self.level)
        )
        self.controller.tick(now)

    def wait(self, ms):
        """Returns the shows seen."""
        shows = []
        for _ in range(ms // 10):
            self.now = (self.now + 10) % 2**30
            self.controller.tick(self.now)
            if self.controller.show not in shows:
                shows.append(self.controller.show)
        return shows

    def press(self, ms):
        self.level = 0
        self.wait(ms)
        self.level = 1
        self.wait(100)


def test_with_no_host_it_plays_new_mazes_for_ever():
    shows = Bench().wait(60_000)
    assert len(shows) > 5
    assert {show.result for show in shows[:-1]} == {"solved"}


def test_the_pace_holds_across_the_wrap_of_the_clock():
    bench = Bench(2**30 - 1000)
    bench.wait(2000)
    assert bench.leds.writes == pytest.approx(2000 / PACE_MS, abs=1)


def test_a_press_moves_on_a_hold_pauses_and_a_bounce_does_nothing():
    bench = Bench()
    first = bench.controller.show
    bench.press(10)
    assert bench.controller.show is first
    bench.press(100)
    second = bench.controller.show
    assert second not in (first, None)
    bench.press(1000)
    ticks = second.ticks
    assert (bench.wait(20_000), second.ticks) == ([second], ticks)
    bench.press(1000)
    assert bench.controller.show is second
    assert second.ticks > ticks


def frames(simulator, count):
    for _ in range(count):
        simulator.next_frame()


def test_the_last_report_is_kept_while_the_board_plays_on():
    simulator = Simulator(Leds(PANEL), 16)
    simulator.ask("run 7 auto 1 0 2 1 0")
    hosted = simulator.controller.show
    frames(simulator, 600)
    assert simulator.controller.show is not hosted
    state, _, _, symbols = simulator.ask("report 7 0")
    assert (state, symbols) == ("solved", "w.")


def test_a_repeated_run_does_not_start_again():
    simulator = Simulator(Leds(PANEL), 16)
    simulator.ask("run 7 auto 1 0 3 3 0")
    show = simulator.controller.show
    simulator.ask("run 7 auto 1 0 3 3 0")
    assert simulator.controller.show is show


def test_a_long_report_waits_for_the_host_but_not_for_ever():
    simulator = Simulator(Leds(PANEL), 36)
    simulator.ask("pace 1")
    simulator.ask("run 7 all 1 0 6 6 25")
    frames(simulator, 5000)
    ticks = simulator.controller.show.ticks
    frames(simulator, 100)
    assert simulator.controller.show.ticks == ticks < 5000
    frames(simulator, 5100)
    assert simulator.controller.show.ticks > ticks
    with pytest.raises(GlowmazeError, match="no such run"):
        simulator.ask("report 7 0")


def test_a_maze_that_stops_arriving_is_given_up():
    simulator = Simulator(Leds(PANEL), 16)
    simulator.ask("load 2 1 rooms 0 00000000")
    simulator.next_frame()
    with pytest.raises(GlowmazeError, match="no maze is being loaded"):
        simulator.ask("rooms 0 14")


def shelf_of(tmp_path, data, rooms=49):
    (tmp_path / "mazes").write_bytes(data)
    return Shelf(str(tmp_path / "mazes"), bytearray(rooms))


def test_stored_mazes_come_round_in_turn(tmp_path):
    shelf = shelf_of(tmp_path, mazes_file(MAZES))
    assert [essence(shelf.take()) for _ in range(6)] == [essence(maze) for maze in MAZES * 2]
    assert shelf.skipped == []


def test_no_damaged_byte_gives_a_wrong_maze_or_a_silent_loss(tmp_path):
    data = mazes_file(MAZES)
    for at in range(len(data) - 1):
        for damaged in (data[:at] + b"\xfe" + data[at + 1 :], data[:at] + data[at + 1 :]):
            shelf = shelf_of(tmp_path, damaged)
            taken = {essence(shelf.take()) for _ in range(len(shelf))}
            assert taken <= set(map(essence, MAZES))
            assert len(taken) == 3 or (shelf.skipped and len(taken) == 2)


def test_a_stored_maze_too_large_for_the_board_is_skipped(tmp_path):
    shelf = shelf_of(tmp_path, mazes_file(MAZES), rooms=20)
    assert (len(shelf), shelf.skipped) == (2, [2])


def test_no_damaged_byte_gives_other_settings(tmp_path):
    data = panel_file(PANEL)
    for at in range(len(data) - 1):
        (tmp_path / "panel").write_bytes(data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :])
        with pytest.raises(ValueError, match="damaged"):
            read_settings(str(tmp_path / "panel"))


def test_files_of_format_1_still_open(tmp_path):
    """These bytes are on users' boards. They never change."""
    (tmp_path / "panel").write_bytes(
        b"glowmaze-panel 1 ws2812 4 GRB tlrp tlrp 0 8 8 8 8 24 450 - *5eab7c92\n"
    )
    settings = read_settings(str(tmp_path / "panel"))
    assert (settings.width, settings.port, settings.order, settings.limit_ma) == (
        8,
        [4],
        "GRB",
        450,
    )
    maze = shelf_of(
        tmp_path, b"glowmaze-mazes 1 1 *4e15634f\nmaze 1 2 2 rooms 0 a9d58221 *c0ded122\n1214\n"
    ).take()
    assert glowmaze.solve(maze).path == [(0, 0), (1, 0), (1, 1)]
