"""What a board plays when it is left alone: its stored mazes, or else new ones."""

from glowmaze_core.builders import most_loops
from glowmaze_core.compat import const
from glowmaze_core.connectivity import count_loops, has_route
from glowmaze_core.maze import Maze
from glowmaze_core.prng import randrange, seeded
from glowmaze_core.solvers import SOLVERS, explores

from ..buffers import Buffers
from ..config import AUTO
from ..drivers.panel import Panel
from .camera import rooms_to_fill
from .programme import Programme, Recipe
from .settings import ShowSettings

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Protocol

    from glowmaze_core.driving.recording import Recording

    class Mazes(Protocol):
        count: int
        most_rooms: int

        def read(self, index: int, cells: bytearray) -> Maze | None:
            """None if that maze cannot be played."""


NO_MEMORY = "the board has too little memory for it"
_CROWDED_ROOMS = const(8192)  # beside such a maze, a Pico has no memory for an explorer's code
_CONTEST_ROOMS = const(256)  # an explorer's time and memory grow quickly from here


class Playlist:
    """The same settings, mazes and seed always give the same shows."""

    def __init__(
        self,
        settings: ShowSettings,
        seed: int,
        mazes: "Mazes | None" = None,
        run_solver: "Callable[[str, Maze], Recording] | None" = None,
    ) -> None:
        self.settings = settings
        self.mazes = mazes
        self.failures: dict[str, str] = {}  # the solvers that are skipped, and why
        self._skipped_from: dict[str, int] = {}  # the rooms of the smallest maze that each skips
        self._prng = seeded(seed if settings.keys["seed"] == AUTO else settings.keys["seed"])
        self._run_solver = run_solver
        self._is_crowded = False
        self._waiting: list[int] = []  # the stored mazes still to come in this round

    def most_rooms(self, panel: Panel) -> int:
        """The size of the largest maze that it plays."""
        width, height = self.settings.size() or rooms_to_fill(panel.width, panel.height)
        return max(width * height, self.mazes.most_rooms if self.mazes else 0)

    def next(self, buffers: Buffers, panel: Panel) -> Programme:
        seed = randrange(self._prng, 1 << 26)
        self._is_crowded = self.most_rooms(panel) > _CROWDED_ROOMS
        maze = self._next_stored(buffers.cells)
        if maze:
            programme = Programme(maze, seed, buffers.work)
            solver = self._choose_solver(maze.rooms, count_loops(maze, buffers.work) > 0)
        else:
            width, height = self.settings.size() or rooms_to_fill(panel.width, panel.height)
            width = min(width, buffers.rooms)
            height = min(height, buffers.rooms // width)
            loops = self.settings.keys["loops"]
            solver = self._choose_solver(width * height, loops != AUTO and loops > 0)
            while explores(solver) and not self.settings.size() and width * height > _CONTEST_ROOMS:
                width, height = (width + 1) // 2, (height + 1) // 2  # which still fills the panel
            maze = Maze(width, height, False, buffers.cells)
            builder = self._choose(self.settings.keys["builders"])
            recipe = Recipe(builder, self._choose_loops(maze, solver), far_ends=True)
            programme = Programme(maze, seed, buffers.work, recipe)
        if solver in SOLVERS:
            programme.solver = solver
        elif solver != AUTO and self._run_solver and has_route(maze, buffers.work):
            recording = self._run_solver(solver, maze)
            if recording.error:
                self.skip(solver, recording.complaint())
            else:
                programme.solver, programme.recording = solver, recording
        return programme

    def skip(self, solver: str, cause: str, from_rooms: int = 0) -> None:
        """Choose a solver no more, for mazes of this many rooms and up."""
        self.failures[solver] = cause
        self._skipped_from[solver] = from_rooms

    def _next_stored(self, cells: bytearray) -> Maze | None:
        # Two rounds' worth of tries, as a round may end in mazes that cannot be played.
        for _ in range(2 * self.mazes.count if self.mazes else 0):
            assert self.mazes
            self._waiting = self._waiting or list(range(self.mazes.count))
            shuffle = self.settings.keys["shuffle"]
            index = self._waiting.pop(randrange(self._prng, len(self._waiting)) if shuffle else 0)
            maze = self.mazes.read(index, cells)
            if maze:
                return maze
        return None

    def _choose(self, names: list[str]) -> str:
        return names[randrange(self._prng, len(names))]

    def _choose_solver(self, rooms: int, has_loops: bool) -> str:
        """Any that takes the maze. One that could circle is used only if there is no other."""
        names = [
            name
            for name in self.settings.keys["solvers"]
            if (name not in self.failures or rooms < self._skipped_from[name])
            and (name not in SOLVERS or SOLVERS[name].takes(rooms))
        ]
        sure = [name for name in names if not (has_loops and _can_circle(name))]
        sure = [name for name in sure if not (self._is_crowded and explores(name))]
        return self._choose(sure or names or [AUTO])

    def _choose_loops(self, maze: Maze, solver: str) -> int:
        loops: int = self.settings.keys["loops"]
        if self.settings.keys["loops"] == AUTO:  # a few, as each one shortens the route
            loops = 0 if _can_circle(solver) else randrange(self._prng, 2 + maze.rooms // 32)
        return min(loops, most_loops(maze.width, maze.height))


def _can_circle(name: str) -> bool:
    """A user's solver may well be a wall follower."""
    return name not in SOLVERS or SOLVERS[name].can_circle
