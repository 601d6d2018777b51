"""Roughly how many seconds the viper functions of some work take in plain Python.

These only decide whether Numba is started, so a factor of two does no harm.
"""

from glowmaze_core.maze import Maze
from glowmaze_core.solvers import Solver


def building(maze: Maze) -> float:
    return 4e-6 * maze.rooms


def flooding(maze: Maze) -> float:
    return 0.5e-6 * maze.rooms


def solving(maze: Maze, solver: Solver) -> float:
    """An explorer floods the maze again for many of the rooms that it enters."""
    return flooding(maze) * (0.6 * maze.rooms if solver.explores else 1)


def playing(maze: Maze, solver: Solver) -> float:
    return 40e-6 * maze.rooms + solving(maze, solver)


def filming(leds: int) -> float:
    return 300e-6 * leds
