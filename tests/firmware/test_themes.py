import colorsys
import itertools
import math
from array import array

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from glowmaze.panels import load_panel, panel_from
from glowmaze.playing.job import Job
from glowmaze.playing.player import Player
from glowmaze.playing.settings import brightness_note
from glowmaze.playing.simulator import Simulator
from glowmaze_core.maze import Maze
from glowmaze_core.prng import seeded
from glowmaze_core.solvers import SOLVERS
from glowmaze_firmware import shades
from glowmaze_firmware.shades import PAINT, PATH, SHADES, TRAIL
from glowmaze_firmware.show.palette import HUES, Palette
from glowmaze_firmware.show.programme import Recipe
from glowmaze_firmware.show.settings import ShowSettings
from glowmaze_firmware.show.themes import BASE, THEMES
from rigs.panels import Meter
from rigs.sight import RED_GREEN_BLIND


def palette(seed, **keys):
    colours = array("i", bytes(4 * SHADES))
    Palette(colours, ShowSettings(keys).theme(), seeded(seed))
    return [tuple(colour.to_bytes(3)) for colour in colours]


def hue(colour):
    return 360 * colorsys.rgb_to_hsv(*colour)[0]


def degrees_apart(first, second):
    return abs((hue(first) - hue(second) + 180) % 360 - 180)


def light(colour):
    return sum(channel**2 for channel in colour)


def test_the_painters_draw_on_the_whole_colour_circle_and_the_winner_varies():
    assert len({int(hue(paint)) // 60 for paint in palette(0)[PAINT : PAINT + 6]}) >= 5
    winners = {hue(palette(seed)[PAINT]) for seed in range(29)}
    assert len(winners) >= 7
    assert max(winners) - min(winners) > 180


@pytest.mark.parametrize("theme", THEMES)
def test_the_trail_the_path_and_the_goal_stand_out_from_every_winner(theme):
    for colours in (palette(seed, theme=theme) for seed in range(100)):
        assert len(set(colours[PAINT:])) >= SHADES - PAINT - 2
        assert len(set(colours[PAINT : PAINT + HUES])) == HUES
        is_grey = len(set(colours[PAINT])) == 1
        assert is_grey or min(degrees_apart(colours[PAINT], colours[s]) for s in (TRAIL, PATH)) > 40
        assert degrees_apart(colours[PAINT], colours[shades.GOAL_ROOM]) > 45
        assert light(colours[shades.EXPLORED]) > 4 * light(colours[shades.FELT_WALL])
        assert light(colours[shades.OUTLINE]) < light(colours[PAINT]) / 10


@pytest.mark.parametrize("matrix", RED_GREEN_BLIND.values(), ids=RED_GREEN_BLIND)
@pytest.mark.parametrize("seed", range(12))
def test_one_theme_is_safe_for_red_green_colour_blindness(matrix, seed):
    def seen(colour):
        rows = (sum(k * c**2 for k, c in zip(row, colour, strict=True)) for row in matrix)
        return [math.sqrt(max(0, row)) for row in rows]

    colours = palette(seed, theme="colourblind")
    field = [channel * 160 // 256 for channel in colours[PAINT]]
    story = [field, *(colours[s] for s in (TRAIL, PATH, shades.ROBOT, shades.GOAL_ROOM))]
    for group, least in ((story, 50), (colours[PAINT : PAINT + 6], 50)):
        assert min(math.dist(*map(seen, pair)) for pair in itertools.combinations(group, 2)) > least


def test_a_show_file_can_give_its_own_colours():
    colours = palette(0, colours={"path": "#F0F", "paints": ["#000080", "008000"]})
    assert colours[PATH] == (255, 0, 255)
    assert {red for red, _, _ in colours[PAINT : PAINT + HUES]} == {0}
    assert len(set(colours[PAINT : PAINT + HUES])) == HUES


colours = st.sampled_from(["#ffffff", "#ffff00"]) | st.binary(min_size=3, max_size=3).map(bytes.hex)
own_colours = st.fixed_dictionaries(
    dict.fromkeys(BASE, colours)
    | {"paints": st.lists(colours, min_size=2, max_size=3, unique_by=lambda c: c[-6:])}
)


@settings(max_examples=settings().max_examples // 2)
@given(
    st.sampled_from(list(THEMES)),
    st.just({}) | own_colours,
    st.integers(6, 255),
    st.integers(110, 700),
    st.sampled_from(["auto", "2x2", "6x6"]),
    st.integers(0, 10**6),
)
def test_the_limit_holds_for_every_frame_of_every_fade(theme, own, brightness, supply, size, seed):
    meter = Meter(panel_from({"width": 8, "height": 8, "supply_ma": supply}))
    keys = {"theme": theme, "colours": own, "brightness": brightness, "size": size, "seed": seed}
    simulator = Simulator(meter.panel, ShowSettings(keys | {"pace": 8, "rest": 0}), 36, meter)
    shows = []
    while len(shows) < 2 or not shows[1].ticks:  # through the dissolve into the second
        simulator.next_frame()
        shows += [] if simulator.controller.show in shows else [simulator.controller.show]
    assert len(meter.readings) > 200
    assert max(meter.readings) <= supply


@pytest.mark.parametrize("ticks", [0, 60, 100, 10**4])
def test_a_preview_never_looks_darker_for_a_higher_brightness(ticks):
    sums = []
    for brightness in (6, 12, 24, 40, 100, 255):
        job = Job("", Maze(8, 8), SOLVERS["search"], 1, Recipe())
        player = Player(job, load_panel("ws2812-16x16"), ShowSettings({"brightness": brightness}))
        player.seek(ticks)
        sums.append(sum(map(sum, player.picture().pixels)))
    assert sums == sorted(sums)
    assert sums[0] < sums[-1]


@pytest.mark.parametrize("theme", THEMES)
def test_the_limit_is_mentioned_only_where_it_holds_the_brightness_down(theme):
    def note(panel, **keys):
        return brightness_note(panel, ShowSettings(keys | {"theme": theme}))

    assert note(load_panel("ws2812-16x16")) == note(load_panel("max7219-32x8")) == ""
    assert "450 mA holds the brightness down from 99" in note(
        load_panel("ws2812-16x16"), brightness=99
    )
    assert note(load_panel("ws2812-16x16", 4000), brightness=99) == ""
    assert "highest brightness is 20" in note(load_panel("m5-atom-matrix"), brightness=99)
