import pytest

from glowmaze_firmware.game.level import SURVEYING, TRACING
from glowmaze_studio import game
from rigs.gamer import shortest_headings


@pytest.mark.parametrize(
    ("typed", "title", "left_out"),
    [
        ({"size": "5x4", "loops": "999"}, "5x4 seed 3", "for Loops makes"),
        ({"size": "big", "loops": "2"}, "8x8 seed 3", "for Size makes"),
        ({"size": "5x4", "seed": "lucky"}, "5x4 seed 0", "for Seed makes"),
        (
            {"size": "?", "loops": "?", "seed": "?"},
            "8x8 seed 0",
            "for Loops and Size and Seed makes",
        ),
    ],
)
def test_a_game_does_without_just_the_choices_that_make_no_maze(
    call, choices, typed, title, left_out
):
    started = call("game.start", choices | typed, 0)
    assert started["title"] == title
    assert left_out in started["note"]
    assert not call("game.advance", 10, [], 0, False)["isOver"]


def test_good_choices_need_no_note(call, choices):
    assert call("game.start", choices | {"loops": "2"}, 0) == {"title": "8x8 seed 3", "note": ""}


def play_until(call, words):
    for _ in range(1000):
        view = call("game.advance", 100, [], 0, False)
        if words in view["caption"]:
            return view
    raise AssertionError(f"the game never said {words!r}")


def test_keys_that_are_pressed_while_the_painters_work_are_no_moves(call, choices):
    call("game.start", choices, 1)
    assert call("game.advance", 10, [0], 0, False)["caption"] == "Get ready for level 1."
    play_until(call, "painters")
    assert "painters" in call("game.advance", 10, [0, 1, 2, 3], 0, False)["caption"]
    play_until(call, "so far")
    for _ in range(10):
        assert " 0 moves so far" in call("game.advance", 100, [], 0, False)["caption"]


@pytest.mark.parametrize(
    ("level", "size", "words"),
    [
        (4, "", "the lights will go out"),
        (11, "", "the lights will go out"),
        (0, "12x12", "larger than the panel"),
        (0, "32x32", "larger than the panel"),
    ],
)
def test_the_first_look_at_a_maze_says_what_it_is_for(call, choices, level, size, words):
    call("game.start", choices | {"size": size}, level)
    view = play_until(call, "You are white")
    while game._player.level.phase == SURVEYING:
        assert words in view["caption"]
        view = call("game.advance", 100, [], 0, False)
    assert "0 moves so far" in view["caption"]


def test_a_lost_race_earns_no_star_and_invites_another_try(call, choices):
    call("game.start", choices, 3)
    play_until(call, "Race the pink robot")
    call("game.advance", 100, [0, 1, 2, 3], 0, False)
    lost = play_until(call, "got there first")
    assert (lost["stars"], lost["caption"].endswith("Try again!")) == (0, True)


def test_the_page_hears_of_a_win_at_the_goal_and_so_can_keep_it(call, choices):
    call("game.start", choices, 1)
    play_until(call, "so far")
    level = game._player.level
    call("game.advance", 10, shortest_headings(level.maze), 0, False)
    won = play_until(call, "You won")
    assert (won["stars"], won["isOver"], level.phase) == (3, False, TRACING)
