"""Mazes in the shape of the pictures that people have."""

import io
import json
import random

import networkx as nx
import numpy as np
import pytest
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

import glowmaze
from glowmaze.shapes.mask import fitted
from glowmaze.shapes.picture import read_mask
from glowmaze.shapes.pieces import numbered_pieces
from rigs.mazes import essence

HOUSE = [(0, 120), (150, 0), (300, 120), (300, 300), (120, 300), (120, 220), (0, 220)]


def house(ink="black", ground="white", mode="RGB", margin=30, line=0):
    image = Image.new(mode, (301 + 2 * margin, 301 + 2 * margin), ground)
    corners = [(x + margin, y + margin) for x, y in HOUSE]
    if line:
        ImageDraw.Draw(image).polygon(corners, outline=ink, width=line)
    else:
        ImageDraw.Draw(image).polygon(corners, ink)
    return image


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def on_its_side():
    exif = Image.Exif()
    exif[0x0112] = 6  # the orientation
    return saved(house().rotate(90), "JPEG", exif=exif)


def with_specks():
    image, chance = house(margin=200), random.Random(1)
    for colour in ["black", "white"] * 150:
        x, y = chance.randrange(image.width), chance.randrange(image.height)
        ImageDraw.Draw(image).rectangle((x, y, x + 2, y + 2), colour)
    return saved(image)


def photographed():
    pixels = np.asarray(house((90, 60, 70), (200, 190, 170)), float)
    light = np.linspace(0.8, 1.1, len(pixels))[:, None, None]
    noise = np.random.default_rng(1).normal(0, 8, pixels.shape)
    return saved(Image.fromarray((pixels * light + noise).clip(0, 255).astype(np.uint8)), "JPEG")


def on_a_table(drawing, tilt=0):
    table = Image.new("RGB", (900, 800), (120, 80, 40))
    sheet = Image.new("RGBA", (640, 560), "white")
    sheet.paste(drawing, (140, 100))
    sheet = sheet.rotate(tilt, Image.Resampling.BILINEAR, expand=True)
    table.paste(sheet, (450 - sheet.width // 2, 400 - sheet.height // 2), sheet)
    return table


def by_a_window():
    pixels = np.asarray(house(110, 220, "L", margin=100, line=4), float)
    light = np.linspace(0.55, 1.1, len(pixels))
    return saved(Image.fromarray((pixels * light).astype(np.uint8)), "JPEG")


def in_a_phones_shadow(image, right=520):
    light = Image.new(image.mode, image.size, "white")
    ImageDraw.Draw(light).rectangle((340, 380, right, image.height), "#969696")
    return saved(ImageChops.multiply(image, light.filter(ImageFilter.GaussianBlur(12))), "JPEG")


def with_a_gap():
    image = house(line=3)
    ImageDraw.Draw(image).rectangle((320, 200, 340, 209), "white")
    return saved(image)


def on_a_phone(size):
    screen = ImageOps.pad(house("red"), size, color="black")
    ImageDraw.Draw(screen).text((20, 8), "9:41", "white")
    return saved(screen, "JPEG")


PICTURES = {
    "pencil by a window": by_a_window,
    "in a shadow": lambda: in_a_phones_shadow(house(40, 230, "L", margin=150)),
    "an outline in a shadow": lambda: in_a_phones_shadow(house(40, 230, "L", 150, line=5)),
    "in a shadow on a table": lambda: in_a_phones_shadow(on_a_table(house("navy", line=4), 3)),
    "a corner in a shadow": lambda: in_a_phones_shadow(on_a_table(house("red")), right=900),
    "a screenshot": lambda: on_a_phone((361, 780)),
    "a wide screenshot": lambda: on_a_phone((780, 361)),
    "24 megapixels": lambda: saved(house(mode="L").resize((4900, 4900)), "JPEG"),
    "a long png": lambda: saved(ImageOps.pad(house(mode="L"), (5000, 361), color="white")),
    "on a table": lambda: saved(on_a_table(house((200, 30, 30))), "JPEG"),
    "askew on a table": lambda: saved(on_a_table(house("yellow"), tilt=12), "JPEG"),
    "outline on a table": lambda: saved(on_a_table(house(line=4), tilt=-5), "JPEG"),
    "jpeg": lambda: saved(house(), "JPEG", quality=30),
    "gif": lambda: saved(house(), "GIF"),
    "one bit": lambda: saved(house(mode="1")),
    "black on clear": lambda: saved(house("black", (0, 0, 0, 0), "RGBA")),
    "white on clear": lambda: saved(house("white", (255, 255, 255, 0), "RGBA")),
    "light on dark": lambda: saved(house("white", "navy")),
    "yellow on white": lambda: saved(house("yellow")),
    "red on green": lambda: saved(house("red", (0, 130, 0))),
    "no margin": lambda: saved(house(margin=0)),
    "wide margins": lambda: saved(house(margin=900)),
    "outline": lambda: saved(house(line=4)),
    "hairline": lambda: saved(house(line=1)),
    "an outline with a gap": with_a_gap,
    "on its side": on_its_side,
    "specks": with_specks,
    "photographed": photographed,
}


def rooms_in(data):
    shape = fitted(read_mask(data), 30, 30)
    return {shape.position(room) for room in range(shape.rooms) if not shape.is_black(room)}


@pytest.mark.parametrize("kind", PICTURES)
def test_every_picture_of_a_house_gives_the_house(kind):
    middles = np.asarray(house(mode="L", margin=0))[5::10, 5::10]
    expected = {(x, y) for y, x in np.argwhere(middles == 0).tolist()}
    assert len(rooms_in(PICTURES[kind]()) ^ expected) <= 12


def test_a_thick_ring_keeps_its_hole_and_a_thin_line_stays_whole():
    ring, line = (Image.new("L", (600, 600), "white") for _ in range(2))
    ImageDraw.Draw(ring).ellipse((20, 20, 580, 580), outline="black", width=90)
    ImageDraw.Draw(line).line((20, 20, 580, 580), "black")
    assert {(15, 15), (15, 2)} & rooms_in(saved(ring)) == {(15, 2)}
    assert {(at, at) for at in range(30)} <= rooms_in(saved(line))


def test_a_line_that_is_plainly_open_is_not_filled():
    letter = Image.new("L", (600, 600), "white")
    ImageDraw.Draw(letter).arc((20, 20, 580, 580), 15, 345, "black", 6)
    assert {(15, 15), (0, 15)} & rooms_in(saved(letter)) == {(0, 15)}


@pytest.mark.parametrize(
    ("outline", "ink", "ground"), [("ellipse", "white", "black"), ("rectangle", "black", "white")]
)
def test_what_is_round_or_dark_is_no_paper_and_keeps_its_hole(outline, ink, ground):
    image = Image.new("L", (600, 600), ground)
    getattr(ImageDraw.Draw(image), outline)((20, 20, 580, 580), outline=ink, width=150)
    assert {(15, 15), (15, 2)} & rooms_in(saved(image)) == {(15, 2)}


@pytest.mark.parametrize("scale", [1, 100])
@pytest.mark.parametrize("rows", [[[1, 0, 1]] * 3, [[0, 1, 0], [1, 1, 1], [0, 1, 0]]])
def test_what_touches_the_border_is_neither_a_shadow_nor_a_screens_bars(rows, scale):
    dark = np.kron(rows, np.ones((scale, scale), np.uint8)).astype(np.uint8)
    assert read_mask(saved(Image.fromarray(255 - 255 * dark))) == [row.tobytes() for row in dark]


def test_the_bars_of_a_closely_cropped_letter_are_part_of_it():
    letter = Image.new("L", (300, 300), "black")
    for left in (0, 200):
        ImageDraw.Draw(letter).rectangle((left, 60, left + 99, 239), "white")
    assert {(0, 0), (15, 15), (0, 29), (0, 15)} - rooms_in(saved(letter)) == {(0, 15)}


@pytest.mark.parametrize("seed", range(5))
def test_the_pieces_are_the_connected_components(seed):
    mask = np.random.default_rng(seed).random((23, 31)) < 0.4
    grid = nx.grid_2d_graph(*mask.shape)
    grid.add_edges_from(((y, x), (y + 1, x + way)) for y, x in list(grid) for way in (-1, 1))
    expected = nx.connected_components(grid.subgraph(map(tuple, np.argwhere(mask).tolist())))
    pieces = numbered_pieces(mask, corners=True)
    found = (map(tuple, np.argwhere(pieces == one).tolist()) for one in set(pieces[mask]))
    assert set(map(frozenset, found)) == set(map(frozenset, expected))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (saved(house("white")), "is blank"),
        (saved(house("black", "black")), "is blank"),
        (saved(Image.new("RGBA", (9, 9))), "is blank"),
        (saved(house((250, 250, 245)), "JPEG"), "is blank"),
        (saved(house())[:300], "damaged"),
        (b"<svg/>", "save the picture as a PNG"),
    ],
    ids=["white", "black", "clear", "stained", "cut short", "svg"],
)
def test_a_picture_with_no_shape_gets_one_line(cli, tmp_path, data, message):
    (tmp_path / "a.png").write_bytes(data)
    done = cli("generate", "20x20", "--shape", "a.png")
    assert (done.status, done.out, done.err.count("\n")) == (2, "", 1)
    assert "a.png: " in done.err
    assert message in done.err


def test_the_command_makes_the_maze_of_the_api_and_spares_the_picture(cli, tmp_path):
    house().save(tmp_path / "a.png")
    given = "generate", "20x14", "--shape", "a.png", "--seed", 3, "--loops", 4, "--builder", "prim"
    assert "that is the input" in cli(*given, "-o", "a.png", "--force").err
    assert cli(*given, "-o", "a.txt").status == 0
    expected = glowmaze.generate(20, 14, 3, 4, "prim", shape=tmp_path / "a.png")
    assert essence(glowmaze.load("a.txt")) == essence(expected)
    assert json.loads(cli("check", "a.txt", "--json").out)["loops"] == 4


def test_a_picture_that_fills_the_maze_gets_a_note(cli, tmp_path):
    disc = Image.new("L", (300, 300), "white")
    ImageDraw.Draw(disc).ellipse((10, 10, 290, 290), "black")
    disc.save(tmp_path / "a.png")
    cli("generate", "4x4", "--shape", "a.png", "-o", "a.txt").assert_one_line(0, "no shape shows")
    assert cli("generate", "16x16", "--shape", "a.png", "-o", "b.txt").err == ""


@pytest.mark.parametrize("name", ["a.maz", "a.num"])
def test_a_form_that_would_move_the_start_out_of_the_shape_is_refused(cli, tmp_path, name):
    done = cli("generate", "16x16", "--text", "♥", "-o", name)
    assert (done.status, list(tmp_path.iterdir())) == (2, [])
    assert "would lose the start" in done.err


def test_a_phones_photo_is_scaled_down_before_it_is_searched():
    mask = read_mask(saved(house(margin=0).resize((4032, 3024)), "JPEG"))
    assert len(mask) * len(mask[0]) == pytest.approx(2_000_000, rel=0.01)
