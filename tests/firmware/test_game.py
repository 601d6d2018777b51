import random

import pytest

from glowmaze.panels import load_panel, panel_from
from glowmaze.playing.level_player import LevelPlayer, level_job, own_maze_job
from glowmaze.virtual.leds import Leds
from glowmaze_core.maze import EAST, NORTH, SOUTH, WEST, Maze
from glowmaze_core.solvers.person import Person
from glowmaze_firmware.budget import Budget
from glowmaze_firmware.controller import ASLEEP, GAME, HOSTED, OWN
from glowmaze_firmware.frame import Frame
from glowmaze_firmware.game.level import SCORING
from glowmaze_firmware.game.levels import DARK, PLAIN, RACE, level_size, most_level_rooms
from glowmaze_firmware.game.score import Score
from glowmaze_firmware.input import MAIN_KEY, UP_KEY
from glowmaze_firmware.link.host_run import HostRun
from glowmaze_firmware.shades import EXPLORED, FELT_WALL, ROBOT
from glowmaze_firmware.show.playlist import Mazes
from glowmaze_firmware.show.settings import ShowSettings
from rigs.gamer import Gamer, shortest_headings
from rigs.interpreters import on_micropython
from rigs.panels import milliamps

HOUR = 3_600_000


def comb():
    """A corridor of six rooms along the top. Only the fourth leads south, and on to the goal."""
    maze = Maze(6, 3)
    for room in range(5):
        maze.open_door(room, EAST)
    maze.open_door(3, SOUTH)
    maze.open_door(9, SOUTH)
    maze.open_door(15, WEST)
    maze.add_goal(14)
    return maze


class Stored(Mazes):
    def __init__(self, maze):
        super().__init__()
        self.count, self.most_rooms, self.maze = 1, maze.rooms, maze

    def read(self, index, cells):
        return self.maze


@pytest.fixture
def in_comb():
    gamer = Gamer("ws2812-16x16", Stored(comb()))
    gamer.start()
    assert gamer.level.maze.rooms == 18  # the stored maze that was on the panel
    return gamer


def test_levels_grow_and_then_scroll_and_some_are_races_or_dark():
    gamer = Gamer()
    gamer.start()
    levels = [gamer.win() for _ in range(4)]
    assert [(level.maze.width, level.kind, level.camera.scrolls) for level in levels] == [
        (3, PLAIN, False), (4, PLAIN, False), (5, RACE, True), (6, DARK, True),
    ]  # fmt: skip
    assert {(level.result, level.stars) for level in levels} == {("solved", 3)}


def test_a_stored_maze_in_which_nobody_sets_off_gives_way_to_the_levels(in_comb):
    in_comb.wait(5000)
    assert in_comb.level.number == 0
    in_comb.wait(1500)
    in_comb.await_steering()
    assert (in_comb.level.number, in_comb.win().stars) == (1, 3)


def test_a_stored_maze_waits_for_someone_who_has_set_off(in_comb):
    in_comb.walk([EAST])
    in_comb.wait(20_000)
    assert (in_comb.level.number, in_comb.level.scene.focus) == (0, 1)


def test_a_tap_moves_one_room_and_a_hold_runs_on_to_the_wall(in_comb):
    in_comb.press(UP_KEY + EAST, 180, 500)
    assert in_comb.level.scene.focus == 1
    in_comb.press(UP_KEY + EAST, 1000)
    assert (in_comb.level.scene.focus, in_comb.level.walked) == (5, 5)


def test_a_turn_that_is_pressed_a_room_early_is_taken(in_comb):
    in_comb.down.add(UP_KEY + EAST)
    in_comb.wait_until(lambda: in_comb.level.scene.focus == 2)
    in_comb.down.clear()
    in_comb.press(UP_KEY + SOUTH, then_ms=600)
    assert in_comb.level.scene.focus == 9


@pytest.mark.parametrize("heading", [NORTH, SOUTH], ids=["outer wall", "inner wall"])
def test_a_bump_is_shown_and_costs_nothing(in_comb, heading):
    before = bytes(in_comb.frame.shades)
    in_comb.press(UP_KEY + heading, 40, 0)
    assert FELT_WALL in in_comb.frame.shades
    assert ROBOT not in in_comb.frame.shades
    in_comb.wait(300)
    assert bytes(in_comb.frame.shades) == before
    assert in_comb.win().stars == 3


def test_the_path_is_traced_before_the_score_of_a_longer_way(in_comb):
    in_comb.walk([EAST] * 5 + [WEST] * 2 + [SOUTH, SOUTH, WEST])
    in_comb.wait_until(lambda: in_comb.frame.colours.count(0x00FF00) > 40)
    in_comb.wait_until(lambda: in_comb.level.phase == SCORING)
    assert (in_comb.level.walked, in_comb.level.shortest, in_comb.level.stars) == (10, 6, 1)
    assert in_comb.finish().maze.rooms == 18
    assert in_comb.level.maze.rooms == 9


def test_one_button_starts_a_game_and_takes_the_door_that_is_pointed_at():
    gamer = Gamer("ws2812-16x16", Stored(comb()))
    gamer.press(MAIN_KEY)
    gamer.press(MAIN_KEY)
    gamer.await_steering()
    gamer.wait(50)
    steering = gamer.level.steering
    gamer.press(MAIN_KEY, then_ms=400)
    assert gamer.level.scene.focus == 3  # along the corridor, as far as the junction
    pointed = []
    for _ in range(4):
        pointed.append(steering.pointer)
        gamer.wait_until(lambda: steering.pointer != pointed[-1])
    assert pointed == [EAST, SOUTH, WEST, EAST]
    gamer.press(MAIN_KEY)
    assert gamer.finish().stars == 3


def test_the_first_door_is_pointed_at_for_twice_as_long_as_the_others(in_comb):
    in_comb.walk([EAST] * 3, 300)
    in_comb.down.add(MAIN_KEY)
    steering, times = in_comb.level.steering, []
    for heading in (EAST, SOUTH, WEST):
        in_comb.wait_until(lambda heading=heading: steering.pointer == heading)
        times.append(in_comb.now)
    assert [times[1] - times[0], times[2] - times[1]] == [1400, 700]


def test_a_tap_and_then_a_hold_is_the_next_maze_paused():
    gamer = Gamer()
    first = gamer.level
    gamer.press(MAIN_KEY)
    gamer.press(MAIN_KEY, 1000)
    assert (gamer.controller.state, gamer.controller.pacer.paused) == (OWN, True)
    assert gamer.level is not first


def test_a_joystick_steers_and_its_noise_repeats_no_press():
    gamer = Gamer("ws2812-16x16", Stored(comb()))
    gamer.wait(500)
    gamer.stick[1] = 0
    gamer.wait(100)
    gamer.stick[1] = 32768
    gamer.await_steering()
    for x in (52000, 49000, 49000, 52000, 32768):
        gamer.stick[0] = x
        gamer.wait(40)
    gamer.wait(500)
    assert gamer.level.scene.focus == 1


def race():
    gamer = Gamer()
    gamer.start()
    gamer.win()
    gamer.win()
    return gamer, shortest_headings(gamer.level.maze)


def test_a_slow_player_beats_the_rival_even_after_a_wrong_turn():
    gamer, way = race()
    gamer.walk([way[0], way[0] ^ 2] * 2 + way, ms_each=750)
    assert (gamer.finish().result, gamer.level.kind) == ("solved", DARK)


def test_a_lost_race_is_run_again():
    gamer, way = race()
    gamer.walk(way[:1])
    lost = gamer.finish()
    assert (lost.result, lost.stars, gamer.level.kind) == ("failed", 0, RACE)


def test_a_dark_level_shows_only_the_robot_its_doors_and_the_goal():
    panel, settings = load_panel("ws2812-16x16"), ShowSettings({})
    player = LevelPlayer(level_job(4, 1, panel, settings), panel, settings)
    while not player.level.needs_keys():
        player.advance(100)
    player.advance(1000)
    side = player.level.camera.room_side
    assert 1 <= (sum(map(any, player.picture().pixels)) - 2 * side**2) / side <= 4  # doors


def test_a_maze_that_starts_on_its_goal_is_won_at_once():
    maze = Maze(1, 1)
    maze.add_goal(0)
    player = LevelPlayer(own_maze_job("", maze, 0), load_panel("ws2812-8x8"), ShowSettings({}))
    for _ in range(100):
        player.advance(100)
    assert (player.level.result, player.level.stars) == ("solved", 3)


def test_levels_stop_growing_where_memory_ends():
    panel = load_panel("hub75-64x64")
    budget = Budget(202_000, panel)
    width, height = level_size(999, panel, most_level_rooms(budget.spare, budget.sizes, 1))
    assert budget.fits(Person(999), width, height)
    assert 10 < width < level_size(999, panel, 10_000)[0]


@pytest.mark.parametrize("width", [1, 2, 5, 8, 16, 53, 64])
@pytest.mark.parametrize("height", [1, 2, 5, 8, 11, 64])
def test_a_nearer_way_lights_more_of_the_score(width, height):
    lit = []
    for walked in (10, 14, 40):
        frame = Frame(width, height)
        score = Score(frame, 10)
        score.draw(score.stars_for(walked), walked)
        lit.append(frame.shades.count(EXPLORED))
    assert lit[0] > lit[1] > lit[2] > 0 or min(width, height) < 5


def test_thirty_idle_seconds_bring_the_show_back_and_a_press_the_game():
    gamer = Gamer()
    gamer.press(UP_KEY)
    gamer.wait(29_000, 100)
    assert gamer.controller.state == GAME
    gamer.wait(1500, 100)
    assert gamer.controller.state == OWN
    gamer.press(UP_KEY)
    assert gamer.controller.state == GAME


def stuck(key):
    return lambda gamer, dice: gamer.down.add(key)


def chatter(key, chance):
    def fault(gamer, dice):
        if dice.random() < chance:
            gamer.down ^= {key}

    return fault


def floating(spread):
    def fault(gamer, dice):
        gamer.stick = [min(65535, max(0, at + dice.randint(-spread, spread))) for at in gamer.stick]

    return fault


def railed(gamer, dice):
    gamer.stick = [65535, 65535]


FAULTS = {
    "stuck direction": stuck(UP_KEY + EAST),
    "stuck button": stuck(MAIN_KEY),
    "chattering direction": chatter(UP_KEY + EAST, 0.5),
    "loose direction": chatter(UP_KEY + EAST, 0.02),
    "chattering button": chatter(MAIN_KEY, 0.5),
    "loose button": chatter(MAIN_KEY, 0.2),
    "noisy joystick": floating(60000),
    "drifting joystick": floating(6000),
    "railed joystick": railed,
}


@pytest.mark.parametrize("fault", FAULTS.values(), ids=FAULTS)
def test_a_fault_starts_one_game_at_most_and_then_the_show_plays_on(fault):
    gamer, dice = Gamer("waveshare-rp2040-matrix"), random.Random(1)
    gamer.wait(500)
    controller = gamer.controller
    seen = []
    for _ in range(300 * 50):
        fault(gamer, dice)
        gamer.wait(20, 20)
        seen.append(controller.state == OWN and not controller.pacer.paused)
    assert all(seen[120 * 50 :])


@pytest.mark.parametrize("key", [MAIN_KEY, UP_KEY])
def test_a_button_that_is_stuck_from_the_start_does_nothing(key):
    gamer = Gamer(down=[key])
    gamer.wait(2000)
    assert (gamer.controller.state, gamer.controller.pacer.paused) == (OWN, False)


def test_a_board_is_lit_for_its_hours_in_each_day_and_a_press_wakes_it():
    gamer = Gamer(hours=6)
    controller = gamer.controller
    for _ in range(4):  # which takes the clock round its wrap
        gamer.wait(6 * HOUR - 60_000, 6 * HOUR - 60_000)
        assert controller.state == OWN
        gamer.wait(120_000, 120_000)
        gamer.wait(2000, 100)
        assert (controller.state, any(gamer.frame.colours)) == (ASLEEP, False)
        gamer.press(MAIN_KEY, 100, 900)
        assert (controller.state, any(gamer.frame.colours)) == (OWN, True)
        rest = 18 * HOUR - 60_000 - 3000
        gamer.wait(rest - 1000, rest - 1000)
        assert controller.state == ASLEEP
        gamer.wait(1000)
        assert controller.state == OWN


def test_a_hosts_run_wakes_it():
    gamer = Gamer(hours=1)
    controller = gamer.controller
    gamer.wait(2 * HOUR, HOUR)
    assert controller.state == ASLEEP
    panel = controller.display.panel
    controller.play(controller.playlist.next(controller.memory, panel), HostRun(1, 50))
    gamer.wait(2000)
    assert (controller.state, any(gamer.frame.colours)) == (HOSTED, True)


def test_a_released_unicorn_gains_the_buttons_that_are_free():
    released = {"driver": "unicorn", "model": "stellar", "width": 16, "height": 16, "button": 0}
    assert panel_from(released).keys["up_button"] == 3
    assert panel_from(released | {"pause_button": 6}).keys["up_button"] == "auto"


def test_no_frame_of_a_game_passes_the_current_limit():
    gamer = Gamer("ws2812-16x16", supply_ma=450, brightness=255)
    leds, drawn = Leds(gamer.controller.display.panel), []

    class Ammeter:
        def write(self, chip, data):
            leds.write(chip, data)
            drawn.append(milliamps(leds))

    gamer.controller.display.driver.bus = Ammeter()
    gamer.start()
    gamer.win()
    assert 400 < max(drawn) <= 450


@pytest.mark.parametrize("level", [3, 4, 8, 11])
def test_a_level_makes_no_garbage_on_micropython(level):
    arguments = {"width": 8, "height": 8}, level, False
    assert on_micropython("play_level", *arguments, module="game_checks")[:3] == ("solved", 2, 0)
