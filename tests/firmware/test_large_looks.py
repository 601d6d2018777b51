"""What only a large panel draws, on real MicroPython: halos, and the mouse's thin line."""

import pytest

from glowmaze.panels import panel_from
from glowmaze_firmware.link.maze_codec import encode
from on_board import checks
from rigs.interpreters import on_micropython
from rigs.mazes import contest_maze

PANEL = panel_from({"width": 64, "height": 32, "supply_ma": 20000}).keys
SHOWS = {
    "halos that overhang the edges": ("flood", (4, 16, 2, 0, "kruskal")),
    "a line and a joined goal": ("mouse", encode(contest_maze(1, 8, 9))),
}


@pytest.mark.parametrize("show", SHOWS.values(), ids=SHOWS)
def test_the_same_frames_and_no_allocation(show):
    expected = checks.show_digest(PANEL, *show)
    assert on_micropython("show_digest", PANEL, *show) == expected
    assert on_micropython("locked_show", PANEL, *show) == expected[:2]
