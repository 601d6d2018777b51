"""What a player sees of the levels, and how a board keeps and chooses them."""

from itertools import product

import pytest

from glowmaze import solving
from glowmaze.panels import load_panel, panel_from
from glowmaze.playing.level_player import LevelPlayer, level_job, own_maze_job
from glowmaze.reports.verifier import OFFSETS
from glowmaze_core.maze import EAST, SOUTH, WEST
from glowmaze_firmware.controller import GAME, OWN
from glowmaze_firmware.frame import Frame
from glowmaze_firmware.game import NO_HEADING
from glowmaze_firmware.game.level import (
    ANNOUNCING,
    CHEERING,
    PAINTING,
    SCORING,
    STEERING,
    SURVEYING,
    TRACING,
)
from glowmaze_firmware.game.number_card import NumberCard
from glowmaze_firmware.input import MAIN_KEY, UP_KEY
from glowmaze_firmware.shades import (
    CREST,
    DEAD_END,
    EXPLORED,
    GOAL_ROOM,
    OFF,
    PAINT,
    PATH,
    ROBOT,
    WATER,
)
from glowmaze_firmware.show.canvas import shade_at
from glowmaze_firmware.show.settings import ShowSettings
from glowmaze_firmware.show.themes import THEMES
from rigs.gamer import Gamer, headings_to, shortest_headings

LEFT, RIGHT = UP_KEY + WEST, UP_KEY + EAST
PANEL_AND_SETTINGS = load_panel("ws2812-16x16"), ShowSettings({})


def player_at(level, panel="ws2812-16x16", seed=1, **show):
    panel, settings = load_panel(panel) if type(panel) is str else panel, ShowSettings(show)
    return LevelPlayer(level_job(level, seed, panel, settings), panel, settings)


def run_until(player, condition):
    for _ in range(2000):
        if condition():
            return
        player.advance(50)
    raise AssertionError("waited in vain")


def frames_to_the_goal(player):
    """Yields after each frame in which the person steers."""
    level = player.level
    run_until(player, level.needs_keys)
    while not level.stars:
        yield player.display.frame
        if level.needs_keys():
            level.steering.press(headings_to(level.maze, level.scene.focus, level.aim)[0])
        player.advance(50)


def is_green(pixel):
    red, green, blue = pixel
    return green > 100 and red == blue == 0


@pytest.mark.parametrize("panel", ["m5-atom-matrix", "ws2812-8x8", "ws2812-32x8", "max7219-8x8"])
@pytest.mark.parametrize("level", [6, 7, 10, 11, 60])
def test_the_goal_or_its_arrow_is_always_in_view(panel, level):
    player = player_at(level, panel)
    for frame in frames_to_the_goal(player):
        assert GOAL_ROOM in frame.shades or player.level.scene.focus == player.level.goal


@pytest.mark.parametrize("seed", range(4))
def test_on_a_tiny_panel_the_room_beyond_each_door_is_in_view(seed):
    player = player_at(5, "m5-atom-matrix", seed)
    level, camera = player.level, player.level.camera
    for _ in frames_to_the_goal(player):
        for heading in range(4):
            if level.needs_keys() and level.maze.has_door(level.scene.focus, heading):
                column, row = level.maze.position(level.maze.neighbour(level.scene.focus, heading))
                assert {camera.x.pixel_of(column), camera.y.pixel_of(row)} <= set(range(5))


@pytest.mark.parametrize("panel", ["ws2812-16x16", "ws2812-32x8", "hub75-64x32", "hub75-64x64"])
def test_the_first_levels_grow_and_none_lies_small_in_the_middle_of_the_panel(panel):
    levels = [player_at(number, panel).level for number in range(1, 13)]
    assert levels[0].maze.rooms < levels[1].maze.rooms < levels[2].maze.rooms < levels[4].maze.rooms
    for level in levels[2:]:
        maze, camera = level.maze, level.camera
        assert not camera.scrolls
        for axis, rooms in (camera.x, maze.width), (camera.y, maze.height):
            pixels = axis.pixel_of(rooms - 1) + camera.room_side - axis.pixel_of(0)
            assert pixels > 0.8 * len(axis.entries)


@pytest.mark.parametrize("number", [7, 10, 11, 12, 19])
@pytest.mark.parametrize("seed", range(6))
def test_one_button_points_first_at_no_dead_end_and_so_leads_to_the_goal(number, seed):
    player = player_at(number, "ws2812-8x8", seed)
    level, steering = player.level, player.level.steering
    run_until(player, level.needs_keys)
    steering.press_button()
    for _ in range(2 * level.maze.rooms + level.shortest):
        run_until(player, lambda: level.stars or steering.pointer != NO_HEADING)
        if not level.stars:
            door = level._sprites.door_spot(level.scene.focus, steering.pointer)
            assert shade_at(level.scene.canvas, door) != DEAD_END
            steering.press_button()
    assert level.stars


def test_the_pointer_can_be_seen_and_hides_neither_the_key_nor_the_goal():
    player = player_at(7)
    level, steering, shades = player.level, player.level.steering, player.display.frame.shades
    run_until(player, level.needs_keys)
    while not level.stars:
        heading = headings_to(level.maze, level.scene.focus, level.aim)[0]
        steering.press_button()
        run_until(player, lambda heading=heading: steering.pointer == heading)
        assert {CREST, GOAL_ROOM} <= set(shades)
        assert level.aim == level.goal or {EXPLORED, WATER} & set(shades)
        steering.press(heading)  # by one room only
        player.advance(50)
        run_until(player, lambda: level.stars or level.needs_keys())


def test_a_chaser_is_seen_whole_in_the_room_where_it_would_catch_you():
    player = player_at(8, "hub75-64x32")
    level, shades = player.level, player.display.frame.shades
    run_until(player, level.needs_keys)
    level.steering.press(shortest_headings(level.maze)[0])
    for _ in range(40):
        player.advance(100)
        assert shades.count(EXPLORED) + shades.count(WATER) == level.camera.room_side**2


def surveyed(player):
    """Yields after each frame of the survey."""
    run_until(player, lambda: player.level.phase == SURVEYING)
    while player.level.phase == SURVEYING:
        yield player.display.frame
        player.advance(20)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("panel", "number"),
    [("m5-atom-matrix", 5), ("ws2812-8x8", 3), ("ws2812-8x8", 12), ("ws2812-32x8", 60)]
    + [(panel, 999) for panel in ("ws2812-8x8", "ws2812-16x16", "ws2812-32x8")],
)
def test_a_maze_that_scrolls_is_toured_with_every_wall_from_goal_to_robot(panel, number, seed):
    player = player_at(number, panel, seed)
    maze, camera = player.level.maze, player.level.camera
    pictures, seen = [], set()
    for frame in surveyed(player):
        pictures.append(bytes(frame.shades))
        for room, heading in product(range(maze.rooms), (EAST, SOUTH)):
            (column, row), (across, down) = maze.position(room), OFFSETS[heading]
            x, y = camera.x.pixel_of(column) + across, camera.y.pixel_of(row) + down
            if 0 <= x < frame.width and 0 <= y < frame.height:
                assert (frame.shades[y * frame.width + x] != OFF) == maze.has_door(room, heading)
                seen.add((room, heading))
    assert len(seen) == 2 * maze.rooms
    assert (GOAL_ROOM in pictures[0], ROBOT in pictures[-1]) == (True, True)
    assert 3 < len(pictures) / 50 < 8


@pytest.mark.parametrize("size", [(17, 17), (60, 60), (200, 3)], ids=str)
def test_a_maze_of_over_two_panels_has_a_map_and_then_a_flight_from_goal_to_robot(size):
    player = LevelPlayer(own_maze_job("", solving.generate(*size, 1), 0), *PANEL_AND_SETTINGS)
    pictures = [bytes(frame.shades) for frame in surveyed(player)]
    assert {(shades.count(ROBOT), shades.count(PATH)) for shades in pictures[:100]} == {(1, 1)}
    assert (GOAL_ROOM in pictures[100], ROBOT in pictures[-1]) == (True, True)
    assert len(set(pictures)) > 15
    assert len(pictures) / 50 < 10


@pytest.mark.parametrize("panel", ["ws2812-8x8", "ws2812-16x16"])
@pytest.mark.parametrize("level", [4, 11])
def test_a_dark_level_is_lit_for_six_seconds_or_more_whatever_is_pressed(panel, level):
    watched_ms = sum(20 for _ in surveyed(player_at(level, panel)))
    player, pressed_ms = player_at(level, panel), 0
    for _ in surveyed(player):
        player.level.steering.press(EAST)
        pressed_ms += 20
    assert pressed_ms == watched_ms >= 6000


@pytest.mark.parametrize("key", [MAIN_KEY, LEFT, RIGHT])
def test_a_key_cuts_a_survey_short_but_not_at_once_and_is_no_move(key):
    gamer = Gamer(reached=12)
    gamer.press(UP_KEY)
    gamer.wait_until(lambda: gamer.level.phase == SURVEYING)
    gamer.press(key, then_ms=1500)
    assert gamer.level.phase == SURVEYING
    gamer.down.add(key)
    gamer.wait(100)
    assert (gamer.level.phase, ROBOT in gamer.frame.shades) == (STEERING, True)
    gamer.wait(2000)
    assert gamer.level.walked == 0


@pytest.mark.parametrize("skipped_at", [60, 150, None])
def test_a_tour_leaves_the_run_as_the_simulator_replays_it(skipped_at):
    timed, untimed = player_at(12, "ws2812-8x8"), player_at(12, "ws2812-8x8")
    for count, _ in enumerate(surveyed(timed)):
        if count == skipped_at:
            timed.level.steering.receive(0, "N")
    assert skipped_at in (count, None)
    while not untimed.level.needs_keys():
        untimed.level.skip(64)
    list(frames_to_the_goal(timed))
    untimed.level.steering.receive(0, "".join("nesw"[heading] for heading in timed.moves))
    while not untimed.level.result:
        untimed.level.skip(64)
    run_until(timed, lambda: timed.level.result)
    assert timed.level.ticks == untimed.level.ticks


@pytest.mark.parametrize("size", [(12, 12), (130, 2)], ids=str)
def test_a_run_at_full_speed_has_the_same_ticks_however_many_are_taken_at_once(size):
    ticks = set()
    for at_once in (1, 7, 1000):
        job = own_maze_job("", solving.generate(*size, 1), 0)
        level = LevelPlayer(job, *PANEL_AND_SETTINGS).level
        while not level.needs_keys():
            level.skip(at_once)
        ticks.add(level.ticks)
    assert len(ticks) == 1


def test_the_time_of_a_survey_does_not_count_as_idle():
    gamer = Gamer(reached=10)
    gamer.start()
    gamer.wait(22_000, 100)
    assert gamer.controller.state == GAME


@pytest.mark.parametrize("seed", range(6))
def test_the_arrow_is_on_the_side_where_the_goal_is(seed):
    player = player_at(200, seed=seed)
    level, pointed = player.level, 0
    for frame in frames_to_the_goal(player):
        column, row = level.maze.position(level.goal)
        x, y = level.camera.x.pixel_of(column), level.camera.y.pixel_of(row)
        lit = [(at % 16, at // 16) for at in range(256) if frame.shades[at] == GOAL_ROOM]
        if not (0 <= x < 16 and 0 <= y < 16):
            pointed += 1
            x, y = min(max(x, 0), 15), min(max(y, 0), 15)
            assert len(lit) >= 2
            assert all(abs(u - x) <= 2 and abs(v - y) <= 2 for u, v in lit)
        if level.walked > 8:
            break
    assert pointed


@pytest.mark.parametrize(
    "show",
    [{"theme": theme} for theme in THEMES] + [{"colours": {"paints": ["#00ff00", "#ff0000"]}}],
    ids=str,
)
def test_only_the_goal_is_green_in_every_theme_and_no_win_is_red(show):
    for level in range(1, 6):
        player = player_at(level, seed=level, **show)
        run_until(player, player.level.needs_keys)
        for _ in range(20):
            player.advance(50)
        goal = [shade == GOAL_ROOM for shade in player.display.frame.shades]
        assert [is_green(pixel) for pixel in player.picture().pixels] == goal
        list(frames_to_the_goal(player))
        pictures = set()
        while not player.level.result:
            player.advance(50)
            pixels = player.picture().pixels
            assert not [1 for red, green, blue in pixels if red > 60 + 3 * max(green, blue)]
            if player.level.phase == CHEERING:
                pictures.add(bytes(player.display.frame.shades))
        assert len(pictures) > 10
        assert player.caption().startswith("You won!")


def drawn(frame, shade):
    rows = (frame.shades[at : at + frame.width] for at in range(0, frame.pixels, frame.width))
    return ["".join(".#"[pixel == shade] for pixel in row) for row in rows]


def test_a_win_is_followed_by_the_next_levels_number():
    gamer = Gamer(reached=9)
    gamer.start()
    won = gamer.level
    gamer.walk(shortest_headings(won.maze))
    gamer.wait_until(lambda: gamer.level is not won)
    gamer.wait(100)
    assert drawn(gamer.frame, EXPLORED)[:5] == [
        ".#..###.",
        "##..#.#.",
        ".#..#.#.",
        ".#..#.#.",
        "###.###.",
    ]


def test_level_1_begins_with_its_number():
    player = player_at(1, "m5-atom-matrix")
    player.advance(100)
    assert drawn(player.display.frame, EXPLORED) == ["..#..", ".##..", "..#..", "..#..", ".###."]


@pytest.mark.parametrize("panel", ["ws2812-8x8", "max7219-8x8", "adafruit-8x8-bicolor"])
@pytest.mark.parametrize("number", [3, 8], ids=["a race", "a chase"])
def test_a_loss_shows_an_arrow_that_goes_round_and_no_stars(panel, number):
    player = player_at(number, panel)
    run_until(player, player.level.needs_keys)
    player.level.steering.press(shortest_headings(player.level.maze)[0])
    run_until(player, lambda: player.level.phase == SCORING)
    for _ in range(8):  # through every beat of a blink
        player.advance(128)
        lit = "".join(".#"[any(pixel)] for pixel in player.picture().pixels)
        assert [lit[at : at + 8] for at in range(0, 64, 8)] == [
            "..###.#.",
            ".#...##.",
            "#...###.",
            "#.......",
            "#.....#.",
            ".#...#..",
            "..###...",
            "........",
        ]


def test_a_module_of_two_colours_traces_a_win_in_green():
    for number in (1, 3):  # the second ends on a map
        player = player_at(number, "adafruit-8x8-bicolor")
        list(frames_to_the_goal(player))
        reds, greens = [], set()
        while player.level.phase == TRACING:
            player.advance(64)
            reds.append(sum(red > 200 > 50 > green for red, green, _ in player.picture().pixels))
            greens.add(sum(green > 200 > red for red, green, _ in player.picture().pixels))
        assert max(reds) <= 1  # the goal
        assert max(greens) - min(greens) > player.level.shortest


def test_the_key_blinks_and_the_goal_pulses_only_once_it_is_open():
    player = player_at(7)
    level, frame = player.level, player.display.frame
    run_until(player, level.needs_keys)
    for _ in range(40):  # while the brightness recovers from the painters
        player.advance(50)

    def greens_of(room):
        column, row = level.maze.position(room)
        pixel = level.camera.y.pixel_of(row) * frame.width + level.camera.x.pixel_of(column)
        for _ in range(40):
            player.advance(50)
            yield player.picture().pixels[pixel][1]

    dim, bright = sorted(set(greens_of(level.aim)))
    assert bright > 1.8 * dim
    assert len(set(greens_of(level.goal))) == 1
    next(_ for _ in frames_to_the_goal(player) if level.aim == level.goal)
    assert len(set(greens_of(level.goal))) > 2


def test_a_number_that_is_wider_than_the_panel_shows_each_digit_whole():
    def pictures(number):
        frame = Frame(5, 5)
        card, seen = NumberCard(number, frame), set()
        while card.left_ms:
            card.advance(20)
            seen.add(tuple(row[1:4] for row in drawn(frame, EXPLORED)))
        return seen

    assert pictures(1) | pictures(2) | pictures(7) < pictures(127)


@pytest.mark.parametrize("size", [(1, 1), (2, 64), (64, 2), (5, 5), (53, 11), (128, 64)], ids=str)
def test_a_level_can_be_won_on_any_panel(size):
    panel = panel_from({"width": size[0], "height": size[1], "supply_ma": 90000})
    player = player_at(103, panel)
    player.level.card.last = 999
    list(frames_to_the_goal(player))
    run_until(player, lambda: player.level.result)
    assert (player.level.result, player.level.stars) == ("solved", 3)


def test_keys_that_are_pressed_or_held_before_the_maze_is_ready_are_no_moves():
    gamer = Gamer(reached=4)
    gamer.press(UP_KEY)
    gamer.wait_until(lambda: gamer.level.phase == PAINTING)
    while not gamer.level.steering.is_open:
        gamer.down ^= {UP_KEY, UP_KEY + 1, UP_KEY + 2, UP_KEY + 3}
        gamer.wait_until(lambda: gamer.level.steering.is_open or gamer.now % 400 == 0)
        gamer.wait(10 * (not gamer.level.steering.is_open))
    gamer.wait(1000)
    assert gamer.level.walked == 0
    gamer.down.clear()
    gamer.wait(100)
    assert gamer.win().stars == 3


def test_backing_away_from_the_right_way_leaves_it_lit_and_a_dead_end_dark():
    gamer = Gamer("ws2812-16x16", reached=6)
    gamer.start()
    level, way = gamer.level, shortest_headings(gamer.level.maze)
    maze, rooms = level.maze, [level.maze.start]
    for heading in way:
        rooms.append(maze.neighbour(rooms[-1], heading))
    gamer.walk(way[:3] + [heading ^ 2 for heading in way[2::-1]], 200)
    assert {shade_at(level.scene.canvas, room << 2) for room in rooms[1:4]} == {PAINT}
    aside = next(room for room in range(maze.rooms) if room not in rooms)
    gamer.walk(headings_to(maze, maze.start, aside) + headings_to(maze, aside, maze.start), 200)
    assert shade_at(level.scene.canvas, aside << 2) == DEAD_END


@pytest.mark.parametrize("seed", range(8))
def test_the_goal_is_shut_until_the_key_is_fetched_and_three_stars_allow_for_that(seed):
    player = player_at(7, seed=seed)
    level, open_maze = player.level, level_job(7, seed, *PANEL_AND_SETTINGS).maze
    run_until(player, level.needs_keys)
    way = shortest_headings(open_maze)
    door = level._sprites.door_spot(level.goal, way[-1] ^ 2)
    assert shade_at(level.scene.canvas, door) == OFF
    assert {EXPLORED, WATER} & set(player.display.frame.shades)
    list(frames_to_the_goal(player))
    assert (level.stars, level.walked > len(way)) == (3, True)


def test_a_chaser_waits_for_the_first_move_and_a_catch_plays_the_level_again():
    gamer = Gamer("ws2812-16x16", reached=8)
    gamer.start()
    level, lair = gamer.level, gamer.level.figure.room
    gamer.wait(5000, 100)
    assert level.figure.room == lair
    moves = len(headings_to(level.maze, lair, level.maze.start))
    heading = shortest_headings(level.maze)[0]
    for _ in range(2 * moves):
        if not level.figure.has_won:
            gamer.walk([heading, heading ^ 2], 750)
    assert (gamer.finish().result, level.stars, gamer.level.number) == ("failed", 0, 8)
    assert gamer.saved == [8]


def test_going_to_and_fro_on_the_right_way_ends_the_game_after_two_minutes():
    gamer = Gamer()
    gamer.start()
    heading, began = shortest_headings(gamer.level.maze)[0], gamer.now
    while gamer.controller.state == GAME and gamer.now - began < 130_000:
        gamer.walk([heading], 1000)
        heading ^= 2
    assert 120_000 <= gamer.now - began < 123_000


def test_each_new_level_is_saved_once_and_a_game_that_idled_resumes_there():
    gamer = Gamer()
    gamer.start()
    gamer.win()
    gamer.win()
    gamer.wait(31_000, 100)
    assert (gamer.controller.state, gamer.saved) == (OWN, [1, 2, 3])
    gamer.wait(30_000, 100)
    gamer.start()
    assert (gamer.level.number, gamer.saved) == (3, [1, 2, 3])


def test_a_win_is_saved_at_the_goal_and_only_then():
    gamer = Gamer(reached=2)
    gamer.start()
    *way, last = shortest_headings(gamer.level.maze)
    gamer.walk(way, 200)
    gamer.down.add(UP_KEY + last)
    gamer.wait_until(lambda: gamer.level.stars)
    gamer.wait(10)
    assert gamer.saved == [2, 3]
    gamer.finish()
    assert gamer.saved == [2, 3]


def test_a_win_that_could_not_be_saved_at_the_goal_is_saved_before_the_next_level():
    gamer = Gamer(reached=2)
    gamer.start()
    gamer.walk(shortest_headings(gamer.level.maze), 200)
    gamer.wait_until(lambda: gamer.saved == [2, 3])
    gamer.saved.pop()
    gamer.finish()
    assert gamer.saved == [2, 3]


def test_left_and_right_choose_a_level_and_the_kept_one_stays():
    gamer = Gamer(reached=5)
    gamer.press(LEFT, then_ms=1300)  # which starts the game
    for key in (RIGHT, LEFT, LEFT, LEFT, LEFT, RIGHT):
        gamer.press(key)
    assert ROBOT in gamer.frame.shades  # the arrows
    gamer.await_steering()
    won = gamer.level
    gamer.walk(shortest_headings(won.maze))
    gamer.wait_until(lambda: gamer.level is not won)
    assert (won.number, gamer.level.number, gamer.level.phase) == (2, 3, ANNOUNCING)
    gamer.wait(100)
    gamer.press(RIGHT, 3000)
    gamer.await_steering()
    assert (gamer.level.number, gamer.saved) == (5, [5])


@pytest.mark.parametrize("gap_ms", [150, 500, 1000])
def test_taps_that_carry_on_from_the_start_or_from_a_win_choose_no_level(gap_ms):
    gamer = Gamer(reached=5)
    for number in (5, 6):
        while getattr(gamer.level, "phase", None) != PAINTING:
            gamer.press(LEFT, then_ms=gap_ms)
        gamer.await_steering()
        assert gamer.level.number == number
        gamer.walk(shortest_headings(gamer.level.maze))


@pytest.mark.parametrize("size", [(5, 5), (8, 8), (32, 8), (64, 64)], ids=str)
@pytest.mark.parametrize(("number", "pictures"), [(1, 2), (8, 2), (9, 1)])
def test_an_arrow_blinks_on_the_right_while_a_later_level_has_been_reached(size, number, pictures):
    frame, seen = Frame(*size), set()
    card = NumberCard(number, frame)
    card.offer(9)
    while card.left_ms:
        card.advance(20)
        seen.add(any("#" in row[size[0] // 2 :] for row in drawn(frame, ROBOT)))
    assert seen == set([False, True][:pictures])


def test_a_joystick_chooses_a_level():
    gamer = Gamer(reached=5)
    gamer.wait(500)
    gamer.press(UP_KEY, then_ms=1300)
    for x in (0, 32768) * 2:
        gamer.stick[0] = x
        gamer.wait(150)
    gamer.await_steering()
    assert gamer.level.number == 3


@pytest.mark.parametrize(("held_ms", "level"), [(80, 3), (900, 2), (1300, 1), (1700, 3)])
def test_one_button_counts_down_while_it_is_held_and_taps_change_nothing(held_ms, level):
    gamer = Gamer(reached=3)
    for then_ms in (80, 1300, 80, 80, 80):
        gamer.press(MAIN_KEY, then_ms=then_ms)
    gamer.press(MAIN_KEY, held_ms)
    gamer.await_steering()
    assert (gamer.controller.state, gamer.level.number, gamer.saved) == (GAME, level, [3])
