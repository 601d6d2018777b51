"""Whoever follows the advice of a refusal gets the right answer, or another refusal."""

import random
from pathlib import Path

import pytest

import glowmaze
from glowmaze import BadInput
from glowmaze.errors import on_page
from glowmaze.files import Given
from glowmaze.files.conversion import as_rooms
from glowmaze.files.forms import parse
from rigs import styles
from rigs.advice import follow_advice
from rigs.mazes import essence

INPUTS = Path(__file__).with_name("inputs")
# What each file's owner would answer, the moves of its shortest path, and whether it must be found.
FILES = {
    "no-border.txt": (Given(wall="1"), 8, True),
    "corridor-marks.txt": (Given(wall="#"), 10, True),
    "game-map.ber": (Given((1, 1), ((7, 3),), "1"), 8, True),
    "percent.lay": (Given(goals=((1, 3),)), 6, True),
    "octile.map": (Given((1, 1), ((1, 3),)), 6, True),
    "box.txt": (Given((0, 0), ((1, 1),)), 2, True),
    "rooms-o-x.txt": (Given((0, 0), ((0, 1),)), 3, True),
    "robot-map.pgm": (Given((0, 0), ((4, 3),)), 11, True),
    "header-with-wall.txt": (Given((0, 0), ((2, 0),), "|"), 6, False),
    "mark-per-room.txt": (Given((0, 0), ((4, 3),), "7_|"), 11, False),
    "edge-list.txt": (Given((0, 0), ((4, 3),), "1"), 11, False),
}
LISTS = [
    "eggs\nmilk\n",
    "milk\neggs\nbread\nbutter\n",
    "- milk\n- eggs\n- tea\n- jam\n",
    "Shopping\n\n2 x milk\n6 eggs\n1 kg flour\n",
    "1. tea\n2. ham\n3. egg\n",
    "MILK\nEGGS\nTEA\nBEER\n",
    "[ ] milk\n[x] eggs\n[ ] tea\n",
    "item,qty\nmilk,2\neggs,12\ntea,1\n",
    "x,y\n1,2\n3,4\n5,6\n7,8\n",
]


@pytest.mark.parametrize("name", FILES)
def test_files_from_the_wild(name):
    truth, moves, must_read = FILES[name]
    maze = follow_advice((INPUTS / name).read_bytes(), truth)
    if maze or must_read:
        assert len(glowmaze.solve(maze, "flood").path) - 1 == moves


def test_grids_with_any_marks_and_things_lying_about():
    read = 0
    for seed in range(600):
        dice = random.Random(seed)
        maze = glowmaze.generate(dice.randint(3, 9), dice.randint(3, 9), seed)
        wall, floor = dice.choice(["# ", "#.", "10", "01", "XO", "* ", "@.", "wf", "|_"])
        rows = [[(floor, wall)[square] for square in row] for row in styles.lattice(maze, False)]
        for mark in dice.choices("$kC7~", k=dice.choice([0, 0, 1, 2, 5])):
            rows[2 * dice.randrange(1, maze.height - 1) + 1][dice.randrange(1, 6, 2)] = mark
        rows[1][1], rows[-2][-2] = dice.choice([floor * 2, "SG", "SE", "23", "mc", floor + "G"])
        text = styles.LAYOUTS[dice.choice(["plain", "commas", "JSON"])](rows)
        truth = Given((1, 1), ((2 * maze.width - 1, 2 * maze.height - 1),), wall)
        if found := follow_advice(text.encode(), truth):
            assert essence(as_rooms(found)) == essence(maze), text
            read += 1
    assert read > 500


def test_a_goal_in_what_was_taken_for_a_wall_leads_to_the_other_wall():
    maze = follow_advice(b"00000\n11110\n00000\n", Given((0, 0), ((0, 2),), "1"))
    assert maze.goals() == [10]


def test_a_typo_in_a_drawing_of_rooms_is_not_blamed_on_the_wall():
    text = styles.in_lines(styles.lattice(glowmaze.generate(5, 5)))
    for at in range(text.index("\n") + 1, len(text)):
        found = follow_advice(f"{text[:at]} {text[at:]}".encode(), Given((0, 0), ((4, 4),), "+-|"))
        assert not found or (found.width, found.height) == (5, 5)


@pytest.mark.parametrize("text", LISTS)
def test_a_list_is_no_maze(text):
    with pytest.raises(BadInput, match="no maze") as refusal:
        parse(text.encode())
    assert "--" not in str(refusal.value)


@pytest.mark.parametrize("name", ["no-border.txt", "corridor-marks.txt", "rooms-o-x.txt"])
def test_the_studio_names_its_own_fields(name):
    with on_page(), pytest.raises(BadInput, match=r"under (Wall|Start)") as refusal:
        glowmaze.load(INPUTS / name)
    assert "--" not in str(refusal.value)
