"""Settles the start and the goals, by one set of rules for every form."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from glowmaze_core.maze import Maze

from ..errors import BadInput, advice
from .layers import mark_by_convention
from .reading import Cell, Given, Reading, Source


@dataclass(frozen=True)
class Clues:
    """What a file shows of its start and goals. Rooms and squares go by their numbers."""

    starts: Sequence[int] = ()
    goals: Sequence[int] = ()
    openings: Sequence[int] = ()  # in the outer wall, in reading order
    start_from: Source = Source.MARK
    goals_from: Source = Source.MARK
    doubt: str = ""  # if set, an unmarked start or goal is refused with this message
    many_exits: bool = False  # is the first opening the way in, even if there are more than two?
    convention: bool = False  # if there is no opening, do a micromouse's start and goals apply?
    other_wall: str = ""  # the mark or tone that is the wall if the reader chose wrongly


def give_start() -> str:
    return advice("give --start COL,ROW", "type its column and row under Start")


def give_goal() -> str:
    return advice("give --goal COL,ROW", "type its column and row under Goal")


def give_ends() -> str:
    return advice(
        "give --start COL,ROW and --goal COL,ROW",
        "type a column and a row under Start and under Goal",
    )


def give_wall(*choices: str) -> str:
    options = " or ".join(advice(f"--wall {choice}", choice) for choice in choices)
    return advice(f"give {options}", f"type {options} under Wall")


def settle(maze: Maze, clues: Clues, given: Given) -> Reading:
    """What is given comes first, then marks, then openings. `maze` comes with no goals."""
    starts, goals = list(clues.starts), list(clues.goals)
    start_from, goals_from = clues.start_from, clues.goals_from
    if given.start:
        starts, start_from = [_room_at(maze, given.start, "start", clues)], Source.GIVEN
    if given.goals:
        goals = [_room_at(maze, cell, "goal", clues) for cell in given.goals]
        goals_from = Source.GIVEN
    taken = {*starts, *goals, *clues.starts, *clues.goals}
    free = [room for room in clues.openings if room not in taken]

    unclear = clues.doubt if not (starts and goals) else ""
    if len(starts) > 1:
        unclear = f"{_place(maze, starts[1])}: a second entrance; keep one, or {give_start()}"
    elif not starts and free and not unclear:
        if len(free) > (1 if goals else 2) and not clues.many_exits:
            unclear = f"{len(free)} openings could be the way in; {give_start()}"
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
            unclear += give_ends()
        elif goals_from == Source.OPENING and beside.intersection(
            goals, _along_rim(maze, starts[0])
        ):
            unclear = f"no goal is marked, and the border beside the start is open; {give_goal()}"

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
        unclear += give_start() if goals else give_ends()
        return Reading(maze, (), unclear, None, goals_from if goals else None)
    if not goals:
        unclear = f"no goal is marked, and no opening is free to be one; {give_goal()}"
        return Reading(maze, (), unclear, start_from, None)
    return reading


def _along_rim(maze: Maze, square: int) -> list[int]:
    """A border square's neighbours along its border."""
    outward = [way for way in range(4) if not maze.has_neighbour(square, way)]
    return [maze.neighbour(square, (way + turn) % 4) for way in outward for turn in (1, 3)]


def _room_at(maze: Maze, cell: Cell, role: str, clues: Clues) -> int:
    column, row = cell
    if not (0 <= column < maze.width and 0 <= row < maze.height):
        size = f"{maze.width}x{maze.height} {'squares' if maze.squares else 'rooms'}"
        raise BadInput(f"the {role} {column},{row} is outside the {size}; COL,ROW count from 0")
    if maze.is_black(row * maze.width + column):
        cause = f"the {role} {column},{row} is in a wall; COL,ROW count from 0 at the top left"
        if wall := clues.other_wall:
            cause += f"; if the walls are {wall}, {give_wall(wall)}"
        raise BadInput(cause)
    return row * maze.width + column


def _place(maze: Maze, room: int) -> str:
    return "row {1}, column {0}".format(*maze.position(room))
