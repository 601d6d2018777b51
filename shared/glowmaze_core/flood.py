"""Flood fill: water spreads from the goals, and each room remembers which way it came."""

from .compat import const, micropython, ptr8, ptr16
from .maze import GOAL, Maze
from .trail import BACK, LIT, SEEN
from .workspace import Workspace

_DOWNHILL = const(4)


def flood_from_goals(maze: Maze, work: Workspace) -> int:
    """Mark as SEEN the rooms that can reach a goal without crossing a LIT room, and count them."""
    sources = _drain(maze.cells, work.marks, work.links, maze.rooms)
    return _spread(maze.cells, work.marks, work.links, maze.width, sources)


def flood_from(maze: Maze, work: Workspace, room: int, heading: int = 0) -> int:
    """Add to a flood: water reaches `room` from the neighbour at `heading`, and spreads on."""
    work.marks[room] = work.marks[room] & BACK | SEEN | heading << _DOWNHILL
    work.links[0] = room
    return _spread(maze.cells, work.marks, work.links, maze.width, 1)


def downhill(marks: bytearray, room: int) -> int:
    """The heading from a flooded room towards a goal."""
    return marks[room] >> _DOWNHILL


@micropython.viper
def _drain(cells: ptr8, marks: ptr8, queue: ptr16, rooms: int) -> int:
    """Wipe the last flood, keep the path, and queue the goals."""
    goal = int(GOAL)
    path = int(LIT | BACK)
    seen = int(SEEN)
    count = 0
    for room in range(rooms):
        if cells[room] & goal:
            marks[room] = marks[room] & path | seen
            queue[count] = room
            count += 1
        else:
            marks[room] = marks[room] & path
    return count


@micropython.viper
def _spread(cells: ptr8, marks: ptr8, queue: ptr16, width: int, count: int) -> int:
    """Breadth first from the `count` queued rooms. The headings are unrolled for speed."""
    seen = int(SEEN)
    blocked = int(LIT) | seen
    head = 0
    while head < count:
        room = queue[head]
        head += 1
        cell = cells[room]
        if cell & 1 and not marks[room - width] & blocked:
            marks[room - width] = marks[room - width] | seen | 2 << _DOWNHILL
            queue[count] = room - width
            count += 1
        if cell & 2 and not marks[room + 1] & blocked:
            marks[room + 1] = marks[room + 1] | seen | 3 << _DOWNHILL
            queue[count] = room + 1
            count += 1
        if cell & 4 and not marks[room + width] & blocked:
            marks[room + width] = marks[room + width] | seen
            queue[count] = room + width
            count += 1
        if cell & 8 and not marks[room - 1] & blocked:
            marks[room - 1] = marks[room - 1] | seen | 1 << _DOWNHILL
            queue[count] = room - 1
            count += 1
    return count
