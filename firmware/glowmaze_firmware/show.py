"""One maze's show, a tick at a time: the painting, the robot, and the way back."""

from glowmaze_core.builder import build, rebuild
from glowmaze_core.compat import const
from glowmaze_core.dice import seeded
from glowmaze_core.maze import Maze
from glowmaze_core.solvers import default_solver, solver_steps
from glowmaze_core.steps import ARRIVE, CIRCLED, HOME, LOOP, NO_ROUTE, START, kind_of
from glowmaze_core.trail import with_way_back

from .camera import Camera
from .paints import Paints
from .scene import Scene
from .stage import Stage

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

AUTO = "auto"
_PAUSE = const(12)  # ticks to take in the picture, between the parts of a show


class Programme:
    """What to play. With `loops` of 0 or more, `maze` gives only a size, and the show builds it."""

    def __init__(
        self, maze: Maze, seed: int, solver: str = AUTO, limit: int = 0, loops: int = -1
    ) -> None:
        self.maze = maze
        self.seed = seed
        self.solver = solver
        self.limit = limit
        self.loops = loops


class Show:
    """Making one allocates; tick() and draw() do not."""

    def __init__(self, programme: Programme, stage: Stage, width: int, height: int) -> None:
        maze = programme.maze
        work = stage.work
        dice = seeded(programme.seed)
        built = build(maze, work, dice, programme.loops) if programme.loops >= 0 else None
        solver = default_solver(maze, work) if programme.solver == AUTO else programme.solver
        robot = solver_steps(solver, maze, work, programme.limit)
        self.scene = Scene(maze, stage.canvas, solver == "mouse")
        if solver == "mouse":
            self._steps = robot
        else:
            painting = built or rebuild(maze, work, dice)
            self.scene.paints = Paints(maze, stage.canvas, work.links, painting, dice)
            self._steps = _in_turn(painting.steps(), with_way_back(robot, maze, work.marks))
        self.camera = Camera(self.scene, maze.width, width, height)
        self.ticks = 0
        self.result = ""  # set when the show is over
        self._width = width
        self._height = height
        self._pause = _PAUSE
        self._driving = False
        self._outcome = "solved"

    def tick(self) -> int:
        """Move the picture on. Returns the step taken, or -1 for a pause, a scroll or the end."""
        self.ticks += 1
        if self._driving and self.camera.follow(self.scene.focus):
            return -1
        if self._pause:
            self._pause -= 1
            return -1
        for step in self._steps:  # next() would allocate its StopIteration
            self.scene.apply(step)
            kind = kind_of(step)
            self._driving = kind > LOOP
            if self._driving:
                self.camera.follow(self.scene.focus)
            else:
                self.camera.drift(self.scene.focus)
            if kind == START or kind == ARRIVE or kind == HOME:
                self._pause = _PAUSE
            elif kind == NO_ROUTE or kind == CIRCLED:
                self._outcome = "no-route" if kind == NO_ROUTE else "circled"
            return step
        self.result = self._outcome
        return -1

    def draw(self, frame: bytearray) -> None:
        camera = self.camera
        self.scene.draw(frame, self._width, self._height, camera.x.offset, camera.y.offset)


def _in_turn(first: "Iterator[int]", second: "Iterator[int]") -> "Iterator[int]":
    yield from first
    yield from second
