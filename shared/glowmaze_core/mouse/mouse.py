"""The micromouse: it feels its way to a goal, explores back home, and races the best route.

This is all that a show needs. explorer.py adds what a real robot needs.
"""

from ..compat import const
from ..costs import mms_costs
from ..maze import Maze
from ..robot import LEFT, RIGHT, Course, SimulatedRobot, course_of
from ..steps import ARRIVE, HOME, MOVE, NO_ROUTE, START, THINK, pack
from ..workspace import Workspace
from .half_steps import SimulatedDiagonalRobot, centre_of
from .pilot import NOTHING, Pilot
from .wall_map import CLOSED, FELT, TO_GOAL, TOLL, MouseMap

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..robot import Robot
    from .diagonal_planner import DiagonalPlanner
    from .room_planner import RoomPlanner

DIAGONAL_SIDE = const(32)  # the largest contest maze; in a larger one our own robots drive straight

# The legs of a drive. Those below RACING explore, and those from ARRIVED up end it.
OUT = const(0)
BACK = const(1)
SURVEY = const(2)  # see explorer.py
RACING = const(3)  # through felt doors only
_NAMING = const(4)  # as RACING, but the robot stays at the goal: its first run was good enough
ARRIVED = const(5)
AT_HOME = const(6)
STUCK = const(7)


def explore(maze: Maze, work: Workspace) -> "Iterator[int]":
    is_small = max(maze.width, maze.height) <= DIAGONAL_SIDE
    robot = SimulatedDiagonalRobot(maze) if is_small else SimulatedRobot(maze)
    return Mouse(robot, course_of(maze), work).drive(OUT)


class Mouse:
    def __init__(self, robot: "Robot", course: Course, work: Workspace) -> None:
        self.known = MouseMap(course, work)
        self.pilot = Pilot(robot, self.known)
        self.scout: DiagonalPlanner | RoomPlanner  # a board imports only the one that it uses
        if self.pilot.diagonals:
            from . import diagonal_planner

            self.scout = diagonal_planner.DiagonalPlanner(self.known, work, mms_costs(course))
        else:
            from . import room_planner

            self.scout = room_planner.RoomPlanner(self.known, work)
        self.racer = self.scout

    def drive(self, leg: int) -> "Iterator[int]":
        known, pilot = self.known, self.pilot
        self._set_out()
        yield pack(START, known.start)
        is_stale = True
        while leg < ARRIVED:
            room = pilot.place >> 3
            if leg < RACING and not known.cells[room] & FELT:
                # It came in by the door behind it, except at the start, where it turns to look.
                for side in range(LEFT, 3 if pilot.place == centre_of(known.start) else 2):
                    if side > RIGHT:
                        if not known.has_door(room, pilot.heading() ^ 2):
                            break
                        yield pilot.turn_towards(pilot.bearing + 2)
                    if (step := pilot.feel(min(side, RIGHT))) != NOTHING:
                        yield step
                known.cells[room] |= FELT
                is_stale = True
            if is_stale:
                leg = self._plan(leg)
            planner = self.scout if leg < RACING else self.racer
            is_stale = True
            if not planner.cost(pilot.place):
                leg = self._leg_after(leg)
                if leg <= RACING:  # a breath, so that no step takes three floods
                    yield pack(THINK if pilot.diagonals else MOVE, room, pilot.heading())
            elif (move := planner.best_move(pilot.place, pilot.bearing)) < 0:
                leg = self._leg_with_no_route(leg)
            else:
                is_stale = False
                if leg == _NAMING:
                    pilot.bearing = move & 7
                else:
                    while pilot.bearing != move & 7:
                        yield pilot.turn_towards(move & 7)
                    yield pilot.drive(move >> 3)
                if leg >= RACING and (step := pilot.bounce()) != NOTHING:
                    yield step
                for _ in range(move >> 3):
                    if (step := pilot.advance(leg >= RACING)) != NOTHING:
                        yield step
        room = pilot.place >> 3
        if leg == ARRIVED and not known.is_goal(room):
            room = known.neighbour(room, pilot.place & 3)  # it stands in the goal's far doorway
        pilot.put_down()
        yield pack(ARRIVE if leg == ARRIVED else HOME if leg == AT_HOME else NO_ROUTE, room)

    def _set_out(self) -> None:
        self.known.wipe()

    def _plan(self, leg: int) -> int:
        """Returns the leg that it has planned."""
        if leg == OUT:
            self.scout.plan(self.pilot.place, TO_GOAL, TOLL)
        elif leg == BACK:
            self.scout.plan(self.pilot.place, self.known.start, self.scout.HOME_TOLL)
        else:
            self.racer.plan(centre_of(self.known.start), TO_GOAL, CLOSED)
        return leg

    def _leg_after(self, leg: int) -> int:
        if leg != OUT:
            return RACING if leg == BACK else ARRIVED
        if not self.known.is_goal(self.known.start) and self._race_pays():
            return BACK
        self.pilot.put_down()
        return _NAMING

    def _leg_with_no_route(self, leg: int) -> int:
        return STUCK

    def _race_pays(self) -> bool:
        """Would the best known route beat this run, after a tenth each for return and race?"""
        self._plan(RACING)
        if self.racer.best_move(centre_of(self.known.start), 2 * self.known.course.heading) < 0:
            return True  # a later reading has closed the way that it came
        return 10 * self.pilot.run > 12 * self.racer.cost_to_go + 8  # and for turning round twice
