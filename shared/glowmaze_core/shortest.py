"""The flood-fill solver: water spreads from the goals, and the robot follows it back.

Breadth-first search reaches every room by a shortest way, so the path is a shortest one.
"""

from .compat import const
from .flood import downhill, flood_from_goals
from .maze import Maze, opposite
from .steps import ARRIVE, EBB, ENTER, NO_ROUTE, START, SWELL, WAVE, pack
from .trail import ON_PATH, SEEN
from .workspace import Workspace

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator


def flood_fill(maze: Maze, work: Workspace) -> "Iterator[int]":
    return _solve(maze, work, _waves(maze, work))


def _solve(maze: Maze, work: Workspace, waves: "Iterator[int]") -> "Iterator[int]":
    marks = work.cleared_marks(maze.rooms)
    room = maze.start
    yield pack(START, room)
    yield from waves  # which floods the maze
    if not marks[room] & SEEN:
        yield pack(NO_ROUTE, room)
        return
    heading = downhill(marks, room)
    while not maze.is_goal(room):
        room = maze.neighbour(room, heading)
        onward = downhill(marks, room)
        marks[room] = ON_PATH | opposite(heading)
        yield pack(ENTER, room, heading)
        heading = onward
    yield pack(ARRIVE, room)


def _waves(maze: Maze, work: Workspace) -> "Iterator[int]":
    """Flood the maze, and tell of the water's front at each distance, up to the start's."""
    flooded = flood_from_goals(maze, work)
    queue = work.per_room
    distance = work.per_door
    front = 0  # where in the queue the rooms of the present distance begin
    arrived = False
    while work.watched and front < flooded and not arrived:
        end = front
        while end < flooded:
            room = queue[end]
            heading = downhill(work.marks, room)
            distance[room] = (
                0 if maze.is_goal(room) else distance[maze.neighbour(room, heading)] + 1
            )
            if distance[room] > distance[queue[front]]:
                break
            arrived = arrived or room == maze.start
            yield pack(WAVE, room, heading)
            end += 1
        yield pack(SWELL, queue[end - 1])
        for index in range(front, end):
            yield pack(EBB, queue[index], downhill(work.marks, queue[index]))
        front = end
