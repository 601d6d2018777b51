"""The marks in a text that are no wall, floor, start or goal."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...errors import BadInput
from ..ends import give_ends
from ..reading import Given, Reading, Source

_ANSWER_MARKS = "*oOx\u00b7\u2022\u25cf"  # with which programs draw a path


@dataclass(frozen=True)
class UnknownMarks:
    rooms: Sequence[int]
    marks: str  # one of each kind
    cause: str  # names the first of them, and its place in the file
    if_floor: str = ""  # the advice that makes floor of them, if there is any

    def check(self, reading: Reading, given: Given) -> None:
        """They are floor if they may be the ends that the user gave, or if they draw an answer."""
        are_few = len(self.rooms) <= 2
        if (are_few and given.has_ends) or self._draw_answer(reading):
            return
        parts = [self.cause]
        if are_few:
            cells = ("{},{}".format(*reading.maze.position(room)) for room in self.rooms)
            parts[0] += f" (unknown marks at {' and '.join(cells)})"
        if are_few and not reading.start_from == reading.goals_from == Source.MARK:
            parts.append(f"if it is a start or goal, {give_ends()}")
        raise BadInput("; ".join(filter(None, [*parts, self.if_floor])))

    def _draw_answer(self, reading: Reading) -> bool:
        """Are they one unbroken trail, of a usual mark, from the start to a goal?"""
        maze = reading.maze
        left = set(self.rooms) - {maze.start}
        if len(left) <= 2 or self.marks not in {*_ANSWER_MARKS} or reading.unclear:
            return False
        reached, meets_goal = [maze.start], False
        for room in reached:
            beside = {maze.neighbour(room, way) for way in range(4) if maze.has_door(room, way)}
            meets_goal = meets_goal or any(map(maze.is_goal, beside))
            reached += beside & left
            left -= beside
        return meets_goal and not left
