"""The picture of a maze: steps come in, and frames of shades go out.

The canvas has three bytes a room: the shades of the room and of the hallways to its east and
south. In the picture they are a pixel each, around a post. Black-and-white mazes show rooms only.
"""

from array import array

from glowmaze_core import steps
from glowmaze_core.compat import const, micropython, ptr8, ptr32
from glowmaze_core.maze import GOAL as GOAL_FLAG
from glowmaze_core.maze import Maze

from .palette import DARK, GOAL, LIT, OFF, OUTLINE, PATH, ROBOT, WALL

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from .paints import Paints


class Scene:
    """Starts as outlines for the painters; or, `unseen`, as bare posts for the explorer."""

    def __init__(self, maze: Maze, canvas: bytearray, unseen: bool) -> None:
        self.pitch = 1 if maze.squares else 2
        self.width = self.pitch * (maze.width - 1) + 1
        self.height = self.pitch * (maze.height - 1) + 1
        self.focus = maze.start  # the room where the action is
        self.paints: Paints | None = None
        self._maze = maze
        self._canvas = canvas
        self._unseen = unseen
        self._robot = False
        self._traced = False
        self._hallways = (2 - 3 * maze.width, 1, 2, -2)
        posts = WALL if unseen and not maze.squares else OFF
        self._layout = array("i", (maze.width, self.width, self.height, self.pitch - 1, posts))
        _prime(canvas, maze.width, maze.rooms, OFF if unseen else OUTLINE)

    def apply(self, step: int) -> None:
        canvas = self._canvas
        kind = steps.kind_of(step)
        room = steps.room_of(step)
        heading = steps.heading_of(step)
        at = 3 * room
        ahead = at + self._hallways[heading]
        behind = at + self._hallways[heading ^ 2]
        if kind == steps.JOIN or kind == steps.LOOP:
            if kind == steps.JOIN and self.paints:
                self.paints.join(room, heading)
            canvas[ahead] = canvas[at]
        elif kind == steps.ENTER:
            canvas[at] = canvas[behind] = LIT
        elif kind == steps.LEAVE or kind == steps.FORGET:
            self._abandon(room)
            room = self.focus if kind == steps.FORGET else self._maze.neighbour(room, heading)
        elif kind == steps.TRACE:
            canvas[at] = canvas[ahead] = PATH
            room = self._maze.neighbour(room, heading)
        elif kind == steps.HOME:
            canvas[at] = PATH
            self._traced = True
            self._robot = False
        elif kind == steps.START:
            _ready(canvas, self._maze.cells, self._maze.rooms)
            canvas[at] = DARK if self._unseen else LIT
            self._robot = True
        elif kind == steps.DRIVE:
            room = self.focus
        elif self._unseen:
            self._explore(kind, room, heading)
        self.focus = room

    def draw(self, frame: bytearray, width: int, height: int, left: int, top: int) -> None:
        """Fill a frame with the part of the picture whose top left pixel is (left, top)."""
        at = 3 * self.focus
        under = self._canvas[at]
        if self._robot:
            self._canvas[at] = ROBOT
        _draw(self._canvas, frame, self._layout, width, height, left, top)
        self._canvas[at] = under

    def _abandon(self, room: int) -> None:
        canvas = self._canvas
        maze = self._maze
        if self._traced:  # on to the next solution
            _replace(canvas, 3 * maze.rooms, PATH, LIT)
            self._traced = False
            self._robot = True
        canvas[3 * room] = GOAL if maze.is_goal(room) else DARK
        for heading in range(4):
            if maze.has_door(room, heading):
                canvas[3 * room + self._hallways[heading]] = DARK

    def _explore(self, kind: int, room: int, heading: int) -> None:
        canvas = self._canvas
        maze = self._maze
        at = 3 * room
        if kind == steps.WALL:
            square = 3 * maze.strides[heading]
            canvas[at + (square if maze.squares else self._hallways[heading])] = WALL
        elif kind == steps.MOVE and room != self.focus:
            canvas[at + self._hallways[heading ^ 2]] = DARK
            if not maze.is_goal(room):
                canvas[at] = DARK
        elif kind == steps.RACE:
            canvas[at] = canvas[at + self._hallways[heading ^ 2]] = PATH
            canvas[3 * maze.start] = PATH
        elif kind == steps.ARRIVE:
            canvas[at] = PATH
            self._robot = False


@micropython.viper
def _prime(canvas: ptr8, width: int, rooms: int, hallway: int) -> int:
    """Blank the rooms, and shade every hallway that lies between two rooms."""
    column = 0
    for room in range(rooms):
        column = column + 1 if column + 1 < width else 0
        canvas[3 * room] = 0
        canvas[3 * room + 1] = hallway if column else 0
        canvas[3 * room + 2] = hallway if room + width < rooms else 0
    return rooms


@micropython.viper
def _ready(canvas: ptr8, cells: ptr8, rooms: int) -> int:
    """Erase the outlines and show the goals."""
    outline = int(OUTLINE)
    flag = int(GOAL_FLAG)
    goal = int(GOAL)
    for room in range(rooms):
        at = 3 * room
        if cells[room] & flag:
            canvas[at] = goal
        if canvas[at + 1] == outline:
            canvas[at + 1] = 0
        if canvas[at + 2] == outline:
            canvas[at + 2] = 0
    return rooms


@micropython.viper
def _replace(canvas: ptr8, size: int, old: int, new: int) -> int:
    for at in range(size):
        if canvas[at] == old:
            canvas[at] = new
    return size


@micropython.viper
def _draw(
    canvas: ptr8, frame: ptr8, layout: ptr32, width: int, height: int, left: int, top: int
) -> int:
    across = layout[1]
    down = layout[2]
    gaps = layout[3]  # 1 where there are hallways between the rooms
    posts = layout[4]
    pixel = 0
    for y in range(top, top + height):
        row = 3 * layout[0] * (y >> gaps) + 2 * (y & gaps)
        inside = across if y >= 0 and y < down else 0
        rim = posts if y >= -1 and y <= down else 0
        post = y & gaps
        for x in range(left, left + width):
            if x < 0 or x >= inside:
                frame[pixel] = rim if x >= -1 and x <= across else 0
            elif x & post:
                frame[pixel] = posts
            else:
                frame[pixel] = canvas[row + 3 * (x >> gaps) + (x & gaps)]
            pixel += 1
    return pixel
