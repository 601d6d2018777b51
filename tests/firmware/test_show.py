import itertools

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import glowmaze
from glowmaze_core import steps
from glowmaze_core.maze import Maze
from glowmaze_firmware.controller import rooms_to_fill
from glowmaze_firmware.palette import DARK, GOAL, LIT, OFF, OUTLINE, PAINT, PATH, ROBOT, WALL
from glowmaze_firmware.show import Programme, Show
from glowmaze_firmware.stage import Stage
from rigs.mazes import SQUARES, any_maze, contest_maze, from_text, graph_of, hallways


class Watch:
    """A show on a panel that fits it exactly, or on one of the given size."""

    def __init__(self, maze, seed=0, solver="auto", loops=-1, panel=None, limit=0):
        self.maze = maze
        self.pitch = 1 if maze.squares else 2
        fitted = (self.pitch * (side - 1) + 1 for side in (maze.width, maze.height))
        self.width, self.height = panel or fitted
        programme = Programme(maze, seed, solver, limit, loops)
        self.show = Show(programme, Stage(maze.rooms), self.width, self.height)
        self.frame = bytearray(self.width * self.height)
        self.show.draw(self.frame)

    def __iter__(self):
        """Each tick's kind of step, or None, with its frame drawn."""
        while not self.show.result:
            self.step = self.show.tick()
            self.show.draw(self.frame)
            yield steps.kind_of(self.step) if self.step >= 0 else None

    def until(self, kind):
        assert kind in iter(self)
        return self

    def room(self, room):
        column, row = self.maze.position(room)
        return self.frame[self.pitch * (row * self.width + column)]

    def hallway(self, room, way):
        column, row = self.maze.position(room)
        return self.frame[2 * (row * self.width + column) + (-self.width, 1, self.width, -1)[way]]

    def cells(self, *shades):
        return {self.maze.position(r) for r in range(self.maze.rooms) if self.room(r) in shades}


def assert_painting_is_right(watch):
    maze = watch.maze
    sets = nx.utils.UnionFind(range(maze.rooms))
    before = [watch.room(room) for room in range(maze.rooms)]
    assert min(before) >= PAINT
    assert {watch.hallway(*hallway) for hallway in hallways(maze)} <= {OUTLINE}
    for kind in watch:
        if kind == steps.START:
            break
        after = [watch.room(room) for room in range(maze.rooms)]
        if kind is not None:
            room, way = steps.room_of(watch.step), steps.heading_of(watch.step)
            beyond = maze.neighbour(room, way)
            moved = [sets[other] == sets[room] for other in range(maze.rooms)]
            assert after == [before[beyond] if m else b for m, b in zip(moved, before, strict=True)]
            assert watch.hallway(room, way) == after[room]
            sets.union(room, beyond)
        for room, way in hallways(maze):
            beyond = maze.neighbour(room, way)
            assert (after[room] == after[beyond]) == (sets[room] == sets[beyond])
            assert watch.hallway(room, way) in (OUTLINE, after[room])
        before = after
    for room, way in hallways(maze):
        assert (watch.hallway(room, way) != OFF) == maze.has_door(room, way)


@given(st.integers(1, 9), st.integers(1, 9), st.integers(0, 10**9))
def test_neighbouring_sets_always_differ_and_one_set_changes(width, height, seed):
    assert_painting_is_right(Watch(Maze(width, height), seed, loops=0))


@given(any_maze(6), st.integers(0, 10**9))
def test_a_maze_from_a_file_is_painted_alike(maze, seed):
    assert_painting_is_right(Watch(maze, seed))


def test_the_paints_suffice_for_a_large_maze():
    assert_painting_is_right(Watch(Maze(24, 24), 1, loops=30))


@given(any_maze(6), st.sampled_from(["left-hand", "right-hand", "search", "flood"]))
def test_the_bright_rooms_are_the_path_and_then_turn_red(maze, solver):
    found = glowmaze.solve(maze, solver)
    watch = Watch(maze, solver=solver)
    for kind in watch:
        if kind == steps.ARRIVE:
            assert watch.cells(LIT, ROBOT) == set(found.path)
            assert watch.frame.count(LIT) == 2 * len(found.path) - 2
        if kind in (steps.ENTER, steps.LEAVE, steps.TRACE):
            assert watch.frame.count(ROBOT) == 1
    assert watch.show.result == found.result
    assert watch.cells(PATH) == set(found.path)
    assert watch.frame.count(PATH) == max(0, 2 * len(found.path) - 1)


def test_dead_ends_go_dark():
    watch = Watch(glowmaze.generate(8, 8, 3))
    left = {steps.room_of(watch.step) for kind in watch if kind == steps.LEAVE}
    assert watch.cells(DARK) == set(map(watch.maze.position, left)) != set()


def test_every_solution_is_shown_in_red_in_turn():
    maze = contest_maze(2, 5, 5)
    watch = Watch(maze, solver="all")
    shown = [watch.cells(PATH) for kind in watch if kind == steps.HOME]
    assert shown == [set(path) for path in glowmaze.all_solutions(maze)]
    assert watch.cells(PATH) == shown[-1]
    assert len(shown) > 2


def test_a_black_and_white_maze_takes_a_pixel_a_square():
    maze = from_text(SQUARES)
    watch = Watch(maze).until(steps.START)
    assert set(graph_of(maze)) == watch.cells(*range(1, 256))
    assert watch.cells(GOAL) == {(6, 3)}


def test_the_mouses_walls_appear_as_it_feels_them():
    maze = contest_maze(1, 8, 6)
    watch = Watch(maze, solver="mouse")
    felt = 0
    for kind in watch:
        felt += kind == steps.WALL
        assert sum(watch.hallway(*hallway) == WALL for hallway in hallways(maze)) == felt
    assert watch.cells(PATH) == set(glowmaze.solve(maze, "mouse").path)


@pytest.mark.parametrize(
    ("panel", "rooms"), [((8, 8), 16), ((16, 16), 64), ((5, 5), 9), ((32, 8), 64)]
)
def test_a_random_maze_fills_the_panel_and_is_all_there(panel, rooms):
    watch = Watch(Maze(*rooms_to_fill(*panel)), loops=0, panel=panel)
    assert sum(shade >= PAINT for shade in watch.frame) == rooms


@pytest.mark.parametrize("solver", ["search", "mouse"])
def test_a_large_maze_scrolls_a_pixel_at_a_time_with_the_robot_in_view(solver):
    watch = Watch(contest_maze(1, 32, 40), solver=solver, panel=(8, 8))
    camera = watch.show.camera
    track = []
    for kind in watch:
        track.append((camera.x.offset, camera.y.offset))
        if kind in (steps.ENTER, steps.LEAVE, steps.TRACE, steps.MOVE, steps.RACE):
            assert ROBOT in watch.frame
    jumps = {max(abs(x - u), abs(y - v)) for (x, y), (u, v) in itertools.pairwise(track)}
    assert jumps == {0, 1}
