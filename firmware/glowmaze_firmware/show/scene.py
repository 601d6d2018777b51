"""The picture of a maze: steps come in, and shades go out to a frame."""

from array import array

from glowmaze_core import steps
from glowmaze_core.compat import const, micropython, ptr8, ptr16
from glowmaze_core.maze import GOAL, Maze, opposite

from ..frame import TIMER_MS, Frame
from ..shades import (
    CREST,
    DEAD_END,
    EXPLORED,
    FELT_WALL,
    GOAL_ROOM,
    OFF,
    OUTLINE,
    PATH,
    ROBOT,
    SHADES,
    TRAIL,
    WATER,
)
from .camera import Camera, project
from .canvas import clear, hallway_offsets, replace, set_shade, shade_at
from .paints import Paints

_FADE_MS = const(280)  # how long a pixel takes to reach its new shade, but for these:
_QUICK_MS = const(100)  # what the robot lights


class Scene:
    """It starts with outlines for the painters. An explorer's starts dark when it sets out."""

    def __init__(self, maze: Maze, canvas: ptr16, delays: bytearray, explores: bool) -> None:
        self.focus = maze.start  # the room where the action is
        self.paints: Paints | None = None
        self.canvas = canvas
        self._maze = maze
        self._delays = delays
        self._explores = explores
        self._robot = False
        self._came_by = 0  # the hallway that the robot has just come through
        self._doorway = 0  # the hallway that it stands in, if it runs diagonals
        self._racing = False
        self._traced = False
        self._hallways = hallway_offsets(maze.width)
        self._posts = OFF
        self._spans = bytearray([_FADE_MS // TIMER_MS] * SHADES)
        for shade in (TRAIL, PATH, EXPLORED):
            self._spans[shade] = _QUICK_MS // TIMER_MS
        self._spans[ROBOT] = self._spans[CREST] = 1
        self._sizes = array("i", (0, 0, 0))
        clear(canvas, maze.width, maze.rooms, OUTLINE)

    def set_glide(self, ms: int) -> None:
        """The robot takes this long to cross from a room to a hallway, or back."""
        self._spans[ROBOT] = self._spans[CREST] = max(1, min(ms, _FADE_MS) // TIMER_MS // 2)

    def apply(self, step: int) -> None:
        maze = self._maze
        kind = steps.kind_of(step)
        room = steps.room_of(step)
        heading = steps.heading_of(step)
        spot = room << 2
        ahead = spot + self._hallways[heading]
        behind = spot + self._hallways[opposite(heading)]
        self._came_by = 0
        if kind == steps.JOIN or kind == steps.LOOP:
            if kind == steps.JOIN and self.paints:
                self.paints.join(room, heading)
            set_shade(self.canvas, ahead, shade_at(self.canvas, spot))
        elif kind == steps.ENTER:
            self._light(spot, behind, TRAIL)
        elif kind == steps.LEAVE:
            self._abandon(room)
            self._came_by = ahead
            room = maze.neighbour(room, heading)
        elif kind == steps.TRACE:
            self._light(spot, ahead, PATH)
            room = maze.neighbour(room, heading)
        elif kind == steps.MOVE and room != self.focus:
            self._came_by = behind
            if self._explores:
                self._light(behind if maze.is_goal(room) else spot, behind, EXPLORED)
        elif kind == steps.RACE:
            self._light(spot, behind, PATH)
            set_shade(self.canvas, maze.start << 2, PATH)
        elif kind == steps.DOORWAY or kind == steps.RACE_DOORWAY:
            self._racing = kind == steps.RACE_DOORWAY
            self._reach_doorway(room, behind)
        elif kind == steps.CENTRE:
            self._doorway = 0
            if self._racing:
                set_shade(self.canvas, spot, PATH)
        elif kind == steps.START:
            self._set_out()
        elif kind == steps.HOME or (kind == steps.ARRIVE and self._explores):
            set_shade(self.canvas, spot, PATH)
            self._traced = True
            self._robot = False
        else:
            self._apply_elsewhere(kind, room, heading)
            return
        self.focus = room

    @micropython.native  # see frame.py
    def draw(self, frame: Frame, camera: Camera, halfway: bool) -> None:
        """Set a frame's shades. `halfway` through a move, the robot is in the hallway."""
        gliding = halfway and self._came_by and not self._maze.squares
        spot = self._came_by if gliding else self._doorway or self.focus << 2
        under = shade_at(self.canvas, spot)
        if self._robot:
            set_shade(self.canvas, spot, ROBOT)
        sizes = self._sizes
        sizes[0], sizes[1], sizes[2] = frame.width, frame.height, self._posts
        project(
            0,
            0,
            self.canvas,
            camera.x.entries,
            camera.y.entries,
            sizes,
            frame.shades,
            frame.timers,
            self._spans,
            self._delays,
        )
        set_shade(self.canvas, spot, under)

    def _apply_elsewhere(self, kind: int, room: int, heading: int) -> None:
        """The steps that do not move the robot."""
        maze = self._maze
        hallway = (room << 2) + self._hallways[heading]
        if kind == steps.FORGET:
            self._abandon(room)
        elif kind == steps.BLAME:
            set_shade(self.canvas, room << 2, PATH)
        elif kind == steps.WALL:
            spot = maze.neighbour(room, heading) << 2 if maze.squares else hallway
            set_shade(self.canvas, spot, FELT_WALL)
        elif (kind == steps.WAVE or kind == steps.EBB) and not maze.is_goal(room):
            set_shade(self.canvas, hallway, WATER)
            if room != maze.start:
                set_shade(self.canvas, room << 2, CREST if kind == steps.WAVE else WATER)

    def _set_out(self) -> None:
        maze = self._maze
        if self._explores:
            clear(self.canvas, maze.width, maze.rooms, OFF)
            self._posts = OFF if maze.squares else FELT_WALL
        replace(self.canvas, maze.rooms, OUTLINE, OFF)
        _show_goals(self.canvas, maze.cells, maze.rooms)
        set_shade(self.canvas, maze.start << 2, EXPLORED if self._explores else TRAIL)
        self._robot = True

    def _reach_doorway(self, room: int, hallway: int) -> None:
        """A race lights only the spots that it passes, so a diagonal shows as one."""
        maze = self._maze
        self._doorway = 0 if maze.squares else hallway
        set_shade(self.canvas, hallway, PATH if self._racing else EXPLORED)
        if self._racing:
            set_shade(self.canvas, maze.start << 2, PATH)
            if maze.squares and not maze.is_goal(self.focus):  # which show no hallways
                set_shade(self.canvas, room << 2, PATH)
        elif not maze.is_goal(room):
            set_shade(self.canvas, room << 2, EXPLORED)

    def _light(self, spot: int, hallway: int, shade: int) -> None:
        """Shade a room, and the hallway that the robot is passing through."""
        set_shade(self.canvas, spot, shade)
        set_shade(self.canvas, hallway, shade)
        self._came_by = hallway

    def _abandon(self, room: int) -> None:
        maze = self._maze
        if self._traced:  # on to the next solution
            replace(self.canvas, maze.rooms, PATH, TRAIL)
            self._traced = False
            self._robot = True
        set_shade(self.canvas, room << 2, GOAL_ROOM if maze.is_goal(room) else DEAD_END)
        for heading in range(4):
            if maze.has_door(room, heading):
                set_shade(self.canvas, (room << 2) + self._hallways[heading], DEAD_END)


@micropython.viper
def _show_goals(canvas: ptr16, cells: ptr8, rooms: int) -> int:
    flag, shade = int(GOAL), int(GOAL_ROOM)
    for room in range(rooms):
        if cells[room] & flag:
            canvas[room] = canvas[room] & 0x7FE0 | shade
    return rooms
