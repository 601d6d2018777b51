"""`glowmaze play` from a pipe, on the host and on a virtual board; and `emulate`'s buttons."""

import contextlib
import io
import itertools
import json
import sys
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest

import glowmaze
from glowmaze import solving
from glowmaze.cli import game_loop
from glowmaze.errors import BadInput, Status
from glowmaze.flashing.chips import Identity, check_panel
from glowmaze.flashing.store.wanted import Wanted
from glowmaze.panels import load_panel, panel_from
from glowmaze.playing.level_player import LevelPlayer, level_job, own_maze_job
from glowmaze.playing.saved_level import read_level, save_level
from glowmaze.playing.simulator import Simulator
from glowmaze.playing.steered_run import SteeredRun, failure, how_lost, replayed
from glowmaze.reports.report import Report
from glowmaze.solving import Solution
from glowmaze.virtual.fingers import Fingers
from glowmaze_firmware.controller import OWN
from glowmaze_firmware.game.level import CHEERING, SURVEYING
from glowmaze_firmware.input import UP_KEY
from glowmaze_firmware.show.settings import ShowSettings
from rigs.boards import flash, unix_board, wait_until
from rigs.gamer import headings_to, shortest_headings
from rigs.solvers import EXAMPLES

PANEL, SETTINGS = load_panel("ws2812-16x16"), ShowSettings({})
MAZE = solving.generate(12, 9, 4, 6)
WAY = "".join("wdsa"[heading] for heading in shortest_headings(MAZE))


@pytest.fixture
def play(cli, monkeypatch):
    glowmaze.save(MAZE, "maze.txt")

    def play(keys, *arguments):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(keys.encode())))
        return cli("play", *arguments, "--json")

    return play


def test_each_letter_tries_one_move_and_the_report_is_as_sims(play, cli):
    back = "sawd"["wdsa".index(WAY[0])]
    done = play("wa\r\n" + (WAY[0] + back) * 300 + " é" + WAY.upper() + "wwww", "maze.txt")
    (report,) = done.objects
    assert (done.status, report["verified"], report["solver"]) == (0, True, "person")
    assert (report["walked"], len(report["path"])) == (600 + len(WAY), len(WAY) + 1)
    assert report.keys() == cli("sim", "maze.txt", "--fast", "--json").objects[0].keys()
    Path("report.json").write_text(json.dumps(report))
    assert cli("verify", "maze.txt", "report.json").status == 0


@pytest.mark.parametrize("keys", ["", WAY[:-1]])
def test_input_that_ends_short_of_the_goal_is_a_no(play, keys):
    done = play(keys, "maze.txt")
    done.assert_one_line(1, "the input ended short of the goal")
    assert (done.objects[0]["result"], done.objects[0]["walked"]) == ("failed", len(keys))


def test_a_maze_with_no_route_is_not_played(play):
    sealed = solving.generate(3, 1, 0)
    sealed.shut_door(0, 1)
    glowmaze.save(sealed, "sealed.txt")
    done = play("dd", "sealed.txt")
    assert (done.status, done.objects[0]["result"]) == (1, "no-route")


@pytest.mark.parametrize("level", [1, 3, 4])
def test_a_level_is_the_same_for_the_same_seed(play, level):
    way = shortest_headings(level_job(level, 7, PANEL, SETTINGS).maze)
    done = play("".join("wdsa"[heading] for heading in way), "--level", level, "--seed", 7)
    assert (done.status, done.objects[0]["walked"]) == (0, len(way))


def letters(headings):
    return "".join("wdsa"[heading] for heading in headings)


def by_the_key(job):
    maze, level = job.maze, LevelPlayer(job, PANEL, SETTINGS).level
    return headings_to(level.maze, maze.start, level.aim) + headings_to(maze, level.aim, level.goal)


def test_a_level_with_a_key_is_solved_only_by_way_of_the_key(play, board):
    job = level_job(7, 1, PANEL, SETTINGS)
    assert play(letters(shortest_headings(job.maze)), "--level", 7, "--seed", 1).status == 1
    for where in ((), ("--port", board.port)):
        (report,) = play(letters(by_the_key(job)), "--level", 7, "--seed", 1, *where).objects
        assert (report["verified"], report["walked"]) == (True, len(by_the_key(job)))


def test_a_board_that_lets_the_robot_in_without_the_key_fails_verification():
    job = level_job(7, 1, PANEL, SETTINGS)
    keyless = replace(job, solver=level_job(5, 1, PANEL, SETTINGS).solver)
    run = replayed(Simulator(PANEL, SETTINGS, 99), keyless, shortest_headings(job.maze))
    run._job = job
    assert run.report().status == Status.YES
    assert run.report(Simulator(PANEL, SETTINGS, 99)).status == Status.UNVERIFIED


def test_moves_that_escaped_a_chaser_are_verified_though_they_pass_where_it_began():
    job = level_job(8, 1, PANEL, SETTINGS)
    level = LevelPlayer(job, PANEL, SETTINGS).level
    lair = level.figure.room
    moves = headings_to(job.maze, job.maze.start, lair) + headings_to(job.maze, lair, level.goal)
    report = replayed(Simulator(PANEL, SETTINGS, 99), job, moves).report()
    assert (report.verified, report.solution.walked) == (True, len(moves))


@pytest.mark.parametrize(
    ("level", "reason"),
    [(3, "the rival reached the goal first"), (8, "the chaser caught the robot")],
)
def test_a_loss_is_nobodys_failure_in_words_and_keeps_its_json(level, reason):
    job = level_job(level, 1, PANEL, SETTINGS)
    report = failure(job, shortest_headings(job.maze)[:2], how_lost(job))
    assert report.sentence() == f"level {level} seed 1: {reason}, 2 rooms walked"
    assert (report.fields()["result"], report.fields()["error"]) == ("failed", reason)


def test_a_solver_that_is_only_named_person_fails_as_any_other():
    report = Report("maze", MAZE, Solution("person", "failed", [], error="it gave up"))
    assert report.sentence() == "maze: person failed: it gave up"


def test_a_hosts_presses_count_only_once_the_painters_have_finished():
    job = own_maze_job("maze", MAZE, 0)
    run = SteeredRun(Simulator(PANEL, SETTINGS, MAZE.rooms), job)
    way = shortest_headings(MAZE)
    for heading in [way[0], way[0] ^ 2] * 50:
        run.press(heading)
    playing = run.play()
    any(playing)
    run.press(way[0])
    any(playing)
    assert run.moves() == way[:1]


def test_a_pipe_neither_reads_nor_changes_the_kept_level(play):
    save_level(3)
    for level, options in ((1, ()), (4, ("--level", 4))):
        way = letters(shortest_headings(level_job(level, 7, PANEL, SETTINGS).maze))
        (report,) = play(way, "--seed", 7, *options).objects
        assert (report["file"], report["verified"]) == (f"level {level} seed 7", True)
    assert read_level() == 3


@pytest.fixture
def typed(cli, monkeypatch):
    """Plays at a keyboard, on a quick clock. Each entry is the keys for one maze, or "win"."""

    def typed(entries, *arguments, at_goal=lambda: None):
        entries, players, clock = iter(entries), [], itertools.count()

        def begin(*given):
            players.append(LevelPlayer(*given))
            return players[-1]

        def read(seconds):
            level = players[-1].level
            if level.stars:
                at_goal()
            if not level.needs_keys():
                return []
            keys = next(entries)
            return list(letters(shortest_headings(level.maze)) if keys == "win" else keys)

        monkeypatch.setattr(game_loop, "LevelPlayer", begin)
        monkeypatch.setattr(game_loop, "Screen", MagicMock())
        monkeypatch.setattr(game_loop, "is_piped", lambda: False)
        monkeypatch.setattr(game_loop, "keyboard", lambda: contextlib.nullcontext(read))
        monkeypatch.setattr(game_loop, "time", SimpleNamespace(monotonic=lambda: next(clock) / 8))
        done = cli("play", "--seed", 1, *arguments)
        assert done.status == ("verified" not in done.out)
        return [player.level.number for player in players]

    return typed


def test_the_terminal_keeps_its_level_and_going_back_does_not_lower_it(typed):
    assert typed(["win", "win", "win", "q"]) == [1, 2, 3, 4]
    assert typed(["---", "win", "+++++", "q"]) == [4, 1, 2, 4]
    assert typed(["win", "q"], "--level", 1) == [1, 2]
    assert typed(["q"], "--level", 999) == [999]
    assert read_level() == 4


def test_winning_a_later_level_leaves_the_kept_one(typed):
    save_level(2)
    assert typed(["win", "q"], "--level", 12) == [12, 13]
    assert read_level() == 2


def test_the_terminal_keeps_a_win_from_its_first_frame(typed):
    kept = []
    typed(["win", "q"], at_goal=lambda: kept.append(read_level()))
    assert set(kept) == {2}


def test_a_win_on_a_board_is_kept_while_the_board_still_cheers(monkeypatch):
    job, board = level_job(1, 1, PANEL, SETTINGS), Simulator(PANEL, SETTINGS, 99)
    way, kept = iter(letters(shortest_headings(job.maze))), []

    def read(seconds):
        level = board.controller.show
        if level.phase == CHEERING:
            kept.append(read_level())
        return [next(way)] if level.needs_keys() else []

    monkeypatch.setattr(game_loop, "is_piped", lambda: False)
    monkeypatch.setattr(game_loop, "keyboard", lambda: contextlib.nullcontext(read))
    assert game_loop.Console(PANEL, SETTINGS, 99, board, kept_level=1).play(job).verified
    assert set(kept) == {2}


@pytest.mark.parametrize("number", [1, 4, 11])
def test_a_game_on_a_board_warns_of_the_dark_and_tells_of_the_stars(monkeypatch, capsys, number):
    job, board = level_job(number, 1, PANEL, SETTINGS), Simulator(PANEL, SETTINGS, 99)
    way = by_the_key(job)
    keys, told = iter(letters([way[0], way[0] ^ 2, *way])), dict.fromkeys((SURVEYING, CHEERING), "")

    def read(seconds):
        level = board.controller.show
        if level.phase in told:
            told[level.phase] += capsys.readouterr().err
        return [next(keys)] if level.needs_keys() else []

    monkeypatch.setattr(game_loop, "is_piped", lambda: False)
    monkeypatch.setattr(game_loop, "keyboard", lambda: contextlib.nullcontext(read))
    assert game_loop.Console(PANEL, SETTINGS, 99, board).play(job).verified
    assert ("the lights will go out" in told[SURVEYING]) == (number > 1)
    assert "the lights will go out" not in told[CHEERING]
    win = f"You won! {len(way) + 2} moves, and the shortest way has {len(way)}: 2 stars of 3."
    assert told[CHEERING].count(win) == 1


def test_a_board_plays_the_keys_and_ends_as_the_simulator_does(play, board):
    ours = play(WAY, "maze.txt", "--panel", "ws2812-16x16").objects
    assert play("wa" * 100 + WAY, "maze.txt", "--port", board.port).objects == ours
    assert play(WAY[:3], "maze.txt", "--port", board.port).status == 1


def test_a_board_that_stores_a_solver_can_be_played(cli, play, board):
    flash(cli, board, "--solver", EXAMPLES["tremaux"])
    assert play(WAY, "maze.txt", "--port", board.port).objects[0]["verified"]


def test_a_board_that_ends_otherwise_fails_verification():
    job = own_maze_job("maze", MAZE, 0)
    run = replayed(Simulator(PANEL, SETTINGS, MAZE.rooms), job, shortest_headings(MAZE))
    assert run.report(Simulator(PANEL, SETTINGS, MAZE.rooms)).status == Status.YES
    run.last = replace(run.last, checksum="00000000")
    assert run.report(Simulator(PANEL, SETTINGS, MAZE.rooms)).status == Status.UNVERIFIED


def test_a_board_whose_host_falls_silent_plays_on_and_the_game_is_then_taken_up_again():
    job = own_maze_job("maze", MAZE, 0)
    simulator, way = Simulator(PANEL, SETTINGS, MAZE.rooms), shortest_headings(MAZE)
    run = SteeredRun(simulator, replace(job, pace_ms=0))
    playing = run.play()
    any(playing)
    for heading in way[:5]:
        run.press(heading)
    any(playing)
    simulator.controller.pacer.fast_ticks = 0
    while simulator.controller.state != OWN:
        simulator.next_frame()
    simulator.controller.pacer.fast_ticks = 64
    any(playing)
    run.try_moves(way[5:])
    any(playing)
    assert (run.moves(), run.report().verified) == (way, True)


def test_repeated_keys_count_once():
    simulator = Simulator(PANEL, SETTINGS, 3)
    simulator.ask("run 7 person 1 0 3 1 kruskal 0 corners")
    replies = [simulator.ask(f"steer 7 {keys}")[0] for keys in ("0 ew", "0 ew", "1 wE")]
    assert replies == ["2", "2", "3"]


@pytest.mark.parametrize("keys", ["up_button = 10", "joystick_x = 26\njoystick_y = 27"])
def test_a_key_of_emulate_starts_a_game_on_real_micropython(cli, tmp_path, keys):
    Path("panel.toml").write_text(f"width = 16\nheight = 16\n{keys}")
    with unix_board(tmp_path / "flash", "panel.toml") as board:
        fingers = Fingers(board)
        flash(cli, board, "--panel", "panel.toml", "--solver", "search", "--pace", "2000")
        writes = board.leds.writes
        wait_until(lambda: board.leds.writes > writes + 60, 60)
        fingers.press(UP_KEY)

        def has_robot():
            fingers.update()
            return sum(min(pixel) == max(pixel) > 0 for pixel in board.leds.picture().pixels) >= 9

        wait_until(has_robot, 60)  # which is larger than any in the show


def test_a_preset_keeps_the_joystick_and_a_pin_with_no_adc_is_refused():
    stored = panel_from({"preset": "ws2812-8x8", "joystick_x": 26, "joystick_y": 15})
    assert Wanted(PANEL, keeps_buttons=True).panel_after(stored).keys["joystick_x"] == 26
    pico = Identity("micropython", (1, 25, 0), 0, "Raspberry Pi Pico with RP2040", 0)
    with pytest.raises(BadInput, match="GPIO15 cannot measure a voltage"):
        check_panel(pico, stored)


@pytest.mark.parametrize("size", [(300, 300), (2000, 2)])
def test_a_huge_maze_can_be_steered_within_two_seconds_of_play(size):
    player = LevelPlayer(own_maze_job("", solving.generate(*size, 1), 0), PANEL, SETTINGS)
    for _ in range(50):
        player.advance(20)
    player.level.steering.receive(0, "N")  # which skips the survey
    for _ in range(50):
        player.advance(20)
    assert player.level.needs_keys()


@pytest.mark.parametrize("squares", [False, True])
def test_a_huge_maze_has_the_walls_that_painters_would_leave(monkeypatch, tmp_path, squares):
    maze = solving.generate(130, 3, 1, 9)
    if squares:
        glowmaze.save(maze, tmp_path / "maze.png")
        maze = glowmaze.load(tmp_path / "maze.png")
    assert maze.squares == squares
    job = own_maze_job("", maze, 0)

    def lit_spots():
        player = LevelPlayer(job, PANEL, SETTINGS)
        while not player.level.needs_keys():
            player.advance(250)
        canvas = player.level.scene.canvas
        return [bool(spots >> shift & 31) for spots in canvas for shift in (0, 5, 10)]

    at_once = lit_spots()
    monkeypatch.setattr("glowmaze_firmware.game.level._MOST_PAINTED_SIDE", 1000)
    assert at_once == lit_spots()


def test_a_board_plays_a_maze_that_is_too_long_to_paint(play, board):
    maze = solving.generate(130, 2, 1)
    glowmaze.save(maze, "long.txt")
    way = "".join("wdsa"[heading] for heading in shortest_headings(maze))
    done = play(way, "long.txt", "--port", board.port)
    assert (done.status, done.objects[0]["verified"]) == (0, True)
