"""One maze of the game. It is a show whose solver is a person, with a score at its end."""

from glowmaze_core import steps
from glowmaze_core.compat import const
from glowmaze_core.solvers.person import STOP, Person

from ..buffers import Buffers
from ..frame import Frame
from ..shades import GOAL_ROOM, PATH
from ..show.canvas import set_shade
from ..show.programme import Programme
from ..show.show import Show
from . import NO_HEADING
from .levels import DARK, KEY, level_kind

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from glowmaze_core.builders.painting import Painting
    from glowmaze_core.solvers import Solver

    from ..show.show import Listener
    from .arrows import Arrows
    from .tour import Tour

# The phases of a level, in their order.
_SETTING_UP = const(-1)
ANNOUNCING = const(0)  # its number
PAINTING = const(1)
SURVEYING = const(2)  # the whole maze, if the person will then see only a part of it
STEERING = const(3)
TRACING = const(4)  # the path is traced back, or the figure has won
CHEERING = const(5)  # for a win
SCORING = const(6)

ANOTHER_CHOSEN = "another"  # the result, if the number on the card was changed
PASSED_OVER = "passed"  # the result, if nobody set off in a stored maze

_PAINTING_MS = const(1200)
_MOST_DOORS = const(12)  # that are painted in one frame, so that no frame is late
_MOST_FRAMES = const(128)  # which comes first, as a huge maze must be painted quickly too
_MOST_PAINTED_SIDE = const(128)  # rooms
_REST_MS = const(900)  # at each end of a survey, which no key cuts shorter than this
_DARK_REST_MS = const(3000)  # no key cuts this survey short, as it is the only look
_TINY = const(7)  # pixels, along which the view keeps the robot in the middle
_MAP_MS = const(2000)
_ZOOMING_MS = const(300)
_MOVE_MS = const(110)
_CATCH_UP_MS = const(24)  # for a move, while more presses are waiting
_TRACING_MS = const(1000)
_LOOKING_MS = const(400)  # for which the finished maze stays
_CHEERING_MS = const(2000)  # with that
_SCORING_MS = const(1500)


class Level(Show):
    """The solver of its programme is a Person. Its `result` is set once the score has been seen."""

    def __init__(
        self, programme: Programme, buffers: Buffers, frame: Frame, theme: "dict[str, Any]"
    ) -> None:
        from .theme import game_theme

        person: Person = programme.solver  # type: ignore[assignment]
        person.choose = self._choose
        self.number = person.level
        self.kind = level_kind(person.level)
        self.phase = _SETTING_UP
        self.stars = 0  # none until the goal is reached
        self.new_rooms = 0  # that the robot has entered for the first time
        self._listener: Listener | None = None
        self._verdict = ""
        super().__init__(programme, buffers, frame, game_theme(theme))
        programme.make_room()
        self._load_parts(buffers, frame)
        self._enter(ANNOUNCING if self.number else PAINTING)

    def _load_parts(self, buffers: Buffers, frame: Frame) -> None:
        """Only now, as a Pico W has no room for their code beside that which chose the paints."""
        from .score import Score
        from .setting_up import plan
        from .sprites import Sprites
        from .steering import Steering

        maze, camera = self.maze, self.camera
        self.shortest, self.goal, self.figure = plan(self.kind, maze, buffers.work)
        self.aim = self.figure.room if self.figure and self.kind & KEY else self.goal
        self.steering = Steering(maze, buffers.canvas)
        self._visited = bytearray(maze.rooms // 8 + 1)  # a bit for each room
        self._visit(maze.start)
        self._sprites = Sprites(maze, buffers.canvas, frame)
        self._ending = Score(frame, self.shortest)
        self._arrows: Arrows | None = None
        self._tour: Tour | None = None
        self._map_ms = 0  # for which the survey still shows a map
        if camera.scrolls:
            from . import arrows, tour

            for axis in camera.x, camera.y:
                if len(axis.entries) < _TINY:  # or the room beyond a door could be out of view
                    axis.near = axis.far = len(axis.entries) // 2
            self._arrows = arrows.Arrows(maze.width, camera, frame)
            pitch = camera.room_side + camera.wall
            if pitch * maze.width > 2 * frame.width or pitch * maze.height > 2 * frame.height:
                self._map_ms = _MAP_MS  # as a tour by the corners would miss the middle
            self._tour = tour.Tour(maze, camera, self.goal, not self._map_ms)
        if self.number:  # a maze of one's own needs neither, and so can be larger
            from .lights import Lights
            from .number_card import NumberCard

            self.card = NumberCard(self.number, frame)
            self._lights = Lights(maze, buffers.canvas, buffers.work)

    def _set_up_scene(
        self, programme: Programme, buffers: Buffers, solver: "Solver"
    ) -> "Painting | None":
        """A maze that reaches far beyond any panel is there at once, with no painters."""
        maze, work = programme.maze, buffers.work
        if max(maze.width, maze.height) <= _MOST_PAINTED_SIDE:
            return super()._set_up_scene(programme, buffers, solver)
        from ..show.trail_scene import TrailScene
        from .setting_up import paint_at_once

        self.scene = TrailScene(maze, buffers.canvas, work.marks, self.camera)
        paint_at_once(buffers.canvas, maze)
        return None

    def advance(self, ms: int, pace_us: int, listener: "Listener | None" = None) -> None:
        """A level has paces of its own."""
        self._listener = listener
        self._phase_ms += ms
        self._sprites.pass_time(ms)
        if self.phase == ANNOUNCING:
            self._announce(ms)
        elif self.phase == PAINTING:
            self._paint()
        elif self.phase == SURVEYING:
            self._look_round(ms)
        elif self.phase == STEERING:
            self._steer(ms)
        elif self.phase == TRACING:
            self._trace(ms)
        elif self.phase == CHEERING:
            self._cheer()
        elif self._phase_ms >= _SCORING_MS:
            self.result = self._verdict

    def skip(self, ticks: int, listener: "Listener | None" = None) -> None:
        """With no time passing, there is no number, no survey and no cheering."""
        self._listener = listener
        if self.phase == ANNOUNCING:
            self._enter(PAINTING)
        elif self.phase == SURVEYING:
            self._hand_over()
        super().skip(ticks, self)
        if self.result:
            self._score()

    def draw(self) -> None:
        if self.phase == _SETTING_UP:
            super().draw()
        elif PAINTING <= self.phase <= TRACING and not (self.phase == SURVEYING and self._map_ms):
            self._draw_maze()

    def needs_keys(self) -> bool:
        return self.phase == STEERING and self.steering.is_waiting and not self.steering.backlog()

    # A level listens to its own steps, and passes them on.

    def is_full(self) -> bool:
        if self.phase == SURVEYING:  # a tick would count the camera's way back from its tour
            return True
        return self._listener is not None and self._listener.is_full()

    def note(self, step: int) -> None:
        kind = steps.kind_of(step)
        if kind == steps.START:
            self._survey()
        elif kind == steps.ARRIVE or kind == steps.FAILED:
            self._enter(TRACING)
            self._sprites.point(0, NO_HEADING)
            if kind == steps.ARRIVE:
                self.stars = self._ending.stars_for(self.walked)
                self._sprites.show_figure(None)
        elif kind == steps.ENTER or kind == steps.LEAVE or kind == steps.MOVE:
            self._sprites.end_bump()
            if self.kind & DARK:
                self._lights.feel_doors(self.scene.focus)
            # A host cannot work out a person's moves, so it is told each one, as in a mouse's race.
            step = steps.pack(steps.RACE, self.scene.focus, steps.heading_of(step))
        closes_ring = kind == steps.FORGET and self._is_last_forgotten(step)
        if closes_ring:  # or the robot might run round it again
            self.steering.stop_running()
        if self.number and (kind == steps.LEAVE or closes_ring):
            self._lights.restore_way(self.scene.focus, self.aim)
        if self._listener:
            self._listener.note(step)

    def _is_last_forgotten(self, step: int) -> bool:
        """A ring goes dark room by room. Until it has, a way that is lit again may be a detour."""
        return self.maze.neighbour(steps.room_of(step), steps.heading_of(step)) == self.scene.focus

    def _enter(self, phase: int) -> None:
        self.phase = phase
        self._phase_ms = 0
        self.invalidate()

    def _announce(self, ms: int) -> None:
        self.card.advance(ms)
        if self.card.left_ms:
            return
        if self.card.number == self.number:
            self._enter(PAINTING)
        else:
            self.result = ANOTHER_CHOSEN

    def _paint(self) -> None:
        due = self._phase_ms * self.maze.rooms // _PAINTING_MS
        most = max(_MOST_DOORS, self.maze.rooms // _MOST_FRAMES)
        for _ in range(min(due - self.ticks, most)):
            if self.phase == PAINTING:
                super().skip(1, self)

    def _survey(self) -> None:
        """The painters have finished."""
        canvas, figure = self.scene.canvas, self.figure
        self._enter(SURVEYING)
        while self.camera.follow(self.maze.start):
            pass
        if figure:
            figure.put_down(canvas)
        self._sprites.show_figure(figure)
        if self._tour:
            self._tour.begin()
        self._draw_maze()
        if self._map_ms:  # which shows the robot and a path, so the goal poses as one
            assert self._draw_overview
            set_shade(canvas, self.goal << 2, PATH)
            self._draw_overview(self.maze, canvas, self._frame, _ZOOMING_MS)
            set_shade(canvas, self.goal << 2, GOAL_ROOM)
        elif not (self._tour or self.kind & DARK):
            self._hand_over()

    def _look_round(self, ms: int) -> None:
        tour, steering = self._tour, self.steering
        rest_ms = _DARK_REST_MS if self.kind & DARK else _REST_MS
        is_skipped = steering.was_pressed and self._phase_ms > _REST_MS and not self.kind & DARK
        steering.was_pressed = False
        self._sprites.show_figure(self.figure)
        if is_skipped or self._phase_ms >= 2 * rest_ms + (tour.length_ms if tour else 0):
            self._hand_over()
        elif self._map_ms:
            if self._phase_ms >= self._map_ms:
                self._map_ms = 0
                self._enter(SURVEYING)
        elif tour:
            tour.seek(self._phase_ms - rest_ms)

    def _hand_over(self) -> None:
        """From now on the person steers."""
        if self._tour:
            self._tour.seek(self._tour.length_ms)
        self._enter(STEERING)
        self.steering.is_open = True
        if self.kind & DARK:
            self._lights.put_out(self.goal)

    def _steer(self, ms: int) -> None:
        steering, sprites, figure = self.steering, self._sprites, self.figure
        steering.pass_time(ms)
        if figure and self.walked:  # it sets off with the person's first move
            figure.run(ms, steering.has_one_button)
        super().advance(ms, 1000 * (_CATCH_UP_MS if steering.backlog() > 1 else _MOVE_MS), self)
        if not self.stars:
            sprites.show_figure(figure)
        if self.phase == STEERING:
            sprites.point(self.scene.focus, steering.pointer)
            if steering.bump != NO_HEADING:
                sprites.bump(self.scene.focus, steering.bump)
                steering.bump = NO_HEADING

    def _pulse(self, ms: int) -> None:
        """A goal that is shut keeps still, and leaves the eye to the key."""
        if self.aim == self.goal:
            super()._pulse(ms)

    def _choose(self, room: int) -> int:
        if self.phase != STEERING:
            return steps.WAIT
        if self.figure:
            self.figure.meet(room, self.scene.canvas)
            if self.figure.has_won:
                return STOP
        if room == self.aim:  # which was a key
            self.aim = self.goal
            self._lights.restore_way(room, self.aim)
        heading = self.steering.choose(room)
        if heading != steps.WAIT:
            self._visit(self.maze.neighbour(room, heading))
        return heading

    def _visit(self, room: int) -> None:
        bit = 1 << (room & 7)
        self.new_rooms += not self._visited[room >> 3] & bit
        self._visited[room >> 3] |= bit

    def _trace(self, ms: int) -> None:
        super().advance(ms, 1000 * _TRACING_MS // max(20, self.shortest), self)
        if self.result:
            self._verdict, self.result = self.result, ""
            self._enter(CHEERING)

    def _cheer(self) -> None:
        cheered_ms = self._phase_ms - _LOOKING_MS
        if self._phase_ms >= (_CHEERING_MS if self.stars else _LOOKING_MS):
            self._score()
        elif cheered_ms >= 0:
            self._ending.draw_rings(cheered_ms)
        elif self.stars:
            self._sprites.blink_path()

    def _score(self) -> None:
        self._enter(SCORING)
        if self.stars:
            self._ending.draw(self.stars, self.walked)
        elif self.figure:
            self.card.draw_try_again(self.figure.colour)

    def _draw_maze(self) -> None:
        sprites, arrows, camera = self._sprites, self._arrows, self.camera
        has_scrolled = camera.x.offset != self._left or camera.y.offset != self._top
        if sprites.have_changed or has_scrolled:
            self.invalidate()
        if arrows and has_scrolled:
            arrows.take_off()
        if self.stars:
            sprites.restore_path()
        sprites.put_on()
        super().draw()
        sprites.take_off()
        if self.stars:
            sprites.blink_path()
        if arrows:
            arrows.count = 0
            if self.phase == STEERING:
                if self.aim != self.goal:
                    arrows.point(self.aim, sprites.figure_shade())
                arrows.point(self.goal, GOAL_ROOM)
