"""A run in which a person is the robot: sends their keys to a board, and verifies its report."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce

from glowmaze_core.driving import notation
from glowmaze_core.user_code.robot_recording import Recording
from glowmaze_firmware.game.levels import CHASE, level_kind
from glowmaze_firmware.game.steering import PRESS_LETTERS, TRY_LETTERS

from ..board.link import parsing_reply
from ..board.transfer import Board
from ..reports.report import Report
from ..solving import outcome
from .claims import reports
from .job import Job
from .session import Page, pages
from .simulator import Simulator

_RIVAL_WON = "the rival reached the goal first"
_CAUGHT = "the chaser caught the robot"
INPUT_ENDED = "the input ended short of the goal"
_KEYS_A_LINE = 64


class SteeredRun:
    def __init__(self, board: Board, job: Job) -> None:
        self.last: Page | None = None  # with every symbol of the run, once it is over
        self._board = board
        self._job = job
        self._keys: list[str] = []
        self._symbols: list[str] = []
        self._run = self._received = 0
        self._is_waiting = False

    def press(self, heading: int) -> None:
        """As on a button, where a turn may come a little early."""
        self._keys.append(PRESS_LETTERS[heading])

    def try_moves(self, headings: Sequence[int]) -> None:
        self._keys += [TRY_LETTERS[heading] for heading in headings]

    def moves(self) -> list[int]:
        """The heading of each move that the board has reported."""
        return notation.read_race("".join(self._symbols))[1]

    def has_arrived(self) -> bool:
        """The board tells of the move into a goal some seconds before the run is over."""
        maze = self._job.maze
        room = reduce(maze.neighbour, self.moves(), maze.start)
        return 0 <= room < maze.rooms and maze.is_goal(room)

    def play(self) -> Iterator[bool]:
        """Yields after each of the board's answers, whether it has used up every key."""
        for page in pages(self._board, self._job, before_report=self._send):
            self._symbols += page.symbols
            if page.is_last:
                self.last = replace(page, symbols="".join(self._symbols))
            else:
                yield self._is_waiting and self._received == len(self._keys) and not page.symbols

    def report(self, simulator: Simulator | None = None) -> Report:
        """With a simulator, the same moves must lead to the same end there."""
        last = self.last
        if last is None or last.state != "solved":
            return failure(self._job, self.moves(), how_lost(self._job) if last else INPUT_ENDED)
        problem = ""
        if simulator:
            ours = replayed(simulator, self._job, self.moves()).last
            if ours is None or replace(ours, job=last.job) != last:
                problem = "the board's game differs from the simulator's; if glowmaze was "
                problem += "upgraded, flash again"
        way_back, _ = notation.read_race(last.symbols)
        (report,) = reports([replace(last, symbols=way_back)], lambda page: problem)
        return report

    def _send(self, run: int) -> None:
        # After an interruption the run starts again. Presses might then act differently.
        if run != self._run:
            if self._run and not "".join(self._keys).islower():
                self._keys = [TRY_LETTERS[heading] for heading in self.moves()]
            self._run, self._received = run, 0
        keys = "".join(self._keys[self._received : self._received + _KEYS_A_LINE])
        with parsing_reply():
            received, state = self._board.ask(f"steer {run} {self._received} {keys or '-'}")
            self._received, self._is_waiting = int(received), state == "waiting"


def replayed(simulator: Simulator, job: Job, moves: Sequence[int]) -> SteeredRun:
    """These moves at full speed, at which no rival or chaser has time to run."""
    run = SteeredRun(simulator, replace(job, pace_ms=0))
    run.try_moves(moves)
    any(run.play())
    return run


def how_lost(job: Job) -> str:
    return _CAUGHT if level_kind(job.solver.level) & CHASE else _RIVAL_WON


def failure(job: Job, moves: Sequence[int], reason: str) -> Report:
    recording = Recording()
    recording.name, recording.error = job.solver.name, reason
    for heading in moves:
        recording.add(heading)
    with parsing_reply():  # a board's moves may go through a wall
        claim = replace(outcome(job.maze, recording), is_steered=job.solver.is_steered)
    return Report(job.name, job.maze, claim, extras={"seed": job.seed}, names_ends=job.names_ends)
