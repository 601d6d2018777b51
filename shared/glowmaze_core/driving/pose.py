"""Where a robot is and which way it faces, and a robot that needs no more than that and a Maze."""

from ..maze import Maze
from ..robot import Course, course_of


class Pose:
    """A room and a heading, which follow a robot's turns and moves from the start of a course."""

    def __init__(self, course: Course) -> None:
        self.room = course.start
        self.heading = course.heading
        self._strides = course.strides

    def turn(self, side: int) -> None:
        self.heading = (self.heading + side) & 3

    def forward(self, rooms: int) -> None:
        self.room += rooms * self._strides[self.heading]


class SimulatedRobot(Pose):
    """It reads its walls from a maze, and trusts its driver not to drive through them."""

    # MicroPython finds a class's own methods sooner than inherited ones.
    turn = Pose.turn
    forward = Pose.forward

    def __init__(self, maze: Maze) -> None:
        super().__init__(course_of(maze))
        self._cells = maze.cells

    def wall(self, side: int) -> bool:
        return not self._cells[self.room] >> ((self.heading + side) & 3) & 1
