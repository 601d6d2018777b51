"""Takes the sensors' readings while the robot stands."""

from glowmaze_core.compat import Iterator, const

from ..driver import Driver
from ..faults import SENSOR, Fault

SAMPLES = const(40)
PLACING = "put its tail flat against the back wall"


def average(
    readings: list[int], means: list[int], driver: Driver | None = None
) -> "Iterator[None]":
    """A reflex that puts the mean of each sensor's readings into `means`.

    With a driver, the robot holds its place meanwhile.
    """
    sums = [0, 0, 0]
    for _ in range(SAMPLES):
        if driver:
            driver.drive()
        yield
        for sensor in range(3):
            sums[sensor] += readings[sensor]
    means[:] = [total // SAMPLES for total in sums]


def dead_sensor(sensor: int) -> Fault:
    """The front one has a wall only once the robot has moved, by what its encoders count."""
    name = ("left", "front", "right")[sensor]
    cause = f"the {name} sensor is dead, or has no wall to see"
    if name == "front":
        cause += f": {PLACING}, and check its wheels' settings"
    return Fault(SENSOR, cause)
