"""Files of the kinds that courses, generators and spreadsheets give, with their answers."""

import csv
from pathlib import Path

import pytest

INPUTS = Path(__file__).with_name("inputs")
ROWS = list(csv.DictReader((INPUTS / "expected.tsv").read_text().splitlines(), delimiter="\t"))
CAUSES = {
    "two-mazes.txt": "second maze",
    "empty-row.txt": "blank line or a row of white",
    "no-border.txt": "--wall",
    "game-map.ber": "either E or G may mark the goal; give --goal",
    "mark-per-room.txt": "the walls do not line up",
    "edge-list.txt": "no maze",
    "corridor-marks.txt": "give --wall '#'",
    "wall-flags.txt": "line 1: a size of 2x4 means four flags a room",
    "hexagons.txt": "as hexagons are",
    "small-dots.jpg": "a speck at 1,1 may be a green dot",
    "lines.svg": "an SVG drawing, which cannot be read; to keep a maze",
}


@pytest.mark.parametrize("row", ROWS, ids=lambda row: f"{row['file']} {row['options']}".strip())
def test_each_input_has_its_answer(cli, row):
    done = cli(
        "solve", INPUTS / row["file"], "--solver", "flood", "--json", *row["options"].split()
    )
    expected = row["shortest_moves"].split()[0]
    if expected == "refuse" or (row["shortest_moves"].endswith("or refuse") and done.status):
        done.assert_one_line(2, CAUSES[row["file"]])
    elif expected == "none":
        assert (done.status, done.objects[0]["result"], done.err) == (1, "no-route", "")
    else:
        assert (done.status, done.err) == (0, "")
        assert len(done.objects[0]["path"]) - 1 == int(expected)
