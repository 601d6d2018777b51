import io
import re
from pathlib import Path

import pytest
from PIL import ExifTags, Image, ImageDraw, ImageOps
from playwright.sync_api import expect

import glowmaze
from glowmaze.errors import on_page
from glowmaze_core.maze import EAST, SOUTH
from glowmaze_studio.tokens import token_of
from rigs.interpreters import ROOT
from rigs.mazes import essence, from_text
from rigs.styles import in_pixels, lattice, saved

INPUTS = ROOT / "tests" / "host" / "inputs"
RING = b"#v###\n#   #\n# # #\n#   #\n### #\n"
BARE = b"00000\n11110\n00000\n"  # it shows no start, no goal and no wall


def holds(studio, maze):
    """The address carries the maze."""
    expect(studio.page).to_have_url(re.compile(f"maze={re.escape(token_of(maze))}&"))
    studio.settle()


def test_drawing_walls_and_squares(studio, cli):
    studio.open(tab="draw", size="4x4")
    page, plan = studio.page, studio.plan
    studio.press("Clear")
    maze = glowmaze.generate(4, 4, loops=9)
    holds(studio, maze)

    box = plan.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 8)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] * 0.68)
    page.mouse.up()
    for room in (1, 5, 9):
        maze.shut_door(room, EAST)
    holds(studio, maze)
    stroke = from_text(studio.saved("contest").decode())
    assert essence(stroke) == essence(maze)

    for key in ("Shift+ArrowDown", "ArrowRight", "s", "ArrowDown", "g"):
        plan.press(key)
    maze.shut_door(0, SOUTH)
    maze.start = 1
    maze.add_goal(5)
    holds(studio, maze)
    for _ in range(3):
        plan.press("Control+z")
    holds(studio, stroke)
    studio.press("Redo", "Redo", "Redo")
    holds(studio, maze)

    studio.drop({"ring.txt": RING})
    expect(studio.notice).to_contain_text("Opened ring.txt")
    studio.press("Draw")
    expect(studio.pane).to_contain_text("The corners are black")
    expect(studio.pane).not_to_contain_text("Broken")
    plan.click()
    expect(studio.pane).to_contain_text("white.Broken in 4 places, first at column 1, row 1")
    studio.press("Undo")
    expect(studio.pane).not_to_contain_text("Broken")

    Path("ring.txt").write_bytes(studio.saved("bw"))
    cli("convert", "ring.txt", "ring.png")
    assert Image.open(io.BytesIO(studio.saved("png"))) == Image.open("ring.png")
    cli("worksheet", "ring.txt", "-o", "page.svg")
    assert studio.saved("answer") == Path("page-answer.svg").read_bytes()
    page.evaluate("window.print = () => { document.title = 'printed' }; 0")
    studio.press("Print a worksheet")
    expect(page).to_have_title("printed")
    assert len(re.findall(rb"/Type /Page\b", page.pdf())) == 2


def test_files_and_pictures_read_as_on_the_command_line(studio, cli):
    studio.open(tab="draw")
    files = {file.name: file.read_bytes() for file in sorted(INPUTS.glob("*.[pj][np]g"))}
    for seed, kind in enumerate(("GIF", "BMP", "WebP")):
        image = in_pixels(lattice(glowmaze.generate(5, 4, seed)), 3, 14, 6)
        files[f"a.{kind.lower()}"] = saved(image, kind)
    upright = Image.Exif()
    upright[ExifTags.Base.Orientation] = 6
    files["turned.jpg"] = saved(image, "JPEG", exif=upright, quality=90)
    for ink in ("black", "white"):
        clear = Image.new("RGBA", image.size, ink)
        clear.putalpha(ImageOps.invert(image.convert("L")))
        files[f"{ink}-on-nothing.png"] = saved(clear)
    files["film.gif"] = saved(image, "GIF", save_all=True, append_images=[image.rotate(90)])
    files |= {"cut.png": files["speck.png"][:40], "<img src=x>.txt": b"<b>no maze</b>"}
    for name, data in files.items():
        Path(name).write_bytes(data)
        studio.drop({name: data})
        try:
            with on_page():
                maze = glowmaze.load(name)
        except glowmaze.BadInput as error:
            expect(studio.notice).to_contain_text(str(error))
        else:
            expect(studio.notice).to_contain_text(f"Opened {name}")
        holds(studio, maze)


def test_a_file_in_doubt_is_asked_about_in_the_pages_words(studio):
    studio.open(seed=1).drop({"bare.txt": BARE})
    expect(studio.notice).to_contain_text(re.compile("bare.txt: .*under (Start|Goal|Wall)"))
    expect(studio.page.locator("body")).not_to_contain_text("--")
    studio.choose(Start="0,0", Goal="0,2", Wall="1")
    studio.press("Read it again")
    expect(studio.pane).to_contain_text("The shortest route has 10 moves")


def test_of_several_files_none_is_skipped_in_silence(studio):
    glowmaze.save(first := glowmaze.generate(3, 4), "first.txt")
    files = {"first.txt": Path("first.txt").read_bytes(), "list.txt": b"eggs\nmilk\nsome bread\n"}
    studio.open(seed=2).drop(files | {"theirs.py": b"pass\n", "ring.txt": RING})
    for words in ("Opened first.txt", "list.txt: ", "Opened theirs.py", "Opened ring.txt"):
        expect(studio.notice).to_contain_text(words)
    expect(studio.notice).to_contain_text("no maze")
    studio.press("Draw")
    expect(studio.pane).not_to_contain_text("list.txt")
    assert studio.maze().squares
    studio.press("Undo")
    assert essence(studio.maze()) == essence(first)


def test_undo_right_after_a_stroke_takes_back_that_stroke_alone(studio):
    studio.open(tab="draw", size="40x40").press("Clear")
    studio.plan.press("Shift+ArrowDown")
    one_wall = essence(studio.maze())
    # All in one task of the page, so that Python cannot have answered in between.
    studio.plan.evaluate(
        """(plan) => {
            for (const keys of [{key: "ArrowRight", shiftKey: true}, {key: "z", ctrlKey: true}])
                plan.dispatchEvent(new KeyboardEvent("keydown", {...keys, bubbles: true}));
        }"""
    )
    assert essence(studio.maze()) == one_wall
    studio.press("Redo")
    assert not studio.maze().has_door(0, EAST)
    assert not studio.maze().has_door(0, SOUTH)


def test_a_stroke_is_kept_while_python_is_busy_with_a_slow_show(studio):
    studio.open(size="64x64", loops=2000)
    studio.field("Solver").select_option("mouse")  # it thinks for minutes here
    studio.button("Draw").click()
    studio.plan.press("ArrowRight")
    studio.plan.press("s")
    assert studio.maze().start == 1
    assert studio.stored("choices")["solver"] == "mouse"


def test_a_new_drawing_has_a_size_and_a_name_and_is_saved_as_its_own_kind(studio):
    studio.open(tab="draw", seed=3)
    studio.choose(**{"Made of": "squares", "Size": "7x7"})
    studio.press("New drawing")
    studio.choose(Name="freehand")
    for key in ("ArrowRight", "ArrowDown", "Space", "ArrowRight", "Space", "ArrowDown", "Space"):
        studio.plan.press(key)
    drawn = studio.maze()
    assert (drawn.width, drawn.height) == (7, 7)
    assert [square for square in range(49) if not drawn.is_black(square)] == [1, 8, 9, 16, 47]

    with studio.answering(False) as questions:
        with studio.page.expect_download() as download:
            studio.press("Save")
        for form in ("contest", "maz"):
            studio.choose(Form=form)
            studio.press("Save")
    assert download.value.suggested_filename == "freehand.txt"
    assert essence(glowmaze.load(download.value.path())) == essence(drawn)
    as_contest, as_maz = questions
    assert "it would open as a maze of rooms" in as_contest
    assert all(loss in as_maz for loss in ("the size", "the start", "the goals"))


def test_a_name_that_does_not_fit_gets_a_larger_maze_in_one_step(launch):
    studio = launch().open(tab="draw")
    studio.keep_notices()
    studio.choose(Words="Mia")
    maze = studio.maze()
    expect(studio.field("Size")).to_have_value(f"{maze.width}x{maze.height}")
    expect(studio.notice).to_contain_text(f"The maze is now {maze.width}x{maze.height} rooms")
    expect(studio.notice).to_contain_text("It would scroll on ws2812-16x16")
    expect(studio.field("Checks")).not_to_contain_text("sealed off")
    studio.press("Undo")
    expect(studio.field("Size")).to_have_value("8x8")
    expect(studio.button("Undo")).to_be_disabled()


def test_a_maze_takes_the_shape_of_words_or_of_a_picture(launch):
    studio = launch().open(tab="draw", panel="hub75-64x32")
    studio.page.evaluate("() => { Math.random = () => 0 }")  # for the seed
    studio.field("Words").fill("Mia")
    studio.press("Spell them")
    assert essence(studio.maze()) == essence(glowmaze.generate(32, 16, text="Mia"))
    expect(studio.field("Name")).to_have_value("Mia")

    disc = Image.new("L", (200, 200), "white")
    ImageDraw.Draw(disc).ellipse((20, 20, 180, 180), "black")
    disc.save("disc.png")
    Path("notes.txt").write_text("milk")
    studio.field("Take a picture's shape").set_input_files("notes.txt")
    expect(studio.notice).to_contain_text("notes.txt: this is no picture")
    studio.field("Take a picture's shape").set_input_files("disc.png")
    expect(studio.field("Name")).to_have_value("disc")
    assert essence(studio.maze()) == essence(glowmaze.generate(32, 16, shape="disc.png"))


@pytest.mark.parametrize(("name", "side"), [("phone.jpg", 4032), ("larger.png", 5712)])
def test_a_large_photo_gives_its_shape(studio, name, side):
    photo = Image.new("RGB", (side, side * 3 // 4), (210, 200, 180))
    ImageDraw.Draw(photo).polygon([(500, 500), (500, 2500), (3500, 2500)], outline="navy", width=9)
    photo.save(name)
    studio.open(tab="draw", size="24x16").field("Take a picture's shape").set_input_files(name)
    expect(studio.field("Name")).to_have_value(Path(name).stem)
    pairs = zip(studio.maze().cells, glowmaze.generate(24, 16, shape=name).cells, strict=True)
    assert sum(bool(ours) != bool(commands) for ours, commands in pairs) <= 4


def test_the_browsers_own_print_never_gives_an_earlier_worksheet(studio):
    page = studio.open(tab="draw", seed=4).page
    page.evaluate("window.print = () => {}; 0")
    studio.press("Print a worksheet")
    expect(page.locator(".sheet")).to_have_count(2)
    page.pdf()
    expect(page.locator(".sheet")).to_have_count(0)


def test_a_maze_of_squares_that_is_shrunk_keeps_a_route(studio):
    studio.open(tab="draw", size="5x5", seed=1)
    studio.choose(**{"Made of": "squares", "Size": "7x7"})
    expect(studio.pane).to_contain_text("The shortest route has")
    expect(studio.pane).not_to_contain_text("Broken")
