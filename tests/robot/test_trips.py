"""Searches and races, judged by where the simulated body really goes."""

import ast
import math
from itertools import pairwise

import pytest

import glowmaze
from glowmaze.track.judging import judge
from glowmaze.track.parts import Guesses
from glowmaze.track.trial import TICK_SECONDS, search_and_race
from glowmaze_core.maze import EAST, NORTH, SOUTH, Maze
from glowmaze_robot.pace import FASTEST
from glowmaze_robot.settings import SOLVERS
from rigs.interpreters import ROOT
from rigs.mazes import contest_maze
from rigs.trials import measured, miswire, new_trial, searched, small_maze


def verdict_of(trial):
    return judge("maze", trial.maze, search_and_race(trial), 0).fields()


def is_clean(fields, result="solved"):
    return (fields["result"], fields["verified"], fields["touches"]) == (result, True, 0)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("solver", SOLVERS)
def test_each_solver_searches_comes_home_and_races(solver, seed):
    maze = small_maze(seed, loops=3 * (solver == "mouse"))
    fields = verdict_of(new_trial(maze, seed, solver=solver))
    assert is_clean(fields), fields
    if solver != "mouse":
        assert fields["path"] == glowmaze.solve(maze, solver).path


@pytest.mark.parametrize("constant", [52, 105, 210, 625])
def test_a_contest_maze_with_any_motors(constant):
    trial = new_trial(contest_maze(constant), constant, Guesses(motor_constant=constant))
    assert is_clean(verdict_of(trial))


def test_it_waits_at_home_facing_out_and_races_without_stopping():
    trial = searched(contest_maze(1, side=6))
    body = trial.body
    assert (body.x, body.y) == pytest.approx((90, 5 * 180 + 90 + 33), abs=12)
    assert math.sin(body.angle) < -0.99
    assert trial.robot.step(*body.senses()) == [0, 0]
    track = trial.go().track[40:-40]
    assert min(math.dist(a[:2], b[:2]) for a, b in pairwise(track)) / TICK_SECONDS > 250


def test_open_floor_is_crossed_by_its_posts():
    maze = contest_maze(1, loops=225)
    assert all(is_clean(verdict_of(new_trial(maze, seed))) for seed in range(4))


def test_long_hallways_teach_it_the_size_of_its_wheels():
    maze = Maze(16, 3)
    for room in range(maze.rooms - 1):
        if room % 16 < 15:
            maze.open_door(room, EAST)
    maze.open_door(15, SOUTH)
    maze.open_door(16, SOUTH)
    maze.add_goal(maze.rooms - 1)
    trial = new_trial(maze)
    trial.body._wear = 1.018
    assert is_clean(verdict_of(trial))
    assert trial.robot.loop.pose.stretch == pytest.approx(18_000, abs=6000)


@pytest.mark.parametrize("factor", [0.8, 1.25])
def test_it_learns_that_the_walls_are_darker_or_brighter_than_the_start_rooms(factor):
    def levels_after_a_race(factor):
        trial = measured(contest_maze(2, side=10))
        miswire(trial.body, senses=(1, 1) + (lambda reading: int(factor * reading),) * 3)
        assert [(run.fault, run.touches) for run in (trial.go(), trial.go())] == [("", [])] * 2
        return [level / factor for level, _, _ in trial.robot.memory.measures["sensors"]]

    assert levels_after_a_race(factor) == pytest.approx(levels_after_a_race(1), rel=0.05)


@pytest.mark.parametrize("seed", range(8))
def test_walls_may_differ_in_brightness_by_a_fifth(monkeypatch, seed):
    monkeypatch.setattr("glowmaze.track.trial._BRIGHTNESS_SPREAD", 0.2)
    assert is_clean(verdict_of(new_trial(contest_maze(seed, side=10), seed)))


@pytest.mark.parametrize("seed", range(4))
def test_a_long_staircase_is_driven_by_its_front_walls(seed):
    maze = Maze(16, 16)
    maze.start = room = 15 * 16
    for way in [NORTH, EAST] * 15:
        maze.open_door(room, way)
        room = maze.neighbour(room, way)
    maze.add_goal(room)
    assert is_clean(verdict_of(new_trial(maze, seed)))


def test_counters_may_wrap():
    trial = new_trial()
    miswire(trial.body, senses=(lambda n: n - 300 & 0xFFFF, lambda n: n - 2**40, 1, 1, 1))
    assert is_clean(verdict_of(trial))


def test_another_robot_is_only_other_settings():
    shape = {"wheel_mm": 24, "wheel_counts": 1400, "track_mm": 62, "width_mm": 70, "nose_mm": 50}
    sensors = {"front_sensor_mm": 30, "side_sensor_ahead_mm": 42, "side_sensor_out_mm": 25}
    for degrees in (45, 65, 90):
        trial = new_trial(**shape, **sensors, tail_mm=45, side_sensor_degrees=degrees)
        assert is_clean(verdict_of(trial))


def test_with_no_route_it_says_so_and_comes_home():
    maze = small_maze()
    (goal,) = maze.goals()
    for way in maze.ways(goal):
        maze.shut_door(goal, way)
    for solver, result in (("mouse", "no-route"), ("left-hand", "circled")):
        runs = search_and_race(new_trial(maze, solver=solver))
        assert is_clean(judge("maze", maze, runs, 0).fields(), result)
        assert (len(runs), runs[-1].rooms[-1]) == (2, maze.position(maze.start))


def test_each_race_is_faster_until_one_fails_and_then_it_keeps_the_last_good_pace():
    trial = searched(small_maze(3, 6), 1, Guesses(motor_constant=300, grip=0.5))
    seconds = []
    while not (run := trial.go()).fault:
        seconds.append(run.seconds)
        assert len(seconds) < FASTEST
        trial.put_down()
    assert len(seconds) > 2
    assert all(later < earlier for earlier, later in pairwise(seconds))
    assert trial.robot.memory.pace == len(seconds)


def test_a_path_that_the_body_did_not_take_is_not_verified():
    trial = measured()
    runs = [trial.measure(), trial.go(), trial.go()]
    runs[-1].rooms.pop()
    assert judge("maze", trial.maze, runs, 0).fields()["verified"] is False


def test_the_body_takes_nothing_from_the_controller_but_its_drawing():
    imported = {
        node.module
        for name in ("body", "parts", "walls")
        for node in ast.walk(ast.parse((ROOT / f"host/glowmaze/track/{name}.py").read_text()))
        if isinstance(node, ast.ImportFrom) and node.module.startswith("glowmaze_robot")
    }
    assert imported == {"glowmaze_robot.settings"}
