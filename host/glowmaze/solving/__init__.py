"""The core's algorithms, run to the end on the host."""

from .choice import check_solver, lister_for, solver_for
from .generating import generate
from .solution import Cell, Solution, all_solutions, outcome, path_through, solve

__all__ = [
    "Cell",
    "Solution",
    "all_solutions",
    "check_solver",
    "generate",
    "lister_for",
    "outcome",
    "path_through",
    "solve",
    "solver_for",
]
