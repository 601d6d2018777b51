"""What the algorithms yield: one small int a step, packing a kind, a room and a heading."""

from .compat import const

JOIN = const(0)  # the door at `heading` opens, and the room's set is repainted from beyond it
LOOP = const(1)  # the door at `heading` opens between two rooms of one set
START = const(2)  # the robot is put down in the room
ENTER = const(3)  # the robot comes in along `heading`, and the room joins its path
LEAVE = const(4)  # the robot backs out along `heading`, and the room drops off its path
MOVE = const(5)  # the robot comes in along `heading`, and its path stays as it is
FORGET = const(6)  # as LEAVE, but the robot is elsewhere: the room was on a loop that it closed
ARRIVE = const(7)  # the room is a goal, and the path is a solution
TRACE = const(8)  # on the way back, the robot leaves the room along `heading`
NO_ROUTE = const(9)  # no goal can be reached
CIRCLED = const(10)  # a wall follower is back where it began
WALL = const(11)  # the explorer feels a wall at `heading`
TURN = const(12)  # the explorer turns; `heading` is 1 for right and 3 for left
DRIVE = const(13)  # the explorer makes one straight move; `room` is its length
RACE = const(14)  # as MOVE, on the best route that the explorer knows
HOME = const(15)  # the way back ends at the start


def pack(kind: int, room: int, heading: int = 0) -> int:
    return room << 6 | heading << 4 | kind


def kind_of(step: int) -> int:
    return step & 15


def heading_of(step: int) -> int:
    return step >> 4 & 3


def room_of(step: int) -> int:
    return step >> 6
