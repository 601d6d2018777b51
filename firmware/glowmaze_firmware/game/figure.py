"""What a level may have in its maze beside the robot: a rival, a chaser or a key."""

from glowmaze_core.compat import ptr16
from glowmaze_core.maze import Maze


class Figure:
    """This one stands still. One that moves has a `pace_ms`, and a `move` of its own."""

    colour = 0
    blinked = 190  # out of 256: what is left of its colour as it blinks
    pace_ms = 0  # for one move

    def __init__(self, maze: Maze, room: int) -> None:
        self.maze = maze
        self.room = room  # or -1, once it is gone
        self.has_won = False
        self._wait_ms = 0

    def put_down(self, canvas: ptr16) -> None:
        """The painters have finished, and it may change their picture."""

    def meet(self, room: int, canvas: ptr16) -> None:
        """The robot is in this room."""

    def move(self) -> None:
        raise NotImplementedError

    def run(self, ms: int, has_one_button: bool) -> None:
        """Let time pass. One button is slower to steer with, so it then takes twice as long."""
        pace_ms = self.pace_ms << has_one_button
        if pace_ms:
            self._wait_ms -= ms
            while self._wait_ms <= 0 and not self.has_won:
                self._wait_ms += pace_ms
                self.move()

    def go(self, heading: int) -> None:
        self.room = self.maze.neighbour(self.room, heading)
