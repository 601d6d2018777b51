"""The command `drive`, and `verify` on a robot's reports."""

import json
import re
from dataclasses import fields
from types import SimpleNamespace

import pytest
from PIL import Image

import glowmaze
from glowmaze.track.parts import Guesses
from glowmaze_core.maze import NORTH
from glowmaze_robot.settings import setting_keys
from rigs.interpreters import ROOT
from rigs.mazes import contest_maze
from rigs.trials import new_trial, searched, small_maze


@pytest.fixture
def maze(cli):
    glowmaze.save(small_maze(loops=0), "maze.txt")
    return "maze.txt"


def test_each_maze_gets_a_line_that_verify_accepts_and_a_seed_repeats_it(cli, maze, tmp_path):
    glowmaze.save(small_maze(2, 4), "other.txt")
    done = cli("drive", maze, "other.txt", "--seed", 5, "--json")
    first, second = map(json.loads, done.out.splitlines())
    assert (done.status, first["file"], second["file"]) == (0, maze, "other.txt")
    assert (first["result"], first["verified"], first["touches"]) == ("solved", True, 0)
    assert first["path"] == [list(room) for room in glowmaze.solve(glowmaze.load(maze)).path]
    assert first["search_seconds"] > 2 * first["race_seconds"] > 2
    assert json.loads(cli("drive", maze, "--seed", 5, "--json").out) == first
    assert json.loads(cli("drive", maze, "--seed", 6, "--json").out) != first | {"seed": 6}
    (tmp_path / "lines.json").write_text(done.out)
    assert cli("verify", "other.txt", "lines.json").status == 0


def test_verify_checks_the_report_that_a_robot_saves(cli, tmp_path):
    trial = searched(small_maze(1))
    (tmp_path / "report.json").write_text(json.dumps(trial.go().report))
    glowmaze.save(trial.maze, "maze.txt")
    glowmaze.save(small_maze(2), "other.txt")
    done = cli("verify", "maze.txt", "report.json")
    assert (done.status, "verified; cannot be checked: its race_seconds" in done.out) == (0, True)
    assert cli("verify", "other.txt", "report.json").status == 4


def test_the_gif_ends_with_both_tracks(cli, maze):
    assert cli("drive", maze, "--seed", 1, "-o", "run.gif").status == 0
    with Image.open("run.gif") as gif:
        gif.seek(gif.n_frames - 1)
        counts = {colour: count for count, colour in gif.convert("RGB").getcolors()}
        assert gif.n_frames > 100
    assert min(counts[0x4F, 0x9B, 0xFF], counts[0xFF, 0x40, 0x40]) > 300
    assert cli("drive", maze, "--seed", 2, "-o", "run.gif").status == 2


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_robots_file_sets_the_robot_and_its_body(cli, maze, tmp_path, encoding):
    lines = ["# 50\u00b0", "solver = \u201cright-hand\u201d  # for now", "wheel_mm='32.2'", ""]
    lines += ["left_motor_reversed = False", "[body]", "motor_constant = 52.5", "grip = .7"]
    text = "\r\n".join(lines)
    (tmp_path / "slow.toml").write_bytes(text.encode(encoding))
    slow = json.loads(cli("drive", maze, "--seed", 1, "--robot", "slow.toml", "--json").out)
    usual = json.loads(cli("drive", maze, "--seed", 1, "--solver", "right-hand", "--json").out)
    assert (slow["solver"], slow["path"]) == ("right-hand", usual["path"])
    assert slow["race_seconds"] > 1.7 * usual["race_seconds"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("grip = 0.5", "grip is a guess about the body, so it belongs below [body]"),
        ("wheel_diameter = 3", "wheel_diameter is no setting of a robot; did you mean wheel_mm?"),
        ("wheel_mm = 32,2", "wheel_mm must be a number from 10 to 100"),
        ("width_mm = 3.2", "width_mm must be a number from 30 to 110"),
        ("wheel_mm = nan", "wheel_mm must be a number"),
        ("led_pin = GP25", "led_pin must be a whole number"),
        ("wheel_mm 32", "line 1 is not like"),
        ("nose_mm = 75", "too large"),
        ("side_sensor_ahead_mm = 70", "130 mm ahead of the axle"),
        ("side_sensor_ahead_mm = 0\nside_sensor_degrees = 90", "must be from 40 to 125"),
        ("goal_row = 1", "goal_column and goal_row must"),
        ("tail_mm = 30\ntail_mm = 31", "line 2 sets tail_mm again"),
        (
            "[body]\nwheel_mm = 30",
            "body.wheel_mm is no setting of a robot; a line below [body] belongs",
        ),
        ("[body]\ngrip = 0", "grip must be a number from"),
    ],
)
def test_a_bad_robots_file_is_refused_with_the_cause(cli, maze, tmp_path, text, words):
    (tmp_path / "bad.toml").write_text(text)
    done = cli("drive", maze, "--robot", "bad.toml")
    assert (done.status, done.err.startswith("glowmaze: bad.toml: ")) == (2, True)
    assert words in done.err


def test_a_robots_own_maze_is_compared_with_the_file(cli, maze, tmp_path):
    (tmp_path / "r.toml").write_text(
        "maze_width = 5\nmaze_height = 5\ngoal_column = 4\ngoal_row = 0"
    )
    assert (
        "names another size, start or goal"
        in cli("drive", maze, "--seed", 1, "--robot", "r.toml").err
    )
    assert (
        cli("drive", maze, "--seed", 1, "--robot", "r.toml", "--start", "0,4", "--goal", "4,0").err
        == ""
    )


def test_a_robot_that_fails_says_why_and_exits_with_1(cli, maze, tmp_path):
    (tmp_path / "flat.toml").write_text("[body]\nvolts = 1")
    done = cli("drive", maze, "--robot", "flat.toml", "--json")
    line = json.loads(done.out)
    assert (done.status, line["result"], line["race_seconds"]) == (1, "failed", None)
    assert line["error"].startswith("in measuring, the left motor")


def test_too_large_a_maze_is_refused_and_the_others_are_driven(cli, maze):
    glowmaze.save(glowmaze.generate(33, 2, 1), "wide.txt")
    done = cli("drive", "wide.txt", maze, "--seed", 1)
    assert (done.status, "up to 32 rooms" in done.err, "solved" in done.out) == (2, True, True)


def test_the_manuals_loop_drives_a_body_and_its_keys_are_the_robots(capsys):
    page = (ROOT / "docs" / "robot.md").read_text("utf-8")
    maze = contest_maze(7, side=5, loops=0)
    assert maze.cells[maze.start] == 1 << NORTH
    trial = new_trial(maze)
    senses = trial.body.senses
    body = SimpleNamespace(
        put_down=trial.put_down,
        counts=lambda: senses()[:2],
        readings=lambda: senses()[2:],
        run=lambda left, right, seconds: trial.body.run(left / 1000, right / 1000, seconds),
    )
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], {"body": body})
    assert [line.count("solved") for line in capsys.readouterr().out.splitlines()] == [0, 1, 1]

    keys = setting_keys() + [field.name for field in fields(Guesses)]
    named = re.findall(r"\w+", page.replace("left_", "right_") + page)
    assert [key for key in keys if key not in named] == []
