"""The memory that grows with the maze, made once and used by every show."""

from glowmaze_core.compat import const
from glowmaze_core.workspace import BOARD_ROOMS, Workspace

ROOM_BYTES = const(11)


class Stage:
    def __init__(self, rooms: int) -> None:
        self.rooms = rooms
        self.work = Workspace(rooms)
        self.canvas = bytearray(3 * rooms)
        self.cells = bytearray(rooms)


def largest_stage(budget: int) -> Stage:
    """The largest that `budget` bytes allow, and that the heap has room for in whole pieces."""
    rooms = min(BOARD_ROOMS, budget // ROOM_BYTES)
    while True:
        try:
            return Stage(rooms)
        except MemoryError:
            rooms = rooms * 7 // 8
