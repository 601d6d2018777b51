"""Any mouse's run, told again from its moves: as a path, and as the steps of a show."""

from collections.abc import Iterator
from itertools import pairwise

from glowmaze_core import steps
from glowmaze_core.driving import notation
from glowmaze_core.maze import Maze
from glowmaze_core.solvers import Solver
from glowmaze_core.workspace import Workspace

from ..errors import BadInput
from ..solving import Cell, path_through
from .headless import HeadlessMms, Point


def driven(maze: Maze, moves: str) -> HeadlessMms:
    """Raises BadInput unless these are moves through this maze."""
    mms = HeadlessMms(maze)
    for index, (letter, length) in enumerate(notation.read_moves(moves), 1):
        if letter in notation.EIGHTHS:
            mms.turn(notation.EIGHTHS[letter])
        elif letter == notation.RESET:
            mms.reset()
        elif letter != notation.CRASH and not mms.move(length * notation.HALF_STEPS.get(letter, 0)):
            raise BadInput(f"move {index} ({letter}{length or ''}) cannot be driven in this maze")
    return mms


def best_path(mms: HeadlessMms) -> list[Cell]:
    """The rooms of the best run, with its loops dropped."""
    run = [mms.track[at] for at in mms.best_run]
    crossed = [_room_between(mms, here, there) for here, there in pairwise(run)]
    rooms = (mms.maze.start, *crossed, *map(mms.room_at, run[-1:]))
    return path_through(mms.maze, map(mms.maze.position, rooms))


class ArenaReplay(Solver):
    """Shows a whole drive, and then its best run as the race. Walls appear as they are met."""

    name = "mouse"
    explores = True

    def __init__(self, mms: HeadlessMms) -> None:
        self._mms = mms

    def steps(self, maze: Maze, work: Workspace) -> Iterator[int]:
        mms = self._mms
        track, best = mms.track, mms.best_run
        ends_with_best = bool(best) and best.stop == len(track)
        yield steps.pack(steps.START, maze.start)
        yield from _walls(maze, maze.start)
        yield from _follow(mms, track[: best.start + 1] if ends_with_best else track, steps.DOORWAY)
        yield from _follow(mms, track[best.start : best.stop], steps.RACE_DOORWAY)
        end = mms.room_at(track[best[-1] if best else -1])
        yield steps.pack(steps.ARRIVE if best else steps.FAILED, end)


def _follow(mms: HeadlessMms, track: list[Point], doorway: int) -> Iterator[int]:
    for here, (x, y) in pairwise(track):
        if x % 2 and y % 2:
            yield steps.pack(steps.CENTRE, mms.room_at((x, y)))
            continue
        left = _room_between(mms, here, (x, y))
        is_north_or_east = mms.room_at((x, y)) != left
        heading = (0 if x % 2 else 1) + (0 if is_north_or_east else 2)
        room = mms.maze.neighbour(left, heading)
        yield steps.pack(doorway, room, heading)
        yield from _walls(mms.maze, room)


def _walls(maze: Maze, room: int) -> Iterator[int]:
    ways = (way for way in maze.ways(room) if not maze.has_door(room, way))
    return (steps.pack(steps.WALL, room, way) for way in ways)


def _room_between(mms: HeadlessMms, here: Point, there: Point) -> int:
    """The one room that a half step lies in."""
    return mms.room_at(((here[0] + there[0]) // 2, (here[1] + there[1]) // 2))
