"""Has a board play a maze, and gathers what it says."""

import random
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from glowmaze_core.guards import PATIENCE_MS
from glowmaze_core.person import Person
from glowmaze_core.replay import Replay
from glowmaze_core.solvers import AllSolutions, Solver
from glowmaze_core.user_code import decode
from glowmaze_core.workspace import Workspace
from glowmaze_firmware.link import maze_codec
from glowmaze_firmware.link.protocol import MAX_NUMBER, RECORDING, SOURCE
from glowmaze_firmware.show.student_recipe import StudentRecipe

from ..board.link import Interrupted, deadline, parsing_reply, planning_seconds
from ..board.port import PortLost
from ..board.transfer import Board, download, upload
from ..errors import BoardFault
from ..reports.report import RESULTS
from ..user_solver.source import check_fits_board
from .job import Job
from .student_sets import built_by

_DIGITS = 96  # to a line
_ATTEMPTS = 8
_CODE_SECONDS = 40 * PATIENCE_MS / 1000  # for a user's code, on a board that may be emulated


@dataclass(frozen=True)
class Page:
    """A board's answer to `report`, with only the symbols that are new."""

    state: str
    ticks: int
    walked: int
    checksum: str
    symbols: str
    job: Job  # as the board plays it, which may have run a user's code for itself

    @property
    def is_last(self) -> bool:
        return self.state in RESULTS


def pages(
    board: Board,
    job: Job,
    runs_code: bool = False,
    before_report: Callable[[int], None] | None = None,
) -> Iterator[Page]:
    """Play a job to its end. A show is repeatable, so after an interruption it starts again.

    If the board `runs_code`, it gets a user's source, and not what that did on the host.
    `before_report` is called with the run's number, for a person's keys to be sent.
    """
    heard = 0
    for attempt in range(1, _ATTEMPTS + 1):
        try:
            if attempt > 1:
                board.greet()
            for offset, page in _play(board, job, runs_code, before_report):
                job = page.job  # run again, a user's code might do something else
                yield replace(page, symbols=page.symbols[max(0, heard - offset) :])
                heard = max(heard, offset + len(page.symbols))
            return
        except (Interrupted, PortLost) as error:
            if attempt == _ATTEMPTS:
                raise BoardFault(f"gave up after {attempt} tries: {error}") from None


def _start(board: Board, job: Job, run: int, runs_code: bool) -> Job:
    maze, seconds = job.maze, planning_seconds(job.maze.rooms)
    if isinstance(job.recipe, StudentRecipe):
        kind, crc = _send(board, job.recipe.sets, runs_code)
        size = f"{maze.width} {maze.height}"
        board.ask(f"sets {crc} {kind} {size} {job.seed}", seconds + _CODE_SECONDS)
        if kind == SOURCE:
            with parsing_reply():
                job = built_by(_fetch(board, job.recipe.sets), job)

    solver = job.solver
    name, argument = solver.name, str(solver.limit if isinstance(solver, AllSolutions) else 0)
    if isinstance(solver, Person):
        argument = str(solver.level)
    elif isinstance(solver, Replay):
        name, argument = _send(board, solver, runs_code)
    request = f"run {run} {name} {job.seed} {argument}"
    if recipe := job.recipe:
        ends = "far" if recipe.far_ends else "corners"
        request += f" {maze.width} {maze.height} {recipe.builder} {recipe.loops} {ends}"
    else:
        header, digits = maze_codec.encode(maze)
        board.ask(f"load {' '.join(header)}")
        for offset in range(0, len(digits), _DIGITS):
            board.ask(f"rooms {offset} {digits[offset : offset + _DIGITS].decode()}")
    board.ask(f"pace {job.pace_ms}")
    board.ask(request, seconds + (_CODE_SECONDS if name == SOURCE else 0))
    if name != SOURCE:
        return job
    with parsing_reply():
        replay = _fetch(board, solver)
        replay.steps(maze, Workspace(maze.rooms))  # which checks that it is of this maze
    return replace(job, solver=replay)


def _send(board: Board, replay: Replay, runs_code: bool) -> tuple[str, str]:
    """Upload a user's code or its recording. Returns which, and the upload's checksum."""
    if runs_code and replay.source:
        check_fits_board(replay.name, replay.source)
        return SOURCE, upload(board, replay.source)
    return RECORDING, upload(board, replay.encode())


def _fetch(board: Board, sent: Solver) -> Replay:
    """What the code that was sent has done on the board."""
    replay = decode(download(board, RECORDING))
    replay.name = sent.name
    return replay


def _play(
    board: Board, job: Job, runs_code: bool, before_report: Callable[[int], None] | None
) -> Iterator[tuple[int, Page]]:
    run = random.randint(1, MAX_NUMBER)
    job = _start(board, job, run, runs_code)
    offset = ticks = 0
    began = moved_at = time.monotonic()
    slowest = 0.0
    while True:
        if before_report:
            before_report(run)
        with parsing_reply():
            state, count, walked, checksum, symbols = board.ask(f"report {run} {offset}")
            page = Page(state, int(count), int(walked), checksum, symbols.strip("-"), job)
            if offset > 5 * page.ticks or state not in (*RESULTS, "running", "paused"):
                raise ValueError
        now = time.monotonic()
        slowest, began = max(slowest, now - began), now
        moved = page.ticks > ticks or page.symbols or state != "running"
        moved = moved or isinstance(
            job.solver, Person
        )  # who may stand still for as long as they like
        # A paced show has pauses, which last longer on a board that is slow to answer.
        patience = deadline(min(job.pace_ms, 1) * 200 * slowest) - now
        if not moved and now - moved_at > patience:
            raise BoardFault("the board says that the show is running, but it stands still")
        yield offset, page
        if page.is_last:
            return
        if moved:
            offset, ticks = offset + len(page.symbols), page.ticks
            moved_at = time.monotonic()
