"""A command changes only what it was given, and saves a copy before it drops anything."""

import io
import os
import shutil
from pathlib import Path

import pytest

import glowmaze
from glowmaze.flashing.store.backup import save_backup
from glowmaze.flashing.store.notes import button_notes
from glowmaze.flashing.store.stored import free_name
from glowmaze.flashing.store.wanted import Wanted
from glowmaze.panels import load_panel, panel_from
from rigs.boards import USERS_MAIN, Files, flash, status
from rigs.mazes import contest_maze, essence
from rigs.solvers import EXAMPLES

COLOURS = "the show's own colours"
WIRED = 'preset = "ws2812-16x16"\npin = 2\nbutton = 15\nbrightness = 40\n'


@pytest.fixture(autouse=True)
def owners_files(cli):
    for seed, name in enumerate("abc"):
        glowmaze.save(contest_maze(seed, 4, 0), f"{name}.txt")
    for name in ("mine.py", "mine-.py", "Mine?.py", "other.py"):
        Path(name).write_text(f"{Path(EXAMPLES['right_hand']).read_text()}# {name}\n")
    Path("wired.toml").write_text(WIRED)


def names(cli, board):
    return [maze["name"] for maze in status(cli, board)["mazes"]]


def only_copy(data_folder):
    (copy,) = (data_folder / "backups").iterdir()
    return copy


def damage_solver(board, name):
    with Files(board) as files:
        paths = [f"glowmaze/{each}" for each in files.names("glowmaze")]
        (path,) = [path for path in paths if f"# {name}".encode() in files[path]]
        files[path] = files[path].replace(b"def ", b"dEf ")


def test_a_dropped_maze_is_named_and_its_copy_can_be_flashed_back(cli, board, data_folder):
    flash(cli, board, "a.txt", "b.txt", "--theme", "ocean", "--solver", "mine.py")
    before = status(cli, board)
    assert not data_folder.exists()
    done = cli("flash", "--port", board.port, "b.txt", "--solver", "flood")
    copy = only_copy(data_folder)
    assert 'dropping the solver mine.py and the maze "a"' in done.out
    assert f"a copy of what the board held is in {copy}" in done.out
    assert "the board will drive GPIO4" in done.out
    assert (done.status, names(cli, board)) == (0, ["b"])
    assert flash(cli, board, copy)["dropped"] == []
    assert status(cli, board) == before


def test_nothing_is_dropped_if_no_copy_can_be_saved(cli, board, data_folder):
    flash(cli, board, "a.txt")
    data_folder.write_text("a file in the folder's place")
    for command in (("flash", "b.txt"), ("uninstall", "--force")):
        cli(*command, "--port", board.port).assert_one_line(2, "nothing was dropped")
    assert names(cli, board) == ["a"]


def test_add_keeps_the_stored_solvers(cli, board):
    flash(cli, board, "--solver", "mine.py", "--solver", "flood")
    assert flash(cli, board, "--add", "--solver", "other.py")["dropped"] == []
    assert status(cli, board)["show"]["solvers"] == ["mine.py", "flood", "other.py"]
    first = Path("mine.py").read_text()
    Path("mine.py").write_text(first + "# improved\n")
    done = flash(cli, board, "--add", "--solver", "mine.py")
    assert done["dropped"] == ["the solver mine.py"]
    assert Path(done["saved_in"], "mine.py").read_text() == first


def test_a_supply_changes_that_key_alone(cli, board):
    flash(cli, board, "--panel", "wired.toml")
    before = status(cli, board)
    assert flash(cli, board, "--supply-ma", 2000)["dropped"] == []
    assert status(cli, board) == before | {"panel": before["panel"] | {"supply_ma": 2000}}


def test_a_preset_keeps_the_buttons_and_a_panel_file_is_the_whole_panel(cli, board):
    flash(cli, board, "--panel", "wired.toml")
    done = flash(cli, board, "--panel", "ws2812-16x16", "--supply-ma", 2000)
    assert load_panel(f"{done['saved_in']}/panel.toml").keys == load_panel("wired.toml").keys
    panel = status(cli, board)["panel"]
    assert (panel["button"], panel["pin"], panel["supply_ma"]) == (15, 4, 2000)
    Path("wired.toml").write_text(WIRED.replace("button = 15\n", ""))
    flash(cli, board, "--panel", "wired.toml")
    assert "button" not in status(cli, board)["panel"]


def test_another_driver_keeps_the_buttons_whose_pins_it_leaves_free(cli, board):
    Path("buttons.toml").write_text("up_button = 10\ndown_button = 17\nleft_button = 18")
    flash(cli, board, "--panel", "buttons.toml")
    done = cli("flash", "--port", board.port, "--panel", "max7219-8x8")
    assert (
        "no longer has down_button, left_button, as the new panel uses GPIO17, GPIO18" in done.err
    )
    assert [key for key in status(cli, board)["panel"] if "button" in key] == ["up_button"]


@pytest.mark.parametrize(
    ("preset", "is_preset", "cause"),
    [
        ("hub75-32x32", True, ""),
        ("stellar-unicorn", True, "as a Unicorn's pins have jobs of their own"),
        ("ws2812-8x8", False, "as a file of a whole panel keeps only the buttons that it names"),
    ],
)
def test_a_joystick_goes_only_with_a_cause(preset, is_preset, cause):
    before = panel_from({"preset": "ws2812-16x16", "joystick_x": 28})
    wanted = Wanted(load_panel(preset, 4000), keeps_buttons=is_preset)
    after = wanted.panel_after(before)
    notes = [f"note: the board no longer has joystick_x, {cause}"] if cause else []
    assert button_notes(wanted, before, after) == notes
    assert after.keys["joystick_x"] == ("auto" if cause else 28)


def test_colours_that_a_theme_drops_are_saved(cli, board):
    Path("show.toml").write_text('[colours]\npath = "#ff00ff"')
    flash(cli, board, "--show", "show.toml")
    assert (
        "#ff00ff"
        in Path(flash(cli, board, "--theme", "ocean")["saved_in"], "show.toml").read_text()
    )


@pytest.mark.parametrize(
    ("first", "second", "dropped"),
    [
        ('colours.paints = ["#f00", "#0f0"]', 'colours.paints = ["#00f", "#0ff"]', [COLOURS]),
        ('colours.path = "#f0f"', 'theme = "ocean"\ncolours.path = "#0ff"', [COLOURS]),
        ("seed = 1234", "seed = 5", []),
        ('theme = ["ocean", "candy"]', 'theme = "sunset"', []),
    ],
)
def test_what_a_second_show_overwrites_can_be_flashed_back(cli, board, first, second, dropped):
    Path("first.toml").write_text(first)
    Path("second.toml").write_text(second)
    assert flash(cli, board, "--show", "first.toml")["saved_in"] is None
    before = status(cli, board)
    done = flash(cli, board, "--show", "second.toml")
    assert (done["dropped"], status(cli, board) != before) == (dropped, True)
    flash(cli, board, done["saved_in"])
    assert status(cli, board) == before


def test_each_changed_key_is_named_with_its_old_and_new_value(cli, board, data_folder):
    def changed(*arguments):
        done = cli("flash", "--port", board.port, *arguments)
        return [line[9:] for line in done.out.splitlines() if line.startswith("changing ")]

    Path("show.toml").write_text('pace = 80\ncolours.path = "#f0f"')
    assert changed("--show", "show.toml") == [
        "the show's pace from 50 to 80",
        "the show's colours.path from auto to #ff00ff",
    ]
    assert changed("--show", "show.toml") == []
    assert changed("--pace", 90, "--supply-ma", 900) == [
        "the panel's supply_ma from 450 to 900",
        "the show's pace from 80 to 90",
    ]
    assert not data_folder.exists()
    assert changed("--theme", "ocean", "--panel", "wired.toml") == [
        "the panel's brightness from 24 to 40",
        "the panel's supply_ma from 900 to 450",
        "the panel's button from auto to 15",
        "the panel's pin from 4 to 2",
        "the show's theme from rainbow to ocean",
        "the show's colours.path from #ff00ff to auto",
    ]


def test_a_maze_with_no_route_is_stored_with_a_note(cli, board):
    Path("shut.txt").write_text("o---o---o\n| S | G |\no---o---o\n")
    done = cli("flash", "--port", board.port, "a.txt", "shut.txt")
    done.assert_one_line(0, '"shut" is stored, but has no route')
    assert names(cli, board) == ["a", "shut"]


def test_a_name_that_scrolls_is_stored_with_the_size_that_would_not(cli, board):
    cli("generate", "32x8", "--text", "Mia", "-o", "mia.txt")
    done = cli("flash", "--port", board.port, "--panel", "ws2812-32x8", "mia.txt")
    done.assert_one_line(0, '"mia" is stored, but its shape will scroll', "make it 16x4 rooms")


def test_every_stored_name_that_scrolls_is_told_of_when_the_panel_or_the_mazes_change(cli, board):
    def notes(*arguments):
        done = cli(*arguments, "--port", board.port)
        assert done.status == 0
        return done.err

    cli("generate", "16x4", "--text", "Mia", "-o", "mia.txt")
    assert notes("flash", "--panel", "ws2812-32x8", "mia.txt") == ""
    for change in (("--panel", "ws2812-16x16"), ("--add", "a.txt")):
        assert '"mia" is stored, but its shape will scroll' in notes("flash", *change)
    assert notes("flash", "--pace", 80) == ""
    assert "mia.txt: note: its shape will scroll" in notes("run", "mia.txt", "--fast")
    assert notes("flash", "a.txt") == ""


def test_a_remade_maze_is_added_under_a_name_that_is_told_and_the_old_one_can_go(cli, board):
    flash(cli, board, "a.txt")
    shutil.copy("b.txt", "a.txt")
    done = cli("flash", "--port", board.port, "--add", "a.txt", "c.txt")
    done.assert_one_line(0, 'the maze "a" is stored as "a-2", as another maze has its name')
    cli("pull", "saved", "--port", board.port)
    Path("saved/a.txt").unlink()
    flash(cli, board, "saved")
    assert names(cli, board) == ["a-2", "c"]


def test_a_damaged_solver_costs_nothing_else(cli, board, data_folder, monkeypatch):
    flash(cli, board, "--theme", "ocean", "--solver", "mine.py", "--solver", "other.py")
    damage_solver(board, "other.py")
    done = cli("flash", "--port", board.port, "--pace", 80)
    assert (done.status, "its solver other.py is damaged" in done.err) == (0, True)
    show = status(cli, board)["show"]
    assert (show["theme"], show["pace"], show["solvers"]) == ("ocean", 80, ["mine.py", "other.py"])

    cli("pull", "saved", "--port", board.port).assert_one_line(0, "other.py is damaged")
    assert Path("saved/mine.py").read_text() == Path("mine.py").read_text()
    (damaged,) = Path("saved/damaged").iterdir()
    assert damaged.read_text() == Path("other.py").read_text().replace("def ", "dEf ")

    monkeypatch.setattr("sys.stdin", io.StringIO())
    cli("uninstall", "--port", board.port).assert_one_line(2, "1 stored solver and 1 damaged file")
    assert not data_folder.exists()
    done = flash(cli, board, *sorted(Path("saved").iterdir()))
    assert done["dropped"] == ["the damaged solver other.py"]


@pytest.mark.parametrize("fate", ["zeroed", "missing"])
def test_solvers_that_lost_their_show_are_saved_before_they_go(cli, board, fate):
    flash(cli, board, "--solver", "mine.py")
    with Files(board) as files:
        files["glowmaze/show.cfg"] = bytes(40)
        if fate == "missing":
            files.repl.call("remove", "glowmaze/show.cfg", False)
    assert flash(cli, board)["dropped"] == []
    (saved,) = Path(flash(cli, board, "--pace", 80)["saved_in"]).glob("damaged/solver-*.py")
    assert saved.read_text() == Path("mine.py").read_text()


def test_pull_gives_each_solver_a_file_of_its_own(cli, board):
    solvers = ["mine.py", "mine-.py", "Mine?.py"]
    flash(cli, board, *(f"--solver={name}" for name in solvers))
    assert cli("pull", "saved", "--port", board.port).status == 0
    for name in solvers:
        assert Path("saved", name.replace("?", "_")).read_text() == Path(name).read_text()


@pytest.mark.parametrize(
    ("name", "free"), [("A", "A-2"), ("a?", "a_"), ("nul", "nul_"), ("..", "maze"), ("-b-", "b-")]
)
def test_a_name_suits_every_system(name, free):
    assert free_name(name, ["a"]) == free


def test_pull_moves_away_its_own_stale_mazes_and_no_others(cli, board, data_folder):
    flash(cli, board, "a.txt", "b.txt")
    assert cli("pull", "saved", "--port", board.port).status == 0
    shutil.copy("c.txt", "saved")
    flash(cli, board, "b.txt")
    shutil.rmtree(data_folder)
    cli("pull", "saved", "--port", board.port).assert_one_line(2, "--force")
    assert os.path.exists("saved/a.txt")
    done = cli("pull", "saved", "--port", board.port, "--force")
    done.assert_one_line(0, "flash will also take c.txt")
    copy = only_copy(data_folder)
    assert f"moved a.txt, which the board no longer has, to {copy}" in done.out
    assert essence(glowmaze.load(copy / "a.txt")) == essence(glowmaze.load("a.txt"))
    flash(cli, board, "saved")
    assert names(cli, board) == ["b", "c"]


def test_pull_leaves_the_folder_as_it_was_if_no_copy_can_be_saved(cli, board, data_folder):
    def pulled():
        return {path.name: path.read_bytes() for path in Path("saved").iterdir()}

    flash(cli, board, "a.txt", "b.txt")
    assert cli("pull", "saved", "--port", board.port).status == 0
    before = pulled()
    flash(cli, board, "b.txt", "c.txt", "--pace", 80)
    shutil.rmtree(data_folder)
    data_folder.write_text("a file in the folder's place")
    cli("pull", "saved", "--port", board.port, "--force").assert_one_line(2, "nothing was dropped")
    assert pulled() == before
    data_folder.unlink()
    assert cli("pull", "saved", "--port", board.port, "--force").status == 0
    assert sorted(pulled()) == ["b.txt", "c.txt", "panel.toml", "show.toml"]


def test_half_a_copy_is_not_left_behind(data_folder):
    with pytest.raises(glowmaze.BadInput, match="nothing was dropped"):
        save_backup({"show.toml": b"", "show.toml/cannot-be": b""})
    assert list((data_folder / "backups").iterdir()) == []


def test_a_folder_with_no_mazes_leaves_none(cli, board):
    assert cli("pull", "saved", "--port", board.port).status == 0
    flash(cli, board, "a.txt")
    assert flash(cli, board, "saved/show.toml")["stored"] == 1
    assert flash(cli, board, "--add", "saved")["stored"] == 1
    done = flash(cli, board, "saved")
    assert (done["stored"], done["dropped"]) == (0, ['the maze "a"'])


def test_zeroed_mazes_are_reported_and_their_pulled_copies_stay(cli, board):
    flash(cli, board, "a.txt")
    assert cli("pull", "saved", "--port", board.port).status == 0
    with Files(board) as files:
        files["glowmaze/mazes.dat"] = bytes(len(files["glowmaze/mazes.dat"]))
    cli("status", "--port", board.port).assert_one_line(0, "file of mazes is damaged")
    assert status(cli, board)["damaged"]
    assert cli("pull", "saved", "--port", board.port, "--force").status == 0
    assert flash(cli, board, "saved")["stored"] == 1


def test_uninstall_never_leaves_an_edited_launcher_as_main(cli, board):
    with Files(board) as files:
        files["main.py"] = USERS_MAIN
    edited = []
    for note in (b"# first\n", b"# second\n"):
        flash(cli, board)
        with Files(board) as files:
            edited.append(note + files["main.py"])
            files["main.py"] = edited[-1]
    done = cli("uninstall", "--port", board.port)
    assert "main_backup.py is main.py again" in done.out
    with Files(board) as files:
        left = {name: files[name] for name in files.names()}
    assert left == {
        "main.py": USERS_MAIN,
        "main_backup2.py": edited[0],
        "main_backup3.py": edited[1],
    }
