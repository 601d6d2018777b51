"""Works a robot for the mouse, and keeps track of where it is.

Each act returns the step that shows it, or None if there is nothing to show.
"""

from .. import steps
from ..compat import const
from ..maze import opposite
from ..robot import LEFT, RIGHT
from .places import MIDDLE, centre_of, is_leaving, length_of, mms_move, next_place, room_at, side_of

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from .wall_map import MouseMap


class Pilot:
    def __init__(self, robot: "Any", known: "MouseMap") -> None:
        # A robot that passes on every name to another must not seem to offer diagonals.
        self.diagonals = getattr(robot, "diagonals", False) is True
        self.start = centre_of(known.start)
        self.start_bearing = 2 * known.course.heading
        self._robot = robot
        self.known = known
        self.put_down()

    def put_down(self) -> None:
        """Take the robot to be at the start."""
        self.place = self.last_from = self.start
        self.bearing = self.start_bearing
        self.run = 0  # what mms has charged since the robot last left the start, in half points
        self.last_move = 0
        self.has_found_wall = False

    def heading(self) -> int:
        """The heading that is AHEAD. In a doorway, that is straight into the room."""
        side = side_of(self.place)
        return self.bearing // 2 if side == MIDDLE else opposite(side)

    def feel(self, side: int) -> int | None:
        """Feel one side twice, and once more if the readings differ. This corrects the map."""
        known, room, way = self.known, room_at(self.place), (self.heading() + side) & 3
        if not known.has_neighbour(room, way):
            return None
        is_wall = self.wall(side)
        if self.wall(side) != is_wall:
            is_wall = self.wall(side)
        if not is_wall:
            known.open_door(room, way)
        elif known.has_door(room, way):
            known.shut_door(room, way)
            self.has_found_wall = True
            return steps.pack(steps.WALL, room, way)
        return None

    def wall(self, side: int) -> bool:
        robot = self._robot
        return bool(robot.wall(side) if side_of(self.place) == MIDDLE else robot.wall_beyond(side))

    def turn_towards(self, bearing: int) -> int:
        """Make one turn. It takes two to turn by more than 90 degrees."""
        eighths = (bearing - self.bearing) & 7
        side = LEFT if eighths > 4 else RIGHT
        if eighths & 1:
            self._robot.veer(side)
            kind, eighths = steps.VEER, side
        else:
            self._robot.turn(side)
            kind, eighths = steps.TURN, 2 * side
        self.bearing = (self.bearing + eighths) & 7
        self.run += 2
        return steps.pack(kind, room_at(self.place), side & 3)

    def drive(self, move: int) -> int:
        """Make one move. Then `advance` must follow it, half a step at a time."""
        half_steps = length_of(move)
        if room_at(self.place) == self.known.start:
            self.run = 0
        self.run += mms_move(half_steps)
        self.last_from, self.last_move = self.place, move
        if not self.diagonals:
            self._robot.forward(half_steps // 2)
            return steps.pack(steps.DRIVE, half_steps // 2)
        self._robot.forward_half(half_steps)
        way = steps.FROM_CENTRE if side_of(self.place) == MIDDLE else steps.FROM_DOORWAY
        return steps.pack(steps.HALF_DRIVE, half_steps, steps.DIAGONAL if self.bearing & 1 else way)

    def bounce(self) -> int | None:
        """A race that turns round in a doorway is back in the room that it came from."""
        if not is_leaving(self.place, self.bearing):
            return None
        side = side_of(self.place)
        return steps.pack(steps.RACE_DOORWAY, self.known.neighbour(room_at(self.place), side), side)

    def advance(self, is_race: bool) -> int | None:
        self.place = next_place(self.place, self.bearing, self.known.strides)
        is_centre = side_of(self.place) == MIDDLE
        if self.diagonals:
            kind = steps.CENTRE if is_centre else steps.RACE_DOORWAY if is_race else steps.DOORWAY
        elif is_centre:
            kind = steps.RACE if is_race else steps.MOVE
        else:
            return None
        return steps.pack(kind, room_at(self.place), self.heading())
