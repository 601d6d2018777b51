"""Roughly how many seconds the viper functions of some work take in plain Python.

These only decide whether Numba is started, so a factor of two does no harm.
"""

from glowmaze_core.maze import Maze
from glowmaze_core.mouse import DIAGONAL_SIDE
from glowmaze_core.solvers import Solver


def building(maze: Maze) -> float:
    return 4e-6 * maze.rooms


def flooding(maze: Maze) -> float:
    return 0.5e-6 * maze.rooms


def solving(maze: Maze, solver: Solver) -> float:
    return exploring(maze.width, maze.height) if solver.explores else flooding(maze)


def exploring(width: int, height: int) -> float:
    """A mouse floods a part of the maze in each new room, and a larger part with diagonals."""
    return (300e-6 if max(width, height) <= DIAGONAL_SIDE else 120e-6) * width * height


def playing(maze: Maze, solver: Solver) -> float:
    return 40e-6 * maze.rooms + solving(maze, solver)


def filming(leds: int) -> float:
    return 300e-6 * leds
