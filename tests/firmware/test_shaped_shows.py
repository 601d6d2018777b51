"""A maze in the shape of a name stays legible through its whole show."""

import pytest

import glowmaze
from glowmaze.files.forms import parse, serialise
from glowmaze.panels import panel_from
from glowmaze.playing.job import Job
from glowmaze.playing.player import Player
from glowmaze_core import steps
from glowmaze_core.maze import EAST, SOUTH
from glowmaze_core.solvers import SOLVERS
from glowmaze_firmware.shades import DEAD_END, FELT_WALL, OFF, OUTLINE
from glowmaze_firmware.show.settings import ShowSettings
from glowmaze_firmware.show.silhouette import has_shape
from rigs.mazes import contest_maze

DARK = (OFF, OUTLINE, DEAD_END, FELT_WALL)


def player_of(maze, solver, width, height):
    panel = panel_from({"width": width, "height": height, "supply_ma": 20000})
    return Player(Job("", maze, SOLVERS[solver], 1), panel, ShowSettings({}))


def pixels(player, but):
    player.draw()
    frame = player.display.frame
    return {
        divmod(at, frame.width)[::-1] for at, shade in enumerate(frame.shades) if shade not in but
    }


def in_squares(maze):
    return parse(serialise(maze, "bw")).maze


def corridors(maze):
    """The pixels of the rooms that have a door, and of those doors."""
    lit = set()
    for room in range(maze.rooms):
        x, y = maze.position(room)
        if any(maze.has_door(room, heading) for heading in range(4)):
            lit.add((x, y) if maze.squares else (2 * x, 2 * y))
        if not maze.squares:
            lit |= {(2 * x + 1, 2 * y)} if maze.has_door(room, EAST) else set()
            lit |= {(2 * x, 2 * y + 1)} if maze.has_door(room, SOUTH) else set()
    return lit


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("squares", [False, True])
@pytest.mark.parametrize(("size", "text"), [((16, 4), "Mia"), ((21, 12), "Jo")])
def test_just_the_name_is_lit_from_the_painting_to_the_rest(solver, squares, size, text):
    maze = glowmaze.generate(*size, 1, text=text)
    maze = in_squares(maze) if squares else maze
    panel = (maze.width, maze.height) if squares else (2 * size[0] - 1, 2 * size[1] - 1)
    player, name = player_of(maze, solver, *panel), corridors(maze)
    around = {(x + way, y) for x, y in name for way in (-1, 0, 1)}
    around |= {(x, y + way) for x, y in name for way in (-1, 1)}
    is_painted = SOLVERS[solver].explores  # which has no painters
    while not player.show.result:
        assert pixels(player, but=[OFF]) <= around
        lit = pixels(player, but=DARK)
        assert lit == name if is_painted else lit <= name
        ticks = player.show.ticks
        player.run_to(ticks + 1 if ticks < 2000 else ticks * 11 // 10)  # a random walk is long
        is_painted |= steps.kind_of(player.show.step) == steps.PAINTED
    assert is_painted
    assert pixels(player, but=DARK) == name


def test_the_last_view_of_a_large_shape_is_that_shape():
    ring = [[1, 1, 1], [1, 0, 1], [1, 1, 1]]
    player = player_of(glowmaze.generate(30, 30, shape=ring), "flood", 15, 15)
    player.run_to(10**6)
    hole = {(x, y) for x in range(5, 10) for y in range(5, 10)}
    assert pixels(player, but=DARK) == {(x, y) for x in range(15) for y in range(15)} - hole


def test_a_few_sealed_rooms_or_walls_of_squares_make_no_shape():
    maze = contest_maze(1)
    for heading in maze.ways(40):
        maze.shut_door(40, heading)
    assert not has_shape(maze)
    assert not has_shape(in_squares(glowmaze.generate(9, 9)))
