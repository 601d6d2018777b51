"""The simulator's side of mms's text protocol, with its scoring and no window.

Positions are mms's own. They count half rooms from the bottom left corner, with y going north.
"""

import re
from dataclasses import dataclass

from glowmaze_core.driving import notation
from glowmaze_core.maze import SOUTH, WEST, Maze

Point = tuple[int, int]

_BEARINGS = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))  # from north
_SIDES = ("Front", "FrontRight", "Right", "BackRight", "Back", "BackLeft", "Left", "FrontLeft")
_LOOKS = {f"wall{side}": eighths for eighths, side in enumerate(_SIDES)}
_TURNS = {"turnLeft": -2, "turnLeft90": -2, "turnLeft45": -1}  # in eighths, to the right
_TURNS |= {"turnRight": 2, "turnRight90": 2, "turnRight45": 1}
_MOVES = {"moveForward": 2, "moveForwardHalf": 1}  # the half steps in one of their units
_NUMBER = r"[-+]?[0-9]{1,9}"
_ROOM = rf" +{_NUMBER} +{_NUMBER}"
# These get no reply, and change nothing but the picture.
_DRAWING = re.compile(
    rf"(?:(?:set|clear)Wall{_ROOM} +[nesw]|setColor{_ROOM} +[kbacgorwyBCAGORVY]"
    rf"|clear(?:Color|Text){_ROOM}|clearAll(?:Color|Text)) *|setText {_NUMBER} {_NUMBER} .*"
)
_RESET_PENALTY = 15
_UNSOLVED = 2000


class InvalidCommand(Exception):
    """mms gives no reply to such a line, and goes on."""


@dataclass
class Tally:
    distance: int = 0  # in half steps
    effective_distance: float = 0
    turns: int = 0

    @property
    def cost(self) -> float:
        return self.effective_distance + self.turns


class HeadlessMms:
    def __init__(self, maze: Maze) -> None:
        self.maze = maze
        self.moves: list[str] = []  # as they were driven: a crash cuts a move short
        self.was_reset = False  # the button
        column, row = maze.position(maze.start)
        self._start = 2 * column + 1, 2 * (maze.height - row) - 1
        self.track = [self._start]  # each position that the mouse has been in
        self.best_run = range(0)  # that part of the track
        self.lowest: tuple[float, int] | None = None  # the best score shown, and the moves by then
        self._bearing = 2 * maze.start_heading()
        self._total, self._run = Tally(), Tally()
        self._best: Tally | None = None
        self._is_running = False
        self._run_from = 0
        self._penalty = 0

    @property
    def score(self) -> float | None:
        return round(self._best.cost + self._total.cost / 10, 2) if self._best else None

    def room_at(self, point: Point) -> int:
        """A doorway belongs to the room north or east of it."""
        return (self.maze.height - 1 - point[1] // 2) * self.maze.width + point[0] // 2

    def answer(self, line: str) -> str | None:
        """The reply to one line, or None if it needs none."""
        if _DRAWING.fullmatch(line):
            return None
        match [word for word in line.split(" ") if word]:
            case ["mazeWidth"]:
                return str(self.maze.width)
            case ["mazeHeight"]:
                return str(self.maze.height)
            case [name, *count] if name in _LOOKS and len(count) < 2:
                reach = max(1, _number(*count))
                return str(self._free(self._bearing + _LOOKS[name], reach) < reach).lower()
            case [name, *count] if name in _MOVES and len(count) < 2:
                return "ack" if self.move(_MOVES[name] * _number(*count)) else "crash"
            case [name] if name in _TURNS:
                self.turn(_TURNS[name])
                return "ack"
            case ["wasReset"]:
                return str(self.was_reset).lower()
            case ["ackReset"]:
                self.reset()
                return "ack"
            case ["getStat", name] if name in (stats := self._stats()):
                return f"{stats[name]:g}"
        raise InvalidCommand(line)

    def move(self, half_steps: int) -> bool:
        """False for a crash. The mouse then stops at the wall, but pays for the whole move."""
        free = self._free(self._bearing, half_steps)
        if free:
            if self.room_at(self.track[-1]) == self.maze.start:
                self._is_running, self._run_from = True, len(self.track) - 1
                self._run = Tally(effective_distance=self._penalty)
                self._total.effective_distance += self._penalty
                self._penalty = 0
            for tally in self._tallies():
                tally.distance += half_steps
                tally.effective_distance += half_steps if half_steps <= 2 else half_steps / 2 + 1
            (x, y), (east, north) = self.track[-1], _BEARINGS[self._bearing]
            self.track += [(x + east * step, y + north * step) for step in range(1, free + 1)]
            self.moves.append(notation.spell_half_steps(free))
            self._stop()
        if has_crashed := not 0 < half_steps == free:
            self.moves.append(notation.CRASH)
        self._note_lowest()
        return not has_crashed

    def turn(self, eighths: int) -> None:
        self._bearing = (self._bearing + eighths) % 8
        for tally in self._tallies():
            tally.turns += 1
        self.moves.append(notation.spell_turn(eighths))
        self._stop()
        self._note_lowest()

    def reset(self) -> None:
        self.track.append(self._start)
        self._bearing = 2 * self.maze.start_heading()
        self.was_reset = self._is_running = False
        self._penalty = _RESET_PENALTY
        self.moves.append(notation.RESET)

    def _note_lowest(self) -> None:
        if (score := self.score) is not None and not (self.lowest and self.lowest[0] <= score):
            self.lowest = score, len(self.moves)

    def _tallies(self) -> list[Tally]:
        return [self._total, self._run] if self._is_running else [self._total]

    def _stop(self) -> None:
        """Only where a move or a turn ends can a run end."""
        room = self.room_at(self.track[-1])
        if self.maze.is_goal(room):
            self._is_running = False
            if not self._best or self._run.cost < self._best.cost:
                self._best, self.best_run = self._run, range(self._run_from, len(self.track))
        elif room == self.maze.start:
            self._is_running = False

    def _free(self, bearing: int, most: int) -> int:
        """How many half steps lie open along a bearing, up to `most`."""
        (x, y), (east, north) = self.track[-1], _BEARINGS[bearing % 8]
        free = 0
        while free < most and self._is_open(x := x + east, y := y + north):
            free += 1
        return free

    def _is_open(self, x: int, y: int) -> bool:
        if x % 2 == y % 2:
            return x % 2 == 1  # a centre, or else a post
        is_inside = x < 2 * self.maze.width and y < 2 * self.maze.height
        return is_inside and self.maze.has_door(self.room_at((x, y)), SOUTH if x % 2 else WEST)

    def _stats(self) -> dict[str, float]:
        stats = {"score": _UNSOLVED if self.score is None else self.score}
        best = self._best or Tally(-1, -1, -1)
        for name, tally in (("total", self._total), ("current-run", self._run), ("best-run", best)):
            stats[f"{name}-distance"] = tally.distance
            stats[f"{name}-effective-distance"] = tally.effective_distance
            stats[f"{name}-turns"] = tally.turns
        return stats


def _number(word: str = "1") -> int:
    """As Qt reads one: what is no number is 0."""
    return int(word) if re.fullmatch(_NUMBER, word) else 0
