"""Finds what the sensors read at known distances from the walls of the start room."""

from math import sqrt

from glowmaze_core.compat import Any, Iterator, const

from ..driver import Driver
from ..faults import SENSOR, Fault
from ..settings import Settings
from ..units import MM, TO_WALL
from .readings import PLACING, average, dead_sensor

_NEAR_MM = const(35)  # back from the room's centre
_FAR_MM = const(85)  # there, the side sensors miss the back wall
_AT_DOOR_MM = const(35)  # ahead of the centre
_MOST_GAP_MM = const(22)  # behind its tail, when it was put down


class Survey:
    """The robot faces the back wall. It backs away in two steps, turns to the door, and parks."""

    def __init__(self, settings: Settings, first: list[int]) -> None:
        """`first` are the readings from when it faced the other way."""
        self._settings, self._first = settings, first
        self._near, self._far, self._at_door = [0, 0, 0], [0, 0, 0], [0, 0, 0]
        self._lowest, self._highest = first[:], first[:]

    def run(self, driver: Driver, readings: list[int]) -> "Iterator[None]":
        """A reflex."""
        for back_mm, means in ((_NEAR_MM, self._near), (_FAR_MM, self._far)):
            yield from driver.move_to(-back_mm * MM)
            yield from average(readings, means, driver)
        yield from driver.move_to(0)
        driver.spin(-2)
        for _ in driver.move_to(_AT_DOOR_MM * MM):  # each sensor passes a wall and a corner
            for sensor in range(3):
                self._lowest[sensor] = min(self._lowest[sensor], readings[sensor])
                self._highest[sensor] = max(self._highest[sensor], readings[sensor])
            yield
        yield from average(readings, self._at_door, driver)
        driver.park()
        yield from driver.until_still()

    def figures(self, peaks: list[int]) -> "dict[str, Any]":
        """Those that sensors.py describes. `peaks` are a TurnCheck's. Raises Fault."""
        self._check()
        settings, first, far = self._settings, self._first, self._far
        # Out of the door, a far wall gives up to twice the light that it gains as the robot nears.
        floor = max(0, first[1] - 2 * max(0, self._at_door[1] - first[1]))
        near_root, far_root = (self._near[1] - floor) ** -0.5, (far[1] - floor) ** -0.5
        mm_a_root = (_FAR_MM - _NEAR_MM) / (far_root - near_root)
        # From the room's true centre, the back wall is as far away as the side walls are.
        roots = [(peak - floor) ** -0.5 for peak in peaks]
        gap_mm = mm_a_root * (roots[1] + roots[3] - roots[0] - roots[2]) / 2
        if gap_mm > _MOST_GAP_MM:
            raise Fault(SENSOR, f"it stood too far forward: {PLACING}")
        to_wall_mm = TO_WALL / MM + _NEAR_MM - settings.front_sensor_mm
        level_root = near_root + (settings.ray_mm - to_wall_mm) / mm_a_root
        # Each side sensor has seen both walls, so it does not matter if the robot was off centre.
        left, right = round(sqrt(first[0] * far[0])), round(sqrt(first[2] * far[2]))
        sensors = [[left, 0, 0], [round(level_root**-2), floor, 0], [right, 0, 0]]
        return {"sensors": sensors, "fade_mm": round(mm_a_root * level_root)}

    def _check(self) -> None:
        if not self._first[1] < self._far[1] < self._near[1] / 1.2:
            raise dead_sensor(1)
        for sensor in (0, 2):
            if 3 * self._far[sensor] < self._first[sensor]:
                raise dead_sensor(2 - sensor)  # at first, that one faced the missing wall
            if self._highest[sensor] < 1.2 * self._lowest[sensor]:
                raise dead_sensor(sensor)
            if 4 * self._first[sensor] < self._far[sensor]:
                raise Fault(SENSOR, f"a side sensor looked out of the door: {PLACING}")
