"""What the robot keeps over a reset."""

import json

import pytest

from glowmaze_core.robot import course_of
from glowmaze_robot.robot import Robot
from glowmaze_robot.settings import SOLVERS, Settings
from rigs.mazes import contest_maze
from rigs.trials import at_tick, searched

MAZE = contest_maze(2, loops=0, side=5)


def reset(trial, saved=None, **settings):
    saved = saved or trial.robot.memory.dumps()
    trial.robot = Robot(Settings(**settings), course_of(trial.maze))
    trial.robot.memory.loads(saved)
    trial.put_down()
    return trial.robot.memory


@pytest.mark.parametrize("solver", SOLVERS)
def test_after_a_reset_the_next_press_races(solver):
    trial = searched(MAZE, solver=solver)
    reset(trial, solver=solver)
    run = trial.go()
    assert (run.report["result"], run.touches) == ("solved", [])
    assert run.report["race_seconds"] == pytest.approx(run.seconds, abs=0.01)
    assert run.report["path"] == [list(room) for room in run.rooms]
    assert reset(trial, solver=solver).pace == 2


def test_a_race_that_loses_its_power_has_failed():
    trial = searched(MAZE)
    for _ in range(2):
        trial.go()
        trial.put_down()
    trial.robot.go()
    memory = reset(trial)
    assert memory.pace == 2
    assert (trial.go().fault, memory.pace) == ("", 2)


def test_to_stop_the_first_race_costs_neither_the_map_nor_later_speed():
    trial = searched(MAZE)
    at_tick(trial, 100, trial.robot.stop)
    assert trial.go().fault == "it was stopped"
    memory = reset(trial)
    assert ("race_seconds" in trial.go().report, memory.pace) == (True, 2)


def test_a_changed_setting_undoes_only_what_depends_on_it():
    trial = searched(MAZE)
    saved = trial.robot.memory.dumps()

    def kept(**settings):
        memory = reset(trial, saved, **settings)
        return bool(memory.measures), bool(memory.path)

    assert kept(wheel_mm=32.2, led_pin=13) == (True, True)
    assert kept(wheel_mm=33) == (False, True)
    assert kept(goal_column=1, goal_row=1) == (True, False)


def test_a_forgotten_maze_is_searched_afresh():
    trial = searched(MAZE)
    trial.robot.memory.forget_maze()
    fresh = Robot(Settings(), course_of(MAZE)).memory.dumps()
    assert json.loads(trial.robot.memory.dumps())["map"] == json.loads(fresh)["map"]
    assert "search_seconds" in trial.go().report


@pytest.mark.parametrize("text", ["", "[]", '{"format": 2}', '{"format": 1}', '{"format": 1, "ma'])
def test_a_damaged_memory_is_refused(text):
    with pytest.raises(ValueError):  # noqa: PT011
        Robot(Settings()).memory.loads(text)


def test_no_character_of_a_memory_can_change_unnoticed():
    trial = searched(MAZE)
    text, memory = trial.robot.memory.dumps(), Robot(Settings(), course_of(MAZE)).memory
    for index, character in enumerate(text):
        with pytest.raises(ValueError, match="damaged"):
            memory.loads(text[:index] + "78"[character == "7"] + text[index + 1 :])
    memory.loads(json.dumps(json.loads(text), indent=2) + "\r\n")
    assert memory.path


def test_a_later_format_is_named(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("glowmaze_robot.memory.FORMAT", 2)
        text = Robot(Settings()).memory.dumps()
    with pytest.raises(ValueError, match="later format"):
        Robot(Settings()).memory.loads(text)


def test_a_trip_that_fails_teaches_it_nothing():
    trial = searched(MAZE)
    before = json.dumps(trial.robot.memory.measures)
    at_tick(trial, 300, trial.robot.stop)
    assert (trial.go().fault, json.dumps(trial.robot.memory.measures)) == ("it was stopped", before)


@pytest.mark.parametrize("tick", [30, 300])
def test_a_race_that_is_stopped_leaves_the_route_as_it_was(tick):
    trial = searched(contest_maze(3, side=8, loops=25))
    route = trial.go().report["path"]
    trial.put_down()
    at_tick(trial, tick, trial.robot.stop)
    assert trial.go().fault == "it was stopped"
    felt = bytes(trial.robot._navigator.mouse.known.cells)
    assert bytes(reset(trial)._mouse.known.cells) == bytes(cell & 0x7F for cell in felt)
    assert trial.go().report["path"] == route


def test_to_measure_again_keeps_the_route_and_begins_at_the_slowest_pace():
    trial = searched(MAZE)
    memory = trial.robot.memory
    trial.go()
    route, pace = memory.path, memory.pace
    trial.measure()
    assert (pace, memory.pace, memory.path) == (2, 1, route)


def test_to_measure_again_lets_it_try_a_pace_that_has_failed():
    trial = searched(MAZE)
    trial.go()
    trial.robot.go()
    memory = reset(trial)
    trial.measure()
    trial.go()
    assert memory.pace == 2
