"""Settles the start and the goals, by one set of rules for every form."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from glowmaze_core.maze import Maze

from ..errors import BadInput
from .layers import mark_by_convention
from .reading import Cell, Given, Reading, Source

GIVE_START, GIVE_GOAL = "give --start COL,ROW", "give --goal COL,ROW"
GIVE_ENDS = "give --start COL,ROW and --goal COL,ROW"


_ANSWER_MARKS = "*oOx\u00b7\u2022\u25cf"  # with which programs draw a path


@dataclass(frozen=True)
class Strangers:
    """The marks in a text that are no wall, floor, start or goal."""

    rooms: Sequence[int]
    marks: str  # one of each kind
    cause: str  # to give if they stay unexplained


@dataclass(frozen=True)
class Clues:
    """What a file shows of its start and goals. Rooms and squares go by their numbers."""

    starts: Sequence[int] = ()
    goals: Sequence[int] = ()
    openings: Sequence[int] = ()  # in the outer wall, in reading order
    start_from: Source = Source.MARK
    goals_from: Source = Source.MARK
    doubt: str = ""  # why nothing that is unmarked may be assumed
    many_exits: bool = False  # of over two openings, the first may still be taken as the way in
    convention: bool = False  # with no opening, a micromouse maze's start and goals apply


def settle(maze: Maze, clues: Clues, given: Given) -> Reading:
    """What is given comes first, then marks, then openings. `maze` comes with no goals."""
    starts, goals = list(clues.starts), list(clues.goals)
    start_from, goals_from = clues.start_from, clues.goals_from
    if given.start:
        starts, start_from = [_room_at(maze, given.start, "start")], Source.GIVEN
    if given.goals:
        goals, goals_from = [_room_at(maze, cell, "goal") for cell in given.goals], Source.GIVEN
    taken = {*starts, *goals, *clues.starts, *clues.goals}
    free = [room for room in clues.openings if room not in taken]

    unclear = clues.doubt if not (starts and goals) else ""
    if len(starts) > 1:
        unclear = f"{_place(maze, starts[1])}: a second entrance; keep one, or {GIVE_START}"
    elif not starts and free and not unclear:
        if len(free) > (1 if goals else 2) and not clues.many_exits:
            unclear = f"{len(free)} openings could be the way in; {GIVE_START}"
        else:
            starts, start_from = [free.pop(0)], Source.OPENING
    if not goals:
        goals, goals_from = free, Source.OPENING
    if maze.squares and len(starts) == 1 and not unclear:
        beside = {
            maze.neighbour(starts[0], way) for way in range(4) if maze.has_door(starts[0], way)
        }
        if start_from == Source.OPENING and beside.intersection(clues.openings):
            unclear = f"{_place(maze, starts[0])}: the first opening is over one square wide; "
            unclear += GIVE_ENDS
        elif goals_from == Source.OPENING and beside.intersection(
            goals, _along_rim(maze, starts[0])
        ):
            unclear = f"no goal is marked, and the border beside the start is open; {GIVE_GOAL}"

    maze.start = starts[0] if starts else 0
    for goal in goals:
        maze.add_goal(goal)
    reading = Reading(maze, (), unclear, start_from, goals_from)
    if unclear:
        return replace(reading, start_from=None, goals_from=goals_from if goals else None)
    if clues.convention and not clues.openings:
        mark_by_convention(maze, not starts, not goals)
        start_from = start_from if starts else Source.CONVENTION
        return Reading(maze, (), "", start_from, goals_from if goals else Source.CONVENTION)
    if not starts:
        unclear = "there is no entrance: no start is marked, and no opening is free to be one; "
        unclear += GIVE_START if goals else GIVE_ENDS
        return Reading(maze, (), unclear, None, goals_from if goals else None)
    if not goals:
        unclear = f"no goal is marked, and no opening is free to be one; {GIVE_GOAL}"
        return Reading(maze, (), unclear, start_from, None)
    return reading


def check_strangers(strangers: Strangers, reading: Reading, given: Given) -> None:
    """They are floor if they are the two ends that the user gave, or if they draw an answer."""
    if given.has_ends and len(strangers.rooms) <= 2:
        return
    maze, left = reading.maze, set(strangers.rooms) - {reading.maze.start}
    could_be_answer = len(left) > 2 and strangers.marks in {*_ANSWER_MARKS} and not reading.unclear
    reached, is_through = [maze.start] if could_be_answer else [], False
    for room in reached:
        beside = {maze.neighbour(room, way) for way in range(4) if maze.has_door(room, way)}
        is_through = is_through or any(map(maze.is_goal, beside))
        reached += beside & left
        left -= beside
    if left or not is_through:
        few = strangers.rooms if len(strangers.rooms) <= 2 else ()
        cells = " and ".join("{},{}".format(*maze.position(room)) for room in few)
        raise BadInput(strangers.cause + (f" (unknown marks at {cells})" if few else ""))


def _along_rim(maze: Maze, square: int) -> list[int]:
    """A border square's neighbours along its border."""
    outward = [way for way in range(4) if not maze.has_neighbour(square, way)]
    return [maze.neighbour(square, (way + turn) % 4) for way in outward for turn in (1, 3)]


def _room_at(maze: Maze, cell: Cell, role: str) -> int:
    column, row = cell
    if not (0 <= column < maze.width and 0 <= row < maze.height):
        size = f"{maze.width}x{maze.height} {'squares' if maze.squares else 'rooms'}"
        raise BadInput(f"the {role} {column},{row} is outside the {size}; COL,ROW count from 0")
    if maze.is_black(row * maze.width + column):
        raise BadInput(
            f"the {role} {column},{row} is in a wall; COL,ROW count from 0 at the top left, "
            "and --wall says which mark is the wall"
        )
    return row * maze.width + column


def _place(maze: Maze, room: int) -> str:
    return "row {1}, column {0}".format(*maze.position(room))
