"""Gives every one of our solvers moves that mms can score."""

from dataclasses import replace

from glowmaze_core import steps
from glowmaze_core.driving import notation
from glowmaze_core.maze import Maze
from glowmaze_core.solvers import SOLVERS
from glowmaze_core.workspace import Workspace

from ..solving import Solution, solve

_TURNS = ((), (2,), (2, 2), (-2,))  # in eighths, for each change of heading


def solve_with_moves(maze: Maze, solver: str) -> Solution:
    """A solver that only walks from room to room turns on the spot, and stops in every room."""
    solution = solve(maze, solver)
    if solver not in SOLVERS or solution.is_explored:
        return solution
    moves: list[str] = []
    heading = maze.start_heading()
    for step in SOLVERS[solver].steps(maze, Workspace(maze.rooms)):
        if steps.kind_of(step) in (steps.ENTER, steps.LEAVE, steps.MOVE):
            moves += map(notation.spell_turn, _TURNS[(steps.heading_of(step) - heading) % 4])
            moves.append(notation.spell_rooms(1))
            heading = steps.heading_of(step)
    return replace(solution, moves="".join(moves))
