"""Where a wall follower ends, without a step for each of the millions of moves in a large maze.

What the follower does in a room depends only on the room's doors and on the way it came in. So the
core's follower is tried once in each such case, and a tight loop then looks its answers up.
"""

import functools

from glowmaze_core.compat import micropython, ptr8
from glowmaze_core.driving.pose import SimulatedRobot
from glowmaze_core.follower import follow_wall
from glowmaze_core.maze import GOAL, Maze
from glowmaze_core.robot import LEFT, RIGHT, course_of
from glowmaze_core.steps import ENTER, heading_of, kind_of

HANDS = {"left-hand": LEFT, "right-hand": RIGHT}

_DOORS = 0b1111
_SHUT_IN = 4  # in place of a heading


def follow(maze: Maze, hand: int) -> tuple[list[int], int]:
    """The rooms of its path, or none if it circles, and the number of rooms that it drives."""
    exits = bytearray([_SHUT_IN]) * maze.rooms
    walked = _drive(maze.cells, _choices(hand), exits, maze.width, maze.start, maze.start_heading())
    if walked < 0:
        return [], ~walked
    # Leaving each room the way that the robot last left it skips the loops and the dead ends.
    path = [room := maze.start]
    while exits[room] != _SHUT_IN:
        room += maze.strides[exits[room]]
        path.append(room)
    return path, walked


@functools.cache
def _choices(hand: int) -> bytearray:
    """The heading by which it leaves a room, at doors << 2 | heading."""
    return bytearray(
        _first_move(doors, heading, hand) for doors in range(_DOORS + 1) for heading in range(4)
    )


def _first_move(doors: int, heading: int, hand: int) -> int:
    maze = Maze(3, 3)
    maze.start = 4
    maze.cells[maze.start] = doors
    robot, course = SimulatedRobot(maze), course_of(maze)
    robot.heading = course.heading = heading
    steps = follow_wall(robot, course, bytearray(maze.rooms), hand)
    _, step = next(steps), next(steps)
    return heading_of(step) if kind_of(step) == ENTER else _SHUT_IN


@micropython.viper
def _drive(cells: ptr8, choices: ptr8, exits: ptr8, width: int, start: int, heading: int) -> int:
    """Returns the rooms driven, or their complement if it comes round to its first move again."""
    strides = (-width, 1, width, -1)
    first_heading = choices[(cells[start] & _DOORS) << 2 | heading]
    room = start
    walked = 0
    while not cells[room] & GOAL:
        heading = choices[(cells[room] & _DOORS) << 2 | heading]
        if room == start and heading == first_heading and (walked or heading == _SHUT_IN):
            return ~walked
        exits[room] = heading
        room += strides[heading]
        walked += 1
    return walked
