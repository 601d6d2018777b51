"""What the host's commands do with the game's level on a board."""

import re
from pathlib import Path
from unittest.mock import patch

import pytest

import glowmaze
from glowmaze.files import toml
from glowmaze.flashing.store.contents import Contents
from glowmaze_firmware.game.saved_level import LEVEL_FILE
from rigs.boards import Files, flash, linked, status, unix_board
from rigs.power import SPY, cut_images, logged_writes


def in_game(board, function, *arguments):
    """Calls the firmware's own function, as the game does."""
    with Files(board) as files:
        folder = next(name for name in files.names() if name.startswith("glowmaze-build-"))
        module = "glowmaze_firmware.game.saved_level"
        return files.repl.call("load", folder, module, function, *arguments)


def test_the_level_survives_every_kind_of_flash(cli, board):
    assert status(cli, board)["level"] == 1
    in_game(board, "save_level", 7)
    glowmaze.save(glowmaze.generate(3, 3), "a.txt")
    for arguments in ([], ["a.txt"], ["--random"], ["--panel", "ws2812-8x8", "--theme", "ocean"]):
        flash(cli, board, *arguments)
        assert in_game(board, "read_level") == 7
    assert "\nlevel: 7\n" in cli("status", "--port", board.port).out


def test_setting_the_level_changes_nothing_else(cli, board):
    glowmaze.save(glowmaze.generate(3, 3), "a.txt")
    flash(cli, board, "a.txt", "--theme", "ocean", "--level", 120)
    before = status(cli, board)
    done = cli("flash", "--port", board.port, "--level", 1)
    assert "changing the game's level from 120 to 1" in done.out
    assert "copied 1 file" in done.out
    assert status(cli, board) == before | {"level": 1}
    assert flash(cli, board, "--level", 1)["copied"] == 0


@pytest.mark.parametrize("value", ["0", "1000", "true", '"seven"', "2.5"])
def test_what_is_no_level_is_refused_before_a_board_is_sought(cli, value):
    Path("show.toml").write_text(f"level = {value}")
    cli("flash", "--port", "absent", "--show", "show.toml").assert_one_line(2, "from 1 to 999")
    assert cli("flash", "--port", "absent", "--level", value).status == 2


@pytest.mark.parametrize("arguments", [["saved"], ["--show", "saved/show.toml"]])
def test_a_show_file_is_read_once(cli, board, arguments):
    Path("saved").mkdir()
    Path("saved/show.toml").write_text('level = 4\ntheme = "ocean"')
    with patch.object(toml, "read", wraps=toml.read) as read:
        flash(cli, board, *arguments)
    assert [Path(call.args[0]).name for call in read.call_args_list].count("show.toml") == 1
    assert in_game(board, "read_level") == 4


def test_a_pulled_folder_moves_the_level_on_but_never_back(cli, board):
    in_game(board, "save_level", 7)
    assert "the game's level 7" in cli("pull", "saved", "--port", board.port).out
    assert cli("sim", "--show", "saved/show.toml", "--fast").status == 0

    in_game(board, "save_level", 9)
    done = cli("flash", "saved", "--port", board.port)
    done.assert_one_line(0, "stays at level 9", "--level 7")
    assert in_game(board, "read_level") == 9

    assert cli("flash", "saved", "--level", 3, "--port", board.port).err == ""
    assert in_game(board, "read_level") == 3

    copy = flash(cli, board, "saved")["saved_in"]
    assert in_game(board, "read_level") == 7
    assert "\nlevel = 3\n" in Path(copy, "show.toml").read_text()


def test_a_folder_that_was_pulled_at_the_first_level_says_how_to_go_back_to_it(cli, board):
    cli("pull", "saved", "--port", board.port)
    in_game(board, "save_level", 9)
    cli("flash", "saved", "--port", board.port).assert_one_line(0, "stays at level 9", "--level 1")


def test_uninstall_asks_first_and_its_copy_brings_the_level_back(cli, board):
    in_game(board, "save_level", 7)
    cli("uninstall", "--port", board.port).assert_one_line(2, "the game's level 7")
    done = cli("uninstall", "--port", board.port, "--force")
    with Files(board) as files:
        assert files.names() == set()
    flash(cli, board, re.search("held is in (.*)", done.out)[1])
    assert status(cli, board)["level"] == 7


def test_a_damaged_level_is_told_and_kept_until_another_is_set(cli, board):
    with Files(board) as files:
        files[LEVEL_FILE] = b"glowmaze-level 1   7 *00000000\n"
    cli("flash", "--port", board.port).assert_one_line(0, "level is damaged")
    found = status(cli, board)
    assert (found["level"], len(found["damaged"])) == (1, 1)
    copy = flash(cli, board, "--level", 7)["saved_in"]
    assert Path(copy, "damaged/level.dat").exists()
    assert "damaged" not in status(cli, board)


@pytest.mark.parametrize("writer", ["game", "flash"])
def test_after_a_power_cut_at_any_write_the_board_plays(cli, firmware_image, tmp_path, writer):
    image, log = tmp_path / "flash", tmp_path / "log"
    image.write_bytes(firmware_image.read_bytes())
    glowmaze.save(glowmaze.generate(3, 3), "a.txt")
    with unix_board(image) as board:
        flash(cli, board, "a.txt")
        with Files(board) as files:
            files["boot.py"] = (SPY % str(log)).encode()
        before = image.read_bytes()
        for level in (2, 3):
            if writer == "game":
                in_game(board, "save_level", level)
            else:
                flash(cli, board, "--level", level)
    writes, levels = list(logged_writes(log)), []
    for _ in cut_images(image, before, writes, range(len(writes))):
        with unix_board(image) as board:
            with linked(board.port) as link:
                assert link.greet().panel_fault == ""
            with Files(board) as files:
                contents = Contents(files.repl)
                assert (contents.damage, len(contents.mazes)) == ([], 1)
        levels.append(contents.level)
    assert levels == sorted(levels)
    assert {1, 2} <= set(levels)


def test_a_lower_level_first_saves_a_copy_that_brings_the_progress_back(cli, board):
    assert flash(cli, board, "--level", 9)["saved_in"] is None
    done = flash(cli, board, "--level", 1)
    assert done["dropped"] == ["the game's level 9"]
    flash(cli, board, done["saved_in"])
    assert status(cli, board)["level"] == 9
