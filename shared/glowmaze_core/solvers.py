"""The solvers by name, and the choice of one for a maze."""

from .compat import const, micropython, ptr8
from .explorer import Explorer
from .flood import flood_from
from .follower import follow_wall
from .maze import GOAL, Maze
from .robot import LEFT, RIGHT, SimulatedRobot, course_of
from .search import search
from .solutions import solutions
from .workspace import Workspace, keep_bits

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

SOLVERS = ("left-hand", "right-hand", "search", "flood", "mouse")
ALL = "all"


def solver_steps(name: str, maze: Maze, work: Workspace, limit: int = 0) -> "Iterator[int]":
    """The steps of one of SOLVERS, or of ALL. `work` is not touched before the first step."""
    if name == "left-hand" or name == "right-hand":
        hand = LEFT if name == "left-hand" else RIGHT
        return follow_wall(SimulatedRobot(maze), course_of(maze), work.marks, hand)
    if name == "search":
        return search(maze, work.marks)
    if name == "flood" or name == ALL:
        return solutions(maze, work, limit if name == ALL else 1)
    if name == "mouse":
        return Explorer(SimulatedRobot(maze), course_of(maze), work).steps()
    raise ValueError("no such solver")


def default_solver(maze: Maze, work: Workspace) -> str:
    """The wall follower where it is sure to get through; `search` always has a definite answer."""
    keep_bits(work.marks, maze.rooms, 0)
    reached = flood_from(maze, work, maze.start)
    if not _reaches_goal(maze.cells, work.marks, maze.rooms):
        return "search"
    return "search" if _count_loops(maze, work, reached - 1) else "left-hand"


def count_loops(maze: Maze, work: Workspace) -> int:
    """The doors beyond those that each connected part needs to hang together."""
    keep_bits(work.marks, maze.rooms, 0)
    return _count_loops(maze, work, 0)


def _count_loops(maze: Maze, work: Workspace, needed: int) -> int:
    """`needed` doors hold together the part that is already flooded."""
    room = _next_unseen(maze.cells, work.marks, 0, maze.rooms)
    while room < maze.rooms:
        needed += flood_from(maze, work, room) - 1
        room = _next_unseen(maze.cells, work.marks, room, maze.rooms)
    return _count_doors(maze.cells, maze.rooms) - needed


@micropython.viper
def _reaches_goal(cells: ptr8, marks: ptr8, rooms: int) -> bool:
    goal = int(GOAL)
    while rooms:
        rooms -= 1
        if cells[rooms] & goal and marks[rooms]:
            return True
    return False


@micropython.viper
def _count_doors(cells: ptr8, rooms: int) -> int:
    count = 0
    for room in range(rooms):
        count += (cells[room] >> 1 & 1) + (cells[room] >> 2 & 1)
    return count


@micropython.viper
def _next_unseen(cells: ptr8, marks: ptr8, room: int, rooms: int) -> int:
    """The first room from `room` on that has a door and no mark, or `rooms`."""
    while room < rooms and (marks[room] != 0 or cells[room] & 0b1111 == 0):
        room += 1
    return room
