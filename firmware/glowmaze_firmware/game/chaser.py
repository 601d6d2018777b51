"""A slow robot that comes after the person by the shortest way, and wins if the two meet."""

from glowmaze_core.compat import ptr16
from glowmaze_core.maze import Maze
from glowmaze_core.solvers.flood import downhill, flood_from
from glowmaze_core.workspace import Workspace

from .figure import Figure


class Chaser(Figure):
    """It is harmless until it has moved. So moves that are replayed in no time end as they did."""

    colour = 0xFF2020
    pace_ms = 3000

    def __init__(self, maze: Maze, room: int, queue: ptr16) -> None:
        super().__init__(maze, room)
        self._prey = maze.start
        self._has_moved = False
        self._work = Workspace(0)
        self._work.marks = bytearray(maze.rooms)  # the person's path is in the level's marks
        self._work.per_room = queue

    def meet(self, room: int, canvas: ptr16) -> None:
        self._prey = room
        self.has_won = self.has_won or (self._has_moved and room == self.room)

    def move(self) -> None:
        self._has_moved = True
        if self.room != self._prey:
            marks = self._work.cleared_marks(self.maze.rooms)
            flood_from(self.maze, self._work, self._prey)
            self.go(downhill(marks, self.room))
