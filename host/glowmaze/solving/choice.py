"""The one place where a solver's name, as a user types it, becomes a solver."""

from dataclasses import replace

from glowmaze_core.maze import Maze
from glowmaze_core.solvers import AUTOMATIC, SOLVERS, AllSolutions, Solver
from glowmaze_core.user_code import ALL_SOLUTIONS, SEARCHES, calling
from glowmaze_core.workspace import Workspace

from .. import progress
from ..errors import BadInput
from ..fast import compiled, estimates
from ..user_solver.process import attempt
from ..user_solver.source import UserSolver, is_solver_file, load_solver


def check_solver(name: str) -> None:
    if name not in SOLVERS and not is_solver_file(_split(name)[0]):
        raise BadInput(f"no solver is called {name}: try {', '.join(SOLVERS)}, or a FILE.py")


def solver_for(maze: Maze, name: str | None) -> Solver:
    """Ready for this maze: a user's file has been run. With no name, the default solver."""
    if name is None:
        with progress.stage("choosing a solver"), compiled(2 * estimates.flooding(maze)):
            return AUTOMATIC.ready_for(maze, Workspace(maze.rooms))
    check_solver(name)
    if name not in SOLVERS:
        return attempt(_load(*_split(name)), maze).recording
    solver = SOLVERS[name]
    if not solver.takes(maze.rooms):
        most = solver.most_rooms
        raise BadInput(f"the {name} takes up to {most} rooms, and this has {maze.rooms}")
    return solver


def lister_for(maze: Maze, name: str | None, limit: int | None) -> Solver:
    """A solver that gives all the solutions: ours, or that of a student's file."""
    if name is None:
        return AllSolutions(limit or 0)
    if name in SOLVERS:
        raise BadInput(f"{name} gives one solution; only a FILE.py can give them all")
    return attempt(_load(_split(name)[0], ALL_SOLUTIONS, limit or 0), maze).recording


def _split(name: str) -> tuple[str, str]:
    """The path and the function of a name such as search.py:exists."""
    path, _, function = name.rpartition(":")
    return (path, function) if function in SEARCHES else (name, "")


def _load(path: str, function: str, limit: int = 0) -> UserSolver:
    user = load_solver(path)
    if function and function.encode() not in user.source:
        raise BadInput(f"{path}: there is no function {function}(maze) in it")
    return replace(user, source=calling(user.source, function, limit)) if function else user
