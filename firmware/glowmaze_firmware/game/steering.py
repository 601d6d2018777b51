"""Turns what a person presses into the robot's moves."""

from glowmaze_core.compat import const, ptr16
from glowmaze_core.maze import Maze, opposite
from glowmaze_core.steps import WAIT

from ..shades import PAINT
from ..show.canvas import hallway_offsets, shade_at
from . import NO_HEADING

PRESS_LETTERS = "NESW"  # in a host's request
TRY_LETTERS = "nesw"

_EXACT = const(4)  # added to a heading that is to be tried just as it is
_QUEUE = const(64)
_REPEAT_MS = const(220)  # a press that is shorter than this moves by one room
_POINT_MS = const(700)


class Steering:
    """Presses wait in a queue, so none is lost while the robot is still moving."""

    def __init__(self, maze: Maze, canvas: ptr16) -> None:
        self.pointer = NO_HEADING  # the door that the one button would take
        self.bump = NO_HEADING  # the wall that was last run into, until someone has shown that
        self.is_waiting = False  # the robot stands still, with nothing left to do
        self.is_open = False  # until the maze is ready, a press is no move
        self.was_pressed = False  # even so, until someone has acted on that
        self.has_one_button = False
        self.points_by_itself = True  # and not where a person turns the pointer
        self.follows_corridors = False  # as it always does with one button
        self._maze = maze
        self._canvas = canvas
        self._hallways = hallway_offsets(maze.width)
        self._queue = bytearray(_QUEUE)
        self._received = self._taken = 0
        self._heading = maze.start_heading()  # of the last move
        self._has_moved = False
        self._held = self._pressed = 0  # a bit for each heading
        self._latest = NO_HEADING  # the direction that was pressed last
        self._latest_ms = self._pointed_ms = 0

    def backlog(self) -> int:
        return self._received - self._taken

    def press(self, heading: int) -> None:
        self.has_one_button = False
        self.pointer = NO_HEADING
        self.was_pressed = True
        if self.is_open:
            self._add(heading)
            self._pressed |= 1 << heading
            self._latest, self._latest_ms = heading, 0

    def hold(self, headings: int) -> None:
        """`headings` has a bit for each direction that is down. It must have been pressed too."""
        self._held = headings & self._pressed

    def press_button(self) -> None:
        """The one button takes the door that is pointed at. Its first press starts the pointer."""
        if self.pointer != NO_HEADING:
            self._add(self.pointer | _EXACT)
            self.pointer = NO_HEADING
        self.has_one_button = True

    def turn_pointer(self, room: int, way: int) -> None:
        """To the next open door: clockwise if `way` is 1, and the other way if it is -1."""
        self._pointed_ms = 0
        for turn in range(1, 5):
            heading = (self.pointer + way * turn) & 3
            if self._maze.has_door(room, heading):
                self.pointer = heading
                return

    def stop_running(self) -> None:
        self._has_moved = False

    def receive(self, offset: int, letters: str) -> int:
        """Take as many of a host's keys as fit. Returns how many it has sent in all."""
        codes = [(PRESS_LETTERS + TRY_LETTERS).index(letter) for letter in letters]
        if offset > self._received:
            raise LookupError("some keys are missing")
        for code in codes[self._received - offset :]:  # a repeated request adds nothing
            if self.is_open or code & _EXACT or self.backlog():
                self._add(code)
            else:
                self._received = self._taken = self._received + 1
                self.was_pressed = True
        return self._received

    def pass_time(self, ms: int) -> None:
        self._latest_ms = min(self._latest_ms + ms, _REPEAT_MS)
        self._pointed_ms = min(self._pointed_ms + ms, _POINT_MS)

    def choose(self, room: int) -> int:
        """The heading of the next move, or WAIT."""
        heading = self._next_pressed(room)
        if heading == NO_HEADING:
            runs_on = self.has_one_button or self.follows_corridors
            heading = self._along_corridor(room) if runs_on else self._next_held(room)
        self.is_waiting = heading == NO_HEADING
        if not self.is_waiting:
            self._heading, self._has_moved = heading, True
            return heading
        if self.has_one_button:
            self._point(room)
        return WAIT

    def _add(self, code: int) -> None:
        if self.backlog() < _QUEUE:
            self._queue[self._received % _QUEUE] = code
            self._received += 1

    def _next_pressed(self, room: int) -> int:
        while self.backlog():
            code = self._queue[self._taken % _QUEUE]
            heading = code & 3
            if not code & _EXACT and self._is_early(room, heading):
                return self._heading
            self._taken += 1
            if self._maze.has_door(room, heading):
                return heading
            if self.is_waiting or not self._held >> self._heading & 1:
                self.bump = heading
        return NO_HEADING

    def _is_early(self, room: int, turn: int) -> bool:
        """Whether a moving robot cannot make this turn here, but can in the room ahead."""
        maze, ahead = self._maze, self._heading
        if self.is_waiting or not self._has_moved or maze.has_door(room, turn):
            return False
        return maze.has_door(room, ahead) and maze.has_door(maze.neighbour(room, ahead), turn)

    def _next_held(self, room: int) -> int:
        """The direction that was pressed last if its door is open, or else straight on."""
        if self._latest_ms < _REPEAT_MS and self._latest == self._heading:
            return NO_HEADING
        latest, ahead = self._latest, self._heading
        if latest != NO_HEADING and self._held >> latest & 1 and self._maze.has_door(room, latest):
            return latest
        is_open = self._held >> ahead & 1 and self._maze.has_door(room, ahead)
        return ahead if is_open else NO_HEADING

    def _along_corridor(self, room: int) -> int:
        """A moving robot needs no press where there is only one way on."""
        if self.is_waiting or not self._has_moved:
            return NO_HEADING
        onward = NO_HEADING
        for heading in range(4):
            if heading != opposite(self._heading) and self._maze.has_door(room, heading):
                if onward != NO_HEADING:
                    return NO_HEADING
                onward = heading
        return onward

    def _point(self, room: int) -> None:
        """Each open door has its turn, clockwise. The first turn is longer, to allow for thought.

        It goes to a door that is still lit, or else to the trail, and never to a dead end.
        """
        if self.pointer == NO_HEADING:
            best = -1
            for turn in range(3, 7):  # from the left, with the way back last
                heading = (self._heading + turn) & 3
                if self._maze.has_door(room, heading):
                    shade = shade_at(self._canvas, (room << 2) + self._hallways[heading])
                    if best < shade and best < PAINT:  # DEAD_END < TRAIL < every paint
                        self.pointer, best = heading, shade
            self._pointed_ms = -_POINT_MS
        elif self.points_by_itself and self._pointed_ms >= _POINT_MS:
            self.turn_pointer(room, 1)
