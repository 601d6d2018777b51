"""`verify` checks whatever a saved report claims."""

import json
from pathlib import Path

import pytest
from hypothesis import given

import glowmaze
from glowmaze.reports import path_count
from rigs.mazes import any_maze, networkx_solutions, with_doors

LONG_WAY = [[0, 0], [0, 1], [0, 2], [1, 2], [2, 2], [2, 1], [2, 0]]


@pytest.fixture
def verify(cli):
    glowmaze.save(with_doors(3, 3, -1, goals=[2]), "open.txt")

    def run(*claims):
        Path("report.json").write_text("\n".join(map(json.dumps, claims)))
        return cli("verify", "open.txt", "report.json")

    return run


@pytest.mark.parametrize(
    "options",
    ["solve --count", "solve --all", "sim --all --limit 3", "mouse", "solve --solver right-hand"],
)
def test_our_own_reports_pass(cli, verify, options):
    printed = cli(*options.split(), "open.txt", "--json").objects
    done = verify(*printed)
    assert (done.status, done.out.count(", verified")) == (0, len(printed))


@pytest.mark.parametrize(
    ("claim", "problem"),
    [
        ({"solver": "flood", "path": LONG_WAY}, "has 6 moves, and a shortest one has 2"),
        ({"solver": "all", "solution": 1, "path": LONG_WAY}, "a shortest one has 2"),
        ({"solver": "all", "solution": 12, "path": LONG_WAY}, "has 11 simple solutions"),
        ({"solver": "all", "solution": 0, "path": LONG_WAY}, "called solution 0"),
        ({"solver": "left-hand", "path": LONG_WAY}, "step 1: that hand leads to [1, 0]"),
        ({"solver": "count", "solutions": 12}, "it counts 12, but the maze has 11"),
        ({"solver": "count", "solutions": 11, "result": "no-route"}, "does not go with"),
        ({"solver": "search", "path": LONG_WAY, "score": 3}, "the score of the moves is None"),
        ({"solver": "mouse", "path": LONG_WAY, "moves": "LF2", "score": 3}, "is 3.4, not 3"),
        ({"solver": "search", "path": LONG_WAY, "start": [1, 1]}, "the start is [0, 0]"),
    ],
)
def test_a_false_claim_fails(verify, claim, problem):
    done = verify({"result": "solved"} | claim)
    assert (done.status, problem in done.out) == (4, True), done


def test_a_follower_that_would_circle_has_no_path(cli):
    glowmaze.save(with_doors(3, 3, -1, goals=[4]), "island.txt")
    claim = {"solver": "left-hand", "result": "solved", "path": [[0, 0], [1, 0], [1, 1]]}
    Path("report.json").write_text(json.dumps(claim))
    assert "that hand circles" in cli("verify", "island.txt", "report.json").out


def test_a_solution_may_not_be_listed_twice(verify):
    claim = {"solver": "all", "result": "solved", "path": LONG_WAY}
    done = verify(claim | {"solution": 2}, claim | {"solution": 3})
    assert (done.status, "it repeats a solution" in done.out) == (4, True)


def test_what_cannot_be_checked_is_named(verify, monkeypatch):
    claim = {"solver": "mine", "result": "solved", "path": LONG_WAY, "solution": 2, "checksum": "0"}
    assert "cannot be checked: its checksum, its solver, its place in" in verify(claim).out
    verify({"well_formed": True}).assert_one_line(2, "cannot be checked")
    monkeypatch.setattr(path_count, "_BUDGET", 1)
    count = {"solver": "count", "result": "solved", "solutions": 11}
    verify(count).assert_one_line(2, "this count cannot be checked")


def test_a_true_path_passes_whatever_solver_found_it(verify):
    done = verify({"solver": "wanderer", "result": "solved", "path": LONG_WAY, "walked": 40})
    assert (done.status, "verified; cannot be checked: its solver" in done.out) == (0, True)


def test_only_the_lines_of_this_maze_count(cli, verify):
    glowmaze.save(glowmaze.generate(5, 5), "other.txt")
    done = verify(*cli("solve", "other.txt", "open.txt", "--json").objects)
    assert (done.status, done.out.count("\n")) == (0, 1)


@given(any_maze())
def test_the_verifier_counts_as_networkx_does(maze):
    expected = 1 if maze.is_goal(maze.start) else len(list(networkx_solutions(maze)))
    assert path_count.count_paths(maze) == (expected, True)


@pytest.mark.parametrize(
    ("reported", "typed"),
    [
        ("in/a.txt", "./in/a.txt"),
        ("./in//a.txt", "in/../in/a.txt"),
        ("in/a.txt", "{here}/in/a.txt"),
        ("{here}/in/a.txt", "in/a.txt"),
        ("in/a.txt", "link.txt"),
        (r".\IN\A.txt", "in/a.txt"),
        (r"C:\Users\me\in\a.txt", "in/a.txt"),
        ("../gone/in/a.txt", "in/a.txt"),
    ],
)
def test_any_spelling_of_the_file_finds_its_lines(cli, reported, typed):
    Path("in").mkdir()
    glowmaze.save(glowmaze.generate(4, 4), "in/a.txt")
    glowmaze.save(glowmaze.generate(5, 5), "a.txt")
    Path("link.txt").hardlink_to("in/a.txt")
    other, ours = cli("solve", "a.txt", "in/a.txt", "--json").objects
    lines = other, ours | {"file": reported.format(here=Path.cwd())}, other | {"file": "\0"}
    Path("report.json").write_text("\n".join(map(json.dumps, lines)))
    done = cli("verify", typed.format(here=Path.cwd()), "report.json")
    assert (done.status, done.out.count("\n")) == (0, 1), done


def test_a_report_on_a_file_of_another_name_is_checked_whole(cli, verify):
    (true,) = cli("solve", "open.txt", "--json").objects
    done = verify(true | {"file": "old.txt"}, true | {"file": "older.txt", "width": 9})
    assert (done.status, done.out.count("\n")) == (4, 2)
