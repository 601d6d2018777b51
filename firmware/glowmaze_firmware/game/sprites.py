"""What the game draws over a show's picture: a figure, the pointer, a bump and a win's path.

They borrow shades that only a flood or an explorer would use.
"""

from array import array

from glowmaze_core.compat import const, micropython, ptr8, ptr16
from glowmaze_core.maze import Maze

from ..frame import Frame
from ..shades import CREST, EXPLORED, FELT_WALL, GOAL_ROOM, PATH, ROBOT, SHADES, WATER
from ..show.canvas import hallway_offsets, set_shade, shade_at
from ..show.palette import mix
from . import NO_HEADING

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from .figure import Figure

_NOWHERE = const(-1)
_TINY = const(7)  # pixels
_BUMP_MS = const(200)
_BLINK_MS = const(256)
_LIT_PATH = SHADES - 1  # a paint that a finished maze does not have
_BUMP_COLOUR = const(0xFF0000)
_POINTED_COLOUR = const(0xE870FF)

# The sprites, from the lowest to the one on top.
_POINTED_ROOM = const(0)
_FIGURE = const(1)
_POINTER = const(2)
_BUMP = const(3)
_SPRITES = const(4)


class Sprites:
    """They are put on the canvas only while it is drawn, so the scene never knows of them."""

    def __init__(self, maze: Maze, canvas: ptr16, frame: Frame) -> None:
        self.have_changed = False
        self._maze = maze
        self._canvas = canvas
        self._frame = frame
        self._hallways = hallway_offsets(maze.width)
        self._spots = array("i", [_NOWHERE] * _SPRITES)
        self._shades = bytearray(_SPRITES)
        self._covered = bytearray(_SPRITES)
        self._bump_ms = self._blink_ms = 0

    def door_spot(self, room: int, heading: int) -> int:
        """Where a door or a wall is seen. A black-and-white maze shows the square beyond."""
        maze = self._maze
        if heading == NO_HEADING or not maze.has_neighbour(room, heading):
            return _NOWHERE
        if maze.squares:
            return maze.neighbour(room, heading) << 2
        return (room << 2) + self._hallways[heading]

    def point(self, room: int, heading: int) -> None:
        """The robot reaches into the doorway, and the room beyond lights up.

        The doorway lights up instead if that room holds a goal or a figure, or may be out of view.
        """
        frame, beyond, doorway = self._frame, _NOWHERE, CREST
        if heading != NO_HEADING and min(frame.width, frame.height) >= _TINY:
            spot = self._maze.neighbour(room, heading) << 2
            if spot != self._spots[_FIGURE] and shade_at(self._canvas, spot) != GOAL_ROOM:
                beyond, doorway = spot, ROBOT
        frame.palette[CREST] = _POINTED_COLOUR
        self._place(_POINTED_ROOM, beyond, CREST)
        self._place(_POINTER, self.door_spot(room, heading), doorway)

    def bump(self, room: int, heading: int) -> None:
        """The robot and the wall flash red."""
        self._frame.palette[FELT_WALL] = _BUMP_COLOUR
        self._bump_ms = _BUMP_MS
        self._place(_BUMP, self.door_spot(room, heading), FELT_WALL)
        self.have_changed = True

    def end_bump(self) -> None:
        if self._bump_ms:
            self._bump_ms = 0
            self._spots[_BUMP] = _NOWHERE
            self.have_changed = True

    def show_figure(self, figure: "Figure | None") -> None:
        """It takes two shades in turn, so it blinks on a panel without colours too."""
        if figure is None or figure.room < 0:
            self._place(_FIGURE, _NOWHERE, EXPLORED)
            return
        self._frame.palette[EXPLORED] = figure.colour
        self._frame.palette[WATER] = mix(0, figure.colour, figure.blinked)
        self._place(_FIGURE, figure.room << 2, self.figure_shade())

    def figure_shade(self) -> int:
        return EXPLORED if self._blink_ms < _BLINK_MS else WATER

    def blink_path(self) -> None:
        """A module of two colours shows PATH in red. So the frame's path takes two other shades in
        turn, which blink there in green, and on a colour panel are both the path's own colour."""
        frame = self._frame
        frame.palette[_LIT_PATH] = frame.palette[WATER] = frame.palette[PATH]
        _shade_path(frame.shades, frame.pixels, _LIT_PATH if self._blink_ms < _BLINK_MS else WATER)

    def restore_path(self) -> None:
        """Before the scene draws, which would take those shades for a change."""
        _shade_path(self._frame.shades, self._frame.pixels, PATH)

    def pass_time(self, ms: int) -> None:
        self._blink_ms = (self._blink_ms + ms) % (2 * _BLINK_MS)
        if self._bump_ms > ms:
            self._bump_ms -= ms
        else:
            self.end_bump()

    def put_on(self) -> None:
        for sprite in range(_SPRITES):
            spot = self._spots[sprite]
            if spot != _NOWHERE:
                self._covered[sprite] = shade_at(self._canvas, spot)
                set_shade(self._canvas, spot, self._shades[sprite])

    def take_off(self) -> None:
        for sprite in range(_SPRITES - 1, -1, -1):
            if self._spots[sprite] != _NOWHERE:
                set_shade(self._canvas, self._spots[sprite], self._covered[sprite])
        frame, figure = self._frame, self._shades[_FIGURE]
        if self._bump_ms:
            _flash(frame.shades, frame.timers, frame.pixels, ROBOT, FELT_WALL)
        if self.have_changed and self._spots[_FIGURE] != _NOWHERE:  # a fade would muddy its colour
            _flash(frame.shades, frame.timers, frame.pixels, figure, figure)
        self.have_changed = False

    def _place(self, sprite: int, spot: int, shade: int) -> None:
        if spot != self._spots[sprite] or shade != self._shades[sprite]:
            self._spots[sprite] = spot
            self._shades[sprite] = shade
            self.have_changed = True


@micropython.viper
def _flash(shades: ptr8, timers: ptr16, pixels: int, old: int, new: int) -> int:
    """The pixels of either shade take the new one, with no fade."""
    while pixels:
        pixels -= 1
        if shades[pixels] == old or shades[pixels] == new:
            shades[pixels] = new
            timers[pixels] = 1
    return new


@micropython.viper
def _shade_path(shades: ptr8, pixels: int, new: int) -> int:
    chosen = 1 << int(PATH) | 1 << int(WATER) | 1 << int(_LIT_PATH)  # a bit for each shade
    for pixel in range(pixels):
        if chosen >> shades[pixel] & 1:
            shades[pixel] = new
    return new
