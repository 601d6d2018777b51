"""The other robot in a race: our depth-first search, slowed down."""

from glowmaze_core import steps
from glowmaze_core.compat import const
from glowmaze_core.maze import Maze
from glowmaze_core.solvers.search import search
from glowmaze_core.workspace import Workspace

from .figure import Figure

# The time that a race allows: for a start, for the wrong turns that each room of the maze may lead
# to, and for each room of the shortest way.
_HEAD_START_MS = const(5000)
_SEARCH_MS = const(300)
_ROOM_MS = const(800)


class Rival(Figure):
    """However long its own way is, it arrives when the person's allowance has run out."""

    colour = 0xFF4868

    def __init__(self, maze: Maze, shortest: int) -> None:
        super().__init__(maze, maze.start)
        work = Workspace(0)
        work.marks = bytearray(maze.rooms)  # the search needs no more, and the person has the rest
        moves = max(1, sum(map(steps.rooms_walked, search(maze, work))))
        self.pace_ms = (_HEAD_START_MS + _SEARCH_MS * maze.rooms + _ROOM_MS * shortest) // moves
        self._steps = search(maze, work)

    def move(self) -> None:
        for step in self._steps:
            if steps.rooms_walked(step):
                self.go(steps.heading_of(step))
                return
        self.has_won = True
