"""A key, without which the goal's doors stay shut."""

from glowmaze_core.compat import ptr16
from glowmaze_core.maze import Maze

from ..shades import OFF, PAINT
from ..show.canvas import hallway_offsets, set_shade
from .figure import Figure


class Key(Figure):
    """It shuts those doors in the maze itself, so no way of steering can get past them."""

    colour = 0xFFC068
    blinked = 104  # which is about a seventh of the light

    def __init__(self, maze: Maze, room: int, goal: int) -> None:
        super().__init__(maze, room)
        self._goal = goal
        self._doors = [heading for heading in range(4) if maze.has_door(goal, heading)]
        hallways = hallway_offsets(maze.width)
        self._spots = [(goal << 2) + hallways[heading] for heading in self._doors]
        for heading in self._doors:
            maze.shut_door(goal, heading)

    def put_down(self, canvas: ptr16) -> None:
        for spot in self._spots:
            set_shade(canvas, spot, OFF)

    def meet(self, room: int, canvas: ptr16) -> None:
        if room == self.room:
            self.room = -1
            for heading in self._doors:
                self.maze.open_door(self._goal, heading)
            for spot in self._spots:
                set_shade(canvas, spot, PAINT)
