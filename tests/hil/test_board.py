from pathlib import Path

import pytest

import glowmaze
from glowmaze.board.link import Link
from glowmaze.board.port import Port
from glowmaze.errors import GlowmazeError
from rigs.boards import linked, wait_until
from rigs.mazes import SQUARES, contest_maze, with_doors


def test_the_board_builds_the_same_maze_as_the_host(cli, port):
    done = cli(
        "run", "--port", port, "--fast", "--json", "--size", "5x4", "--seed", 9, "--loops", 2
    )
    (report,) = done.objects
    assert (done.status, report["verified"]) == (0, True)
    assert report["path"] == [
        list(cell) for cell in glowmaze.solve(glowmaze.generate(5, 4, 9, 2)).path
    ]


@pytest.mark.parametrize("solver", ["left-hand", "right-hand", "search", "flood", "mouse"])
def test_every_solver_gives_the_hosts_answers(cli, port, solver):
    glowmaze.save(with_doors(3, 3, -1, goals=[4]), "island.txt")
    glowmaze.save(with_doors(2, 2, 1), "sealed.txt")
    Path("squares.txt").write_text(SQUARES)
    arguments = "island.txt", "sealed.txt", "squares.txt", "--json", "--solver", solver
    done = cli("run", "--port", port, "--fast", *arguments)
    assert (done.status, done.err) == (1, "")
    for report, expected in zip(done.objects, cli("solve", *arguments).objects, strict=True):
        assert report.items() >= (expected | {"verified": True}).items()


@pytest.mark.parametrize("solver", ["search", "mouse"])
def test_a_name_ends_in_the_hosts_last_frame(cli, port, solver):
    glowmaze.save(glowmaze.generate(12, 8, text="Jo"), "name.txt")
    done = cli("run", "--port", port, "--fast", "--json", "--solver", solver, "name.txt")
    complaints = [line for line in done.err.splitlines() if "its shape will scroll" not in line]
    assert (done.status, complaints, done.objects[0]["verified"]) == (0, [], True)


def test_all_solutions_one_after_another(cli, port):
    glowmaze.save(with_doors(3, 2, -1), "open.txt")
    done = cli("run", "--port", port, "--fast", "--json", "--all", "open.txt")
    assert (done.status, [report["verified"] for report in done.objects]) == (0, [True] * 4)


@pytest.mark.long
@pytest.mark.parametrize("options", [[], ["--solver", "mouse"], ["--all", "--limit", 60]])
def test_a_contest_maze(cli, port, options):
    glowmaze.save(contest_maze(1), "contest.txt")
    done = cli("run", "--port", port, "--fast", "--json", "contest.txt", *options)
    assert (done.status, {report["verified"] for report in done.objects}) == (0, {True})


@pytest.mark.long
def test_a_paced_show(cli, port):
    assert cli("run", "--port", port, "--size", "3x3", "--pace", 10).status == 0


def test_garbage_and_a_maze_too_large_get_errors_and_the_show_goes_on(port):
    with Port(port) as wire:
        link = Link(wire)
        link.greet()
        link.ask("pace 50")
        link.ask("run 5 auto 1 0 4 4 kruskal 0 corners")
        for garbage in (bytes(range(4, 256)), b"x" * 240):
            wire.write(garbage + b"\n")
            heard = bytearray()
            wait_until(
                lambda heard=heard: heard.extend(wire.read()) or b"!0 error damaged" in heard, 30
            )
        with pytest.raises(GlowmazeError, match="too large"):
            link.ask("load 4096 4096 rooms 0 00000000")
        ticks = int(link.ask("report 5 0")[1])
        wait_until(lambda: int(link.ask("report 5 0")[1]) > ticks, 30)


def test_ctrl_c_reaches_the_repl_and_the_host_starts_the_firmware_again(port):
    with Port(port) as wire:
        Link(wire).greet()
        wire.write(b"\x03")
        heard = bytearray()
        wait_until(lambda: heard.extend(wire.read()) or b">>> " in heard)
        assert b"KeyboardInterrupt" in heard
    with linked(port) as link:
        assert link.restarts >= 1


def test_flashing_again_copies_nothing(cli, port):
    (report,) = cli("flash", "--port", port, "--json").objects
    assert (report["copied"], report["backup"]) == (0, None)
