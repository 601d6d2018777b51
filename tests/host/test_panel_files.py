import itertools
import tomllib

import pytest

from glowmaze import BadInput
from glowmaze.panels import as_toml, load_panel, presets, settings_from
from glowmaze.panels.calibration import WIRINGS, calibrate
from glowmaze.simulator import Simulator
from glowmaze.virtual.leds import BLACK, Leds
from glowmaze_firmware.protocol import MAX_LINE, seal
from glowmaze_firmware.settings import Settings
from glowmaze_firmware.wiring import led_pixels

SIZE = "width = 16\nheight = 8\n"


@pytest.mark.parametrize("name", presets())
def test_a_preset_survives_being_written_out(name):
    settings = load_panel(name, 4000)
    assert settings_from(tomllib.loads(as_toml(settings))).words == settings.words


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_can_build_on_a_preset(tmp_path, encoding):
    text = (
        'preset = "ws2812-32x32"\r\nsupply_ma = 4000\r\norder = "rgb"\r\n[tiles]\r\nrotation = 90'
    )
    (tmp_path / "p.toml").write_text(text, encoding)
    settings = load_panel(str(tmp_path / "p.toml"))
    assert (settings.tiles, settings.turns, settings.order, settings.limit_ma) == (
        4,
        "1",
        "RGB",
        4000,
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("width = ", "not valid TOML"),
        ("width = 8", "height is missing"),
        (SIZE + "serpantine = true", "did you mean serpentine"),
        (SIZE + 'serpentine = "yes"', "true or false"),
        (SIZE + "pin = true", "a whole number"),
        (SIZE + 'order = "RGG"', "R, G and B once each"),
        (SIZE + "brightness = 5", "from 6 to 255"),
        (SIZE + 'first = "middle"', "one of top-left"),
        (SIZE + "button = 4", "two jobs"),
        (SIZE + "tiles = { width = 5 }", "evenly"),
        (SIZE + "tiles = { rotation = 45 }", "tiles.rotation = 45"),
        (SIZE + "tiles = { width = 8, rotation = [0, 0, 0] }", "a list of 2"),
        (SIZE + 'driver = "max7219"\npin = 4', "pin is no key"),
        (SIZE + 'driver = "ht16k33"\naddress = 0x77', "0x70 to 0x77"),
        ("width = 100\nheight = 100", "at most 4096"),
        ('preset = "ws2812-32x32"', "own supply.*supply_ma = 4000"),
        ('preset = "x"', "the presets are"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(tmp_path, text, message):
    (tmp_path / "p.toml").write_text(text)
    with pytest.raises(BadInput, match=f"p.toml: .*{message}"):
        load_panel(str(tmp_path / "p.toml"))


def test_the_longest_settings_fit_in_a_line():
    table = {"driver": "max7219", "width": 256, "height": 8, "brightness": 255, "supply_ma": 99999}
    table |= {"bus": 255, "sck": 254, "mosi": 253, "cs": 252, "button": 251}
    settings = settings_from(table | {"tiles": {"rotation": [90] * 32}})
    assert len(seal(f"#9999 panel {' '.join(settings.words)}")) + 3 <= MAX_LINE


class ScriptedUser:
    """Looks at the true panel, whatever the board believes to be there."""

    def __init__(self, truth):
        self.leds = Leds(truth)
        self.questions = 0

    def _lit(self):
        self.questions += 1
        pixels = self.leds.picture().pixels
        (lit,) = [pixel for pixel, colour in enumerate(pixels) if colour != BLACK]
        return lit, tuple(map(bool, pixels[lit]))

    def colour(self):
        return {(1, 0, 0): "red", (0, 1, 0): "green", (0, 0, 1): "blue", (1, 1, 1): "white"}[
            self._lit()[1]
        ]

    def spot(self, options):
        spot = divmod(self._lit()[0], self.leds.settings.width)[::-1]
        return spot if spot in options else None


def calibrated(guess, order, wiring, tiling="tlrp", turns="0"):
    truth = Settings([*guess.words[:2], order, wiring, tiling, turns, *guess.words[6:]])
    user = ScriptedUser(truth)
    found = calibrate(Simulator(user.leds, 16), user, guess)
    found = settings_from(tomllib.loads(as_toml(found)))
    assert (found.order, led_pixels(found)) == (order, led_pixels(truth))
    return user.questions


@pytest.mark.parametrize("wiring", WIRINGS)
def test_calibration_finds_every_wiring_in_every_colour_order(wiring):
    for size in ({"width": 5, "height": 3}, {"width": 1, "height": 4}):
        for order in (*itertools.permutations("RGB"), *itertools.permutations("RGBW")):
            assert calibrated(settings_from(size), "".join(order), wiring) <= 7


@pytest.mark.parametrize("tiling", WIRINGS)
def test_calibration_finds_every_tiling(tiling):
    guess = settings_from({"width": 9, "height": 4, "tiles": {"width": 3, "height": 2}})
    for wiring, turns in itertools.product(WIRINGS, ("0", "000222", "123012")):
        calibrated(guess, "GRB", wiring, tiling, turns)


@pytest.mark.parametrize("preset", ["max7219-32x8", "adafruit-8x8", "adafruit-8x8-bicolor"])
def test_calibration_finds_how_modules_are_turned_and_chained(preset):
    guess = load_panel(preset)
    for wiring, tiling in itertools.product(WIRINGS[::2], ("tlrp", "trrp")):
        calibrated(guess, guess.order, wiring, tiling)
