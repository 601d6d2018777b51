"""Mazes that spell a name: their size, their check, and the form that keeps them."""

import re
from base64 import b64decode

import pytest

import glowmaze
from glowmaze.errors import BadInput
from glowmaze_core.maze import EAST, SOUTH
from glowmaze_studio.drawing import plan_of
from glowmaze_studio.tokens import maze_from, token_of
from rigs.mazes import essence

NOTHING_GIVEN = {"start": "", "goals": "", "wall": ""}


@pytest.fixture
def spell(call, choices):
    def spelled(words, width=8, height=8, panel="ws2812-16x16"):
        recipe = {"width": width, "height": height, "seed": 0, "builder": "kruskal"}
        made = call("shapes.of_words", words, recipe, choices | {"panel": panel})
        return maze_from(made["plan"]["token"]), made["note"]

    return spelled


@pytest.mark.parametrize("words", ["Mia", "José", "Anna-Lena", "Maximilian <3"])
def test_words_that_do_not_fit_get_their_size_and_a_panel_that_shows_it(spell, words):
    maze, note = spell(words)
    assert essence(maze) == essence(glowmaze.generate(maze.width, maze.height, text=words))
    assert f"now {maze.width}x{maze.height} rooms" in note
    preset = re.search(r"would scroll on ws2812-16x16. The panel (\S+) shows it whole", note)[1]
    assert spell(words, maze.width, maze.height, preset)[1] == ""


def test_words_that_fit_keep_the_size_and_the_smallest_panel_is_named(spell):
    maze, note = spell("Mia", 16, 4)
    assert (maze.width, maze.height) == (16, 4)
    assert note == "It would scroll on ws2812-16x16. The panel ws2812-32x8 shows it whole."
    assert spell("M")[1] == ""


@pytest.mark.parametrize("on_screen", [(4, 4), (32, 16)])
def test_words_fill_the_chosen_panel_if_that_holds_them(spell, on_screen):
    assert spell("N", *on_screen)[1] == "The maze is now 8x8 rooms."
    assert spell("N", *on_screen, "hub75-64x64")[1] == "The maze is now 32x32 rooms."


def test_words_may_be_too_long_for_every_panel(spell):
    assert spell("m" * 30)[1].endswith("No preset shows it whole.")


def test_a_letter_that_the_font_lacks_is_still_refused(spell):
    with pytest.raises(BadInput, match="字"):
        spell("字")


def test_the_rooms_around_a_shape_are_not_sealed_off_unless_they_have_doors(call):
    name = glowmaze.generate(32, 16, text="Mia")
    assert call("check", token_of(name))["sealed_off"] == 0
    outside = next(room for room in range(name.rooms) if not any(name.cells[room : room + 2]))
    name.open_door(outside, EAST)
    assert call("check", token_of(name))["sealed_off"] == 2


def test_one_room_without_doors_is_sealed_off(call):
    maze = maze_from(call("empty", 8, 8, False)["token"])
    maze.shut_door(6, EAST)
    maze.shut_door(7, SOUTH)
    assert call("check", token_of(maze))["sealed_off"] == 1
    assert not any(plan_of(maze)["outside"])


def test_the_plan_says_which_rooms_lie_around_a_shape():
    name = glowmaze.generate(32, 16, text="Mia")
    assert plan_of(name)["outside"] == [not cell for cell in name.cells]


def test_a_worksheet_leads_to_contest_text_which_keeps_a_name_whole(call, spell):
    maze, _ = spell("Mia")
    page = call("worksheet", token_of(maze))[0].encode()
    for name, data in (("Mia.svg", page), ("Mia.PDF", b"%PDF-1.4")):
        with pytest.raises(BadInput, match=f"{name}: .* as contest text"):
            call("open", name, NOTHING_GIVEN, extras=[data])
    saved = call("save", token_of(maze), "Mia", "contest")
    opened = call("open", saved["name"], NOTHING_GIVEN, extras=[b64decode(saved["data"])])
    assert (saved["lost"], opened["plan"]["token"]) == ([], token_of(maze))
