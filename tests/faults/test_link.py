"""Faults between the host and a virtual board."""

import os
import random
import time

import pytest
from serial.tools import list_ports

import glowmaze
from glowmaze.board import link
from glowmaze_firmware.link.protocol import seal
from rigs.boards import Files, linked, wait_until
from rigs.cable import Cable, Noise, Rewriter, Tripwire, usb
from rigs.mazes import contest_maze


@pytest.fixture
def run(cli, tmp_path):
    """Runs a contest maze through a cable."""
    glowmaze.save(contest_maze(1), "contest.txt")

    def run(cable, *options):
        with cable:
            return cli("run", "--port", cable.port, "--fast", "--json", "contest.txt", *options)

    return run


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(link, "PATIENCE", 1.5)


def assert_verified(done):
    assert (done.status, {report["verified"] for report in done.objects}) == (0, {True}), done


@pytest.mark.timeout(900)
@pytest.mark.parametrize("one_in", [1000, 250])
def test_damaged_bytes(cli, board, tmp_path, one_in, soak, record_property):
    names = [f"{seed}.txt" for seed in range(100 if soak else 12)]
    for seed, name in enumerate(names):
        glowmaze.save(contest_maze(seed), name)
    down, up = Noise(1, one_in), Noise(2, one_in)
    with Cable(tmp_path, board, down, up) as cable:
        done = cli("run", "--port", cable.port, "--fast", "--json", *names)
    assert_verified(done)
    assert len(done.objects) == len(names)
    assert down.damaged + up.damaged > len(names) / 4
    record_property("mazes verified", len(names))
    record_property("bytes damaged", down.damaged + up.damaged)
    record_property("Ctrl-Cs", down.interrupts)


def test_boot_noise(run, board, tmp_path):
    noise = random.Random(1).randbytes(300) + b"ets Jun  8 2016 00:22:57\r\nrst:0x1 (POWERON_RESET)"
    began = []

    def deaf_at_first(data):
        began.append(time.monotonic())
        return data if began[-1] - began[0] > 1 else b""

    def noisy_at_first(data):
        return noise + data if began and time.monotonic() - began[0] < 1.2 else data

    assert_verified(run(Cable(tmp_path, board, deaf_at_first, noisy_at_first)))


def test_a_260_byte_input_buffer_never_overflows(run, board, tmp_path):
    bursts = []

    def small_buffer(data):
        time.sleep(0.03)  # a frame, in which more may come
        bursts.append(data)
        return data[:260]

    assert_verified(run(Cable(tmp_path, board, small_buffer)))
    assert max(map(len, bursts)) <= 260
    assert max(map(len, b"".join(bursts).splitlines(keepends=True))) <= 128


@pytest.mark.parametrize("moment", [b"hello", b"read", b"rooms 96", b"run ", b"report"])
@pytest.mark.parametrize("fault", ["reset", "ctrl-c", "unplug"])
def test_an_interruption_at_any_stage(run, board, tmp_path, moment, fault):
    actions = {
        "reset": board.reset,
        "ctrl-c": lambda: os.write(cable._board, b"\x03"),
        "unplug": lambda: cable.unplug(0.3),
    }
    tripwire = Tripwire(moment, actions[fault])
    cable = Cable(tmp_path, board, tripwire)
    assert_verified(run(cable))
    assert tripwire.tripped


def test_a_reset_amid_all_solutions_repeats_and_loses_none(run, board, tmp_path, cli):
    tripwire = Tripwire(b".", board.reset)
    done = run(Cable(tmp_path, board, up=tripwire), "--all", "--limit", 40)
    assert_verified(done)
    expected = cli("solve", "contest.txt", "--all", "--limit", 40, "--json").objects
    assert [report["path"] for report in done.objects] == [report["path"] for report in expected]


def test_a_port_that_stays_away(run, board, tmp_path):
    cable = Cable(tmp_path, board, Tripwire(b"report", lambda: cable.unplug(60)))
    run(cable).assert_one_line(3, "contest.txt", "vanished")


def test_a_fault_in_one_maze_does_not_stop_the_next(run, board, tmp_path):
    states = iter(["dancing"])
    liar = lie(lambda state, *rest: (next(states, state), *rest))
    done = run(Cable(tmp_path, board, up=liar), "contest.txt")
    done.assert_one_line(3, "no sense")
    assert [report["verified"] for report in done.objects] == [True]


def test_doubled_requests_and_stale_replies(run, board, tmp_path):
    past = []

    def with_the_past(words):
        past.append(words)
        return past[-4:]

    cable = Cable(tmp_path, board, Rewriter(lambda words: [words, words]), Rewriter(with_the_past))
    assert_verified(run(cable, "--solver", "mouse"))


def lie(change):
    """`change` takes and gives a report's state, ticks, checksum and symbols."""

    def rewrite(words):
        is_report = len(words) == 7 and words[2] in ("running", "solved")
        if not is_report:
            return [words]
        state, ticks, *rest = change(*words[2:4], *words[5:])
        return [[*words[:2], state, ticks, words[4], *rest]]

    return Rewriter(rewrite)


def verdict(state, symbols):
    return lie(lambda *page: (state, *page[1:3], symbols))


@pytest.mark.parametrize(
    ("liar", "problem"),
    [
        (lambda: verdict("solved", "wwwwwwwsssssss."), "crosses a wall"),
        (lambda: verdict("solved", "."), "not at a goal"),
        (lambda: verdict("no-route", "-"), "can be reached"),
        (lambda: verdict("circled", "-"), "only a wall follower"),
        (
            lambda: lie(lambda state, ticks, _, symbols: (state, ticks, "0" * 8, symbols)),
            "checksum",
        ),
    ],
)
def test_a_board_that_lies_is_caught(run, board, tmp_path, liar, problem):
    done = run(Cable(tmp_path, board, up=liar()))
    done.assert_one_line(4, problem)
    assert done.objects[0]["verified"] is False


def test_a_mouse_that_drives_through_walls_is_caught(run, board, tmp_path):
    liar = lie(lambda *page: (*page[:3], page[3].replace("L", "R")))
    run(Cable(tmp_path, board, up=liar), "--solver", "mouse").assert_one_line(4, "hits a wall")


def test_a_board_that_holds_back_solutions_is_caught(run, board, tmp_path):
    fewer = Rewriter(lambda words: [[*words[:-1], "2"] if words[1] == "run" else words])
    assert run(Cable(tmp_path, board, fewer), "--all", "--limit", 3).status == 4


@pytest.mark.parametrize(
    ("page", "message"),
    [
        (lambda: ("running", "5", "-", "-"), "stands still"),
        (lambda: ("running", str(int(time.time())), "-", "-"), "past its end"),
        (lambda: ("running", "5", "-", "n"), "no sense"),
        (lambda: ("solved", "x", "-", "-"), "no sense"),
        (lambda: ("solved", "5", "-", "??"), "no sense"),
    ],
)
def test_a_board_that_never_finishes_or_babbles(run, board, tmp_path, impatient, page, message):
    babble = Rewriter(
        lambda words: [
            [words[0], "ok", *page()[:2], "0", *page()[2:]]
            if words[2:3] in (["running"], ["solved"], ["lost"])
            else words
        ]
    )
    run(Cable(tmp_path, board, up=babble)).assert_one_line(3, message)


@pytest.mark.parametrize(
    ("far_end", "message"),
    [
        (lambda data: b"", "nothing answered"),
        (lambda data: data, "nothing answered"),  # a loopback plug
        (lambda data: b"temp=21\x1b[2J\x07\r\n", r"another program is running"),
        (Rewriter(lambda words: [[f"!{words[0][1:]}", "ok", "glowmaze", "99"]]), "newer glowmaze"),
    ],
)
def test_something_else_on_the_port(run, tmp_path, impatient, far_end, message):
    done = run(Cable(tmp_path, None, far_end))
    done.assert_one_line(3, message)
    assert done.err[:-1].isprintable()


def test_a_silent_port_gets_no_time_for_being_slow(run, tmp_path, impatient):
    run(Cable(tmp_path, None, lambda data: b"")).assert_one_line(3, "nothing answered in 2 s")


def test_an_emulator_that_gives_a_sign_of_life_is_waited_for(run, board, tmp_path, impatient):
    """Its first answer takes 2 s, which is longer than a silent port gets."""
    until = []

    def slow(data):
        until.append(time.monotonic() + 2)
        return data if time.monotonic() > until[0] else b"\r\n"

    assert_verified(run(Cable(tmp_path, board, up=slow)))


def test_a_board_that_has_been_slow_is_waited_for_longer(run, board, tmp_path, impatient):
    """It takes 1 s to greet, and later 5 s to plan, which is over twice the patience."""
    pauses = {b"hello": 1, b"load": 5}

    def slow(data):
        time.sleep(sum(pauses.pop(word) for word in list(pauses) if word in data))
        return data

    assert_verified(run(Cable(tmp_path, board, slow)))
    assert not pauses


def test_a_late_reply_is_not_taken_for_another_program(run, tmp_path, impatient):
    late = seal("!10000 ok running 0 0 - -") + b"\r\n"
    run(Cable(tmp_path, None, lambda data: late)).assert_one_line(3, "nothing answered")


def test_a_blank_board_at_the_repl(run, blank_board, tmp_path):
    run(Cable(tmp_path, blank_board)).assert_one_line(3, "sits at the REPL", "glowmaze flash")


@pytest.mark.parametrize("keys", [b"\x01", b"\x05", b"if 1:\r"], ids=["raw", "paste", "block"])
def test_a_board_left_in_any_mode_of_the_repl(run, board, tmp_path, keys):
    with linked(board.port) as talk:
        talk._expect(b"\x03", b">>> ")
        talk._port.write(keys)
    assert_verified(run(Cable(tmp_path, board)))


def test_the_board_speaks_only_when_asked_and_plays_through_a_flood(board):
    with linked(board.port) as talk:
        wire, frames = talk._port, board.leds.writes
        wait_until(lambda: board.leds.writes > frames + 10)
        assert wire.read().strip() == b""
        wire.write(seal("!1 ok an echo") + b"\n")
        frames = board.leds.writes
        wait_until(lambda: wire.write(b"x" * 500) or board.leds.writes > frames + 10)
        assert wire.read() == b""
        assert talk.greet().size == "16x16"


def test_damaged_settings_leave_the_leds_dark_and_the_link_alive(cli, board):
    with Files(board) as files:
        files["glowmaze/panel.cfg"] = files["glowmaze/panel.cfg"].replace(b"450", b"950")
        frames = board.leds.writes
    cli("run", "--port", board.port).assert_one_line(3, "settings are missing or damaged")
    cli("flash", "--port", board.port).assert_one_line(3, "--panel")
    assert board.leds.writes == frames
    assert cli("flash", "--port", board.port, "--panel", "ws2812-16x16").status == 0
    wait_until(lambda: board.leds.writes > frames)


def test_a_damaged_stored_maze_is_reported(cli, board):
    glowmaze.save(contest_maze(1), "a.txt")
    assert cli("flash", "--port", board.port, "a.txt", "a.txt").status == 0
    with Files(board) as files:
        files["glowmaze/mazes.dat"] = files["glowmaze/mazes.dat"].replace(b'"a"]', b'"b"]')
    with linked(board.port) as talk:
        wait_until(lambda: talk.greet().skipped)
    cli("run", "--port", board.port, "--fast").assert_one_line(0, "skips", "number 1")
    cli("status", "--port", board.port).assert_one_line(0, "1 of its stored mazes")


def test_a_board_is_found_again_under_another_name(run, board, tmp_path, monkeypatch):
    def move():
        cable.unplug(60)
        ports[0] = usb(board.port, serial_number="E66")
        os.close(cable._board)
        cable._board = os.open(os.devnull, os.O_RDWR)

    cable = Cable(tmp_path, board, Tripwire(b"report", move))
    ports = [usb(cable.port, serial_number="E66")]
    monkeypatch.setattr(list_ports, "comports", lambda: ports)
    assert_verified(run(cable))
