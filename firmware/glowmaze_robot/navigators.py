"""Who chooses the way: the core's mouse, or its wall follower.

Each drive is a generator of headings, one for each room. It yields WAIT while it has none yet.
"""

from glowmaze_core.compat import Iterator, const
from glowmaze_core.follower import hand_on_wall
from glowmaze_core.mouse.careful import CarefulMouse
from glowmaze_core.mouse.places import bearing_of, length_of
from glowmaze_core.mouse.wall_map import TO_GOAL, TO_START
from glowmaze_core.robot import AHEAD, LEFT, RIGHT, Course
from glowmaze_core.steps import CIRCLED, NO_ROUTE, WAIT
from glowmaze_core.trail import BACK
from glowmaze_core.workspace import Workspace

from .driver import UNKNOWN, Driver

_BUDGET = const(50)  # the control loop must wait while the mouse floods for so many entries


class MouseNavigator:
    name = "robot"  # in a report, for a solver that claims no more than its path
    failure = NO_ROUTE

    def __init__(self, course: Course) -> None:
        self.mouse = CarefulMouse(course, Workspace(course.width * course.height))
        self._move = [0]

    def search(self, driver: Driver) -> "Iterator[int]":
        self.mouse.search()
        return self._drive(driver, TO_GOAL)

    def go_home(self, driver: Driver, marks: bytearray) -> "Iterator[int]":
        return self._drive(driver, TO_START)

    def race(self, driver: Driver, path: list[int]) -> "Iterator[int]":
        self.mouse.race()
        return self._drive(driver, TO_GOAL)

    def _drive(self, driver: Driver, target: int) -> "Iterator[int]":
        mouse, move = self.mouse, self._move
        while mouse.leg and mouse.leg.target == target:
            if mouse.must_feel():
                while (doors := driver.last_doors()) == UNKNOWN:
                    yield WAIT
                heading = mouse.bearing // 2
                mouse.feel(
                    _is_wall(doors, heading + LEFT),
                    _is_wall(doors, heading + AHEAD),
                    _is_wall(doors, heading + RIGHT),
                )
            while not mouse.think(_BUDGET):
                yield WAIT
            yield WAIT
            if mouse.next_moves(move):
                mouse.unfinished = 0  # it runs rooms ahead, so it cannot tell where a crash was
                for _ in range(length_of(move[0]) // 2):
                    yield bearing_of(move[0]) // 2


class WallFollower:
    """It comes home along its path, less the loops, and races that path."""

    failure = CIRCLED
    mouse = None

    def __init__(self, course: Course, name: str) -> None:
        self.name = name
        self._course = course
        self._room = self._heading = self._doors = 0

    def search(self, driver: Driver) -> "Iterator[int]":
        self._room, self._heading = self._course.start, self._course.heading
        hand = LEFT if self.name == "left-hand" else RIGHT
        return self._follow(driver, hand_on_wall(self, self._course, hand))

    def go_home(self, driver: Driver, marks: bytearray) -> "Iterator[int]":
        room = self._room
        while room != self._course.start:
            yield marks[room] & BACK
            room += self._course.strides[marks[room] & BACK]

    def race(self, driver: Driver, path: list[int]) -> "Iterator[int]":
        strides = self._course.strides
        return iter([strides.index(path[i] - path[i - 1]) for i in range(1, len(path))])

    def _follow(self, driver: Driver, headings: "Iterator[int]") -> "Iterator[int]":
        self._doors = driver.last_doors()
        for heading in headings:
            yield heading
            while (doors := driver.last_doors()) == UNKNOWN:
                yield WAIT
            self._doors = doors

    # The follower takes this for its robot, and drives it a room ahead of the real one.

    def wall(self, side: int) -> bool:
        return _is_wall(self._doors, self._heading + side)

    def turn(self, side: int) -> None:
        self._heading = self._heading + side & 3

    def forward(self, rooms: int) -> None:
        self._room += rooms * self._course.strides[self._heading]


def _is_wall(doors: int, heading: int) -> bool:
    return not doors >> (heading & 3) & 1
