"""The robot finds out what it is made of, and names what is wired wrongly."""

import math
import random

import pytest

from glowmaze.track.parts import Guesses
from glowmaze.track.walls import Walls
from glowmaze_core.maze import EAST, NORTH, Maze
from glowmaze_robot import faults
from glowmaze_robot.measuring.readings import SAMPLES
from glowmaze_robot.robot import Robot
from glowmaze_robot.settings import Settings
from rigs.mazes import contest_maze
from rigs.trials import at_tick, measured, miswire, new_trial


def test_it_will_not_move_until_it_has_measured_itself():
    trial = new_trial()
    trial.put_down()
    assert trial.robot.step(*trial.body.senses()) == [0, 0]
    run = trial.go()
    assert (run.track, trial.robot.fault.number) == ([], faults.UNMEASURED)
    assert trial.robot.step(*trial.body.senses()) == [0, 0]


@pytest.mark.parametrize("lag", [0.02, 0.04, 0.1])
@pytest.mark.parametrize("constant", [52, 105, 210, 625])
def test_it_finds_its_motors_and_its_turns_without_leaving_the_room(constant, lag):
    trial = new_trial(
        seed=constant, guesses=Guesses(motor_constant=constant, motor_lag_seconds=lag)
    )
    run, body = trial.measure(), trial.body
    assert (run.fault, len(run.rooms)) == ("", 1)
    measures = trial.robot.memory.measures
    for (top_speed, _, lag_ms), motor in zip(measures["motors"], body._motors, strict=True):
        assert top_speed == pytest.approx(motor._constant * body._volts, rel=0.08)
        assert lag_ms == pytest.approx(1000 * motor._lag + 2, rel=0.25)  # the duties come late
    size = body._wear * (body._motors[0]._size + body._motors[1]._size) / 2
    assert measures["turn_rate"] == pytest.approx(1e9 * size / body._track, rel=0.006)


def noise(_, chance=random.Random(1)):  # noqa: B008
    return max(0, chance.randint(-200, 200))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("duties", "senses", "words"),
    [
        ((-1, 1), (1, 1, 1, 1, 1), "the left motor is reversed"),
        ((1, -1), (1, 1, 1, 1, 1), "the right motor is reversed"),
        ((-1, 1), (-1, 1, 1, 1, 1), "the left motor is reversed"),
        ((1, 1), (-1, 1, 1, 1, 1), "the left encoder is reversed"),
        ((1, 1), (1, -1, 1, 1, 1), "the right encoder is reversed"),
        ((0, 1), (1, 1, 1, 1, 1), "the left motor does not turn"),
        ((1, 0), (1, 1, 1, 1, 1), "the right motor does not turn"),
        ((1, 1), (0, 1, 1, 1, 1), "the left encoder counts nothing"),
        ((1, 1), (1, 0, 1, 1, 1), "the right encoder counts nothing"),
        *[
            (
                (1, 1),
                [dead if at == 2 + index else 1 for at in range(5)],
                f"the {name} sensor is dead",
            )
            for index, name in enumerate(("left", "front", "right"))
            for dead in (0, noise, lambda _: 30_000)
        ],
    ],
)
def test_it_names_what_is_wrong_and_then_will_not_run(duties, senses, words, seed):
    trial = measured(seed=seed)
    miswire(trial.body, duties, senses)
    run = trial.measure()
    assert (run.fault[: len(words)], len(run.rooms)) == (words, 1)
    assert trial.go().fault == "it must measure itself first"


@pytest.mark.parametrize("part", ["left_motor", "right_motor", "left_encoder", "right_encoder"])
def test_the_setting_that_it_names_mends_it(part):
    trial = new_trial(**{f"{part}_reversed": True})
    assert (trial.measure().fault, trial.go().report["result"]) == ("", "solved")
    trial.robot = Robot(Settings())
    assert trial.measure().fault.endswith(f"see {part}_reversed")


@pytest.mark.parametrize("leak", [300, 1000])
def test_light_that_leaks_into_the_front_sensor_is_allowed_for(leak):
    trial = new_trial(contest_maze(1, side=8))
    miswire(trial.body, senses=(1, 1, 1, lambda reading: reading // 4 + leak, 1))
    runs = trial.measure(), trial.go(), trial.go()
    assert [(run.fault, run.touches) for run in runs] == [("", [])] * 3
    assert "race_seconds" in runs[-1].report


def test_measuring_leaves_no_report_of_an_earlier_trip():
    trial = measured()
    assert (bool(trial.go().report), trial.measure().report) == (True, {})


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("factor", [1 / 4, 1 / 2, 2 / 3, 5 / 4, 2, 4])
def test_wrong_wheels_in_its_settings_are_named(factor, seed):
    trial = new_trial(seed=seed)
    miswire(trial.body, senses=(lambda count: int(count * factor),) * 2 + (1, 1, 1))
    assert "check its wheels' settings" in trial.measure().fault


def test_to_stop_it_from_measuring_again_loses_nothing():
    trial = measured()
    before = trial.robot.memory.dumps()
    at_tick(trial, 900, trial.robot.stop)
    assert trial.measure().fault == "it was stopped"
    assert trial.robot.memory.dumps() == before


@pytest.mark.parametrize("scale", [1 / 16, 6])
def test_the_scale_of_its_readings_does_not_matter_even_if_they_clip(scale):
    trial = new_trial()
    miswire(trial.body, senses=(1, 1) + (lambda reading: min(65535, int(scale * reading)),) * 3)
    runs = trial.measure(), trial.go(), trial.go()
    assert [(run.fault, run.touches) for run in runs] == [("", [])] * 3


@pytest.mark.parametrize("track", [72, 80])
def test_it_finds_turns_that_are_a_twentieth_off(track):
    trial = new_trial()
    trial.body._track = track
    assert [run.fault for run in (trial.measure(), trial.go(), trial.go())] == [""] * 3


@pytest.mark.parametrize("column", [0, 1])
def test_a_missing_wall_is_not_taken_for_a_reversed_motor(column):
    """It turns to face each side wall, and stops at one that is missing."""
    room = Maze(2, 2)
    room.open_door(2, EAST)
    room.open_door(2 + column, NORTH)
    trial = new_trial()
    trial.body.put_down(Walls(room, random.Random(1), 0), column, 1, NORTH)
    assert trial._press(trial.robot.measure).fault.startswith("the front sensor is dead, or has")


def measured_out_of_place(seed, ahead_mm=0, aside_mm=0, degrees=0):
    trial = new_trial(seed=seed)

    def shift():
        trial.body.x = 90 + aside_mm
        trial.body.y -= ahead_mm + abs(degrees)
        trial.body.angle = math.radians(degrees - 90)

    at_tick(trial, 1, shift)
    return trial, trial.measure()


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "place", [{"ahead_mm": 30}, {"ahead_mm": 46}, {"degrees": -12}, {"degrees": 12}]
)
def test_it_refuses_to_measure_askew_or_from_the_middle_of_the_room(place, seed):
    trial, run = measured_out_of_place(seed, **place)
    assert "put its tail flat against the back wall" in run.fault
    assert trial.go().fault == "it must measure itself first"


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "place", [{"ahead_mm": 10}, {"aside_mm": -12}, {"aside_mm": 12}, {"degrees": 4}]
)
def test_a_robot_that_is_put_down_carelessly_measures_itself_well(place, seed):
    trial, first = measured_out_of_place(seed, **place)
    assert [(run.fault, run.touches) for run in (first, trial.go(), trial.go())] == [("", [])] * 3


def test_a_side_sensor_that_misses_its_wall_at_first_gives_no_level():
    trial, shares = new_trial(), iter([0.1] * SAMPLES)
    miswire(trial.body, senses=(1, 1, 1, 1, lambda reading: int(reading * next(shares, 1))))
    assert trial.measure().fault.startswith("a side sensor looked out of the door")
