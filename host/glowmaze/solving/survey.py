"""What is in a maze: the figures that `check` prints."""

from dataclasses import dataclass

from glowmaze_core.maze import Maze
from glowmaze_core.solvers.connectivity import count_loops
from glowmaze_core.solvers.flood import flood_from
from glowmaze_core.workspace import Workspace

from .. import progress
from ..fast import compiled, estimates
from ..files.conversion import shown_rooms
from ..files.layers import layers_of
from . import solve


@dataclass(frozen=True)
class Survey:
    goals: int
    loops: int
    # These depend on the start, and are None where that is not clear.
    sealed_off: int | None = None  # the rooms around a shape are no part of the maze
    shortest_moves: int | None = None
    wall_follower: str | None = None


def survey(maze: Maze, has_start: bool) -> Survey:
    with progress.stage("checking"), compiled(2 * estimates.flooding(maze)):
        return _survey(maze, has_start)


def _survey(maze: Maze, has_start: bool) -> Survey:
    layers = layers_of(maze)
    goals, loops = layers.goal.count(1), count_loops(maze, Workspace(maze.rooms))
    if not has_start:
        return Survey(goals, loops)
    reached = flood_from(maze, Workspace(maze.rooms), maze.start)
    floors = layers.black.count(0) if maze.squares else shown_rooms(maze).count(1)
    path = solve(maze, "flood").path
    is_perfect = path and not loops  # then a wall follower is sure to arrive, however long it takes
    return Survey(
        goals,
        loops,
        sealed_off=floors - reached,
        shortest_moves=len(path) - 1 if path else None,
        wall_follower="solved" if is_perfect else solve(maze, "left-hand").result,
    )
