"""Works a robot for the explorer, and keeps track of where it is. Each act returns its step."""

from .. import steps
from ..compat import const
from ..costs import mms_move
from ..maze import opposite
from ..robot import LEFT, RIGHT
from ..steps import pack
from .half_steps import MIDDLE, centre_of, next_place
from .wall_map import MouseMap

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

NOTHING = const(-1)  # in place of a step


class Pilot:
    def __init__(self, robot: "Any", known: MouseMap) -> None:
        # A robot that passes on every name to another must not seem to offer diagonals.
        self.diagonals = getattr(robot, "diagonals", False) is True
        self._robot = robot
        self._known = known
        self.put_down()

    def put_down(self) -> None:
        self.place = centre_of(self._known.start)
        self.bearing = 2 * self._known.course.heading
        self.run = 0  # what mms has charged since the robot last left the start
        self.has_found_wall = False
        self.last_from = self.place
        self.last_move = 0  # half steps << 3 | bearing

    def heading(self) -> int:
        """The heading that is AHEAD. In a doorway, that is straight into the room."""
        return self.bearing >> 1 if self.place & 7 == MIDDLE else opposite(self.place & 7)

    def feel(self, side: int) -> int:
        """Feel one side twice, and once more if the readings differ. This corrects the map."""
        known, room, way = self._known, self.place >> 3, (self.heading() + side) & 3
        if not known.has_neighbour(room, way):
            return NOTHING
        is_wall = self._reading(side)
        if self._reading(side) != is_wall:
            is_wall = self._reading(side)
        if not is_wall:
            known.open_door(room, way)
        elif known.has_door(room, way):
            known.shut_door(room, way)
            self.has_found_wall = True
            return pack(steps.WALL, room, way)
        return NOTHING

    def turn_towards(self, bearing: int) -> int:
        """Make one turn. It takes two to turn by more than 90 degrees."""
        eighths = (bearing - self.bearing) & 7
        side = LEFT if eighths > 4 else RIGHT
        if eighths & 1:
            self._robot.veer(side)
        else:
            self._robot.turn(side)
        self.bearing = (self.bearing + (side if eighths & 1 else 2 * side)) & 7
        self.run += 2
        return pack(steps.VEER if eighths & 1 else steps.TURN, self.place >> 3, side & 3)

    def drive(self, half_steps: int) -> int:
        """Make one move. Then `advance` must follow it, half a step at a time."""
        self.run = mms_move(half_steps) + (0 if self.place >> 3 == self._known.start else self.run)
        self.last_from = self.place
        self.last_move = half_steps << 3 | self.bearing
        if not self.diagonals:
            self._robot.forward(half_steps >> 1)
            return pack(steps.DRIVE, half_steps >> 1)
        self._robot.forward_half(half_steps)
        way = steps.FROM_CENTRE if self.place & 7 == MIDDLE else steps.FROM_DOORWAY
        return pack(steps.HALF_DRIVE, half_steps, steps.DIAGONAL if self.bearing & 1 else way)

    def bounce(self) -> int:
        """A race that turns round in a doorway is back in the room that it came from."""
        side = self.place & 7
        if side == MIDDLE or (self.bearing - 2 * side + 1) & 7 > 2:
            return NOTHING
        return pack(steps.RACE_DOORWAY, self._known.neighbour(self.place >> 3, side), side)

    def advance(self, racing: bool) -> int:
        self.place = next_place(self.place, self.bearing, self._known.strides)
        if self.place & 7 != MIDDLE:
            if not self.diagonals:
                return NOTHING
            kind = steps.RACE_DOORWAY if racing else steps.DOORWAY
        elif self.diagonals:
            kind = steps.CENTRE
        else:
            kind = steps.RACE if racing else steps.MOVE
        return pack(kind, self.place >> 3, self.heading())

    def _reading(self, side: int) -> bool:
        if self.place & 7 == MIDDLE:
            return bool(self._robot.wall(side))
        return bool(self._robot.wall_beyond(side))
