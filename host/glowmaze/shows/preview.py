"""The shows that a board would choose for itself, by the firmware's own playlist."""

from collections.abc import Iterator
from copy import deepcopy

from glowmaze_core.driving.recording import Recording
from glowmaze_core.maze import Maze
from glowmaze_firmware.buffers import Buffers
from glowmaze_firmware.config import AUTO
from glowmaze_firmware.drivers.panel import Panel
from glowmaze_firmware.show.camera import rooms_to_fill
from glowmaze_firmware.show.playlist import Playlist

from ..files import Reading
from ..solving import choose_solver
from ..user_solver.process import attempt
from .job import Job
from .settings import ShowChoices


class _Files:
    """Stands in for the stored mazes."""

    def __init__(self, readings: list[tuple[str, Reading]]) -> None:
        self.count = len(readings)
        self.most_rooms = max((reading.maze.rooms for _, reading in readings), default=0)
        self.last: tuple[str, Reading] | None = None
        self._readings = readings

    def read(self, index: int, cells: bytearray) -> Maze:
        self.last = self._readings[index]
        return self.last[1].maze


def playlist_jobs(
    show: ShowChoices, panel: Panel, readings: list[tuple[str, Reading]], seed: int
) -> Iterator[Job]:
    """One round of the mazes, or with none the first new maze. The show's own seed comes first."""
    settings = show.settings()
    seed = seed if settings.keys["seed"] == AUTO else settings.keys["seed"]
    width, height = settings.size() or rooms_to_fill(panel.width, panel.height)
    files = _Files(readings)
    buffers = Buffers(files.most_rooms or width * height)
    attempts: list[tuple[str, Recording]] = []

    def run_solver(name: str, maze: Maze) -> Recording:
        attempts.append((name, attempt(show.solvers[name], maze).recording))
        return attempts[-1][1]

    playlist = Playlist(settings, seed, files, run_solver)
    for _ in range(max(1, files.count)):
        programme = playlist.next(buffers, panel)
        maze = deepcopy(programme.maze)
        solver, recording = programme.solver, None
        if attempts:  # a board would skip a solver that fails, but here its owner should see why
            solver, recording = attempts.pop()
        yield Job(
            files.last[0] if files.last else f"{maze.width}x{maze.height} seed {seed}",
            maze,
            choose_solver(maze, None) if solver == AUTO else solver,
            programme.seed,
            programme.recipe,
            pace_ms=settings.pace_ms,
            names_ends=files.last[1].is_unmarked if files.last else True,
            recording=recording,
        )
