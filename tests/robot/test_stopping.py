"""The robot stops its motors when things go wrong, and knows what to do next."""

import math
import random

import pytest

from glowmaze.track.walls import Walls
from glowmaze_core.maze import NORTH, WEST, Maze
from glowmaze_robot import faults
from glowmaze_robot.robot import Robot
from glowmaze_robot.settings import SOLVERS, Settings
from rigs import robot_board
from rigs.mazes import contest_maze
from rigs.trials import at_tick, measured, miswire, searched, small_maze


def hallway(rooms=8):
    maze = Maze(1, rooms)
    for room in range(1, rooms):
        maze.open_door(room, NORTH)
    maze.start = rooms - 1
    maze.add_goal(0)
    return maze


def rebuild_walls(trial):
    trial.walls = trial.body.walls = Walls(trial.maze, random.Random(1), 0)


def test_a_stop_takes_effect_at_the_next_tick():
    trial = measured(hallway())
    duties = at_tick(trial, 100, trial.robot.stop)
    assert (trial.go().fault, duties) == ("it was stopped", [(0, 0)])
    assert trial.robot.report["result"] == "failed"


@pytest.mark.parametrize("wheel", [0, 1])
def test_a_wheel_that_is_held_stalls_in_a_fifth_of_a_second(wheel):
    trial = measured(hallway())
    motor = trial.body._motors[wheel]
    duties = at_tick(trial, 100, lambda: setattr(motor, "_constant", 0))
    assert trial.go().fault == f"the {('left', 'right')[wheel]} wheel has stalled"
    assert (len(duties) < 60, duties[-1]) == (True, (0, 0))


@pytest.mark.parametrize(
    ("duties", "counts"), [((-1, 1), (1, 1)), ((-1, -1), (1, 1)), ((1, 1), (1, -1))]
)
def test_wires_that_are_reversed_after_it_has_measured_itself_stop_it_at_once(duties, counts):
    trial = measured(hallway())
    miswire(trial.body, duties, (*counts, 1, 1, 1))
    run = trial.go()
    assert ("turns the wrong way" in run.fault, run.seconds < 0.3) == (True, True)


@pytest.mark.parametrize("share", [0.75, 0.68, 0.6])
def test_a_battery_that_has_run_down_is_no_stall(share):
    trial = searched(contest_maze(1, side=6))
    trial.body._volts *= share
    run = trial.go()
    assert (run.fault, run.touches) == ("", [])


def test_a_robot_that_is_held_in_a_hallway_is_lost_where_the_maze_should_end():
    trial = measured(hallway())
    readings = trial.body.senses()[2:]
    miswire(trial.body, senses=(1, 1, *(lambda _, held=held: held for held in readings)))
    assert trial.go().fault == "it is lost, or the maze is larger than its settings say"


@pytest.mark.parametrize("solver", SOLVERS)
def test_a_maze_that_is_larger_than_its_settings_say_is_named(solver):
    trial = measured(hallway(), solver=solver)
    settings = Settings(maze_width=1, maze_height=4, goal_column=0, goal_row=0, solver=solver)
    measures, trial.robot = trial.robot.memory.measures, Robot(settings)
    trial.robot.memory.measures = measures
    assert trial.go().fault == "it is lost, or the maze is larger than its settings say"


def test_the_walls_of_a_search_that_failed_do_not_mislead_the_next():
    trial = measured(contest_maze(1, loops=4, side=8))
    known = trial.robot._navigator.mouse.known
    trial.body.walls = Walls(contest_maze(3, loops=4, side=8), random.Random(1), 0)
    at_tick(trial, 500, trial.robot.stop)
    assert (bool(trial.go().fault), trial.robot.memory.path) == (True, [])
    assert false_walls(known, trial.maze)
    trial.put_down()
    assert (trial.go().report["result"], false_walls(known, trial.maze)) == ("solved", [])


def test_a_robot_that_is_stopped_on_its_way_home_races_at_the_next_press():
    ticks = len(measured(hallway()).go().track)
    trial = measured(hallway())
    at_tick(trial, ticks * 3 // 4, trial.robot.stop)
    assert trial.go().fault == "it was stopped"
    trial.put_down()
    run = trial.go()
    assert (run.fault, run.report["result"], "race_seconds" in run.report) == ("", "solved", True)


def false_walls(known, maze):
    doors = [(room, way) for room in range(maze.rooms) for way in maze.ways(room)]
    return [door for door in doors if maze.has_door(*door) and not known.has_door(*door)]


def test_a_robot_that_is_lifted_out_of_the_maze_stops():
    maze = contest_maze(1, loops=225)
    maze.start = maze.rooms - 8  # where no outer wall is missed
    trial = measured(maze)
    duties = at_tick(trial, 60, lambda: miswire(trial.body, senses=(1, 1, 0, 0, 0)))
    assert trial.go().fault == "it is lost: it passes no wall and no post"
    assert (len(duties) < 250, duties[-1]) == (True, (0, 0))


def test_a_new_wall_stops_a_race_before_it_is_touched_and_the_next_press_searches():
    trial = searched(hallway())
    trial.maze.shut_door(3, NORTH)
    rebuild_walls(trial)
    run = trial.go()
    for _ in range(100):
        trial.body.run(0, 0, 0.005)
        assert not trial.body.is_touching
    assert (run.fault, run.touches) == ("it is lost: a wall stands in its way", [])
    trial.put_down()
    assert trial.go().report["result"] == "no-route"


@pytest.mark.parametrize("tick", range(10, 200, 30))
def test_a_wall_that_is_put_in_its_way_stops_it_even_after_it_has_read_that_room(tmp_path, tick):
    trial = searched(robot_board.small_maze(tmp_path))
    trial.maze.shut_door(1, WEST)
    at_tick(trial, tick, lambda: rebuild_walls(trial))
    run = trial.go()
    assert (trial.robot.fault.number, (1, 0) in run.rooms) == (faults.LOST, False)


@pytest.mark.parametrize("seed", range(12))
def test_a_robot_that_is_knocked_aside_never_claims_a_goal_that_it_is_not_in(seed):
    trial = searched(contest_maze(seed, side=8), seed)
    chance, body = random.Random(seed), trial.body

    def knock():
        body.angle += chance.choice([0.3, -0.6, math.pi / 2, math.pi])

    at_tick(trial, chance.randrange(80, 250), knock)
    run = trial.go()
    column, row = run.rooms[-1]
    if run.fault:
        assert trial.robot.fault.number in (faults.LOST, faults.STALLED)
    else:
        assert trial.maze.is_goal(row * 8 + column)


def test_an_exception_in_the_planner_leaves_the_motors_off(monkeypatch):
    trial = measured(small_maze())
    mouse = trial.robot._navigator.mouse
    at_tick(trial, 60, lambda: monkeypatch.setattr(mouse, "think", lambda _: 1 / 0))
    with pytest.raises(ZeroDivisionError):
        trial.go()
    assert (trial.robot.step(*trial.body.senses()), trial.robot.is_busy()) == ([0, 0], False)
