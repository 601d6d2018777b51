"""One trip through the maze: it hands a navigator's headings to the driver, and keeps the path."""

from glowmaze_core.compat import Iterator
from glowmaze_core.maze import Maze
from glowmaze_core.robot import Course
from glowmaze_core.steps import ARRIVE, FAILED, WAIT, kind_of, room_of
from glowmaze_core.trail import keep_trail, path_to

from .control_loop import ControlLoop
from .driver import PARKING_GAP, UNKNOWN, Driver
from .localizer import Localizer
from .memory import Memory
from .navigators import MouseNavigator, WallFollower
from .pace import Pace
from .room_check import RoomCheck
from .settings import Settings


class Trip:
    """Its missions make their generators before they set off, as that allocates."""

    def __init__(
        self, loop: ControlLoop, settings: Settings, course: Course, memory: Memory, pace: int
    ) -> None:
        self._loop, self._course = loop, course
        wheels, measures = loop.wheels, memory.measures
        wheels.tune(measures["motors"])
        loop.pose.turn_rate = measures["turn_rate"]
        loop.pose.along += PARKING_GAP // 2  # it has either parked, or been put against the wall
        self.driver = Driver(settings, loop.pose, wheels, Pace(pace, wheels.full_speed, settings))
        self._localizer = Localizer(settings, loop.pose, measures)
        self._maze = Maze(course.width, course.height)  # only its size and its start matter
        self._maze.start = course.start
        self._rooms = RoomCheck(self._maze, memory.seen)
        self._marks = bytearray(course.width * course.height)
        self._last_step = FAILED

    def search(self, navigator: "MouseNavigator | WallFollower") -> "Iterator[None]":
        """A mission: out to a goal, home again, and back up to the wall."""
        driver = self.driver
        out = self._trail(navigator.search(driver), navigator.failure)
        home = self._queue(navigator.go_home(driver, self._marks))
        self._loop.start(self._reflex())
        yield from out
        for _ in home:
            yield
        while not driver.is_still():
            yield
        driver.face(self._course.heading)
        driver.park()
        while not driver.is_still():
            yield

    def race(self, navigator: "MouseNavigator | WallFollower", path: list[int]) -> "Iterator[None]":
        """A mission: out to a goal."""
        out = self._trail(navigator.race(self.driver, path), navigator.failure)
        self._loop.start(self._reflex())
        yield from out
        while not self.driver.is_still():
            yield
        self._rooms.confirm()

    def ending(self) -> int:
        """Of the way out, as a kind of step."""
        return kind_of(self._last_step)

    def path(self) -> list[int]:
        """The rooms from the start to the goal, if it came to one. Its loops are left out."""
        if self.ending() != ARRIVE:
            return []
        return path_to(self._maze, self._marks, room_of(self._last_step))

    def sensor_figures(self) -> list[list[int]]:
        """With what they have learnt on the way, which is nonsense if the robot is lost."""
        return [sensor.figures() for sensor in self._localizer.sensors]

    def _reflex(self) -> "Iterator[None]":
        driver, localizer, rooms = self.driver, self._localizer, self._rooms
        pose, readings = self._loop.pose, self._loop.readings
        while True:
            localizer.look(readings[0], readings[1], readings[2])
            if driver.doors == UNKNOWN and pose.along >= localizer.reading_place:
                driver.doors = localizer.doors(rooms.enter(pose.heading & 3))
                rooms.check(driver.doors, driver.way_out(0))
            driver.drive()
            yield

    def _trail(self, headings: "Iterator[int]", failure: int) -> "Iterator[None]":
        return self._keep(keep_trail(self._queue(headings), self._course, self._marks, failure))

    def _keep(self, steps: "Iterator[int]") -> "Iterator[None]":
        for step in steps:
            self._last_step = step
            yield

    def _queue(self, headings: "Iterator[int]") -> "Iterator[int]":
        """Add each heading to the driver's route, and pass it on."""
        for heading in headings:
            if heading != WAIT:
                while self.driver.is_route_full():
                    yield WAIT
                self.driver.add_heading(heading)
            yield heading
