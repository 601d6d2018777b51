import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from glowmaze.errors import GlowmazeError
from glowmaze.panels import load_panel
from glowmaze.simulator import Simulator
from glowmaze.virtual.leds import Leds
from glowmaze_firmware.parcel import Parcel, wrap
from glowmaze_firmware.protocol import MAX_LINE, LineReader, checksum, seal, unseal
from rigs.mazes import any_maze, essence

texts = st.text(st.characters(min_codepoint=0x20, max_codepoint=0x7E), min_size=1, max_size=118)
PANEL = load_panel("ws2812-8x8")


def lines_in(data):
    return list(filter(None, map(LineReader().feed, data)))


def test_the_example_in_the_docs():
    assert seal("#1 hello") == b"#1 hello *eb514097"


@given(st.lists(st.tuples(texts, st.sampled_from([b"\n", b"\r", b"\r\n", b"\n\n\r"]))))
def test_lines_survive_a_byte_at_a_time_with_any_ending(sent):
    data = b"".join(seal(text) + ending for text, ending in sent)
    assert [" ".join(unseal(line)) for line in lines_in(data)] == [text for text, _ in sent]


@given(texts, st.data())
def test_a_line_cut_short_or_changed_is_refused(text, data):
    line = seal(text)
    at = data.draw(st.integers(0, len(line) - 1))
    flipped = bytes([line[at] ^ data.draw(st.integers(1, 255))])
    for damaged in (line[:at], line[at + 1 :], line[:at] + flipped + line[at + 1 :]):
        with pytest.raises(ValueError, match="line"):
            unseal(damaged)


@given(st.integers(MAX_LINE - 9, 5000))
def test_an_oversized_line_is_refused_and_the_next_is_whole(length):
    long, after = lines_in(seal("x" * length) + b"\n" + seal("next") + b"\n")
    assert len(long) == MAX_LINE + 1
    assert unseal(after) == ["next"]
    with pytest.raises(ValueError, match="damaged"):
        unseal(long)


@given(any_maze())
def test_a_parcel_gives_the_maze_back(maze):
    header, digits = wrap(maze)
    parcel = Parcel(header, bytearray(b"\xff" * 40))
    parcel.add("0", digits.decode())
    assert essence(parcel.unwrap()) == essence(maze)


@pytest.mark.parametrize("digits", ["0100", "0020", "0001", "000g", "1800", "0c00", "8000", "0a00"])
def test_a_parcel_that_would_lead_out_of_bounds_is_refused(digits):
    parcel = Parcel(["2", "2", "squares", "0", checksum(digits.encode())], bytearray(4))
    parcel.add("0", digits)
    with pytest.raises(ValueError, match="not a maze"):
        parcel.unwrap()


words = st.sampled_from(
    [*"0 1 2 3 7 16 -1 99999 1e3 x rooms squares search mouse all auto 0421".split(), "", "9" * 30]  # noqa: SIM905
)
verbs = st.sampled_from("hello panel pace load rooms run report probe resume what".split())  # noqa: SIM905
sound = st.sampled_from(
    ["run 1 auto 0 0 3 2 1", f"load 2 1 rooms 0 {checksum(b'14')}", "rooms 0 14", "run 2 all 0 0"]
)


@given(
    st.lists(
        sound | st.builds(lambda v, w: " ".join([v, *w])[:110], verbs, st.lists(words, max_size=8))
    )
)
def test_any_requests_get_replies_and_the_show_goes_on(requests):
    simulator = Simulator(Leds(PANEL), 20)
    for request in requests:
        with contextlib.suppress(GlowmazeError):
            simulator.ask(request)
    simulator.ask("resume")
    simulator.next_frame()
    assert simulator.ask("hello")[0] == "glowmaze"
    assert any(simulator.leds.wire)


@pytest.mark.parametrize(
    ("request_", "complaint"),
    [
        ("dance", "no such request"),
        ("pace 2001", "from 0 to 2000"),
        ("load 0 5 rooms 0 00000000", "from 1 to 4096"),
        ("load 5 5 rooms 0 00000000", "holds 20 rooms"),
        ("load 2 2 rooms 4 00000000", "from 0 to 3"),
        ("run 1 auto 0 0 5 5 0", "holds 20 rooms"),
        ("run 1 auto 0 0 3 3 5", "from 0 to 4"),
        ("run 1 guess 0 0 3 3 0", "no such solver"),
        ("run 1 auto 0 0", "no maze is being loaded"),
        ("report 1 0", "no such run"),
        ("probe 64 0", "from 0 to 63"),
        ("panel max7219 0,2,3,5 two-colour tlrp tlrp 0 8 8 8 8 24 450 -", "no such module"),
        ("probe 0 3", "from 0 to 2"),
        ("panel ws2812 4 GRB tlrs tlrp 0 32 32 32 32 24 450 -", "own supply"),
    ],
)
def test_a_bad_request_is_refused_and_leaves_the_show_alone(request_, complaint):
    simulator = Simulator(Leds(PANEL), 20)
    simulator.next_frame()
    show = simulator.controller.show
    with pytest.raises(GlowmazeError, match=complaint):
        simulator.ask(request_)
    assert simulator.controller.show is show
