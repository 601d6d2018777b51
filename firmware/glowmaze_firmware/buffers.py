"""The memory that grows with the maze."""

from glowmaze_core.compat import const, new_array
from glowmaze_core.workspace import Workspace

ROOM_BYTES = const(10)


class Buffers:
    def __init__(self, rooms: int) -> None:
        self.rooms = rooms
        self.work = Workspace(rooms, watched=True)
        self.canvas = new_array("H", rooms)
        self.cells = bytearray(rooms)
