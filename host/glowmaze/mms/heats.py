"""Many mice on many mazes, on all cores. A mouse is a program, a user's solver, or our own."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Generator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing.synchronize import Event

from glowmaze_core.driving.notation import CRASH, RESET
from glowmaze_core.maze import GOAL, Maze
from glowmaze_core.mouse.wall_map import MAX_ROOMS
from glowmaze_core.robot import contest_course

from .. import progress, solving
from ..errors import BadInput
from ..files import Given
from ..reports.report import Report
from ..solving import Solution
from .built_in import solve_with_moves
from .headless import HeadlessMms
from .program import Ending, run_program, split_command
from .replay import best_path, driven

_MOST_WORKERS = 61  # that Windows allows
_stops: list[Event] = []  # in a worker, the parent's


@dataclass(frozen=True)
class Entrant:
    name: str  # a command, or a solver
    is_program: bool = False


@dataclass(frozen=True)
class Heat:
    """One mouse on one maze."""

    entrant: Entrant
    file: str
    maze: Maze
    timeout: float


def as_in_mms(maze: Maze, given: Given) -> Maze:
    """A copy that runs from the bottom left to the centre, but for the ends that were given.

    A file's own marks do not count, as mms's protocol cannot tell a program of them.
    """
    if maze.squares or maze.rooms > MAX_ROOMS:
        raise BadInput(f"the arena takes mazes of up to {MAX_ROOMS} rooms, with thin walls")
    course = contest_course(maze.width, maze.height)
    is_goal = maze.is_goal if given.goals else course.is_goal
    cells = (cell & ~GOAL | GOAL * is_goal(room) for room, cell in enumerate(maze.cells))
    copy = Maze(maze.width, maze.height, False, bytearray(cells))
    copy.start = maze.start if given.start else course.start
    return copy


def run_heats(heats: Sequence[Heat]) -> Generator[Report, None, None]:
    """A report for each, in their order."""
    if len(heats) < 2:
        with progress.stage("racing"):
            yield from map(run_heat, heats)
        return
    context = multiprocessing.get_context("spawn")
    stop = context.Event()
    workers = min(len(heats), _MOST_WORKERS, os.cpu_count() or 1)
    with ProcessPoolExecutor(workers, context, _obey, (stop,)) as pool:
        try:
            runs = [pool.submit(run_heat, heat) for heat in heats]
            with progress.stage("racing", lambda: sum(run.done() for run in runs) / len(runs)):
                yield from (run.result() for run in runs)
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)


def run_heat(heat: Heat) -> Report:
    name, maze = heat.entrant.name, heat.maze
    if not heat.entrant.is_program:
        return Report(heat.file, maze, solve_with_moves(maze, name)).checked(scored=True)
    mms = HeadlessMms(maze)
    ending = run_program(
        split_command(name), mms, heat.timeout, lambda: any(stop.is_set() for stop in _stops)
    )
    return _report(heat, mms, ending)


def _report(heat: Heat, mms: HeadlessMms, ending: Ending) -> Report:
    """As in mms, a score stands however the program ends."""
    name, maze = heat.entrant.name, heat.maze
    score, moves, problem = mms.score, "".join(mms.moves), ending.problem
    if ending.is_endless and mms.lowest:  # its score would only show when we stopped it
        score, count = mms.lowest
        moves = "".join(mms.moves[:count])
        mms = driven(maze, moves)
        problem += f"; its score is the lowest that it had, after {count}"
    extras: dict[str, object] = {
        "moves": moves,
        "score": score,
        "crashes": moves.count(CRASH),
        "resets": moves.count(RESET),
    }
    if score is not None:
        solution, notes = (
            Solution(name, "solved", best_path(mms), moves),
            [problem, ending.nonsense],
        )
    elif ending.status in (0, 1) and solving.solve(maze, "flood").result == "no-route":
        solution, notes = Solution(name, "no-route", [], moves), [ending.nonsense]
    else:
        causes = filter(None, [problem or "it ended short of the goal", ending.nonsense])
        solution, notes = Solution(name, "failed", [], moves, error="; ".join(causes)), []
    if note := "; ".join(filter(None, notes)):
        extras["note"] = note
    report = Report(heat.file, maze, solution, extras=extras)
    # The verifier knows no crashes or resets, and scores a start in a goal as 0 where mms may not.
    is_plain = not (CRASH in moves or RESET in moves or maze.is_goal(maze.start))
    return report.checked() if is_plain else report


def _obey(stop: Event) -> None:
    """Ctrl-C is for the parent, which tells its workers to end their programs."""
    signal.signal(signal.SIGINT, lambda number, frame: None)
    _stops.append(stop)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A parent that is killed tells nobody. The worker's program ends with the worker."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
