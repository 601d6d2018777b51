"""The move notation, written and read back."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from glowmaze_core import steps
from glowmaze_core.driving import notation
from glowmaze_core.steps import pack

TURNS = st.sampled_from(sorted(notation.EIGHTHS)).map(lambda letter: (letter, 0))
MOVES = st.tuples(st.sampled_from("FH"), st.integers(1, 9999))


def spelt(letter, length):
    if letter in notation.EIGHTHS:
        return notation.spell_turn(notation.EIGHTHS[letter])
    return notation.spell_rooms(length) if letter == "F" else notation.spell_half_steps(length)


def report(*story):
    text = bytearray()
    for step in story:
        notation.write(step, text.append)
    return text.decode()


@given(st.lists(TURNS | MOVES))
def test_moves_are_read_as_they_were_written(moves):
    text = "".join(spelt(*move) for move in moves)
    assert text == "".join(f"{letter}{length or ''}" for letter, length in moves)
    assert list(notation.read_moves(text)) == moves


def test_what_is_no_move_is_left_for_the_caller_to_judge():
    read = list(notation.read_moves("FX?H12345L²"))
    assert read == [("F", 0), ("X", 0), ("?", 0), ("H", 1234), ("5", 0), ("L", 0), ("²", 0)]


def test_a_race_is_told_apart_from_the_moves():
    story = pack(steps.TURN, 9, 1), pack(steps.DRIVE, 2), pack(steps.RACE, 5, 1)
    text = report(*story, pack(steps.WALL, 5, 0), pack(steps.RACE_DOORWAY, 6, 2))
    assert (text, notation.read_race(text)) == ("RF2ES", ("RF2", [1, 2]))


def test_a_path_is_read_from_the_way_back():
    story = pack(steps.DRIVE, 1), pack(steps.TRACE, 5, 0), pack(steps.TRACE, 1, 3)
    text = report(*story, pack(steps.HOME, 0))
    assert (text, notation.read_path(text), notation.read_path("F1")) == ("F1nw.", [1, 2], [])


@pytest.mark.parametrize("text", ["nw", "n.w.", "F2n.", "N."])
def test_a_garbled_path_is_refused(text):
    with pytest.raises(ValueError, match=r"no end|not found"):
        notation.read_path(text)
