"""The stand-in for Pillow, against Pillow."""

import io
import random
from contextlib import contextmanager

import PIL.ImageChops
import PIL.ImageFilter
import PIL.ImageStat
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import glowmaze
from glowmaze.errors import BadInput
from glowmaze.files.forms import parse, render
from glowmaze.files.picture import colours, masks, outline, own_picture, raster
from glowmaze.files.picture import reader as picture
from glowmaze_studio import pillow
from rigs.interpreters import ROOT
from rigs.mazes import essence
from rigs.styles import in_pixels, lattice, saved

INPUTS = ROOT / "tests" / "host" / "inputs"
sizes = st.tuples(st.integers(1, 90), st.integers(1, 90))


@contextmanager
def as_in_a_browser():
    with pytest.MonkeyPatch.context() as patch:
        for module in (colours, masks, outline, own_picture, picture, raster):
            for name in vars(module).keys() & pillow.__all__:
                patch.setattr(module, name, getattr(pillow, name))
        yield


def outcome(data):
    try:
        reading = parse(data)
    except BadInput as error:
        return str(error)
    return essence(reading.maze), reading.unclear, reading.wall


def assert_read_alike(data):
    expected = outcome(data)
    decoded = Image.open(io.BytesIO(data)).convert("RGBA")
    pillow.Image.take_decoded(data, decoded.size, decoded.tobytes(), False)
    with as_in_a_browser():
        assert outcome(data) == expected


@given(sizes, sizes, st.randoms(use_true_random=True))
def test_each_operation_gives_pillows_bytes(size, other, dice):
    smaller = tuple(map(min, size, other))
    rgb = dice.randbytes(3 * size[0] * size[1])
    ours = pillow.Image.Image("RGB", size, rgb[::3] + rgb[1::3] + rgb[2::3])

    def results(library, image):
        chops, methods = library.ImageChops, library.Image.Resampling
        grey, (red, green, _) = image.convert("L"), image.split()
        sparse = red.point(lambda value: 255 * (value > 250))
        images = [
            grey,
            image.convert("HSV").getchannel("H"),
            *(one(red, green) for one in (chops.subtract, chops.lighter, chops.darker)),
            chops.difference(red, green),
            chops.offset(red, 1, 0),
            chops.offset(red, 0, 1),
            red.crop((smaller[0] // 2, smaller[1] // 2, *smaller)),
            red.resize((smaller[0], size[1]), methods.BOX),  # the readers shrink one side at a time
            red.resize((size[0], smaller[1]), methods.BOX),
            red.resize(smaller, methods.NEAREST),
            *(red.filter(library.ImageFilter.BoxBlur(radius)) for radius in (1, 2)),
        ]
        facts = [
            sparse.getbbox(),
            grey.histogram(sparse),
            library.ImageStat.Stat(red, green).median,
        ]
        return [(image.size, image.tobytes()) for image in images] + facts

    assert results(pillow, ours) == results(PIL, Image.frombytes("RGB", size, rgb))


@pytest.mark.parametrize("file", sorted(INPUTS.glob("*.[pj][np]g")), ids=lambda file: file.name)
def test_the_sample_pictures_read_alike(file):
    assert_read_alike(file.read_bytes())


@pytest.mark.parametrize("seed", range(20))
def test_tinted_marked_and_scaled_pictures_read_alike(seed):
    dice = random.Random(seed)
    rows = lattice(glowmaze.generate(dice.randint(3, 9), dice.randint(3, 9), seed))
    ink, paper = dice.choice([("black", "white"), ("navy", "ivory"), ("white", "#223")])
    marks = dice.choice([(), [((1, 1), "lime"), ((5, 5), "red")]])
    image = in_pixels(rows, dice.randint(2, 9), dice.randint(9, 18), 7, ink, paper, marks)
    scale = dice.choice([1, 0.83, 1.4])
    image = image.resize((int(image.width * scale), int(image.height * scale)))
    assert_read_alike(saved(image, dice.choice(["PNG", "JPEG", "BMP"])))


@pytest.mark.parametrize("paper", ["black", "white"])
def test_every_level_and_alpha_is_laid_on_paper_as_by_pillow(paper):
    levels, alphas = bytes(range(256)) * 256, bytes(sorted(bytes(range(256)) * 256))
    theirs = Image.merge("LA", [Image.frombytes("L", (256, 256), one) for one in (levels, alphas)])
    ours = pillow.Image.Image("RGBA", (256, 256), levels * 3 + alphas)
    results = {
        module.alpha_composite(module.new("RGBA", image.size, paper), image).convert("L").tobytes()
        for module, image in ((Image, theirs.convert("RGBA")), (pillow.Image, ours))
    }
    assert len(results) == 1


@pytest.mark.parametrize("ink", ["black", "white"])
def test_a_picture_with_no_background_reads_alike(ink):
    walls = in_pixels(lattice(glowmaze.generate(5, 4)), 3, 14, 6, "white", "black")
    image = Image.new("RGBA", walls.size, ink)
    image.putalpha(walls.convert("L"))
    assert parse(saved(image)).maze.width == 5
    assert_read_alike(saved(image))


@pytest.mark.parametrize("width", [1, 3, 4, 12])
def test_its_png_has_the_pixels_of_pillows(width):
    maze = glowmaze.generate(width, 5)
    with as_in_a_browser():
        data = render(maze, "png")
    assert Image.open(io.BytesIO(data)) == Image.open(io.BytesIO(render(maze, "png")))
    assert_read_alike(data)
