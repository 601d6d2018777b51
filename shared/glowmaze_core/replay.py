"""The solver that drives a recording again."""

from .compat import const
from .driving.recording import Recording
from .maze import Maze
from .solvers import Solver
from .workspace import Workspace

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator


class Replay(Solver):
    def __init__(self, name: str, recording: Recording) -> None:
        self.name = name
        self.recording = recording
        self.error = recording.complaint()
        self.moves = recording.moves

    def steps(self, maze: Maze, work: Workspace) -> "Iterator[int]":
        return self.recording.steps(maze, work.marks)
