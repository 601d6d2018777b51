"""Notices a robot that is well placed in a room, but in the wrong room."""

from glowmaze_core.compat import const
from glowmaze_core.maze import Maze

from .driver import UNKNOWN
from .faults import LOST, Fault

_DOUBT = const(4)  # of a room that looks different; each one that looks the same takes 1 off


class RoomCheck:
    """One wrong reading is forgiven, but not two within a few rooms."""

    def __init__(self, maze: Maze, seen: bytearray) -> None:
        """`maze` gives the size and the start, and `seen` the doors first read in a room, or 0."""
        self._maze, self._seen = maze, seen
        self._room = maze.start
        self._doubt = 0

    def enter(self, heading: int) -> int:
        """Go on to the next room, and return what was seen there before."""
        self._room = self._maze.neighbour(self._room, heading)
        return self._seen[self._room]

    def check(self, doors: int, way_out: int) -> None:
        """Take that room's doors, and the one that the route leaves by. Raises Fault."""
        if way_out != UNKNOWN and not doors >> way_out & 1:
            raise Fault(LOST, "it is lost: a wall stands in its way")
        for way in range(4):
            if doors >> way & 1 and not self._maze.has_neighbour(self._room, way):
                raise Fault(LOST, "it is lost, or the maze is larger than its settings say")
        self._seen[self._room] = self._seen[self._room] or doors
        if self._seen[self._room] != doors:
            self.confirm()
            self._doubt = _DOUBT
        elif self._doubt:
            self._doubt -= 1

    def confirm(self) -> None:
        """Raises Fault unless the last few rooms looked as they did before."""
        if self._doubt:
            raise Fault(LOST, "it is lost: the rooms are not as it remembers them")
