"""Makes two wheels roll at the speeds that are asked of them."""

from math import pi

from glowmaze_core.compat import const, micropython

from .faults import MOTOR, STALLED, Fault
from .settings import Settings
from .units import FULL_DUTY, MM, TICK_MS, clamp

_BANDWIDTH = 32  # of the feedback, in radians a second
_MOST_BEHIND = const(8000)
_STALL_TICKS = const(20)
_BRISK = const(120)  # a wheel whose duty is enough for this speed must turn


class Wheel:
    """A motor and its encoder."""

    def __init__(self, name: str, settings: Settings) -> None:
        self.name = name
        self.motor_sign = -1 if getattr(settings, name + "_motor_reversed") else 1
        sign = -1 if getattr(settings, name + "_encoder_reversed") else 1
        self._nanometres_a_count = sign * int(1e6 * pi * settings.wheel_mm / settings.wheel_counts)
        self.restart()

    def restart(self) -> None:
        self.duty = 0
        self.rolled = 0  # in the last tick
        self._count = -1
        self._speed = self._stalled_ticks = 0

    def tune(self, top_speed: int, friction: int, lag_ms: int) -> None:
        """Take the motor's response, and derive feedback that is critically damped for it.

        `friction` is the duty at which it begins to move, `top_speed` what a full duty adds to
        that, and `lag_ms` its time constant.
        """
        self._top_speed, self._friction, self._lag_ms = top_speed, friction, lag_ms
        self._damping = max(0, 2 * _BANDWIDTH * lag_ms - 1000)  # in thousandths
        self._stiffness = (1000 + self._damping) * _BANDWIDTH // 2000  # for each second

    @micropython.native
    def count(self, count: int) -> None:
        """Only the low 16 bits matter, so a counter may wrap."""
        counts = (count - self._count + 0x8000 & 0xFFFF) - 0x8000 if self._count >= 0 else 0
        self._count = count & 0xFFFF
        self.rolled = counts * self._nanometres_a_count // 1000

    @micropython.native
    def drive(self, speed: int, behind: int) -> None:
        """Set the duty for a speed, and to make up the length by which the wheel is behind."""
        actual = self.rolled // TICK_MS
        effort = speed + (speed - self._speed) * self._lag_ms // TICK_MS
        effort += (behind * self._stiffness + (speed - actual) * self._damping) // 1000
        self._speed = speed
        self.duty = effort * FULL_DUTY // self._top_speed + clamp(effort, self._friction)

    @micropython.native
    def check_response(self) -> None:
        """It must turn as its last duty drives it, or else as it was asked to, while it brakes."""
        actual = self.rolled // TICK_MS
        driven = (self.duty - clamp(self.duty, self._friction)) * self._top_speed // FULL_DUTY
        is_turning = 8 * abs(actual) > abs(driven)
        if abs(driven) < _BRISK or (is_turning and max(actual * driven, actual * self._speed) > 0):
            self._stalled_ticks = 0
        elif self._stalled_ticks < _STALL_TICKS:
            self._stalled_ticks += 1
        elif is_turning:
            raise Fault(MOTOR, f"the {self.name} wheel turns the wrong way: check its wires")
        else:
            raise Fault(STALLED, f"the {self.name} wheel has stalled")


class Wheels:
    def __init__(self, settings: Settings) -> None:
        self.left, self.right = Wheel("left", settings), Wheel("right", settings)
        self._half_track_mm = round(settings.track_mm / 2)
        self.behind = 0  # where the speeds so far should have taken the axle

    def tune(self, motors: list[list[int]]) -> None:
        """Each of the two has the arguments of Wheel.tune()."""
        self.left.tune(*motors[0])
        self.right.tune(*motors[1])
        self.full_speed = min(
            top_speed * (FULL_DUTY - friction) // FULL_DUTY for top_speed, friction, _ in motors
        )

    def restart(self) -> None:
        self.left.restart()
        self.right.restart()
        self.behind = 0

    @micropython.native
    def drive(self, speed: int, turn: int, angle_error: int) -> None:
        """Drive at a speed, turn by an angle in this tick, and make up an angle that is missing."""
        left, right = self.left, self.right
        left.check_response()
        right.check_response()
        swing = turn * self._half_track_mm // (MM * TICK_MS)
        twist = angle_error * self._half_track_mm // MM
        behind = self.behind - (left.rolled + right.rolled) // 2
        left.drive(speed + swing, behind + twist)
        right.drive(speed - swing, behind - twist)
        # A motor at its limit cannot keep up. Steering then matters more, so both give way.
        excess = max(0, left.duty - FULL_DUTY, right.duty - FULL_DUTY)
        left.duty = clamp(left.duty - excess, FULL_DUTY)
        right.duty = clamp(right.duty - excess, FULL_DUTY)
        behind = clamp(behind + speed * TICK_MS, _MOST_BEHIND)
        self.behind = min(behind, self.behind) if excess else behind
