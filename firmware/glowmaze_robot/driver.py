"""Drives along a route: the speed profile, the steering and the turns.

The robot heads for the centre of the last room that it knows of, and could always stop there. If
it learns in time that it must turn in that room, it takes a curve. If not, it stops and spins.
"""

from collections import deque

from glowmaze_core.compat import Iterator, const, micropython

from .pace import CURVE_LENGTH, CURVE_SPAN, Pace
from .pose import Pose
from .settings import Settings
from .units import DEGREE, MM, QUARTER_TURN, ROOM, TICK_MS, clamp
from .wheels import Wheels

UNKNOWN = const(-1)
PARKING_GAP = const(14_000)  # behind its tail
_ROOMS_AHEAD = const(6)  # that a route holds, which is enough to brake in

_LATEST_CURVE = const(6000)  # past its place
_SPIN_LENGTH = const(170_000)  # a spin takes as long as a curve of this length would
_U_TURN_LENGTH = const(260_000)
_STOP_SHORT = const(8000)  # of a room's centre, as its nose needs room to spin
_CLOSE_ENOUGH = const(400)  # to where it should rest
_STILL_CLOSE = const(3400)  # once it rests, so that a correction of its pose does not start it
_REVERSE_SPEED = const(200)
_STEER_MM = const(100)  # how far ahead it aims for the middle; a little more at speed
_MOST_STEER = 7 * DEGREE


class Driver:
    def __init__(self, settings: Settings, pose: Pose, wheels: Wheels, pace: Pace) -> None:
        # The headings by which it is to leave its room, and each room after that.
        self._route: deque[int] = deque((), _ROOMS_AHEAD)
        self.doors = UNKNOWN  # of its room, once they have been read: a bit for each heading
        self._pose, self._wheels, self._pace = pose, wheels, pace
        self._speed = 0
        self._rest = -_STOP_SHORT  # where along the last room it stops
        self._is_at_rest = False
        self._shuffle_mm = int(2 * (settings.nose_radius_mm - settings.tail_radius_mm))
        self.lean = 0  # the angle that it holds while it stands
        # The turn that is under way, if it has a length.
        self._length = self._progress = self._heading = self._angle = self._angle_left = 0
        self._is_curve = False

    def is_route_full(self) -> bool:
        return len(self._route) == _ROOMS_AHEAD

    def add_heading(self, heading: int) -> None:
        self._route.append(heading)

    def way_out(self, rooms_on: int) -> int:
        return self._route[rooms_on] if rooms_on < len(self._route) else UNKNOWN

    def last_doors(self) -> int:
        """Those of the room where the route ends, or UNKNOWN until they have been read."""
        return UNKNOWN if self._route else self.doors

    def is_still(self) -> bool:
        return self._is_at_rest and not self._length and not self._route

    def until_still(self) -> "Iterator[None]":
        """A reflex that drives without the walls' help. So is the next."""
        while not self.is_still():
            self.drive()
            yield

    def move_to(self, along: int) -> "Iterator[None]":
        self._rest, self._is_at_rest = along, False
        return self.until_still()

    def park(self) -> None:
        """Back up to the wall, as it is put down by hand."""
        self._rest, self._is_at_rest = self._pose.against_wall + PARKING_GAP, False

    def face(self, heading: int) -> None:
        if quarters := _quarters(self._pose.heading, heading):
            self.spin(quarters)

    def spin(self, quarters: int) -> None:
        """Turn where it stands, by so many quarter turns to the right."""
        self._begin_turn(quarters, _SPIN_LENGTH if quarters & 1 else _U_TURN_LENGTH, False)

    def drive(self) -> None:
        """Set the wheels' duties for one tick."""
        if self._length:
            self._turn()
        else:
            self._straight()

    @micropython.native
    def _straight(self) -> None:
        pose = self._pose
        heading = pose.heading & 3
        if pose.along > ROOM // 4 and self.way_out(0) == heading:
            pose.along -= ROOM
            self._route.popleft()
            self.doors = UNKNOWN
        rooms = 0
        while (way := self.way_out(rooms)) == heading:
            rooms += 1
        to_centre = rooms * ROOM - pose.along
        quarters = 0 if way == UNKNOWN else _quarters(heading, way)
        will_curve = quarters & 1 == 1 and to_centre > CURVE_SPAN - _LATEST_CURVE

        self._change_speed(to_centre - self._wheels.behind, will_curve)
        aim = clamp(-pose.across * MM // (_STEER_MM + abs(self._speed) // 16), _MOST_STEER)
        if self._speed <= 0:
            aim = -aim if self._speed else self.lean
        self._wheels.drive(self._speed, 0, aim - pose.angle)

        if will_curve and to_centre - self._speed * TICK_MS * 3 // 2 < CURVE_SPAN:
            self._begin_turn(quarters, CURVE_LENGTH, True)
        elif quarters and self._is_at_rest:
            self.spin(quarters)

    @micropython.native
    def _change_speed(self, to_centre: int, will_curve: bool) -> None:
        """Go as fast as still allows a curve, and unless that is certain, a stop."""
        pace, speed = self._pace, abs(self._speed)
        to_rest = to_centre + self._rest
        braking = pace.acceleration // 5  # the square of the speed that is lost in 0.1 mm
        ahead = speed * TICK_MS
        square = pace.curve * pace.curve + braking * (max(0, to_centre - CURVE_SPAN - ahead) // 100)
        if not will_curve:
            square = min(square, braking * (max(0, abs(to_rest) - ahead // 2) // 100))
        step = pace.acceleration * TICK_MS // 1000
        guess = speed + step
        allowed = min(pace.straight, (guess + square // guess) // 2)  # Newton's square root
        closeness = _STILL_CLOSE if self._is_at_rest else _CLOSE_ENOUGH
        self._is_at_rest = speed <= 3 * step and abs(to_rest) < closeness
        if self._is_at_rest:
            wanted = 0
        else:
            wanted = allowed if to_rest > 0 else -min(allowed, _REVERSE_SPEED)
        self._speed += min(step, max(wanted - self._speed, -3 * step // 2))

    def _begin_turn(self, quarters: int, length: int, is_curve: bool) -> None:
        self._heading = self._pose.heading + quarters
        self._angle = self._angle_left = self._pose.angle_to(self._heading)
        self._progress, self._is_curve, self._is_at_rest = 0, is_curve, False
        self._length = length  # last, as the control loop may interrupt

    @micropython.native
    def _turn(self) -> None:
        """The rate of turn rises and falls as a parabola, so that the tyres keep their grip."""
        speed = self._speed if self._is_curve else 0
        advance = (speed or self._pace.curve) * TICK_MS
        done = (self._progress + advance // 2) * 1000 // self._length  # in thousandths
        rate = max(0, 6 * done * (1000 - done) // 1000)  # of the mean rate, likewise
        turn = self._angle // 1000 * rate // 100 * advance // (self._length // 100)
        if abs(self._angle) > 3 * QUARTER_TURN // 2:
            # A nose that is longer than the tail needs more room. So the robot backs away from the
            # wall that its nose will pass, and comes forward again, as a car would.
            turned = 1000 - 2 * self._angle_left // (self._angle // 1000)  # from -1000 to 1000
            speed = abs(turn) * self._shuffle_mm // MM * turned // (1000 * TICK_MS)
        self._wheels.drive(speed, turn, self._pose.angle_to(self._heading) - self._angle_left)
        self._angle_left -= turn
        self._progress += advance
        if self._progress >= self._length:
            self._length, self._speed = 0, speed


def _quarters(heading: int, other: int) -> int:
    """The turn from one heading to the other, from -1 to 2."""
    return (other - heading + 1 & 3) - 1
