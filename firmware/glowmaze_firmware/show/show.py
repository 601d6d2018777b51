"""One maze's show: the painting, the robot, and the way back.

A tick is a step of an algorithm, or one pixel of scrolling. Ticks have a clock of their own, the
pace, and so the same ticks happen however many frames are drawn.
"""

from glowmaze_core import steps
from glowmaze_core.compat import const
from glowmaze_core.trail import with_way_back
from glowmaze_core.workspace import ENDLESS

from ..buffers import Buffers
from ..frame import Frame
from ..shades import GOAL_ROOM, PAINT, SHADES
from .camera import Camera
from .paints import Paints
from .palette import Palette
from .programme import Programme
from .scene import Scene

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any, Protocol

    from glowmaze_core.builders.painting import Painting
    from glowmaze_core.solvers import Solver

    class Listener(Protocol):
        def is_full(self) -> bool:
            """If so, the show waits."""

        def note(self, step: int) -> None: ...


NO_STEP = const(-1)
_DISSOLVE_MS = const(260)  # for each pixel, which starts at some time within the scatter
_SCATTER_MS = const(740)
_DIM_MS = const(600)
_PULSE_MS = const(640)
_SCROLL_MS = const(25)  # the slowest that the view moves, for each pixel
_HURRIED_MS = const(1500)  # the robot's time, in the show of a solver that failed

# After these steps comes a pause, in milliseconds, and not the pace.
_PAUSES = {
    steps.PAINTED: 1100,
    steps.START: 700,
    steps.ARRIVE: 500,
    steps.HOME: 700,
    steps.NO_ROUTE: 700,
    steps.CIRCLED: 700,
    steps.FAILED: 400,
    steps.WAVE: 0,
    steps.EBB: 0,
    steps.DRIVE: 0,
    steps.HALF_DRIVE: 0,
    steps.WALL: 0,
}
_HALF_STEPS = (steps.DOORWAY, steps.RACE_DOORWAY, steps.CENTRE)  # which take half the pace
_SCATTERED_STEPS = (steps.JOIN, steps.LOOP, steps.SWELL)  # which may be anywhere in the maze


class Show:
    """Making one allocates; playing and drawing it do not."""

    def __init__(
        self, programme: Programme, buffers: Buffers, frame: Frame, theme: "dict[str, Any]"
    ) -> None:
        self.maze = maze = programme.maze
        self.ticks = 0
        self.walked = 0
        self.step = NO_STEP  # the last one
        self.result = ""  # set when the show is over
        self.moves_left = ENDLESS  # of a mouse's, before the show waits for the next frame
        self._outcome = ""
        self._frame = frame
        self._most_pace_us = 1 << 29
        self._step_us = self._wait_us = self._pulse_ms = 0
        self._driving = self._halfway = False
        self._stale = True  # the frame's shades are behind the scene

        self.camera = Camera(maze, frame.width, frame.height)
        solver = programme.solver.ready_for(maze, buffers.work)
        painting = self._set_up_scene(programme, buffers, solver)
        if not programme.recipe:
            self._keep_shape(programme)
        programme.make_room()  # the code that has set the scene makes way for the solver's
        self.steps = self._set_up_steps(solver, painting, buffers)
        self._left, self._top = self.camera.x.offset, self.camera.y.offset
        self._draw_overview: Callable[..., None] | None = None
        if self.camera.scrolls:
            from .overview import draw_overview
            from .scrolling import scroll

            self._draw_overview, self._scroll = draw_overview, scroll
        self._zoomed_out = False

        self.palette = Palette(frame.palette, theme, programme.prng)
        self.draw()
        frame.refade(0, SHADES, _DISSOLVE_MS, _SCATTER_MS)
        self._wait_us = 1000 * (_DISSOLVE_MS + _SCATTER_MS) if self.scene.paints else 0

    def advance(self, ms: int, pace_us: int, listener: "Listener | None" = None) -> None:
        """Let time pass, and take the ticks that fall due."""
        self._pulse(ms)
        self._wait_us -= 1000 * ms
        while self._wait_us <= 0 and self._tick_for(listener, pace_us):
            pass
        self._wait_us = max(0, self._wait_us)
        halfway = 2 * self._wait_us > self._step_us
        self._stale = self._stale or halfway != self._halfway
        self._halfway = halfway

    def skip(self, ticks: int, listener: "Listener | None" = None) -> None:
        """Take some ticks at once, whatever the time. The next one is then due."""
        while ticks > 0 and self._tick_for(listener, 0):
            ticks -= 1
            self._wait_us = 0
            self._halfway = False

    def tick(self, pace_us: int = 0) -> int:
        """Move the show on. Returns the step taken, WAIT, or NO_STEP for a scroll or the end."""
        if pace_us > self._most_pace_us:
            pace_us = self._most_pace_us
        if self._driving and self.camera.follow(self.scene.focus):
            self._wait_us += min(pace_us // 2, 1000 * _SCROLL_MS)
            step = NO_STEP
        else:
            for step in self.steps:  # next() would allocate its StopIteration
                if step == steps.WAIT:
                    return step  # uncounted, so that the count does not depend on how long it lasts
                self._take(step, pace_us)
                break
            else:
                self._finish()
                step = NO_STEP
        self.ticks += 1
        self._stale = True
        return step

    def invalidate(self) -> None:
        """Another show has drawn on the frame, so the next draw() must not be skipped."""
        self._stale = True

    def draw(self) -> None:
        """Bring the frame's shades up to date."""
        if not self._stale or self._zoomed_out:
            return
        self._stale = False
        across = self.camera.x.offset - self._left
        down = self.camera.y.offset - self._top
        if across:
            self._left += across
            self.camera.x.lay_out()
        if down:
            self._top += down
            self.camera.y.lay_out()
        if across or down:
            self._scroll(self._frame, across, down)
        self.scene.draw(self._frame, self._halfway)

    def _tick_for(self, listener: "Listener | None", pace_us: int) -> bool:
        """False if no tick could be taken."""
        if self.result or not self.moves_left or (listener and listener.is_full()):
            return False
        step = self.tick(pace_us)
        if step == steps.WAIT:
            return False
        if listener and step != NO_STEP:
            listener.note(step)
        return True

    def _set_up_scene(
        self, programme: Programme, buffers: Buffers, solver: "Solver"
    ) -> "Painting | None":
        """Returns the painting that its painters are to show."""
        maze, work = programme.maze, buffers.work
        if solver.explores:
            from .explorer_scene import ExplorerScene

            self.scene: Scene = ExplorerScene(maze, buffers.canvas, work.marks, self.camera)
            if not programme.painting:
                return None  # a painting would give away a maze that is meant to be unknown
        else:
            from .trail_scene import TrailScene

            self.scene = TrailScene(maze, buffers.canvas, work.marks, self.camera)
        painting = programme.painting
        if painting is None:
            painting = programme.repaint(work)
            programme.make_room()
        from .paint_choice import choose_paints

        self.scene.paints = Paints(maze, buffers.canvas, work)
        choose_paints(self.scene.paints, painting, programme.prng)
        return painting

    def _keep_shape(self, programme: Programme) -> None:
        programme.make_room()
        from .silhouette import keep_shape

        keep_shape(self.scene, self.maze, programme.solver.is_steered)

    def _set_up_steps(
        self, solver: "Solver", painting: "Painting | None", buffers: Buffers
    ) -> "Iterator[int]":
        """All the steps of the painters and the robot."""
        robot = solver.steps(self.maze, buffers.work)
        if not solver.explores:
            robot = with_way_back(robot, self.maze, buffers.work.marks)
        if painting is None:
            return robot
        if solver.hurried_steps():
            for step in painting.steps():
                self.scene.apply(step)
            self._most_pace_us = max(1, 1000 * _HURRIED_MS // solver.hurried_steps())
            return robot
        return _in_turn(painting.steps(), robot)

    def _take(self, step: int, pace_us: int) -> None:
        kind = steps.kind_of(step)
        self.step = step
        self.scene.apply(step)
        pause_ms = _PAUSES.get(kind, -1)
        if kind in _SCATTERED_STEPS:
            self._driving = False
            self.camera.drift(steps.room_of(step))
        else:
            self.walked += steps.rooms_walked(step)
            self._outcome = steps.RESULTS.get(kind, self._outcome)
            if kind == steps.DRIVE or kind == steps.HALF_DRIVE:
                self.moves_left -= 1
            if pause_ms:
                self._driving = kind != steps.PAINTED
        if pause_ms < 0:
            if pace_us != self._step_us:
                self._step_us = pace_us
                self.scene.set_glide(pace_us // 2000)
            self._wait_us += (pace_us + 1) // 2 if kind in _HALF_STEPS else pace_us
            return
        self._wait_us += 1000 * pause_ms
        if kind == steps.PAINTED:
            self.palette.use_bands(256)
        elif kind == steps.START:
            self.palette.use_bands(self.scene.dimmed)
            self._frame.refade(PAINT, SHADES, _DIM_MS // 2, _DIM_MS // 2)

    def _finish(self) -> None:
        """The steps are over."""
        if self._draw_overview and self._outcome == "solved" and not self._zoomed_out:
            self._zoomed_out = True
            self._draw_overview(
                self.maze, self.scene.canvas, self._frame, _DIM_MS, self.scene.has_shape
            )
            self._wait_us += 2000 * _DIM_MS
        else:
            self.result = self._outcome
            self.palette.pulse_goal(True)

    def _pulse(self, ms: int) -> None:
        before = self._pulse_ms // _PULSE_MS
        self._pulse_ms = (self._pulse_ms + ms) % (2 * _PULSE_MS)
        if self._pulse_ms // _PULSE_MS != before and not self.result:
            self.palette.pulse_goal(before == 1)
            self._frame.refade(GOAL_ROOM, GOAL_ROOM + 1, _PULSE_MS)


def is_instant(step: int) -> bool:
    """Whether the next step follows in the same frame."""
    return _PAUSES.get(steps.kind_of(step)) == 0


def _in_turn(painters: "Iterator[int]", robot: "Iterator[int]") -> "Iterator[int]":
    yield from painters
    yield steps.pack(steps.PAINTED, 0)
    yield from robot
