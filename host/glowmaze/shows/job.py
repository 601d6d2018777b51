"""A show that the host wants played."""

from dataclasses import dataclass

from glowmaze_core.driving.recording import Recording
from glowmaze_core.maze import Maze
from glowmaze_core.replay import Replay
from glowmaze_core.solvers import SOLVERS, AllSolutions
from glowmaze_firmware.buffers import Buffers
from glowmaze_firmware.show.programme import Programme, Recipe


@dataclass(frozen=True)
class Job:
    name: str
    maze: Maze
    solver: str  # one of SOLVERS, or ALL, or the name of a user's file
    seed: int
    recipe: Recipe | None = None  # for a new maze, which the board builds for itself
    limit: int = 0
    pace_ms: int = 0  # 0 drops the pacing
    names_ends: bool = False  # see Report
    # A user's solver: its source for the board to run, or else what it did on the host.
    source: bytes = b""
    recording: Recording | None = None

    def programme(self, buffers: Buffers) -> Programme:
        maze = Maze(self.maze.width, self.maze.height) if self.recipe else self.maze
        programme = Programme(maze, self.seed, buffers.work, self.recipe)
        if self.recording:
            programme.solver = Replay(self.solver, self.recording)
        else:
            programme.solver = SOLVERS.get(self.solver) or AllSolutions(self.limit)
        return programme
