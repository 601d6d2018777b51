"""A simulated robot's body. It takes two duties, and gives counts and readings.

It shares no code with the controller, and takes only its drawing and its wiring from a Settings.
"""

import math
import random
from dataclasses import replace

from glowmaze_robot.settings import Settings

from .parts import Guesses, Motor, Sensor, vary
from .walls import HALF_WALL, PITCH, Box, Walls

_GRAVITY = 9810.0
_LATE = 0.4  # the share of a tick that passes before its new duties apply
_CREEP = 0.03  # a tyre that is using all of its grip slips by this share of its speed
_DRAIN = 0.0004  # the share of its volts that the battery loses in a second of full duty
_SAG = 0.04  # and the share that it lacks while both motors have that duty


class Body:
    def __init__(self, drawing: Settings, guesses: Guesses, chance: random.Random) -> None:
        self.drawing = drawing
        self._chance = chance
        guesses = replace(
            guesses,
            motor_constant=vary(chance, guesses.motor_constant, 0.05),
            motor_lag_seconds=vary(chance, guesses.motor_lag_seconds, 0.3),
        )
        mm_a_count = math.pi * drawing.wheel_mm / drawing.wheel_counts
        self._motors = [Motor(guesses, mm_a_count, chance) for _ in range(2)]
        self._wear = vary(chance, 1, 0.01)  # of both tyres
        self._track = vary(chance, drawing.track_mm, 0.02)
        self._grip = vary(chance, guesses.grip, 0.15) * _GRAVITY
        self._volts = vary(chance, guesses.volts, 0.08)
        ahead, out = drawing.side_sensor_ahead_mm, drawing.side_sensor_out_mm
        self._sensors = (
            Sensor(ahead, -out, -drawing.side_sensor_degrees, chance),
            Sensor(drawing.front_sensor_mm, 0, 0, chance),
            Sensor(ahead, out, drawing.side_sensor_degrees, chance),
        )
        self._motor_signs = _signs(drawing.left_motor_reversed, drawing.right_motor_reversed)
        self._count_signs = _signs(drawing.left_encoder_reversed, drawing.right_encoder_reversed)
        self._duties = 0.0, 0.0
        self.is_touching = False

    def put_down(self, walls: Walls, column: int, row: int, heading: int) -> None:
        """By hand, with its tail against the wall behind it."""
        self.walls = walls
        self.angle = (heading - 1) * math.pi / 2  # clockwise from east
        east, south = math.cos(self.angle), math.sin(self.angle)
        back = PITCH / 2 - HALF_WALL - self.drawing.tail_mm - 1
        aside = self._chance.uniform(-4, 4)
        self.x = (column + 0.5) * PITCH - back * east - aside * south
        self.y = (row + 0.5) * PITCH - back * south + aside * east
        self.angle += math.radians(self._chance.uniform(-1, 1))
        self._speeds = [0.0, 0.0]  # over the floor, at each wheel
        self._drift = 0.0  # to the right

    def senses(self) -> tuple[int, int, int, int, int]:
        """The left and right counts, and the left, front and right readings."""
        view = self.walls, self.x, self.y, math.cos(self.angle), math.sin(self.angle)
        left, front, right = self._sensors
        signs = self._count_signs
        counts = signs[0] * self._motors[0].count(), signs[1] * self._motors[1].count()
        return *counts, left.read(*view), front.read(*view), right.read(*view)

    def run(self, left_duty: float, right_duty: float, seconds: float) -> None:
        """Each duty is from -1 to 1."""
        left_duty *= self._motor_signs[0]
        right_duty *= self._motor_signs[1]
        last_left, last_right = self._duties
        self._duties = left_duty, right_duty
        left_duty += _LATE * (last_left - left_duty)
        right_duty += _LATE * (last_right - right_duty)
        load = (abs(left_duty) + abs(right_duty)) / 2
        self._volts *= 1 - _DRAIN * load * seconds
        volts = self._volts * (1 - _SAG * load)
        rims = (
            self._motors[0].run(left_duty * volts, seconds) * self._wear,
            self._motors[1].run(right_duty * volts, seconds) * self._wear,
        )
        # Each tyre pulls the floor towards its rim's speed, as hard as its grip allows.
        speeds, most = self._speeds, self._grip * seconds
        follow = most / (most + _CREEP * abs(speeds[0] + speeds[1]) / 2)
        sideways = 0.0
        for wheel in (0, 1):
            slip = rims[wheel] - speeds[wheel]
            share = min(follow, most / (math.hypot(slip, self._drift) or 1))
            speeds[wheel] += share * slip
            sideways += share * self._drift / 2
        speed, turn = (speeds[0] + speeds[1]) / 2, (speeds[0] - speeds[1]) / self._track * seconds
        self._drift -= sideways
        east, south = math.cos(self.angle + turn / 2), math.sin(self.angle + turn / 2)
        self.x += (speed * east - self._drift * south) * seconds
        self.y += (speed * south + self._drift * east) * seconds
        self.angle += turn
        self._drift -= speed * turn  # it turns, but would go straight on
        self._bump()

    def _bump(self) -> None:
        """A wall pushes the body out of itself, by the shortest way."""
        drawing = self.drawing
        east, south = math.cos(self.angle), math.sin(self.angle)
        length, width = (drawing.nose_mm + drawing.tail_mm) / 2, drawing.width_mm / 2
        x = self.x + (drawing.nose_mm - length) * east
        y = self.y + (drawing.nose_mm - length) * south
        reach_x = length * abs(east) + width * abs(south)
        reach_y = length * abs(south) + width * abs(east)
        self.is_touching = False
        for left, top, right, bottom in self.walls.near(self.x, self.y):
            if left - reach_x < x < right + reach_x and top - reach_y < y < bottom + reach_y:
                axes = (
                    (1, 0, reach_x),
                    (0, 1, reach_y),
                    (east, south, length),
                    (-south, east, width),
                )
                depth, dx, dy = min(
                    _overlap((left, top, right, bottom), x, y, *axis) for axis in axes
                )
                if depth > 0:
                    self.is_touching = True
                    self.x += depth * dx
                    self.y += depth * dy


def outline(drawing: Settings, x: float, y: float, angle: float) -> list[tuple[float, float]]:
    """The corners of a body whose axle is at (x, y)."""
    east, south = math.cos(angle), math.sin(angle)
    nose, tail, side = drawing.nose_mm, -drawing.tail_mm, drawing.width_mm / 2
    return [
        (x + ahead * east - right * south, y + ahead * south + right * east)
        for ahead, right in ((nose, -side), (nose, side), (tail, side), (tail, -side))
    ]


def _signs(*are_reversed: bool) -> list[int]:
    return [-1 if is_reversed else 1 for is_reversed in are_reversed]


def _overlap(
    box: Box, x: float, y: float, dx: float, dy: float, reach: float
) -> tuple[float, float, float]:
    """Along one axis: how deep in a box a body at (x, y) is, and the way out."""
    left, top, right, bottom = box
    apart = (x - (left + right) / 2) * dx + (y - (top + bottom) / 2) * dy
    depth = reach + ((right - left) * abs(dx) + (bottom - top) * abs(dy)) / 2 - abs(apart)
    return (depth, dx, dy) if apart > 0 else (depth, -dx, -dy)
