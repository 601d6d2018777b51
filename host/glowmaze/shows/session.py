"""Has a board play a maze, and turns what it says into verified reports."""

import random
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from glowmaze_core.driving import notation
from glowmaze_core.driving.recording import Recording, decode
from glowmaze_core.guards import PATIENCE_MS
from glowmaze_core.solvers import ALL, explores
from glowmaze_firmware.link import maze_codec
from glowmaze_firmware.link.protocol import MAX_NUMBER, RECORDING, SOURCE

from ..board.link import Interrupted, deadline, parsing_reply, planning_seconds
from ..board.port import PortLost
from ..board.transfer import Board, download, upload
from ..errors import BoardFault
from ..reports.report import RESULTS, Report
from ..reports.verifier import Cell, beside
from ..solving import Solution, path_through, replay
from .job import Job

_DIGITS = 96  # to a line
_ATTEMPTS = 8
_EMULATED = 40  # times as long as a real board


@dataclass(frozen=True)
class Page:
    """A board's answer to `report`, with only the symbols that are new."""

    state: str
    ticks: int
    walked: int
    checksum: str
    symbols: str
    recording: Recording | None  # of a user's solver

    @property
    def is_last(self) -> bool:
        return self.state in RESULTS


def pages(board: Board, job: Job) -> Iterator[Page]:
    """Play a job to its end. A show is repeatable, so after an interruption it starts again."""
    heard = 0
    for attempt in range(1, _ATTEMPTS + 1):
        try:
            if attempt > 1:
                board.greet()
            for offset, page in _play(board, job):
                if page.recording and job.source:  # run again, the solver might drive another way
                    job = replace(job, source=b"", recording=page.recording)
                yield replace(page, symbols=page.symbols[max(0, heard - offset) :])
                heard = max(heard, offset + len(page.symbols))
            return
        except (Interrupted, PortLost) as error:
            if attempt == _ATTEMPTS:
                raise BoardFault(f"gave up after {attempt} tries: {error}") from None


def reports(
    job: Job, story: Iterable[Page], cross_check: Callable[[Page], str] = lambda page: ""
) -> Iterator[Report]:
    """A report for the job, or for each of its solutions. `cross_check` may fault the last page."""
    symbols = ""
    found: set[int] = set()
    for page in story:
        symbols += page.symbols
        while job.solver == ALL and "." in symbols:
            way_back, _, symbols = symbols.partition(".")
            claim = _claim(job, "solved", way_back + ".", None)
            report = _report(job, claim, {"solution": len(found) + 1})
            if hash(way_back) in found:
                report = report.disproved("it repeats a solution")
            found.add(hash(way_back))
            yield report
        if page.is_last:
            extras: dict[str, object] = {"checksum": page.checksum, "seed": job.seed}
            if found and page.state == "solved" and not symbols:
                claim = Solution(ALL, "solved", [])
                report = Report(job.name, job.maze, claim, True, extras=extras)
            elif page.recording and page.recording.error:
                report = _report(job, replay(job.maze, job.solver, page.recording), extras)
            else:
                walked = None if job.solver == ALL else page.walked
                report = _report(job, _claim(job, page.state, symbols, walked), extras)
            if report.verified and (problem := cross_check(page)):
                report = report.disproved(problem)
            if not (found and report.verified):
                yield report


def _start(board: Board, job: Job, run: int) -> Recording | None:
    solver, extra = job.solver, str(job.limit)
    seconds = planning_seconds(job.maze.rooms)
    if job.source:
        solver, extra = SOURCE, upload(board, job.source)
        seconds += _EMULATED * PATIENCE_MS / 1000
    elif job.recording:
        solver, extra = RECORDING, upload(board, job.recording.encode())
    request = f"run {run} {solver} {job.seed} {extra}"
    if recipe := job.recipe:
        ends = "far" if recipe.far_ends else "corners"
        request += f" {job.maze.width} {job.maze.height} {recipe.builder} {recipe.loops} {ends}"
    else:
        header, digits = maze_codec.encode(job.maze)
        board.ask(f"load {' '.join(header)}")
        for offset in range(0, len(digits), _DIGITS):
            board.ask(f"rooms {offset} {digits[offset : offset + _DIGITS].decode()}")
    board.ask(f"pace {job.pace_ms}")
    board.ask(request, seconds)
    if not job.source:
        return job.recording
    with parsing_reply():
        recording = decode(download(board, RECORDING))
        recording.check(job.maze)
    return recording


def _play(board: Board, job: Job) -> Iterator[tuple[int, Page]]:
    run = random.randint(1, MAX_NUMBER)
    recording = _start(board, job, run)
    offset = ticks = 0
    began = moved_at = time.monotonic()
    slowest = 0.0
    while True:
        with parsing_reply():
            state, count, walked, checksum, symbols = board.ask(f"report {run} {offset}")
            page = Page(state, int(count), int(walked), checksum, symbols.strip("-"), recording)
            if offset > 5 * page.ticks or state not in (*RESULTS, "running", "paused"):
                raise ValueError
        now = time.monotonic()
        slowest, began = max(slowest, now - began), now
        moved = page.ticks > ticks or page.symbols or state != "running"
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


def _claim(job: Job, result: str, symbols: str, walked: int | None) -> Solution:
    if explores(job.solver):
        moves, headings = notation.read_race(symbols)
    else:
        try:
            moves, headings = "", notation.read_path(symbols)
        except ValueError:
            raise BoardFault(f"the board's report makes no sense: {symbols[:40]!r}") from None
    path: list[Cell] = []
    if result == "solved" or headings:
        path.append(job.maze.position(job.maze.start))
        for heading in headings:
            path.append(beside(path[-1], heading))
    if explores(job.solver):
        path = path_through(job.maze, path)
    return Solution(job.solver, result, path, moves, walked)


def _report(job: Job, claim: Solution, extras: dict[str, object]) -> Report:
    return Report(job.name, job.maze, claim, extras=extras, names_ends=job.names_ends).checked()
