"""The explorer as an algorithm for the micromouse simulator mms, over its text protocol."""

from typing import TextIO

from glowmaze_core import steps
from glowmaze_core.chart import MAX_ROOMS
from glowmaze_core.explorer import Explorer
from glowmaze_core.robot import LEFT, RIGHT, contest_course
from glowmaze_core.workspace import Workspace

from .errors import BadInput, BoardFault


class _Reset(Exception):
    """The reset button was pressed, and the mouse is back at the start."""


class MmsRobot:
    def __init__(self, replies: TextIO, commands: TextIO) -> None:
        self._replies = replies
        self._commands = commands

    def tell(self, command: str) -> None:
        print(command, file=self._commands, flush=True)

    def ask(self, command: str, *expected: str) -> str:
        self.tell(command)
        reply = self._replies.readline(100).strip()
        if not reply:
            raise BoardFault("mms gave no answer; to score a maze file, name it")
        if reply not in expected and (expected or not reply.isdecimal()):
            raise BoardFault(f"mms answered {reply!r} to {command}")
        return reply

    def wall(self, side: int) -> bool:
        command = {LEFT: "wallLeft", RIGHT: "wallRight"}.get(side, "wallFront")
        return self.ask(command, "true", "false") == "true"

    def turn(self, side: int) -> None:
        self.ask("turnLeft" if side == LEFT else "turnRight", "ack")

    def forward(self, rooms: int) -> None:
        if self.ask("wasReset", "true", "false") == "true":
            self.ask("ackReset", "ack")
            raise _Reset
        self.ask(f"moveForward {rooms}", "ack")


def drive(robot: MmsRobot) -> bool:
    """Explore and race. False if no goal can be reached."""
    width, height = int(robot.ask("mazeWidth")), int(robot.ask("mazeHeight"))
    if not 0 < width * height <= MAX_ROOMS:
        raise BadInput(f"the mouse takes 1 to {MAX_ROOMS} rooms, and this maze is {width}x{height}")
    course = contest_course(width, height)
    explorer = Explorer(robot, course, Workspace(width * height))

    def draw(command: str, room: int, letter: str) -> None:
        robot.tell(f"{command} {room % width} {height - 1 - room // width} {letter}")

    for room in range(width * height):
        if course.is_goal(room):
            draw("setColor", room, "G")
        for heading in range(4):
            if not explorer.chart.has_neighbour(room, heading):
                draw("setWall", room, "nesw"[heading])
    while True:
        try:
            for step in explorer.steps():
                kind, room = steps.kind_of(step), steps.room_of(step)
                if kind == steps.WALL:
                    draw("setWall", room, "nesw"[steps.heading_of(step)])
                elif kind == steps.RACE:
                    draw("setColor", room, "r")
                elif kind in (steps.START, steps.MOVE) and not course.is_goal(room):
                    draw("setColor", room, "B")
        except _Reset:
            continue
        return kind == steps.ARRIVE
