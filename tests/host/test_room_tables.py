"""The forms of other programs that list each room's walls: pyamaze's CSV, and hex digits."""

import pytest
from hypothesis import assume, given

import glowmaze
from glowmaze import BadInput
from glowmaze.files.forms import parse
from host.test_files import HABITS
from rigs.mazes import any_maze, essence, from_text, graph_of
from rigs.styles import in_hex, in_pyamaze

MAZE = glowmaze.generate(5, 4, 1)
HEX, CSV = in_hex(MAZE), in_pyamaze(MAZE)


@given(any_maze())
def test_any_maze_in_hex(maze):
    assume(len(maze.goals()) == 1 and min(maze.width, maze.height) > 1)
    assert essence(from_text(in_hex(maze) + "ESSW\n")) == essence(maze)


@given(any_maze())
def test_pyamaze_goes_from_the_last_room_to_the_first(maze):
    read = from_text(in_pyamaze(maze))
    assert graph_of(read).edges == graph_of(maze).edges
    assert (read.width, read.start, read.goals()) == (maze.width, maze.rooms - 1, [0])


@pytest.mark.parametrize("habit", HABITS.values(), ids=HABITS)
@pytest.mark.parametrize("text", [HEX, CSV], ids=["hex", "pyamaze"])
def test_as_people_save_them(text, habit):
    assert essence(parse(habit(text)).maze) == essence(from_text(text))


def test_pyamazes_file_after_a_spreadsheet_has_saved_it():
    saved = CSV.replace('"', "").replace(",", ";").replace("; ", ", ")
    assert essence(from_text(saved)) == essence(from_text(CSV))


def test_pyamazes_columns_go_by_their_names():
    text = ',S,N,cell,W,E\n0,0,0,"(1, 1)",0,1.0\n1,0,0,"(1, 2)",1.0,0\n'
    assert list(graph_of(from_text(text)).edges) == [((0, 0), (1, 0))]


def test_hex_with_no_start_or_goal_asks_for_them():
    assert "give --start" in parse(HEX.split("\n\n")[0].encode()).unclear


@pytest.mark.parametrize("wall", "9BF")
def test_a_grid_whose_wall_is_a_hex_digit_stays_a_grid(wall):
    assert from_text("#####\n00000\n#####\n".replace("#", wall)).squares


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("D53\nD16\n\n0,0\n0,1\n", "line 2, character 2: the file is cut short"),
        ("D53\nD56\nFF\n\n0,0\n0,1\n", "line 3: it has 2 rooms, and the top row 3"),
        ("D53\nD76\n\n0,0\n0,1\n", "line 2, character 2: room 1,1 and its neighbour to the east"),
        ("D53\nD56\n\n0,0\n3,1\n", "line 5: 3,1 is outside the 3x2 rooms"),
        (HEX + "\n" + HEX, "line 9: a second maze"),
        (CSV[: CSV.index('"(4, 5)')], r"no line lists room \(4, 5\)"),
        (CSV[: CSV.index('"(1, 5)')], "the file is cut short"),
        (CSV + CSV, r"line 23: room \(1, 1\) is listed twice"),
        (CSV[:-3], "line 21: expected a room and its doors"),
        (CSV[:17], "line 1: no rooms follow"),
    ],
)
def test_a_fault_is_named_with_its_place(text, cause):
    with pytest.raises(BadInput, match=cause):
        from_text(text)
