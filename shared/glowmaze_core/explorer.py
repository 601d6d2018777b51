"""The mouse in a real robot, which misreads walls, crashes, and has speeds of its own."""

from .compat import const
from .costs import Costs, move_lengths
from .maze import Maze
from .mouse.diagonal_planner import DiagonalPlanner
from .mouse.half_steps import MIDDLE, centre_of, next_place
from .mouse.mouse import ARRIVED, AT_HOME, BACK, OUT, RACING, STUCK, SURVEY, Mouse
from .mouse.wall_map import CLOSED, FAR, FELT, NO_TOLL, TO_GOAL, TOLL
from .robot import Course
from .workspace import Workspace, keep_bits

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .robot import Robot

# What the caller has asked for.
_CONTEST = const(0)
_PROOF = const(1)
_ONE_RUN = const(2)

_WANTED = const(0x20)  # a room's flag: it has an unfelt door on the best route that there may be
_RECHECKS = const(3)  # how often a map that may be wrong is doubted before "no route"


class Explorer(Mouse):
    """Each drive begins with the robot at the start, and the map is kept from one to the next.

    A drive that is not followed to its last step is taken to have ended in a crash.
    """

    def __init__(
        self, robot: "Robot", course: Course, work: Workspace, costs: Costs | None = None
    ) -> None:
        super().__init__(robot, course, work)
        self.crashes = 0  # in a row
        self._costs = costs and self._fitted(costs)
        if self._costs:
            self.racer = DiagonalPlanner(self.known, work, self._costs)
        self._task = _CONTEST
        self._rechecks = 0

    def steps(self) -> "Iterator[int]":
        """Explore to a goal and back, and then race."""
        self._task = _CONTEST
        return self.drive(OUT)

    def prove(self) -> "Iterator[int]":
        """Explore until no unfelt door could make a better route, and come back to the start."""
        self._task = _PROOF
        return self.drive(SURVEY if self.known.is_begun else OUT)

    def race(self) -> "Iterator[int]":
        """Race the best known route now. If none is known, feel the way to a goal."""
        self._task = _ONE_RUN
        return self.drive(RACING)

    def doubt(self) -> None:
        """Keep the map, but feel each room again before racing through it."""
        keep_bits(self.known.cells, self.known.rooms, 0xFF ^ FELT)

    def doubt_crash(self, known: Maze) -> int:
        """Have what may have led to a crash felt again. Returns the crashes in a row.

        That is the last move. But a robot may drive on for a while after hitting a wall, so if it
        crashes again without having found any new wall, it is every room.
        """
        place, move = self.pilot.last_from, self.pilot.last_move
        if move and self.crashes and not self.pilot.has_found_wall:
            keep_bits(known.cells, known.rooms, 0xFF ^ FELT)
        for _ in range(move >> 3):
            place = next_place(place, move & 7, known.strides)
            if place & 7 != MIDDLE:
                _doubt(known, place >> 3, place & 7)
        return self.crashes + (move != 0)

    def plan_race(self, toll: int) -> bool:
        """Have the racer plan from the start. False if there is no route."""
        start = centre_of(self.known.start)
        self.scout.plan(start, TO_GOAL, toll)
        has_route = self.scout.cost(start) < FAR
        while self._costs:
            self.racer.plan(start, TO_GOAL, toll)
            if not has_route or self.racer.cost(start) < FAR:
                break
            _halve(self._costs)  # the route costs more than a planner can count
        return has_route

    def _set_out(self) -> None:
        # A robot with only three methods ends its first drive as soon as the map has no route.
        self._rechecks = _RECHECKS if self.known.is_begun else int(self.pilot.diagonals)
        if not self.known.is_begun:
            self.known.wipe()
        self.crashes = self.doubt_crash(self.known)
        self.pilot.put_down()

    def _plan(self, leg: int) -> int:
        if leg >= RACING:
            self.plan_race(CLOSED)
        elif leg != SURVEY:
            super()._plan(leg)
        elif not self.plan_race(NO_TOLL):
            return super()._plan(OUT)
        elif self._want_rooms():
            self.scout.plan(self.pilot.place, -_WANTED, TOLL)
        else:
            return super()._plan(BACK)
        return leg

    def _leg_after(self, leg: int) -> int:
        if leg == OUT:
            self._rechecks = _RECHECKS  # there is a route, whatever the map may come to say
        if self._task != _PROOF:
            leg = ARRIVED if self._task == _ONE_RUN else super()._leg_after(leg)
        elif leg == BACK and self.plan_race(NO_TOLL) and not self._want_rooms():
            leg = AT_HOME  # and nothing felt on the way home has undone the proof
        else:
            leg = SURVEY
        if leg >= ARRIVED:
            self.crashes = 0
        return leg

    def _leg_with_no_route(self, leg: int) -> int:
        """Take the walls that close the target off from the map, so that they are felt again."""
        if leg >= RACING:
            return OUT
        if not self._rechecks:
            return STUCK
        self._rechecks -= 1
        known = self.known
        for room in range(known.rooms):
            if self._reaches_target(room):
                for way in range(4):
                    beyond = known.neighbour(room, way)
                    if known.has_neighbour(room, way) and not self._reaches_target(beyond):
                        known.open_door(room, way)
                        _doubt(known, room, way)
        return leg

    def _race_pays(self) -> bool:
        """A robot with costs of its own is judged by the clock alone."""
        return bool(self._costs) or super()._race_pays()

    def _reaches_target(self, room: int) -> bool:
        return self.scout.cost(centre_of(room)) < FAR

    def _want_rooms(self) -> bool:
        """Flag what is unfelt of the route that plan_race has found. False if nothing is."""
        known, racer = self.known, self.racer
        keep_bits(known.cells, known.rooms, 0xFF ^ _WANTED)
        place = centre_of(known.start)
        move = 2 * known.course.heading
        is_wanted = False
        while racer.cost(place) and (move := racer.best_move(place, move & 7)) >= 0:
            for _ in range(move >> 3):
                place = next_place(place, move & 7, known.strides)
                if place & 7 != MIDDLE and not known.may_pass(place >> 3, place & 7):
                    known.cells[place >> 3] |= _WANTED
                    known.cells[known.neighbour(place >> 3, place & 7)] |= _WANTED
                    is_wanted = True
        return is_wanted

    def _fitted(self, costs: Costs) -> Costs:
        """The table as this robot can use it. Viper reads it unchecked."""
        lengths = len(move_lengths(self.known.course))
        if min(len(costs.straight), len(costs.diagonal)) < lengths:
            raise ValueError(f"this maze needs the costs of 0 to {lengths - 1} half steps")
        if not 0 <= costs.turn_45 <= costs.turn_90 <= 2 * costs.turn_45:
            raise ValueError("a turn of 90 degrees must cost from one to two turns of 45")
        if min(costs.straight[1], costs.diagonal[1]) < 1 or costs.least_step < 0:
            raise ValueError("each move must cost something, and no less than a shorter one")
        straight, diagonal = list(costs.straight), list(costs.diagonal)
        if self.pilot.diagonals:
            return Costs(straight, diagonal, costs.turn_45, costs.turn_90, costs.to_centre)
        fitted = Costs(straight, [FAR] * lengths, costs.turn_90, costs.turn_90)
        fitted.has_diagonals = False
        return fitted


def _halve(costs: Costs) -> None:
    for length in range(len(costs.straight)):
        costs.straight[length] = (costs.straight[length] + 1) >> 1
    for length in range(len(costs.diagonal) if costs.has_diagonals else 0):
        costs.diagonal[length] = (costs.diagonal[length] + 1) >> 1
    costs.turn_45 = (costs.turn_45 + 1) >> 1
    costs.turn_90 = (costs.turn_90 + 1) >> 1
    costs.least_step >>= 1


def _doubt(known: Maze, room: int, heading: int) -> None:
    """The walls of a hallway's two rooms stay on the map, but the robot will feel them again."""
    known.cells[room] &= ~FELT
    known.cells[known.neighbour(room, heading)] &= ~FELT
