"""The wall follower: it keeps one hand on the wall, and knows the maze only through a Robot."""

from .compat import const
from .robot import AHEAD, Course
from .steps import ARRIVE, CIRCLED, ENTER, FORGET, LEAVE, MOVE, START, pack
from .trail import BACK, LIT
from .workspace import keep_bits

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .robot import Robot


def follow_wall(robot: "Robot", course: Course, marks: bytearray, hand: int) -> "Iterator[int]":
    """Drive with the LEFT or RIGHT hand on the wall. `marks`, a byte a room, keeps the path."""
    if len(marks) < course.width * course.height:
        raise ValueError("too few marks")
    # Made out here, as a generator would allocate the tuple in its first step.
    return _follow(robot, course, marks, hand, (-course.width, 1, course.width, -1))


def _follow(
    robot: "Robot", course: Course, marks: bytearray, hand: int, strides: tuple[int, ...]
) -> "Iterator[int]":
    keep_bits(marks, course.width * course.height, 0)
    room = course.start
    heading = course.heading
    set_out = -1
    marks[room] = LIT
    yield pack(START, room)
    while not course.is_goal(room):
        turns = 0
        if not robot.wall(hand):
            robot.turn(hand)
            heading = (heading + hand) & 3
        else:
            while turns < 4 and robot.wall(AHEAD):
                robot.turn(-hand)
                heading = (heading - hand) & 3
                turns += 1
        if room == course.start:
            if heading == set_out or turns == 4:
                yield pack(CIRCLED, room)
                return
            if set_out < 0:
                set_out = heading
        robot.forward(1)
        behind = room
        room += strides[heading]
        if not marks[room]:
            marks[room] = LIT | heading ^ 2
            yield pack(ENTER, room, heading)
        elif marks[behind] == LIT | heading:
            marks[behind] = 0
            yield pack(LEAVE, behind, heading)
        else:
            # It has run into its own path. Dropping the loop keeps the path simple.
            yield pack(MOVE, room, heading)
            while behind != room:
                back = marks[behind] & BACK
                marks[behind] = 0
                yield pack(FORGET, behind, back)
                behind += strides[back]
    yield pack(ARRIVE, room)
