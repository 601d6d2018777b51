"""Runs a user's solver, and stops it at its first mistake. The host and the board share this.

A board cannot interrupt a loop from outside. So the host first wraps the head of every loop in the
source in a call to WHILE or FOR, which ask the referee whether to go on.
"""

from ..compat import const
from ..robot import AHEAD, Course
from .pose import SimulatedRobot
from .recording import Recording
from .tracked_robot import TrackedRobot

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

    from ..robot import Robot

FILE_NAME = "solver.py"  # as tracebacks show it
RETURNED_EARLY = "solve() returned early"
WHILE, FOR = "_glowmaze_while", "_glowmaze_for"

# A solver is endless if it enters no new room in this time, or in this many calls for each room.
PATIENCE_MS = const(5000)
CALLS_A_ROOM = const(1000)
_TAIL = const(64)  # moves kept of an endless drive, after its last new room
_CLOCK = const(0xFFFFFFF)  # every port's ticks_ms() wraps at a multiple of this plus one


class Crash(Exception):
    """A robot hit a wall. The argument is how many rooms of its move it had driven."""


class Foul(BaseException):
    """A mistake that ends the run. It is no Exception, so that a solver is unlikely to catch it."""


class SolidRobot(SimulatedRobot):
    """A simulated robot that cannot drive through walls."""

    def forward(self, rooms: int) -> None:
        for driven in range(rooms):
            if self.wall(AHEAD):
                raise Crash(driven)
            super().forward(1)


class Referee:
    """It stands between the solver's TrackedRobot and the robot itself, and records the moves."""

    def __init__(
        self, robot: "Robot", course: Course, now_ms: "Callable[[], int]", calls_a_room: int
    ) -> None:
        self.recording = Recording()
        self._robot = robot
        self._course = course
        self._now_ms = now_ms
        self._most_calls = calls_a_room * max(16, course.width * course.height)
        self._tracked = TrackedRobot(self, course)
        self._pose = self._tracked.pose
        self._visited = bytearray((course.width * course.height + 7) >> 3)
        self._foul: Foul | None = None
        self._visited[course.start >> 3] = 1 << (course.start & 7)
        self.enter_new_room()

    def run(
        self,
        source: str | bytes,
        names: "dict[str, Any]",
        traceback_of: "Callable[[BaseException], str]",
    ) -> Recording:
        """`names` become the solver's globals."""
        names["__name__"], names[WHILE], names[FOR] = "solver", self._while, self._for
        recording = self.recording
        try:
            exec(compile(source, FILE_NAME, "exec"), names)
            if not callable(names.get("solve")):
                raise Foul("there is no function solve(robot) in it")
            returned = names["solve"](self._tracked)
            if self._foul:  # which the solver has caught
                raise self._foul
            if hasattr(returned, "send"):
                raise Foul("solve() must be a plain function, without yield or async")
            if not self._tracked.at_goal():
                raise Foul(f"{RETURNED_EARLY}, in {self._place()}, which is no goal")
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            names.clear()  # after a MemoryError, this makes room for the message
            cause = self._foul or error
            name = "" if isinstance(cause, Foul) else f"{type(cause).__name__}: "
            recording.error = f"{name}{getattr(cause, 'msg', cause)}".rstrip(": ")[:160]
            recording.line = last_line(traceback_of(cause))
        return recording

    def wall(self, side: int) -> bool:
        self._count_call()
        return self._robot.wall(side)

    def turn(self, side: int) -> None:
        self._count_call()
        self._robot.turn(side)

    def forward(self, rooms: int) -> None:
        self._count_call()
        try:
            self._robot.forward(rooms)
        except Crash as crash:
            self._drive(crash.args[0])
            self._pose.forward(crash.args[0])
            side = ("north", "east", "south", "west")[self._pose.heading]
            self._foul = Foul(f"the robot hit the wall to the {side} of {self._place()}")
            raise self._foul from None
        self._drive(rooms)

    def _drive(self, rooms: int) -> None:
        heading = self._pose.heading
        for driven in range(1, rooms + 1):
            self.recording.add(heading)
            room = self._pose.room + driven * self._course.strides[heading]
            if not self._visited[room >> 3] >> (room & 7) & 1:
                self._visited[room >> 3] |= 1 << (room & 7)
                self.enter_new_room()

    def enter_new_room(self) -> None:
        """The robot is in a new room, so the solver's time starts again."""
        self._since_ms = self._now_ms()
        self._since_moves = self.recording.moves
        self._calls = 0

    def _count_call(self) -> None:
        self._calls += 1
        self._while(None)

    def _while(self, condition: "Any") -> "Any":
        if not self._foul and (
            self._calls > self._most_calls
            or (self._now_ms() - self._since_ms) & _CLOCK > PATIENCE_MS
        ):
            self._foul = Foul(self._endless())
        if self._foul:
            raise self._foul
        return condition

    def _for(self, items: "Iterable[Any]") -> "Iterator[Any]":
        for item in items:
            yield self._while(item)

    def _endless(self) -> str:
        recording = self.recording
        if recording.moves - self._since_moves > _TAIL:
            recording.moves = self._since_moves + _TAIL
            return "endless driving: the robot goes round and round without finding a new room"
        if self._calls > _TAIL:
            return f"an endless loop: it keeps calling the robot, which is stuck in {self._place()}"
        return f"an endless loop: it ran for {PATIENCE_MS // 1000} s without using the robot"

    def _place(self) -> str:
        return str(list(self._tracked.position))


def last_line(traceback: str) -> int:
    """The last line number of the user's file in a traceback, or 0."""
    parts = traceback.split(f'File "{FILE_NAME}", line ')
    return int(parts[-1].split()[0].strip(",")) if len(parts) > 1 else 0
