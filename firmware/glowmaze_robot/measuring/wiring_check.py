"""Finds a dead sensor, or a motor or an encoder that is dead or reversed.

A reversed motor and a reversed encoder give the same counts. The side sensors tell them apart, as
they see which way the robot really turns.

These generators are reflexes.
"""

from glowmaze_core.compat import Iterator, const

from ..faults import ENCODER, MOTOR, Fault
from ..wheels import Wheel, Wheels
from .readings import SAMPLES, average, dead_sensor

_NUDGE = const(7000)  # how far a wheel rolls
_CHANGE = const(5)  # the per cent by which a reading shows that the robot has turned
_MOST_DUTY = const(700)


def check_wiring(wheels: Wheels, readings: list[int]) -> "Iterator[None]":
    """The robot stands between two walls, and goes forward by a few millimetres. Raises Fault."""
    yield from _check_steady(readings, 0)
    yield from _check_steady(readings, 2)
    yield from _nudge(wheels.left, readings, 2, 0)
    yield from _nudge(wheels.right, readings, 0, 2)


def _check_steady(readings: list[int], sensor: int) -> "Iterator[None]":
    """A sensor without light reads only noise, of which some is near zero."""
    least = most = readings[sensor]
    for _ in range(SAMPLES):
        yield
        least, most = min(least, readings[sensor]), max(most, readings[sensor])
    if 3 * least <= most:
        raise dead_sensor(sensor)


def _nudge(wheel: Wheel, readings: list[int], nearing: int, leaving: int) -> "Iterator[None]":
    """Roll one wheel forward, which turns one side sensor to its wall and the other away."""
    before, after = [0, 0, 0], [0, 0, 0]
    yield from average(readings, before)
    rolled = 0
    while abs(rolled) < _NUDGE and wheel.duty < _MOST_DUTY:
        if max(readings[0] * 100 // before[0], readings[2] * 100 // before[2]) > 165:
            break  # it has turned far enough, though nothing was counted
        wheel.duty += 1
        yield
        rolled += wheel.rolled
    wheel.duty = 0
    yield from average(readings, after)  # while it settles
    yield from average(readings, after)

    rise = 100 * after[nearing] // before[nearing] - 100  # in per cent
    fall = 100 - 100 * after[leaving] // before[leaving]
    name, has_turned = wheel.name, max(abs(rise), abs(fall)) > _CHANGE
    if abs(rolled) < _NUDGE // 4:
        if has_turned:
            others = "left and right are swapped, or its tail is far from the back wall"
            raise Fault(ENCODER, f"the {name} encoder counts nothing, or {others}")
        raise Fault(MOTOR, f"the {name} motor does not turn: it has no power, or is reversed")
    if max(rise, fall, rise + fall) <= _CHANGE:
        also = ", and so is its encoder; or else the side sensors are swapped" if rolled > 0 else ""
        raise Fault(MOTOR, f"the {name} motor is reversed{also}: see {name}_motor_reversed")
    if rolled < 0:
        raise Fault(ENCODER, f"the {name} encoder is reversed: see {name}_encoder_reversed")
