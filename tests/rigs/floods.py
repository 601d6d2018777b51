"""What the mouse's incremental planning is compared with."""

import contextlib
from unittest import mock

from glowmaze_core.mouse import mouse, room_planner, wall_map


@contextlib.contextmanager
def whole_floods():
    """The textbook's way: in each new room, the mouse floods the maze afresh."""

    def replan(planner, place, doors):
        planner.plan(place, planner.target, planner.toll)

    with (
        mock.patch.object(mouse, "CLASSIC_ROOMS", wall_map.MAX_ROOMS),
        mock.patch.object(room_planner, "_HEADROOM", wall_map.FAR),
        mock.patch.object(room_planner.RoomPlanner, "replan", replan),
    ):
        yield
