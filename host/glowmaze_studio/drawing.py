"""Edits a maze, and checks it."""

from dataclasses import asdict
from typing import Any

from glowmaze.files import squares
from glowmaze.files.conversion import as_rooms, as_squares
from glowmaze.solving import counting
from glowmaze.solving.survey import survey
from glowmaze_core.maze import BLACK, EAST, GOAL, SOUTH, Maze

from .tokens import maze_from, mended, token_of


def plan_of(maze: Maze) -> dict[str, Any]:
    return {
        "token": token_of(maze),
        "width": maze.width,
        "height": maze.height,
        "squares": maze.squares,
        "start": maze.start,
        "cells": list(maze.cells[: maze.rooms]),
    }


def check(token: str) -> dict[str, Any]:
    """What the `check` command finds. The four rules are for black-and-white mazes."""
    maze = maze_from(token)
    problems = squares.read(as_squares(maze)).problems if maze.squares else ()
    return asdict(survey(maze, True)) | {"problems": list(map(asdict, problems))}


def count(token: str) -> str:
    """As text, since it can be too long for the page's numbers."""
    return f"{counting.count(maze_from(token)):,}"


def edit(token: str, tool: str, room: int, heading: int, on: bool) -> dict[str, Any]:
    """Put down or take away a "wall", a "start" or a "goal". What cannot be done is left undone."""
    maze = maze_from(token)
    if tool == "start":
        if maze.is_black(room):
            _paint(maze, room, black=False)
        # By the four rules an opening is the entrance or an exit, and the old entrance stays open.
        if maze.squares and len(maze.ways(maze.start)) < 4:
            maze.add_goal(maze.start)
        maze.start = room
        maze.cells[room] &= ~GOAL
    elif tool == "goal":
        maze.cells[room] = maze.cells[room] & ~BLACK | GOAL if on else maze.cells[room] & ~GOAL
    elif maze.squares:
        _paint(maze, room, black=on)
    elif maze.has_neighbour(room, heading):
        (maze.shut_door if on else maze.open_door)(room, heading)
    return plan_of(mended(maze))


def redraw(token: str, how: str) -> dict[str, Any]:
    """The same maze as "squares" or as "rooms", or a "blank" one with its size and its ends."""
    maze = maze_from(token)
    if how == "squares":
        return plan_of(maze if maze.squares else squares.read(as_squares(maze)).maze)
    if how == "rooms":
        return plan_of(as_rooms(maze))
    for room in range(maze.rooms):
        if not maze.squares:
            maze.cells[room] |= 1 << EAST | 1 << SOUTH
        elif not maze.is_goal(room):
            _paint(maze, room, black=True)
    return plan_of(mended(maze))


def _paint(maze: Maze, square: int, black: bool) -> None:
    if square == maze.start:
        return
    if black:
        maze.cells[square] = BLACK
    elif maze.is_black(square):
        maze.cells[square] = GOAL if len(maze.ways(square)) < 4 else 0  # an opening is an exit
