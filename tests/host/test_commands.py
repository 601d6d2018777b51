import doctest
import io
import json
import os
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image

import glowmaze
from rigs.interpreters import ROOT
from rigs.mazes import SQUARES, contest_maze, with_doors

HOSTILE = "a\x1b[2J\x07\x9b<svg>[red]\n.txt"


@pytest.fixture(autouse=True)
def mazes(cli):
    glowmaze.save(glowmaze.generate(4, 3, 1), "tree.txt")
    glowmaze.save(with_doors(3, 3, -1, goals=[4]), "island.txt")
    glowmaze.save(with_doors(2, 2, 1), "sealed.txt")
    Path("squares.txt").write_text(SQUARES)


def test_generate_repeats_for_a_seed(cli):
    assert cli("generate", "4x3", "--seed", 1).out == Path("tree.txt").read_text()
    assert cli("generate", "9x9").out != cli("generate", "9x9").out


@pytest.mark.parametrize("name", ["m.txt", "m.map", "m.MAZ", "m.num", "m.png"])
def test_generate_writes_the_form_that_the_ending_names(cli, name):
    assert cli("generate", "16x16", "--loops", 3, "-o", name).status == 0
    (found,) = cli("check", name, "--json").objects
    assert (found["loops"], found["width"]) == (3, 33 if name == "m.png" else 16)


def test_all_files_are_tried_and_the_highest_status_wins(cli):
    done = cli("solve", "--json", "sealed.txt", "missing.txt", "tree.txt")
    done.assert_one_line(2, "missing.txt", "No such file")
    assert [found["result"] for found in done.objects] == ["no-route", "solved"]
    assert cli("solve", "sealed.txt", "tree.txt").status == 1


def test_the_json_of_a_solution(cli):
    assert cli("solve", "--json", "--solver", "flood", "squares.txt").objects == [
        {
            "file": "squares.txt",
            "width": 7,
            "height": 7,
            "solver": "flood",
            "result": "solved",
            "path": [[0, 1], [1, 1], [2, 1], [3, 1], [3, 2], [3, 3], [4, 3], [5, 3], [6, 3]],
            "walked": 8,
        }
    ]


def test_a_solution_is_readable_without_colour(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(SQUARES.encode())))
    lines = cli("solve", "-", "--solver", "flood").out.splitlines()
    assert lines[1:4] == [">***# #", "# #*# #", "# #****"]


@pytest.mark.parametrize("command", [["solve"], ["sim"]])
def test_all_solutions_and_their_limit(cli, command):
    listed = cli(*command, "island.txt", "--all", "--json").objects
    assert len({str(found["path"]) for found in listed}) == len(listed) == 8
    assert cli(*command, "island.txt", "--all", "--limit", 3, "--json").objects == listed[:3]
    none = cli(*command, "sealed.txt", "--all", "--json")
    assert (none.status, none.objects[0]["result"]) == (1, "no-route")


def test_count(cli):
    done = cli("solve", "island.txt", "sealed.txt", "--count", "--json")
    assert (done.status, [found["solutions"] for found in done.objects]) == (1, [8, 0])


def test_check_sums_up_a_maze(cli):
    (found,) = cli("check", "island.txt", "--json").objects
    assert (found["well_formed"], found["loops"], found["wall_follower"]) == (True, 4, "circled")
    assert "2 sealed-off rooms, no route" in cli("check", "sealed.txt").out


def test_an_ill_formed_maze_is_solved_if_its_entrance_is_clear(cli):
    Path("wide.txt").write_text("####\n>..#\n#...\n####\n")
    Path("two.txt").write_text("###\n>.<\n###\n")
    done = cli("check", "wide.txt")
    assert (done.status, "rule 3: row 1, column 1" in done.out) == (1, True)
    cli("solve", "wide.txt").assert_one_line(0, "not well formed: rule 3")
    assert cli("check", "two.txt").status == 1
    cli("solve", "two.txt").assert_one_line(2, "two.txt", "row 1, column 2", "second entrance")


@pytest.mark.parametrize("name", ["tree.txt", "squares.txt"])
def test_pictures_have_the_path_in_red(cli, name):
    assert cli("solve", name, "-o", "a.png").status == cli("solve", name, "-o", "a.svg").status == 0
    image = Image.open("a.png").convert("RGB")
    points = ElementTree.parse("a.svg").getroot()[-1].get("points").split()
    assert len(points) == len(glowmaze.solve(glowmaze.load(name)).path)
    for point in points[1:-1]:
        assert image.getpixel(tuple(map(int, point.split(",")))) == (0xE0, 0x20, 0x20)


@pytest.mark.parametrize("name", ["a.png", "a.svg"])
def test_a_maze_with_no_route_still_gets_its_picture(cli, name):
    assert cli("solve", "sealed.txt", "-o", name).status == 1
    assert os.path.getsize(name) > 100


def test_a_lossy_conversion_needs_the_flag(cli):
    cli("convert", "tree.txt", "a.maz").assert_one_line(2, "the size (4x3)", "--force")
    assert not os.path.exists("a.maz")
    cli("convert", "tree.txt", "a.maz", "--force").assert_one_line(0, "has lost the size")
    assert os.path.getsize("a.maz") == 256


def test_the_input_is_never_overwritten(cli):
    cli("convert", "squares.txt", "a.png")
    os.symlink("a.png", "link.png")
    before = Path("a.png").read_bytes()
    cli("convert", "a.png", "./a.png", "--force").assert_one_line(2, "that is the input")
    cli("solve", "a.png", "-o", "link.png").assert_one_line(2, "that is the input")
    assert Path("a.png").read_bytes() == before


def test_a_failed_write_leaves_the_old_file_and_no_other(cli, monkeypatch):
    def fill_the_disk(path, data):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    before = sorted(os.listdir())
    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    cli("convert", "tree.txt", "squares.txt", "--force").assert_one_line(2, "No space left")
    assert (sorted(os.listdir()), Path("squares.txt").read_text()) == (before, SQUARES)


@pytest.mark.parametrize(
    "command",
    [
        "generate 0x4",
        "generate 4097x2",
        "generate four",
        "generate 2x2 --loops 2",
        "generate 8x8 -o a.maz",
        "generate 2x2 -o nowhere/a.txt",
        "solve tree.txt --limit 2",
        "solve tree.txt --solver guess",
        "solve tree.txt -o a.jpg",
        "solve .",
        "sim tree.txt --size 2x2",
        "sim --size 2000x2000",
        "sim --size 70x70 --solver mouse",
        "sim --panel nothing",
        "verify tree.txt tree.txt",
        "flash missing.txt --port /dev/null",
        "dance",
    ],
)
def test_bad_input_gets_one_line(cli, command):
    done = cli(*command.split())
    done.assert_one_line(2)
    assert done.out == ""


@pytest.mark.parametrize(
    "command", ["solve", "check", "sim", "mouse", "solve --json", "solve --count"]
)
def test_a_file_name_stays_text(cli, command):
    os.rename("tree.txt", HOSTILE)
    done = cli(*command.split(), HOSTILE, HOSTILE + "?")
    assert "<svg>[red]" in done.out
    assert all(line.isprintable() for line in (done.out + done.err).split("\n"))
    done.assert_one_line(2)


@pytest.mark.parametrize("solver", ["left-hand", "right-hand", "search", "flood", "mouse"])
@pytest.mark.parametrize("name", ["tree.txt", "island.txt", "sealed.txt", "squares.txt"])
def test_sim_and_solve_agree_and_verify_accepts_both(cli, name, solver):
    solved, simulated = (cli(verb, name, "--solver", solver, "--json") for verb in ("solve", "sim"))
    assert solved.objects[0].items() <= simulated.objects[0].items()
    Path("report.json").write_text(simulated.out, "utf-16")
    verified = cli("verify", name, "report.json", "--json")
    assert verified.objects[0]["verified"] is simulated.objects[0]["verified"] is True
    assert verified.status == simulated.status == solved.status


@pytest.mark.parametrize(
    ("claim", "problem"),
    [
        ({"path": []}, "step 0"),
        ({"path": [[1, 0], [1, 1]]}, "step 0: the path does not begin at the start"),
        ({"path": [[0, 0], [1, 1]]}, "step 1, from [0, 0] to [1, 1], is not to a neighbour"),
        ({"path": [[0, 0], [-1, 0]]}, "step 1, from [0, 0] to [-1, 0], crosses a wall"),
        (
            {"path": [[0, 0], [1, 0], [0, 0], [0, 1], [1, 1]]},
            "step 2, from [1, 0] to [0, 0], repeats",
        ),
        ({"path": [[0, 0], [1, 0], [1, 1], [1, 2]]}, "step 3, from [1, 1] to [1, 2], goes on past"),
        ({"path": [[0, 0], [1, 0]]}, "ends at [1, 0], not at a goal"),
        ({"result": "no-route"}, "the goal at [1, 1] can be reached"),
        ({"result": "circled", "solver": "search"}, "only a wall follower"),
        ({"width": 4}, "a 4x3 maze"),
        (
            {"solver": "mouse", "path": [[0, 0], [1, 0], [1, 1]], "moves": "F3"},
            "move 1 (F3) hits a wall",
        ),
        ({"solver": "mouse", "path": [[0, 0], [1, 0], [1, 1]], "moves": "F2"}, "ends in a goal"),
    ],
)
def test_verify_names_the_first_bad_step(cli, claim, problem):
    Path("report.json").write_text(json.dumps({"result": "solved"} | claim))
    done = cli("verify", "island.txt", "report.json")
    assert (done.status, problem in done.out) == (4, True), done


@pytest.mark.parametrize(
    "text",
    ["[]", '{"result": 1}', '{"result": "solved", "path": [[0, true]]}', "[" * 10**5, "{}{}"],
)
def test_a_malformed_report_is_bad_input(cli, text):
    Path("report.json").write_text(text)
    cli("verify", "tree.txt", "report.json").assert_one_line(2, "report.json")


def test_a_false_circled_is_caught(cli):
    Path("report.json").write_text('{"result": "circled", "solver": "left-hand"}')
    assert cli("verify", "tree.txt", "report.json").status == 4


def test_a_gif_ends_on_the_red_path(cli):
    done = cli("sim", "tree.txt", "--fast", "--theme", "auto", "-o", "a.gif")
    assert (done.status, done.err) == (0, "")
    gif = Image.open("a.gif")
    assert gif.n_frames > 20
    gif.seek(gif.n_frames - 1)
    pitch = gif.width // 9
    for column, row in glowmaze.solve(glowmaze.load("tree.txt")).path:
        spot = ((2 * column + 1.5) * pitch, (2 * row + 1.5) * pitch)
        red, green, blue = gif.convert("RGB").getpixel(spot)
        assert red > 2 * max(green, blue)


def test_a_long_show_makes_a_short_gif(cli):
    glowmaze.save(contest_maze(1, 32), "large.txt")
    done = cli("sim", "large.txt", "--panel", "max7219-8x8", "-o", "a.gif")
    done.assert_one_line(0, "a.gif plays", "times as fast")
    assert 100 < Image.open("a.gif").n_frames <= 600


def test_the_examples_of_the_python_api():
    failed, tried = doctest.testfile(str(ROOT / "docs" / "api.md"), module_relative=False)
    assert (failed, tried > 5) == (0, True)
