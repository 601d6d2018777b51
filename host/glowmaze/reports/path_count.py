"""The verifier's own count of simple paths. It shares no code or method with `counting`.

How a path can go on from a room depends only on which rooms it can still use. So all the paths
that reach a room with the same rooms remaining are followed together, and counted.
"""

from collections import Counter, defaultdict

from glowmaze_core.maze import Maze

# The count gives up after visiting so many more rooms than the maze has, which takes a few seconds.
_BUDGET = 2_000_000


def count_paths(maze: Maze) -> tuple[int, bool]:
    """The number of simple solutions that were found within the budget, and whether that is all."""
    found, spent = 0, -maze.rooms
    waiting: dict[int, Counter[tuple[int, frozenset[int]]]] = defaultdict(Counter)
    waiting[maze.rooms][maze.start, _usable_rooms(maze, maze.start, range(maze.rooms))] = 1
    while waiting:
        for (room, rooms), paths in waiting.pop(max(waiting)).items():
            remaining = set(rooms)
            while (
                not maze.is_goal(room)
                and len(options := _neighbours_in(maze, room, remaining)) == 1
            ):
                room = options[0]
                remaining.remove(room)
            if maze.is_goal(room):
                found += paths
                continue
            for option in options:
                spent += len(remaining)
                if spent > _BUDGET:
                    return found, False
                onward = _usable_rooms(maze, option, remaining)
                waiting[len(onward)][option, onward] += paths
    return found, True


def _neighbours_in(maze: Maze, room: int, rooms: set[int] | range) -> list[int]:
    doors = (maze.neighbour(room, way) for way in range(4) if maze.has_door(room, way))
    return [other for other in doors if other in rooms]


def _usable_rooms(maze: Maze, first: int, rooms: set[int] | range) -> frozenset[int]:
    """Those of `rooms` that a path can go on to from `first`, without the dead ends."""
    doors: dict[int, list[int]] = {}
    reached, waiting = {first}, [first]
    while waiting:
        room = waiting.pop()
        if not maze.is_goal(room):
            doors[room] = _neighbours_in(maze, room, rooms)
            waiting += [other for other in doors[room] if other not in reached]
            reached.update(doors[room])
    for room in doors:
        while room != first and len(doors.get(room, ())) == 1:
            reached.remove(room)
            dead_end, room = room, doors[room].pop()
            doors[room].remove(dead_end)
    return frozenset(reached - {first})
