"""Finds how far the robot really turns, as its tyres do not grip exactly where a ruler says."""

from glowmaze_core.compat import Iterator, const

from ..driver import Driver
from ..faults import ENCODER, SENSOR, Fault
from ..pose import Pose
from ..units import DEGREE, QUARTER_TURN, clamp
from .readings import PLACING, dead_sensor

_PLACE = const(-14_000)  # short of the room's centre, as a sensor reads badly close to a wall
_SWEEP = 34 * DEGREE  # to each side
_SECTOR = 2 * DEGREE  # the readings are averaged over each
_SLOW_STEP = _SECTOR // 8  # of its angle, in a tick
_QUICK_STEP = const(12_000)
_MOST_SKEW = 9 * DEGREE  # as it was put down; with more, the side sensors' levels would be wrong


class TurnCheck:
    """The robot turns to the back wall by the left, and then by the right.

    Each time it finds the angle at which it is square to that wall. Those two are one true whole
    turn apart, wherever it stands and however its front sensor points. It faces each side wall on
    the way, as with wrong wheels in its settings a half turn may end square to the wrong wall.
    """

    def __init__(self, driver: Driver, pose: Pose, readings: list[int], far_reading: int) -> None:
        """`far_reading` is the front sensor's, with no wall near."""
        self._driver, self._pose, self._readings = driver, pose, readings
        self._far_reading = far_reading
        self._square_angle = 0
        self._lag = 0  # of its true angle behind the one that it asks for, in a sweep
        self.peaks: list[int] = []  # the readings of the left, back, right and back wall

    def run(self) -> "Iterator[None]":
        """A reflex that leaves the robot in the centre of the room, facing the back wall."""
        driver, pose = self._driver, self._pose
        driver.park()  # for a run-up, in which it steers to the middle
        yield from driver.until_still()
        yield from self._face_wall(-1)
        yield from self._face_wall(-1)
        first_angle = self._square_angle
        yield from driver.move_to(0)
        driver.spin(2)
        yield from self._face_wall(1)
        yield from self._face_wall(1)
        if abs((first_angle + self._square_angle) // 2 - self._lag) > _MOST_SKEW:
            raise Fault(SENSOR, f"it stood askew: {PLACING}, and check its wheels' settings")
        excess = self._square_angle - first_angle  # of what the encoders say, in a whole turn
        pose.turn_rate = int(pose.turn_rate / (1 + excess / (4 * QUARTER_TURN)))
        pose.angle -= excess // 2
        yield from driver.move_to(0)

    def _face_wall(self, side: int) -> "Iterator[None]":
        """The reading is highest when square, and falls alike to both sides."""
        driver, readings = self._driver, self._readings
        yield from driver.move_to(0)
        driver.spin(side)
        yield from driver.move_to(_PLACE)
        yield from self._lean(-_SWEEP, _QUICK_STEP)
        sums, counts = [0] * (2 * _SWEEP // _SECTOR), [0] * (2 * _SWEEP // _SECTOR)
        for _ in self._lean(_SWEEP, _SLOW_STEP):
            sector = min((driver.lean + _SWEEP) // _SECTOR, len(sums) - 1)
            sums[sector] += readings[1]
            counts[sector] += 1
            self._lag += (driver.lean - self._pose.angle - self._lag) // 32
            yield
        means = [total // count for total, count in zip(sums, counts)]
        self._square_angle = self._peak(means)
        self.peaks.append(max(means))
        yield from self._lean(0, _QUICK_STEP)

    def _peak(self, means: list[int]) -> int:
        """The angle at the middle of all that rises above both ends of a sweep."""
        if max(means) <= 3 * self._far_reading:
            raise dead_sensor(1)
        level = max(means[0] + means[1], means[-1] + means[-2]) // 2
        if 100 * max(means) < 104 * level:
            raise Fault(ENCODER, "it does not turn as far as it counts: check its wheels' settings")
        weight = moment = 0
        for sector, mean in enumerate(means):
            weight += max(0, mean - level)
            moment += max(0, mean - level) * sector
        return int((moment / weight + 0.5) * _SECTOR) - _SWEEP

    def _lean(self, angle: int, step: int) -> "Iterator[None]":
        driver = self._driver
        while driver.lean != angle:
            driver.lean += clamp(angle - driver.lean, step)
            driver.drive()
            yield
