"""Edits a maze, and checks it."""

import re
from dataclasses import asdict
from math import dist
from typing import Any

from glowmaze import solving
from glowmaze.errors import BadInput, in_file
from glowmaze.files import squares
from glowmaze.files.conversion import as_rooms, as_squares, shown_rooms
from glowmaze.files.layers import layers_of, ones
from glowmaze.solving import counting
from glowmaze.solving.survey import survey
from glowmaze_core.maze import BLACK, EAST, GOAL, NORTH, SOUTH, WEST, Maze

from .choices import Choices
from .tokens import check_rooms, maze_from, mended, token_of


def plan_of(maze: Maze) -> dict[str, Any]:
    outside = layers_of(maze).black if maze.squares else ones(shown_rooms(maze), b"\0")
    return {
        "token": token_of(maze),
        "width": maze.width,
        "height": maze.height,
        "squares": maze.squares,
        "start": maze.start,
        "cells": list(maze.cells[: maze.rooms]),
        "outside": list(outside),
    }


def plan(choices: dict[str, str]) -> dict[str, Any]:
    return plan_of(Choices(**choices).the_maze())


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


def empty(width: int, height: int, is_squares: bool) -> dict[str, Any]:
    """Rooms with no inner wall, or black squares with an entrance above and an exit below."""
    maze = _blank(width, height, is_squares)
    inset = 1 if is_squares and width > 2 else 0  # by the four rules, the corners are black
    _place_ends(maze, inset, [maze.rooms - 1 - inset])
    return plan_of(mended(maze))


def resize(token: str, size: str) -> dict[str, Any]:
    """Cut or extend the maze at its right and bottom. An end that is cut off moves inside.

    By the four rules, each white square that a cut lays open is an exit, so that needs no other.
    """
    if not (match := re.fullmatch(r"\s*([0-9]{1,9})\s*[xX\u00d7*,]\s*([0-9]{1,9})\s*", size)):
        raise BadInput(f"Size: it must be so many across and down, like 7x7, and not {size!r}")
    old = maze_from(token)
    with in_file("Size"):
        maze = _blank(int(match[1]), int(match[2]), old.squares)
    across = min(old.width, maze.width)
    for row in range(min(old.height, maze.height)):
        source, target = row * old.width, row * maze.width
        maze.cells[target : target + across] = old.cells[source : source + across]

    def nearest(room: int) -> int:
        column, row = old.position(room)
        return min(row, maze.height - 1) * maze.width + min(column, maze.width - 1)

    def is_kept(room: int) -> bool:
        return maze.position(nearest(room)) == old.position(room)

    start, openings = nearest(old.start), _cut_openings(old, maze)
    if openings and not is_kept(old.start):
        start = min(openings, key=lambda room: dist(maze.position(room), old.position(old.start)))
    exits = [room for room in openings if room != start]
    goals = [nearest(goal) for goal in old.goals() if is_kept(goal) or not exits]
    _place_ends(maze, start, goals + exits)
    return plan_of(mended(maze))


def island(width: int, height: int, seed: int) -> dict[str, Any]:
    """A maze with a corridor all round its goal, so that no wall leads there from outside."""
    maze = solving.generate(max(5, width), max(5, height), seed)
    maze.cells[maze.rooms - 1] &= ~GOAL
    goal = maze.height // 2 * maze.width + maze.width // 2
    maze.add_goal(goal)
    room = goal - maze.width - 1
    for heading in (EAST, EAST, SOUTH, SOUTH, WEST, WEST, NORTH, NORTH):
        maze.open_door(room, heading)
        room = maze.neighbour(room, heading)
    return plan_of(maze)


def _blank(width: int, height: int, is_squares: bool) -> Maze:
    check_rooms(width, height)
    cell = BLACK if is_squares else 1 << EAST | 1 << SOUTH
    return Maze(width, height, is_squares, bytearray([cell]) * (width * height))


def _cut_openings(old: Maze, maze: Maze) -> list[int]:
    """The white squares along the sides at which `maze` was cut out of `old`."""
    right = range(maze.width - 1, maze.rooms, maze.width) if maze.width < old.width else ()
    bottom = range(maze.rooms - maze.width, maze.rooms) if maze.height < old.height else ()
    return [room for room in (*right, *bottom) if maze.squares and not maze.is_black(room)]


def _place_ends(maze: Maze, start: int, goals: list[int]) -> None:
    maze.start = start
    for room in (start, *goals):
        maze.cells[room] &= ~BLACK
    for goal in goals:
        maze.add_goal(goal)


def _paint(maze: Maze, square: int, black: bool) -> None:
    if square == maze.start:
        return
    if black:
        maze.cells[square] = BLACK
    elif maze.is_black(square):
        maze.cells[square] = GOAL if len(maze.ways(square)) < 4 else 0  # an opening is an exit
