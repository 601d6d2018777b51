"""The whole robot, apart from its pins.

It works on two levels. A *mission* is what one press of a button begins. It is a generator that may
take its time, to plan or to work out figures, and think() resumes it. The *reflex* that the mission
has started sets the duties, and the control loop resumes that on every tick. On a board, a timer
interrupts the one for the other, so a reflex is short, and on a trip it allocates nothing.
"""

from glowmaze_core.compat import Any, Iterator
from glowmaze_core.robot import Course
from glowmaze_core.steps import RESULTS

from .control_loop import ControlLoop
from .faults import LOST, STOPPED, UNMEASURED, Fault
from .measuring import measure
from .memory import Memory
from .navigators import MouseNavigator, WallFollower
from .pace import SEARCH
from .settings import Settings
from .trip import Trip


class Robot:
    def __init__(self, settings: Settings, course: Course | None = None, doors: int = 0) -> None:
        """`doors` are those of the start room, as a bit for each heading, if not only ahead."""
        self._settings = settings
        self._course = course = course or settings.course()
        self._start_doors = doors or 1 << course.heading
        self._navigator: MouseNavigator | WallFollower = (
            MouseNavigator(course)
            if settings.solver == "mouse"
            else WallFollower(course, settings.solver)
        )
        self.loop = ControlLoop(settings)
        self.memory = Memory(settings, course.width * course.height, self._navigator.mouse)
        self.fault: Fault | None = None  # why the last mission failed
        self.report: dict[str, Any] = {}  # of the last trip
        self._mission: Iterator[None] | None = None

    def measure(self) -> None:
        """Begin to check and measure itself in the start room."""
        self._begin(self._measure())

    def go(self) -> None:
        """Begin to search, or to race if a search has found a way."""
        self._begin(self._race() if self.memory.path else self._search())

    def stop(self, reason: str = "it was stopped") -> None:
        """Both duties are zero from now on. The mission ends when it is next resumed."""
        self.loop.fault = self.loop.fault or Fault(STOPPED, reason)

    def is_busy(self) -> bool:
        return self._mission is not None

    def step(
        self, left_count: int, right_count: int, left: int, front: int, right: int
    ) -> list[int]:
        """All that the robot does in one tick, for a caller that has no timer."""
        duties = self.loop.tick(left_count, right_count, left, front, right)
        self.think()
        return duties

    def think(self) -> None:
        """Do the next small piece of the mission."""
        mission: Any = self._mission
        if not mission:
            return
        try:
            if self.loop.fault:
                mission.throw(self.loop.fault)
            for _ in mission:
                return
        except Fault as fault:
            self.fault = fault
        except BaseException:
            self.loop.halt()
            self._mission = None
            raise
        self.loop.halt()
        self._mission = None

    def _begin(self, mission: "Iterator[None]") -> None:
        """A mission's first piece prepares it, and that is done at once."""
        if not self._mission:
            self.fault = self.loop.fault = None
            self.loop.pose.place(self._course.heading)
            self._mission = mission
            self.think()

    def _measure(self) -> "Iterator[None]":
        self.report = {}
        measures: dict[str, Any] = {}
        try:
            yield from measure(self.loop, self._settings, measures)
        except Fault as fault:
            if fault.number != STOPPED:  # the robot is no longer the one that was measured
                self.memory.measures = {}
            raise
        self.memory.measured(measures)

    def _search(self) -> "Iterator[None]":
        """Any earlier map is of a search that failed, so it may have false walls."""
        self.memory.forget_maze()
        trip = self._trip(SEARCH)
        try:
            yield from trip.search(self._navigator)
        except Fault as fault:
            self._report("search_seconds", "failed", error=str(fault))
            if fault.number == STOPPED:  # on its way home, it has a path already
                self.memory.found(trip.path())
            raise
        path = trip.path()
        self._report("search_seconds", RESULTS[trip.ending()], path=self._cells(path))
        self.memory.found(path)
        self.memory.measures["sensors"] = trip.sensor_figures()

    def _race(self) -> "Iterator[None]":
        memory, pace = self.memory, self.memory.pace
        trip = self._trip(pace)
        memory.begin_race()
        try:
            yield from trip.race(self._navigator, memory.path)
        except Fault as fault:
            self._report("race_seconds", "failed", error=str(fault))
            if pace == 1 and fault.number == LOST:  # speed cannot be to blame
                memory.forget_maze()
            raise
        path = trip.path()
        self._report("race_seconds", RESULTS[trip.ending()], path=self._cells(path))
        memory.end_race()
        if not path:  # on its way home, it had found a wall where it had seen a door
            memory.forget_maze()
        memory.measures["sensors"] = trip.sensor_figures()

    def _trip(self, pace: int) -> Trip:
        if not self.memory.measures:
            raise Fault(UNMEASURED, "it must measure itself first")
        trip = Trip(self.loop, self._settings, self._course, self.memory, pace)
        trip.driver.doors = self._start_doors
        self._report("", "failed", error="it was interrupted")  # until the trip says otherwise
        return trip

    def _cells(self, path: list[int]) -> list[list[int]]:
        return [[room % self._course.width, room // self._course.width] for room in path]

    def _report(self, clock: str, result: str, **details: "Any") -> None:
        course, solver = self._course, self._navigator.name
        self.report = {"width": course.width, "height": course.height, "solver": solver}
        self.report.update(result=result, **details)
        if clock:
            self.report[clock] = self.loop.seconds()
