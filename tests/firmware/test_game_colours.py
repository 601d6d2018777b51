"""Whether a player can tell the things in a level apart, by the bytes that the LEDs are sent."""

from itertools import combinations

import pytest

from glowmaze.panels import panel_from
from glowmaze.playing.level_player import LevelPlayer, level_job
from glowmaze.virtual.leds import Leds
from glowmaze_firmware.drivers.panel import DIMMEST
from glowmaze_firmware.shades import CREST, EXPLORED, GOAL_ROOM, PAINT, ROBOT, TRAIL
from glowmaze_firmware.show.settings import ShowSettings
from glowmaze_firmware.show.themes import THEMES
from rigs.gamer import headings_to
from rigs.sight import RED_GREEN_BLIND, difference

THINGS = {ROBOT: "robot", TRAIL: "trail", GOAL_ROOM: "goal", EXPLORED: "figure", CREST: "pointer"}


def lights_of(number, theme, brightness):
    """Pairs of a thing and its light, as a share of white. What blinks is at its brightest."""
    panel = panel_from({"preset": "ws2812-16x16", "order": "RGB"})
    settings = ShowSettings({"theme": theme, "brightness": brightness})
    player = LevelPlayer(level_job(number, 1, panel, settings), panel, settings)
    level, frame, driver = player.level, player.display.frame, player.display.driver
    while not level.needs_keys():
        player.advance(100)
    level.steering.press(headings_to(level.maze, level.maze.start, level.aim)[0])
    player.advance(100)
    level.steering.press_button()
    for _ in range(50):
        player.advance(100)
        if level.needs_keys() and set(THINGS) <= set(frame.shades):
            break
    level.palette.pulse_goal(True)
    frame.refade(GOAL_ROOM, GOAL_ROOM + 1, 100)
    driver.bus = leds = Leds(panel)
    player.display.present_still()
    lights = set()
    for pixel, shade in enumerate(frame.shades):
        row, column = divmod(pixel, 16)
        led = 16 * row + (15 - column if row % 2 else column)
        if shade in THINGS or shade >= PAINT:
            light = tuple(byte / driver.level for byte in leds.wire[3 * led : 3 * led + 3])
            lights.add((THINGS.get(shade, "floor"), light))
    assert {thing for thing, _ in lights} == {"floor", *THINGS.values()}
    return lights


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("number", [3, 7, 8], ids=["a race", "a key", "a chase"])
@pytest.mark.parametrize("brightness", [24, 12, DIMMEST])
def test_everything_in_a_level_has_a_colour_of_its_own(number, theme, brightness):
    """The current limit lowers the brightness, which makes the colours coarser."""
    for (one, first), (other, second) in combinations(lights_of(number, theme, brightness), 2):
        if one != other:
            assert difference(first, second) > 35, (one, other)
        # The pointer is also known by its shape and its turning.
        if one != other and "pointer" not in (one, other):
            for eye in RED_GREEN_BLIND.values():
                assert difference(first, second, eye) > 20, (one, other)
