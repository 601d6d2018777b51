"""Turns the wall sensors' readings into distances, by figures that the robot has measured.

A distance grows nearly in step with one over the root of the reading. So two figures describe a
sensor. Its *level* is what it reads from as far away as the side sensors are from their walls, and
the *fade* is how much farther it is when it reads a quarter of that. All three have the same fade.
Both count from the sensor's *floor*, which is the light that leaks to it from its own emitter.
"""

from array import array

from glowmaze_core.compat import const

from .units import MM

_STEPS = const(64)  # entries of the table from no light up to a sensor's level
_ENTRIES = const(512)
_FARTHEST_MM = const(400)
_LEARNING = const(250)  # with this, a wrong level is mended in about ten walls


def distance_table(level_mm: float, fade_mm: int) -> "array[int]":
    table = array("i", range(_ENTRIES))
    for index in range(_ENTRIES):
        root = ((index + 0.5) / _STEPS) ** -0.5
        table[index] = int(MM * min(level_mm + fade_mm * (root - 1), _FARTHEST_MM))
    return table


class Sensor:
    """The walls that it was measured by may be brighter than most, so it learns as it drives."""

    def __init__(
        self, side: int, table: "array[int]", level: int, floor: int, end_lag: int
    ) -> None:
        """`side` is -1 for the left one, 0 for the front one, and 1 for the right one."""
        self.side, self._table = side, table
        self._level, self._floor = 100 * level, floor
        self.end_lag = end_lag  # how long after a wall's end a side sensor sees that end
        self.miss = 0  # smoothed
        self.least_miss = 0  # since its ray passed the centre of a room
        self.awaits_end = False  # of a wall or a post

    def figures(self) -> list[int]:
        """Its level, its floor and its lag, as they now are."""
        return [self._level // 100, self._floor, self.end_lag]

    def distance(self, reading: int) -> int:
        light = max(0, reading - self._floor)
        return self._table[min(light * 100 * _STEPS // self._level, _ENTRIES - 1)]

    def learn(self, miss: int, travel: int) -> None:
        """For so much travel, it has seen a wall that much farther away than the pose says."""
        self._level -= self._level // 1000 * (miss * travel // 100_000) // _LEARNING
