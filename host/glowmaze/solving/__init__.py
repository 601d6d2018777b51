"""The core's algorithms, run to the end on the host."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from glowmaze_core import steps
from glowmaze_core.builders import BUILDERS, DEFAULT_BUILDER, build, most_loops
from glowmaze_core.driving import notation
from glowmaze_core.driving.recording import Recording
from glowmaze_core.maze import Maze
from glowmaze_core.prng import MAX_SEED, seeded
from glowmaze_core.solvers import ALL, SOLVERS, default_solver, explores, solver_steps
from glowmaze_core.trail import path_to
from glowmaze_core.workspace import Workspace

from .. import progress
from ..errors import BadInput
from ..files.layers import check_size
from ..user_solver.process import attempt
from ..user_solver.source import is_solver_file, load_solver

Cell = tuple[int, int]
_OFFSETS = ((0, -1), (1, 0), (0, 1), (-1, 0))  # of each heading


@dataclass(frozen=True)
class Solution:
    solver: str
    result: str  # "solved", "no-route", "circled", or for a user's solver "failed"
    path: list[Cell]  # (column, row) from the start to a goal; empty unless solved
    moves: str = ""  # what the mouse or a user's solver drove, as docs/mouse.md spells it
    walked: int | None = None  # the rooms driven, dead ends and all
    # If it failed: why, on which line of the user's file (or 0), and the path until then.
    error: str = ""
    line: int = 0
    trail: list[Cell] = field(default_factory=list)
    # The mouse's race over diagonals, in half rooms from the centre of the top left room.
    track: list[Cell] = field(default_factory=list)


def generate(
    width: int, height: int, seed: int = 0, loops: int = 0, builder: str = DEFAULT_BUILDER
) -> Maze:
    """A new maze from top left to bottom right. A seed gives the same one everywhere."""
    check_size(width, height)
    if not 0 <= seed <= MAX_SEED:
        raise BadInput("a seed is a whole number of at most 19 digits")
    if not 0 <= loops <= most_loops(width, height):
        raise BadInput(f"a {width}x{height} maze has from 0 to {most_loops(width, height)} loops")
    if builder not in BUILDERS:
        raise BadInput(f"no builder is called {builder}: try {', '.join(BUILDERS)}")
    maze = Maze(width, height)
    work = Workspace(maze.rooms)
    with progress.stage("generating", lambda: _share_joined(maze, work)):
        build(maze, work, seeded(seed), loops, builder)
    return maze


def _share_joined(maze: Maze, work: Workspace) -> float:
    """A joined room has a door, or until Kruskal's are opened a parent. A sample will do."""
    stride = maze.rooms // 1000 + 1
    cells, links = maze.cells[::stride], work.links[::stride]
    joined = sum(map(bool, cells)) or sum(0 < link < maze.rooms for link in links)
    return joined / len(cells)


def choose_solver(maze: Maze, solver: str | None) -> str:
    """The named solver if it can take this maze, or with none the default."""
    if solver is None:
        with progress.stage("choosing a solver"):
            return default_solver(maze, Workspace(maze.rooms))
    check_solver(solver)
    if solver in SOLVERS and not SOLVERS[solver].takes(maze.rooms):
        most = SOLVERS[solver].most_rooms
        raise BadInput(f"the {solver} takes up to {most} rooms, and this has {maze.rooms}")
    return solver


def check_solver(solver: str) -> None:
    if solver not in SOLVERS and not is_solver_file(solver):
        raise BadInput(f"no solver is called {solver}: try {', '.join(SOLVERS)}, or a FILE.py")


@progress.stage("solving")
def solve(maze: Maze, solver: str | None = None) -> Solution:
    """One simple path. `solver` is one of our names, or a file that ends in .py."""
    solver = choose_solver(maze, solver)
    if is_solver_file(solver):
        user = load_solver(solver)
        tried = attempt(user, maze)
        return replace(replay(maze, user.name, tried.recording), moves=tried.moves)
    if explores(solver):
        return _explore(maze, solver)
    work = Workspace(maze.rooms)
    return _outcome(maze, solver, solver_steps(solver, maze, work), work)


def replay(maze: Maze, name: str, recording: Recording) -> Solution:
    """What became of a user's solver."""
    work = Workspace(maze.rooms)
    solution = _outcome(maze, name, recording.steps(maze, work.marks), work)
    return replace(solution, error=recording.error, line=recording.line)


def _outcome(maze: Maze, solver: str, story: Iterator[int], work: Workspace) -> Solution:
    walked = last = 0
    for last in story:
        walked += steps.rooms_walked(last)
    kind = steps.kind_of(last)
    if kind == steps.ARRIVE:
        return Solution(solver, "solved", _path(maze, work, last), walked=walked)
    trail = _path(maze, work, last) if kind == steps.FAILED else []
    return Solution(solver, steps.RESULTS[kind], [], walked=walked, trail=trail)


def all_solutions(maze: Maze, limit: int | None = None) -> Iterator[list[Cell]]:
    """Every simple path from the start to the first goal that it touches, once each."""
    if limit is not None and limit < 1:
        raise BadInput("a limit is at least 1")
    work = Workspace(maze.rooms)
    arrivals = solver_steps(ALL, maze, work, limit or 0)
    return (_path(maze, work, step) for step in arrivals if steps.kind_of(step) == steps.ARRIVE)


def _path(maze: Maze, work: Workspace, arrival: int) -> list[Cell]:
    return [maze.position(room) for room in path_to(maze, work.marks, steps.room_of(arrival))]


def path_through(maze: Maze, rooms: Iterable[Cell]) -> list[Cell]:
    """The path of a run: its loops are dropped, and it ends in the first goal.

    A race has a loop where it bounces off a doorway, and it may end on a goal's far side.
    """
    kept: dict[Cell, None] = {}  # an ordered set
    for cell in rooms:
        while cell in kept:
            kept.popitem()
        kept[cell] = None
    path, goals = list(kept), set(map(maze.position, maze.goals()))
    return next((path[: at + 1] for at, cell in enumerate(path) if cell in goals), path)


def _explore(maze: Maze, solver: str) -> Solution:
    path = [maze.position(maze.start)]
    track = [(2 * path[0][0], 2 * path[0][1])]
    moves = bytearray()
    walked = 0
    for step in solver_steps(solver, maze, Workspace(maze.rooms)):
        walked += steps.rooms_walked(step)
        room = steps.room_of(step)
        notation.write_move(step, moves.append)
        match steps.kind_of(step):
            case steps.RACE:
                path.append(maze.position(room))
            case steps.RACE_DOORWAY:
                path.append(maze.position(room))
                east, south = _OFFSETS[steps.heading_of(step)]
                track.append((2 * path[-1][0] - east, 2 * path[-1][1] - south))
            case steps.CENTRE if track[1:]:
                track.append((2 * path[-1][0], 2 * path[-1][1]))
            case steps.NO_ROUTE:
                return Solution(solver, "no-route", [], moves.decode(), walked)
    found = Solution(solver, "solved", path_through(maze, path), moves.decode(), walked)
    return replace(found, track=track) if track[1:] else found
