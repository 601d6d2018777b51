"""Timings of the mouse's planner, which run on a board. Each is in milliseconds."""

import gc
import time

from glowmaze_core.mouse.mouse import Mouse
from glowmaze_core.robot import contest_course
from glowmaze_core.workspace import Workspace


class StillRobot:
    diagonals = True


def mouse_plan(cells, place, bearing, target, toll):
    """One flood over a 16x16 map, with the choice of a move. Also its garbage, in bytes."""
    mouse = Mouse(StillRobot(), contest_course(16, 16), Workspace(256))
    mouse.known.cells[:] = bytes.fromhex(cells)
    gc.collect()
    before = gc.mem_alloc()
    began = time.ticks_us()
    mouse.scout.plan(place, target, toll)
    mouse.scout.best_move(place, bearing)
    taken = time.ticks_diff(time.ticks_us(), began)
    garbage = gc.mem_alloc() - before
    return taken / 1000, garbage
