"""Trémaux's algorithm: chalk each door as you pass it, and never pass one a third time."""

from glowmaze_core.robot import AHEAD, LEFT, RIGHT

STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))  # for north, east, south and west


def solve(robot):
    chalk = {}  # how often each door has been passed
    visited = set()

    def door(heading):
        """A door is named by its middle, so that it has the same name from both sides."""
        (column, row), (across, down) = robot.position, STEPS[heading % 4]
        return (2 * row + down) * 2 * robot.width + 2 * column + across

    while not robot.at_goal():
        closed_a_loop = robot.position in visited and chalk.get(door(robot.heading + 2)) == 1
        visited.add(robot.position)
        ways = []
        for _ in range(4):  # look all round
            if not robot.wall(AHEAD):
                ways.append((chalk.get(door(robot.heading), 0), robot.heading))
            robot.turn(RIGHT)
        passes, heading = (1, (robot.heading + 2) % 4) if closed_a_loop else min(ways or [(2, 0)])
        if passes == 2:
            return  # every door has been passed twice, so there is no route
        while robot.heading != heading:
            robot.turn(LEFT)
        chalk[door(heading)] = passes + 1
        robot.forward(1)
