"""The first twelve levels, as the simulated child finds them. `make bench` tries more mazes."""

import pytest

from rigs.child import PANELS, share_of_races_won, slowest_mean, twelve_levels


@pytest.mark.parametrize("preset", PANELS)
def test_a_child_wins_each_level_within_90_seconds_and_two_races_in_three(preset):
    levels = twelve_levels(preset, range(2 if preset.startswith("hub75") else 5))
    assert slowest_mean(levels) < 90
    assert share_of_races_won(levels) >= 2 / 3


@pytest.mark.parametrize("preset", ["ws2812-8x8", "ws2812-16x16", "ws2812-32x8"])
def test_one_button_leaves_a_child_a_wide_margin(preset):
    levels = twelve_levels(preset, range(5), has_one_button=True)
    assert slowest_mean(levels) < 70
    assert share_of_races_won(levels) >= 2 / 3


def test_with_one_button_a_child_finishes_every_level_on_a_tiny_panel():
    levels = twelve_levels("m5-atom-matrix", range(4), has_one_button=True)
    assert [one for attempts in levels for one in attempts if not one.is_won] == []
