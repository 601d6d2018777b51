"""The micromouse: it feels its way to a goal, explores back home, and races the best route.

It has a map, a pilot that works the robot, and a planner that floods the map. This is all that a
show needs. explorer.py adds what a real robot needs.
"""

from ..compat import const
from ..maze import opposite
from ..robot import LEFT, RIGHT, course_of
from ..steps import ARRIVE, NO_ROUTE, START, THINK, WAIT, pack
from . import CLASSIC_ROOMS, DIAGONAL_SIDE
from .legs import HOMEWARD, OUTWARD, RACE, REVIEW, SHOWN_RACE
from .pilot import Pilot
from .places import bearing_of, length_of, room_at, side_of
from .wall_map import FELT, MouseMap, spend

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..maze import Maze
    from ..robot import Course
    from ..workspace import Workspace
    from .diagonal_planner import DiagonalPlanner
    from .legs import Leg, Strategy
    from .room_planner import RoomPlanner

# The microseconds that a Pico takes for the work that is not flooding, a show's share included.
_WIPE_US = const(25)  # for each room
_START_US = const(15000)  # a show then draws every room anew
_MOVE_US = const(7000)  # to feel a room, choose a move, and turn
_HALF_STEP_US = const(1200)


def explore(maze: "Maze", work: "Workspace") -> "Iterator[int]":
    robot = _ShownRobot(maze)
    mouse = Mouse(robot, course_of(maze), work)
    robot.pilot = mouse.pilot
    return mouse.drive(Contest(mouse))


class _ShownRobot:
    """The robot in a show never slips, so it is wherever its pilot takes it to be."""

    pilot: Pilot

    def __init__(self, maze: "Maze") -> None:
        self.diagonals = max(maze.width, maze.height) <= DIAGONAL_SIDE
        self._maze = maze

    def wall(self, side: int) -> bool:
        return not self._maze.has_door(room_at(self.pilot.place), (self.pilot.heading() + side) & 3)

    def turn(self, side: int) -> None:
        pass

    wall_beyond = wall
    veer = forward = forward_half = turn


class Mouse:
    """The scout plans the legs that explore, and the racer plans the races."""

    def __init__(self, robot: object, course: "Course", work: "Workspace") -> None:
        self.known = MouseMap(course, work)
        self.pilot = Pilot(robot, self.known)
        self.scout: DiagonalPlanner | RoomPlanner  # a board imports only the one that it uses
        if not self.pilot.diagonals:
            from . import room_planner

            self.scout = room_planner.RoomPlanner(self.known, work)
        elif self.known.rooms <= CLASSIC_ROOMS:
            from . import diagonal_planner

            self.scout = diagonal_planner.DiagonalPlanner(self.known, work)
        else:
            from . import incremental_planner

            self.scout = incremental_planner.IncrementalPlanner(self.known, work)
        self.racer = self.scout
        self.work = work

    def plan(self, leg: "Leg") -> "Leg":
        pilot = self.pilot
        if leg.is_race:
            self.racer.plan(pilot.start, leg.target, leg.toll)
        else:
            toll = leg.diagonal_toll if pilot.diagonals else leg.toll
            self.scout.plan(pilot.place, leg.target, toll)
        return leg

    def drive(self, strategy: "Strategy") -> "Iterator[int]":
        """The steps of a whole drive. It is one generator, as making another would allocate.

        It yields WAIT whenever it has spent the workspace's budget, if that has one.
        """
        known, pilot, work = self.known, self.pilot, self.work
        leg: Leg | None = strategy.first_leg()
        if not known.is_begun:
            for row in range(known.height):
                known.wipe_row(row)
                if spend(work, _WIPE_US * known.width) <= 0:
                    yield WAIT
        yield pack(START, known.start)
        spend(work, _START_US)
        is_planned = False
        while leg:
            # Feel the room, if it is new.
            room = room_at(pilot.place)
            if not (leg.is_race or known.cells[room] & FELT):
                doors = known.cells[room]
                for side in range(LEFT, RIGHT + 1):
                    if step := pilot.feel(side):
                        yield step
                # The robot came in by the door behind it, except at the start.
                if pilot.place == pilot.start and known.has_door(room, opposite(pilot.heading())):
                    yield pilot.turn_towards(pilot.bearing + 2)
                    if step := pilot.feel(RIGHT):
                        yield step
                known.cells[room] |= FELT
                if is_planned and (leg is OUTWARD or leg is HOMEWARD):
                    self.scout.replan(pilot.place, doors ^ known.cells[room])
                else:
                    is_planned = False

            # Plan a leg that is new, and let the flood come to its end.
            if not is_planned:
                leg = strategy.plan(leg)
            planner = self.racer if leg.is_race else self.scout
            while not planner.flood() or spend(work, 0) <= 0:
                yield WAIT
            spend(work, _MOVE_US)

            # End the leg, or make its next move.
            is_planned = False
            if not planner.cost(pilot.place):
                last_step, leg = leg.last_step, strategy.leg_after(leg)
                if leg and leg.is_driven:  # the next flood gets a step of its own, to spare a frame
                    yield pack(THINK, room, pilot.heading())
            elif not (move := planner.best_move(pilot.place, pilot.bearing)):
                last_step, leg = NO_ROUTE, strategy.leg_without_route(leg)
            else:
                is_planned = True
                if leg.is_driven:
                    while pilot.bearing != bearing_of(move):
                        yield pilot.turn_towards(bearing_of(move))
                    yield pilot.drive(move)
                pilot.bearing = bearing_of(move)
                if leg.is_race and (step := pilot.bounce()):
                    yield step
                for _ in range(length_of(move)):
                    if step := pilot.advance(leg.is_race):
                        yield step
                    if spend(work, _HALF_STEP_US) <= 0:
                        yield WAIT

        # A robot that ends at the start faces as it began, so that any drive can follow.
        while pilot.place == pilot.start and pilot.bearing != pilot.start_bearing:
            yield pilot.turn_towards(pilot.start_bearing)
        if last_step == ARRIVE and not known.is_goal(room):
            room = known.neighbour(room, side_of(pilot.place))  # it is in the goal's far doorway
        pilot.put_down()
        yield pack(last_step, room)


class Contest:
    """The strategy of a contest: out, home, and a race if that pays."""

    def __init__(self, mouse: Mouse) -> None:
        self.mouse = mouse
        self.plan = mouse.plan

    def first_leg(self) -> "Leg":
        return OUTWARD

    def leg_after(self, leg: "Leg") -> "Leg | None":
        mouse = self.mouse
        pilot, racer = mouse.pilot, mouse.racer
        if leg is OUTWARD and not mouse.known.is_goal(mouse.known.start):
            # A robot with costs of its own is judged by the clock alone, so it always races.
            return REVIEW if racer is mouse.scout else HOMEWARD
        if leg is not REVIEW:
            return RACE if leg is HOMEWARD else None
        # The way home, the race, and turning round twice each add a tenth of their cost.
        has_route = racer.best_move(pilot.start, pilot.start_bearing)
        if has_route and 10 * pilot.run <= 12 * racer.cost_to_go + 8:
            pilot.put_down()  # no race would improve the score of the run just made
            return SHOWN_RACE
        return HOMEWARD

    def leg_without_route(self, leg: "Leg") -> None:
        return None
