"""Corrects the pose by the walls, and says which walls there are. It needs no map.

Walls stand only on a grid. So for each sensor the pose says how far away a wall would be, if there
is one. The *miss* is how much farther the sensor sees. A small miss is an error of the pose, a
large one is a doorway, and a wall that is much too near means that the robot is lost.

A side sensor's *spot* is where its ray would meet a wall, measured along from that room's centre.
"""

from math import radians, sin, tan

from glowmaze_core.compat import Any, const, micropython

from .faults import LOST, Fault
from .pose import Pose
from .sensors import Sensor, distance_table
from .settings import Settings
from .units import DEGREE, MM, ROOM, TO_WALL, clamp

_SQUARE = 9 * DEGREE  # at a larger angle to the walls, the sensors say little

# Misses.
_MOST_MISS = const(100_000)
_SIDE_ERROR = const(22_000)  # up to this, it is an error of the pose
_SIDE_DOOR = const(40_000)  # from this on, it is a doorway
_SIDE_TOO_NEAR = const(34_000)
_FRONT_ERROR = const(45_000)
_FRONT_DOOR = const(80_000)
_FRONT_TOO_NEAR = const(65_000)
_DOUBT = const(14_000)  # so near to a doorway's miss, a room is taken to be as it was before
_POST_MISS = const(70_000)  # a post is narrower than a beam, so it may seem as far as this
_END_RISE = const(26_000)  # where a wall or a post ends

_FRONT_NEAREST = const(40_000)  # closer to a wall, a reading may fall again
_FRONT_RANGE = const(150_000)
_END_LEARNING = const(8)  # a sensor's lag is mended in about so many ends
_END_ERROR = const(30_000)  # how far from its place a wall may seem to end, just after the last
_FIRST_SPOT = const(-66_000)
_LAST_SPOT = const(46_000)  # beyond this, the ray may meet a wall that stands across its way

_ACROSS_MM = const(160)  # in so much travel, a steady miss to one side would be corrected in full
_ZIGZAG_MM = const(500)  # an error just after a turn is put down to the angle over so long a way
_POSTS_MM = const(27)  # two posts side by side count as so much of a wall

# It is lost after so much travel while it sees a wall where none can be, or passes no wall and no
# post, as when it has been lifted, or its wheels spin against a post.
_MOST_MISFIT = const(40_000)
_MOST_BLIND = 7 * ROOM // 2


class Localizer:
    def __init__(self, settings: Settings, pose: Pose, measures: "dict[str, Any]") -> None:
        self._pose = pose
        table = distance_table(settings.ray_mm, measures["fade_mm"])
        self.sensors = [Sensor(side, table, *measures["sensors"][side + 1]) for side in (-1, 0, 1)]
        self._left, self._front, self._right = self.sensors
        self._to_front_wall = TO_WALL - int(settings.front_sensor_mm * MM)
        angle = radians(settings.side_sensor_degrees)
        self._ray, self._sine = int(settings.ray_mm * MM), int(1000 * sin(angle))
        self._cotangent = int(1000 / tan(angle))
        self._reach = int(settings.reach_mm * MM)
        # How far a turn of a radian moves the spot towards the wall, and back along it.
        self._lever_mm = int(settings.reach_mm)
        self._sweep_mm = int(settings.reach_mm / tan(angle) + TO_WALL / MM)
        # The robot reads a room's walls here, from its centre, once the spots are well inside.
        self.reading_place = max(-105_000, -45_000 - self._reach)
        self._spot = -1
        self._wall_seen = ROOM  # its length, since the spots passed the centre of a room
        self._misfit = self._blind = self._since_end = 0  # of travel

    def doors(self, before: int) -> int:
        """Of the room that the robot is entering: a bit for each heading that is open.

        `before` is what it read there on an earlier visit, or 0.
        """
        heading = self._pose.heading
        doors = 1 << (heading + 2 & 3)
        for sensor in self.sensors:
            door = 1 << (heading + sensor.side & 3)
            least = _SIDE_DOOR if sensor.side else _FRONT_DOOR
            if before:
                least += -_DOUBT if before & door else _DOUBT
            if sensor.miss > least:
                doors |= door
        return doors

    @micropython.native
    def look(self, left: int, front: int, right: int) -> None:
        """Take one tick's readings. Raises Fault."""
        pose = self._pose
        travel = pose.travel
        if abs(pose.angle) > _SQUARE or travel < 0:
            self._left.awaits_end = self._right.awaits_end = False
            self._spot, self._wall_seen, self._since_end = -1, ROOM, 0
            return
        self._blind += travel
        self._since_end += travel
        self._misfit = max(0, self._misfit - travel // 2)
        spot = _within_room(pose.along + self._reach)
        if self._spot < 0 <= spot:
            self._pass_centre()
        self._spot = spot
        self._look_ahead(front)
        self._look_aside(self._left, left)
        self._look_aside(self._right, right)
        if self._misfit > _MOST_MISFIT:
            raise Fault(LOST, "it is lost: it sees a wall where none can be")
        if self._blind > _MOST_BLIND:
            raise Fault(LOST, "it is lost: it passes no wall and no post")

    @micropython.native
    def _look_ahead(self, reading: int) -> None:
        pose, sensor = self._pose, self._front
        along = _within_room(pose.along + ROOM // 4) - ROOM // 4
        expected = self._to_front_wall - along
        miss = min(sensor.distance(reading) - expected, 2 * _FRONT_DOOR)
        sensor.miss += (miss - sensor.miss) // 3  # a far wall gives little light, and much noise
        if _FRONT_NEAREST < expected < _FRONT_RANGE:
            if abs(miss) < _FRONT_ERROR:
                error = miss * pose.travel // (expected // 2)  # a near wall is the better guide
                pose.along -= error
                if self._since_end < ROOM:  # in a zigzag, nothing else shows a wrong angle
                    pose.angle -= pose.last_turn * error * MM // _ZIGZAG_MM
                sensor.learn(miss, pose.travel)
                self._blind = 0
            elif miss < -_FRONT_TOO_NEAR:
                self._misfit += 2 * pose.travel

    @micropython.native
    def _look_aside(self, sensor: Sensor, reading: int) -> None:
        pose = self._pose
        across, angle = sensor.side * pose.across, sensor.side * pose.angle // 1000  # towards it
        miss = (sensor.distance(reading) - self._ray) * self._sine // 1000
        miss = min(miss + across + angle * self._lever_mm, _MOST_MISS)
        spot = self._spot - across * self._cotangent // 1000 - angle * self._sweep_mm
        if _FIRST_SPOT < spot < _LAST_SPOT:
            if -_SIDE_TOO_NEAR < miss < _SIDE_ERROR:
                self._steer_by(sensor.side * miss * pose.travel // MM)
                # Both learn alike, or they could agree on a middle that is not the hallway's.
                self._left.learn(miss // 3, pose.travel)
                self._right.learn(miss // 3, pose.travel)
                self._wall_seen += pose.travel
                self._blind = 0
            elif miss < 0:
                self._misfit += pose.travel
        sensor.miss = miss = (sensor.miss + miss) // 2
        if miss < sensor.least_miss:
            sensor.least_miss = miss
        elif sensor.awaits_end and miss - _END_RISE > sensor.least_miss < _POST_MISS:
            sensor.awaits_end, self._blind = False, 0
            self._pass_end(sensor, spot - 3 * pose.travel // 2)  # smoothing has delayed the miss

    def _pass_centre(self) -> None:
        """With no wall to go by, it is off the middle towards the post that seemed nearer."""
        left, right = self._left, self._right
        if self._wall_seen < ROOM // 5:
            self._steer_by(clamp((right.least_miss - left.least_miss) // 2, 15_000) * _POSTS_MM)
        left.least_miss = right.least_miss = _MOST_MISS
        left.awaits_end = right.awaits_end = True
        self._wall_seen = 0

    @micropython.native
    def _pass_end(self, sensor: Sensor, spot: int) -> None:
        """The spot has just left a post, which shows how far along the robot is."""
        pose, since = self._pose, self._since_end // MM
        error = _within_room(spot + TO_WALL) - sensor.end_lag
        if abs(error) < _END_ERROR + 15 * since and abs(pose.angle) < _SQUARE // 2:
            # The longer it has been, the more of the error is the pose's, and not the sensor's.
            pose.along -= error * (since + 300) // (since + 600)
            sensor.end_lag += error // _END_LEARNING
            if since > 500:
                excess = error * since // (since * since // 1000 + 2000)
                pose.stretch = clamp(pose.stretch - excess, 40_000)
            self._since_end = pose.last_turn = 0

    def _steer_by(self, evidence: int) -> None:
        """`evidence` is how far left of its pose the robot seems, times millimetres of wall."""
        pose = self._pose
        pose.across -= evidence // _ACROSS_MM
        angle = evidence // 22  # with that, an error dies away in two rooms, and does not swing
        pose.angle -= angle
        pose.veer = clamp(pose.veer - angle // 2, 400_000)


def _within_room(along: int) -> int:
    """From the centre of whichever room it lies in."""
    return (along + ROOM // 2) % ROOM - ROOM // 2
