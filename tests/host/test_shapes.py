"""Mazes in the shape of a text or a mask."""

import hashlib
import itertools
import json
import random
import re
import subprocess
import sys
from collections import Counter

import networkx as nx
import pytest

import glowmaze
from glowmaze import BadInput, solving
from glowmaze.fast.dispatch import to_machine_code
from glowmaze.files.conversion import as_rooms, as_squares, openings_of, shown_rooms
from glowmaze.files.forms import parse
from glowmaze.shapes.font import letters_of
from glowmaze.shapes.layout import lay_out
from glowmaze.shapes.lettering import lettered
from glowmaze.shapes.mask import fitted
from glowmaze.solving.survey import survey
from glowmaze_core.builders import BUILDERS
from glowmaze_core.maze import EAST
from glowmaze_core.solvers import SOLVERS
from glowmaze_firmware.show.silhouette import has_shape
from rigs.mazes import essence

NAMES = ["Mia", "Zoë", "José", "Łukasz", "Anne-Marie", "O'Neil", "Mia Rose", "Ben 7", "I ❤️ U"]
NAMES += ["Nguyễn", "Phương", "Søren", "Çağla", "Ștefan", "Þóra", "Đorđe", "Weiß", "A", "♥"]
NAMES += ["Al - Jo", "Jo-"]


def rooms_of(shape):
    return {shape.position(room) for room in range(shape.rooms) if not shape.is_black(room)}


def doors_of(maze):
    """A graph of the rooms that have a door."""
    return nx.Graph(
        (maze.position(room), maze.position(maze.neighbour(room, heading)))
        for room, heading in itertools.product(range(maze.rooms), range(4))
        if maze.has_door(room, heading)
    )


def drawn(shape):
    marks = "".join(".#"[not shape.is_black(room)] for room in range(shape.rooms))
    return [marks[at : at + shape.width] for at in range(0, shape.rooms, shape.width)]


def mask_of(*rows):
    return [[mark == "#" for mark in row] for row in rows]


@pytest.mark.parametrize("builder", BUILDERS)
@pytest.mark.parametrize("loops", [0, 7])
def test_a_name_is_one_maze_with_just_the_loops_asked_for(builder, loops):
    maze = glowmaze.generate(48, 20, 3, loops, builder, text="Zoë")
    graph, inside = doors_of(maze), rooms_of(lettered("Zoë", 48, 20, 3).shape)
    assert nx.is_connected(graph)
    assert len(nx.cycle_basis(graph)) == loops
    assert inside <= set(graph)
    hallways = set(graph) - inside
    assert 0 < len(hallways) <= 10
    assert min(graph.degree(room) for room in hallways) >= 2
    start, (goal,) = maze.position(maze.start), map(maze.position, maze.goals())
    assert {start, goal} <= inside
    assert abs(start[0] - goal[0]) >= 24


@pytest.mark.parametrize("builder", BUILDERS)
def test_the_builders_own_doors_stay(builder):
    whole = doors_of(glowmaze.generate(30, 30, 5, builder=builder))
    shaped = doors_of(glowmaze.generate(30, 30, 5, builder=builder, text="♥"))
    assert set(map(frozenset, whole.subgraph(shaped).edges)) <= set(map(frozenset, shaped.edges))


@pytest.mark.parametrize("seed", range(30))
def test_pieces_are_joined_by_the_shortest_hallways(seed):
    chance = random.Random(seed)
    inside = {(0, 0), (19, 13)} | {(chance.randrange(20), chance.randrange(14)) for _ in range(9)}
    mask = [[(x, y) in inside for x in range(20)] for y in range(14)]
    graph = doors_of(glowmaze.generate(20, 14, seed, shape=mask))
    apart = nx.Graph()
    for one, other in itertools.combinations(inside, 2):
        apart.add_edge(one, other, weight=abs(one[0] - other[0]) + abs(one[1] - other[1]))
    assert nx.is_tree(graph)
    assert inside <= set(graph)
    assert graph.size() <= nx.minimum_spanning_tree(apart).size("weight")


def test_a_mask_loses_its_margins_and_keeps_its_proportions():
    mask = mask_of("......", "..#...", "..##..", "......")
    assert drawn(fitted(mask, 8, 4)) == ["..##....", "..##....", "..####..", "..####.."]


def lit(maze):
    """The maze's LEDs."""
    graph = doors_of(maze)
    leds = {(x + other_x, y + other_y) for (x, y), (other_x, other_y) in graph.edges}
    leds |= {(2 * x, 2 * y) for x, y in graph}
    rows = range(2 * maze.height - 1)
    return ["".join(" #"[(x, y) in leds] for x in range(2 * maze.width - 1)) for y in rows]


@pytest.mark.parametrize("seed", range(5))
def test_four_letters_fit_a_panel_of_32x8(seed):
    assert lit(glowmaze.generate(16, 4, seed, text="Noah")) == [
        "#######   #####   #####   #   #",
        "#     #   #   #   #   #   #   #",
        "#     #   #   #   #####   #####",
        "#     #   #   #   #   #   #   #",
        "#     #   #####   #   #   #   #",
        "#           #     #       #    ",
        "###############################",
    ]


@pytest.mark.parametrize("solver", SOLVERS)
def test_thin_rings_stay_closed_and_every_solver_reaches_the_goal(solver):
    rings = {"O": 1, "B": 2, "♥": 1, "Bo": 3, "Otto": 2, "Dora": 4, "Bob": 5, "Poppy": 4}
    for (text, count), size in itertools.product(rings.items(), [(20, 4), (20, 7), (19, 8)]):
        maze = glowmaze.generate(*size, count, text=text)
        assert len(nx.cycle_basis(doors_of(maze))) >= count
        assert glowmaze.solve(maze, solver).result == "solved", (text, size)


@pytest.mark.parametrize("name", ["Noah", "Dora", "Kobe", "Boaz", "Otto", "Emma"])
def test_a_name_that_crowds_its_panel_still_counts_as_a_shape(name):
    assert has_shape(glowmaze.generate(16, 4, text=name))


def test_a_small_heart_has_two_lobes_and_a_point():
    rows = lit(glowmaze.generate(8, 8, text="♥"))
    assert (rows[0].split(), rows[-1].split()) == (["#####", "#####"], ["#"])


def test_a_thin_accent_takes_one_row_and_leans_its_own_way():
    acute, grave = (lit(glowmaze.generate(8, 8, text=text))[:3] for text in "ÉÈ")
    assert acute == ["      #######  ", "      #        ", "###############"]
    assert grave == ["  #####        ", "      #        ", "###############"]


@pytest.mark.parametrize("size", [(32, 16), (60, 24), (64, 64)])
def test_lines_are_not_joined_by_an_accent(size):
    graph = doors_of(glowmaze.generate(*size, text="Anne-Zoé"))
    acute = lay_out(letters_of("Anne-Zoé"), *size)[1][1][-1]
    graph.remove_nodes_from([(x, y) for x, y in graph if x >= acute.left and y == acute.top])
    assert nx.has_path(graph, *(end(graph, key=lambda room: room[1]) for end in (min, max)))


def test_a_hyphen_stays_a_dash_or_is_left_out_at_a_lines_end():
    broken, spaced = (glowmaze.generate(60, 24, text=text) for text in ("Anne-Zoé", "Anne Zoé"))
    assert essence(broken) == essence(spaced)
    assert lit(glowmaze.generate(11, 4, text="H-H")) == [
        "#   #           #   #",
        "#   #           #   #",
        "#####   #############",
        "#   #           #   #",
        "#   #           #   #",
        "#               #    ",
        "#####################",
    ]


@pytest.mark.parametrize("name", ["William", "Oliver", "Sophia", "Søren", "Hannah", "Lily", "Leo"])
@pytest.mark.parametrize("size", [(32, 16), (32, 32)])
def test_letters_that_a_hallway_would_change_meet_only_in_their_underline(name, size):
    graph = doors_of(glowmaze.generate(*size, text=name))
    assert set(graph) == rooms_of(lettered(name, *size).shape)
    lengths = Counter(y for _, y in graph)
    columns = {x for x, y in graph if lengths[y] < lengths[max(lengths)]}
    assert len({x for x in columns if x - 1 not in columns}) == len(name)


def test_the_seed_and_the_builder_change_the_maze_under_thin_letters():
    def different(recipes):
        mazes = [glowmaze.generate(32, 16, seed, 0, by, text="Oliver") for seed, by in recipes]
        assert all(len(nx.cycle_basis(doors_of(maze))) == 2 for maze in mazes)  # the O and the R
        return len({bytes(maze.cells) for maze in mazes})

    assert different((seed, "kruskal") for seed in range(10)) >= 8
    assert different((1, builder) for builder in BUILDERS) >= 3


def test_thin_letters_with_rows_to_spare_stand_on_a_real_maze():
    graph = doors_of(glowmaze.generate(32, 16, text="Oliver"))
    assert list(Counter(y for _, y in graph).values()).count(32) == 4
    assert sum(graph.degree(room) == 1 for room in graph) >= 30


@pytest.mark.parametrize(("size", "lines"), [((32, 32), 2), ((64, 16), 1), ((40, 8), 1)])
def test_two_words_take_two_lines_if_their_letters_are_then_larger(size, lines):
    assert len(lay_out(letters_of("Anna Lena"), *size)[1]) == lines


def test_bold_letters_are_joined_low_and_high_by_turns_and_clear_of_their_bars():
    def rows(seed):
        graph = doors_of(glowmaze.generate(48, 16, seed, text="HHHH"))
        (line,) = lay_out(letters_of("HHHH"), 48, 16)[1]
        hallways = sorted((x, y) for x, y in graph if x + 1 in {place.left for place in line})
        return tuple(row for row, _ in itertools.groupby(y for _, y in hallways))

    assert set(map(rows, range(6))) == {(11, 3, 11), (3, 11, 3)}


def test_a_refusal_says_on_which_panels_the_larger_maze_would_scroll():
    with pytest.raises(BadInput, match=r"23x4 rooms, which would scroll .* under 45 by 7 LEDs"):
        glowmaze.generate(16, 4, text="Oliver")


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("size", [(2, 2), (8, 30), (16, 4), (100, 3)])
def test_a_refusal_names_the_least_size_that_works(name, size):
    try:
        glowmaze.generate(*size, text=name)
    except BadInput as error:
        ((width, height),) = (map(int, found) for found in re.findall(r"(\d+)x(\d+)", str(error)))
        assert glowmaze.solve(glowmaze.generate(width, height, text=name)).result == "solved"
        for smaller in ((width - 1, height), (width, height - 1)):
            with pytest.raises(BadInput, match="needs at least"):
                glowmaze.generate(*smaller, text=name)


def test_an_accent_is_never_dropped():
    assert drawn(lettered("Zoë", 32, 16).shape) != drawn(lettered("Zoe", 32, 16).shape)
    with pytest.raises(BadInput, match=r"11x5 rooms, .*; without its accents it would fit"):
        glowmaze.generate(16, 4, text="Zoë")


@pytest.mark.parametrize(
    "spellings",
    [
        ("ZOË", "zoë", "Zoe\u0308", "  Zoë\n"),
        ("O'Neil", "O\u2019Neil"),
        ("A-B", "A\u2013B"),
        ("A B", "A\u00a0B", "A   B"),
        ("♥", "❤️", "💜", "<3"),
    ],
)
def test_the_ways_to_type_a_text_give_one_maze(spellings):
    assert len({bytes(glowmaze.generate(40, 20, text=text).cells) for text in spellings}) == 1


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"text": "Маша"}, "has no 'М'.* give a picture"),  # noqa: RUF001
        ({"text": "美咲"}, "has no '美'"),
        ({"text": "A\x1b[2J"}, r"has no '\\x1b'"),
        ({"text": " . "}, "no letters"),
        ({"text": "A \u0301"}, "has no '\u0301'"),
        ({"text": "A" * 501}, "over 500 characters"),
        ({"text": "I", "loops": 1}, "0 to 0 loops"),
        ({"text": "I", "shape": [[1]]}, "not of both"),
        ({"shape": [[0, 0]]}, "blank"),
        ({"shape": ["#.#"]}, "rows of 0 and 1"),
    ],
)
def test_what_cannot_be_drawn_is_refused(given, message):
    with pytest.raises(BadInput, match=message):
        glowmaze.generate(16, 4, **given)


@pytest.mark.parametrize("name", NAMES)
def test_a_text_reaches_the_outer_wall_for_its_start_and_its_goal(name):
    for size in ((45, 16), (33, 41), (90, 23)):
        assert all(openings_of(glowmaze.generate(*size, text=name)))


@pytest.mark.parametrize("form", ["contest", "map", "bw", "png"])
def test_a_shaped_maze_survives_every_form_that_has_a_start_and_a_goal(form, tmp_path):
    for size, text in itertools.product([(16, 7), (32, 16), (32, 32)], ["Mia", "Zoë", "JP", "♥"]):
        maze = glowmaze.generate(*size, text=text)
        assert glowmaze.save(maze, tmp_path / "maze", form) == []
        assert essence(as_rooms(glowmaze.load(tmp_path / "maze"))) == essence(maze)


def test_a_shape_with_white_squares_outside_it_is_read_as_the_same_rooms(tmp_path):
    maze = glowmaze.generate(32, 16, text="Mia")
    rows = [bytearray(row) for row in as_squares(maze).rows()]
    for row in rows[1::2]:
        row[1::2] = row[1::2].replace(b"#", b" ")
    (tmp_path / "dotted").write_bytes(b"\n".join(rows))
    assert essence(as_rooms(glowmaze.load(tmp_path / "dotted"))) == essence(maze)


def test_a_seed_gives_the_same_maze_everywhere():
    def digest():
        maze = glowmaze.generate(60, 40, 1, 5, text="Zoë & José ♥")
        return hashlib.sha256(glowmaze.draw(maze).encode()).hexdigest()[:12]

    assert digest() == "eb137ab7a72a"
    with to_machine_code():
        assert digest() == "eb137ab7a72a"


def test_without_a_shape_it_is_the_whole_maze():
    assert essence(glowmaze.generate(9, 7, 4, 3, "prim")) == essence(
        solving.generate(9, 7, 4, 3, "prim")
    )


def test_a_text_and_a_mask_need_neither_numpy_nor_pillow():
    program = """
import sys
sys.modules["numpy"] = sys.modules["PIL"] = None
from glowmaze.shapes import generate
print(generate(32, 16, text="Mia").width, generate(8, 8, shape=[[1, 0], [1, 1]]).width)
"""
    assert subprocess.check_output([sys.executable, "-c", program]).split() == [b"32", b"8"]


def test_check_seals_off_no_room_around_a_shape_unless_it_has_a_door(cli):
    maze = glowmaze.generate(32, 16, text="Mia")
    glowmaze.save(maze, "mia.txt")
    glowmaze.save(maze, "mia.png")
    maze.open_door(maze.cells.index(b"\0\0"), EAST)
    glowmaze.save(maze, "island.txt")
    lines = cli("check", "mia.txt", "mia.png", "island.txt", "--json").out.splitlines()
    assert [json.loads(line)["sealed_off"] for line in lines] == [0, 0, 2]


@pytest.mark.parametrize(("side", "sealed"), [(3, [4]), (3, [3, 4]), (5, [6, 8, 12, 16, 18])])
def test_a_small_maze_with_a_few_sealed_rooms_is_no_shape(side, sealed):
    maze = glowmaze.generate(side, side, loops=(side - 1) ** 2)
    for room in sealed:
        for heading in maze.ways(room):
            maze.shut_door(room, heading)
    assert 0 not in shown_rooms(maze)
    assert survey(maze, True).sealed_off >= len(sealed)


def test_a_white_square_in_a_thick_wall_is_sealed_off():
    rows = ["#v#####", "# #####", "# ## ##", "# #####", "# #####"]
    assert survey(parse("\n".join(rows).encode()).maze, True).sealed_off == 1


@pytest.mark.parametrize("page", ["mia.svg", "mia.pdf"])
def test_a_page_to_print_leads_to_the_text_that_keeps_a_name(cli, page):
    cli("generate", "30x12", "--text", "Mia", "-o", page)
    cli("check", page).assert_one_line(2, "-o FILE.txt", "from another program, export a PNG")


@pytest.mark.parametrize(
    ("text", "remedy"),
    [("Mia", "for a panel of 32x8 LEDs, generate 16x4"), ("Oliver", "no size shows this text")],
)
def test_a_panels_size_given_for_rooms_is_pointed_out(cli, text, remedy):
    done = cli("generate", "32x8", "--text", text, "-o", "a.txt")
    assert done.status == 0
    assert f"32x8 rooms take 63x15 LEDs; {remedy}" in done.err
    assert cli("generate", "32x8", "--text", text, "-o", "a.pdf").err == ""


@pytest.mark.parametrize("size", ["8x8", "16x4", "16x16", "32x16", "32x32"])
def test_a_size_that_fills_a_panel_gets_no_note(cli, size):
    assert cli("generate", size, "--text", "N", "-o", "a.txt").err == ""


@pytest.mark.parametrize(
    ("given", "name", "remedy"),
    [
        ("32x8 --text Mia", "a.txt", "make it 16x4 rooms"),
        ("16x4 --text Mia", "a.png", "make it 16x4 rooms, saved as rooms in a .txt"),
        ("16x4 --text Mia", "a.txt", ""),
        ("32x8", "a.txt", ""),
    ],
)
def test_sim_tells_of_a_shape_that_scrolls(cli, given, name, remedy):
    cli("generate", *given.split(), "-o", name)
    done = cli("sim", name, "--panel", "ws2812-32x8", "--supply-ma", 9000)
    note = f"glowmaze: {name}: note: its shape will scroll on this panel of 32x8 LEDs; "
    advice = f"to see it whole, {remedy}, with fewer letters if need be\n"
    assert (done.status, done.err) == (0, note + advice if remedy else "")
