"""Runs a solver to its end, and says what it found."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from glowmaze_core import steps
from glowmaze_core.driving import notation
from glowmaze_core.maze import Maze
from glowmaze_core.solvers import SOLVERS, AllSolutions, Solver
from glowmaze_core.trail import path_to
from glowmaze_core.workspace import Workspace

from .. import progress
from ..errors import BadInput
from ..fast import compiled, estimates
from .choice import solver_for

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
    function: str = ""  # of a student's search; `exists` gives no path
    is_steered: bool = False  # by a person, whose `error` is then only how the game was lost

    @property
    def is_explored(self) -> bool:
        """Whether it is the run of an explorer, which always has moves and a score."""
        return self.solver in SOLVERS and SOLVERS[self.solver].explores


@progress.stage("solving")
def solve(maze: Maze, solver: str | None = None) -> Solution:
    """One simple path. `solver` is one of our names, or a file that ends in .py."""
    return outcome(maze, solver_for(maze, solver))


def outcome(maze: Maze, solver: Solver) -> Solution:
    """Of a solver that is ready for this maze."""
    run = _explore if solver.explores else _walk if solver.drives else _answer
    with compiled(estimates.solving(maze, solver)):
        found = run(maze, solver)
    moves = found.moves or solver.moves_driven
    return replace(found, moves=moves, error=solver.error, line=solver.line)


def _answer(maze: Maze, search: Solver) -> Solution:
    """The first answer of a student's search, which may be any list of squares."""
    rooms = None if search.error else next(search.paths(), None)
    result = "failed" if search.error else "no-route" if rooms is None else "solved"
    path = [maze.position(room) for room in rooms or ()]
    return Solution(search.name, result, path, function=search.function)


def _walk(maze: Maze, solver: Solver) -> Solution:
    work = Workspace(maze.rooms)
    walked = last = 0
    for last in solver.steps(maze, work):
        walked += steps.rooms_walked(last)
    kind = steps.kind_of(last)
    if kind == steps.ARRIVE:
        return Solution(solver.name, "solved", _path(maze, work, last), walked=walked)
    trail = _path(maze, work, last) if kind == steps.FAILED else []
    return Solution(solver.name, steps.RESULTS[kind], [], walked=walked, trail=trail)


def all_solutions(maze: Maze, limit: int | None = None) -> Iterator[list[Cell]]:
    """Every simple path from the start to the first goal that it touches, once each."""
    if limit is not None and limit < 1:
        raise BadInput("a limit is at least 1")
    work = Workspace(maze.rooms)
    arrivals = AllSolutions(limit or 0).steps(maze, work)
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


def _explore(maze: Maze, solver: Solver) -> Solution:
    path = [maze.position(maze.start)]
    track = [(2 * path[0][0], 2 * path[0][1])]
    moves = bytearray()
    walked = 0
    for step in solver.steps(maze, Workspace(maze.rooms)):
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
                return Solution(solver.name, "no-route", [], moves.decode(), walked)
    found = Solution(solver.name, "solved", path_through(maze, path), moves.decode(), walked)
    return replace(found, track=track) if track[1:] else found
