"""What the algorithms yield: one small int a step, which packs a kind, a room and a heading.

There is room for 32 kinds, and their order means nothing.
"""

from .compat import const

# The painters
JOIN = const(0)  # the door at `heading` opens, and the room's set is repainted from beyond it
LOOP = const(1)  # the door at `heading` opens between two rooms of one set
PAINTED = const(16)  # the last door is open

# A robot and its path
START = const(2)  # the robot is put down in the room
ENTER = const(3)  # the robot comes in along `heading`, and the room joins its path
LEAVE = const(4)  # the robot backs out along `heading`, and the room drops off its path
DRIVE = const(13)  # one straight move, whose MOVE or RACE steps follow; `room` is its length
MOVE = const(5)  # the robot comes in along `heading`, and its path stays as it is
FORGET = const(6)  # the room drops off the path, but the robot is elsewhere: it closed a loop
TRACE = const(8)  # on the way back, the robot leaves the room along `heading`
HOME = const(15)  # the way back ends at the start
WAIT = const(27)  # the solver has no move yet, as it waits for input or is still planning

# How it ends
ARRIVE = const(7)  # the room is a goal, and the path is a solution
NO_ROUTE = const(9)  # no goal can be reached
CIRCLED = const(10)  # a wall follower is back where it began
FAILED = const(17)  # a user's solver made a mistake in the room
FOUND = const(28)  # a student's search says that there is a route, and gives no path
BLAME = const(29)  # a student's union-find has named the room's set wrongly
RESULTS = {
    ARRIVE: "solved",
    FOUND: "solved",
    NO_ROUTE: "no-route",
    CIRCLED: "circled",
    FAILED: "failed",
}

# The flood. At the first ENTER after one, a show borrows all of the workspace but the marks.
WAVE = const(18)  # the water's front reaches the room, from the neighbour at `heading`
EBB = const(19)  # the front has passed the room, which the water reached from `heading`
SWELL = const(20)  # the whole front has moved on by one room; the room is on it

# The explorer
WALL = const(11)  # it feels a wall at `heading`
TURN = const(12)  # it turns; `heading` is 1 for right and 3 for left
RACE = const(14)  # as MOVE, on the best route that it knows

# An explorer whose robot runs diagonals. It drives in half steps, which mouse/places.py explains.
VEER = const(21)  # as TURN, by 45 degrees
HALF_DRIVE = const(22)  # as DRIVE; `room` counts half steps, and `heading` is one of these:
FROM_DOORWAY = const(0)
FROM_CENTRE = const(1)
DIAGONAL = const(2)
DOORWAY = const(23)  # as MOVE, but the robot comes only as far as the room's doorway
RACE_DOORWAY = const(24)  # as DOORWAY, on the best route that it knows
CENTRE = const(25)  # it drives on from a doorway to the centre of the room
THINK = const(26)  # it stands still, and plans the next leg of its drive


def pack(kind: int, room: int, heading: int = 0) -> int:
    return room << 8 | heading << 5 | kind


def kind_of(step: int) -> int:
    return step & 31


def heading_of(step: int) -> int:
    return step >> 5 & 7


def room_of(step: int) -> int:
    return step >> 8


def rooms_walked(step: int) -> int:
    """How many rooms this step adds to the distance that the robot has driven."""
    kind = step & 31
    if kind == ENTER or kind == LEAVE:
        return 1
    if kind == HALF_DRIVE:  # a room for each doorway that it reaches
        way = step >> 5 & 7
        return step >> 8 if way == DIAGONAL else (step >> 8) + (way == FROM_CENTRE) >> 1
    return step >> 8 if kind == DRIVE else 0
