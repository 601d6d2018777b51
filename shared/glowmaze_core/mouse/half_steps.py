"""Where a robot that runs diagonals can be, and a body that lives in a Maze.

A half step leads from the centre of a room to a doorway or back, or diagonally from one doorway
to the next. A place is room << 3 | side: the doorway at that side of the room, for a robot on its
way in, or with MIDDLE the room's centre. A bearing is a heading in eighths of a turn, from 0 for
north to 7 for north-west.
"""

from ..compat import const
from ..maze import Maze, opposite

MIDDLE = const(4)


def centre_of(room: int) -> int:
    return room << 3 | MIDDLE


def next_place(place: int, bearing: int, strides: tuple[int, int, int, int]) -> int:
    """The place half a step on, whatever walls there are."""
    room = place >> 3
    side = place & 7
    if side == MIDDLE:
        way = bearing >> 1
    else:
        if (bearing - 2 * side + 1) & 7 < 3:  # the robot has turned round in the doorway
            room += strides[side]
            side ^= 2
        if not bearing & 1:
            return room << 3 | MIDDLE
        way = (bearing - (side ^ 2)) & 3
    return room + strides[way] << 3 | way ^ 2


class SimulatedDiagonalRobot:
    diagonals = True

    def __init__(self, maze: Maze) -> None:
        self._maze = maze
        self._place = centre_of(maze.start)
        self._bearing = 2 * maze.start_heading()

    def wall(self, side: int) -> bool:
        return not self._maze.has_door(self._place >> 3, (self._bearing // 2 + side) & 3)

    def wall_beyond(self, side: int) -> bool:
        return not self._maze.has_door(self._place >> 3, (opposite(self._place & 3) + side) & 3)

    def turn(self, side: int) -> None:
        self.veer(2 * side)

    def veer(self, side: int) -> None:
        self._bearing = (self._bearing + side) & 7

    def forward(self, rooms: int) -> None:
        self.forward_half(2 * rooms)

    def forward_half(self, half_steps: int) -> None:
        for _ in range(half_steps):
            self._place = next_place(self._place, self._bearing, self._maze.strides)
