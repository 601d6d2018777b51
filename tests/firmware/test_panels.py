import colorsys
import itertools
import random

import pytest

from glowmaze.panels import load_panel, presets, settings_from
from glowmaze.simulator import Simulator
from glowmaze.virtual.leds import BLACK, Leds
from glowmaze_firmware import palette
from glowmaze_firmware.display import Display
from glowmaze_firmware.palette import DIMMEST, LIT, OFF, PAINT, PATH, ROBOT, SHADES
from glowmaze_firmware.wiring import led_pixels


def panel_for(**table):
    settings = settings_from(table)
    leds = Leds(settings)
    display = Display(settings, leds)
    display.wake()
    return display.panel, leds


def milliamps(leds):
    """The estimate that docs/panels.md states."""
    if not leds.chips:
        return leds.settings.leds + sum(leds.wire) * 20 / 255
    return sum(
        10 + sum(row.bit_count() for row in chip.rows()) * 5 * (chip.intensity() + 1) / 16
        for chip in leds.chips
    )


@pytest.mark.parametrize(
    ("table", "picture"),
    [
        ({"serpentine": False}, "012 345"),
        ({}, "012 543"),
        ({"first": "bottom-right"}, "345 210"),
        ({"first": "top-right", "serpentine": False}, "210 543"),
        ({"lines": "columns"}, "034 125"),
        ({"first": "bottom-left", "lines": "columns", "serpentine": False}, "135 024"),
        ({"tiles": {"rotation": 90}}, "430 521"),
        ({"tiles": {"rotation": 180}}, "345 210"),
        ({"tiles": {"width": 2, "first": "top-right"}}, "4501 7632"),
        ({"tiles": {"width": 2, "rotation": [0, 270]}}, "0156 3247"),
        ({"tiles": {"width": 2, "height": 1, "serpentine": True}}, "0123 6745"),
        ({"tiles": {"width": 2, "height": 1, "lines": "columns"}}, "0145 2367"),
        ({}, "0 1 2"),
    ],
)
def test_wiring(table, picture):
    """A picture has each pixel's place in the chain."""
    rows = picture.split()
    pixels = led_pixels(settings_from({"width": len(rows[0]), "height": len(rows)} | table))
    assert "".join(str(pixels.index(pixel)) for pixel in range(len(pixels))) == "".join(rows)


@pytest.mark.parametrize("order", [*itertools.permutations("RGB"), *itertools.permutations("RGBW")])
def test_colour_order(order):
    panel, leds = panel_for(width=3, height=1, order="".join(order))
    panel.show(bytearray([PATH, palette.GOAL, PAINT]), 0)
    assert [order[at % len(order)] for at, byte in enumerate(leds.wire) if byte] == list("RGB")


def test_every_shade_is_visible_and_distinct_at_every_brightness():
    for brightness in range(DIMMEST, 256):
        panel, leds = panel_for(
            width=SHADES, height=1, order="RGB", brightness=brightness, supply_ma=9999
        )
        panel.show(bytearray(range(SHADES)), 0)
        colours = [tuple(leds.wire[at : at + 3]) for at in range(0, 3 * SHADES, 3)]
        assert len(set(colours)) == SHADES
        assert (colours[OFF], colours[ROBOT]) == (BLACK, (brightness,) * 3)
        assert sum(colours[palette.DARK]) < min(map(sum, colours[PAINT:]))
        assert sum(colours[LIT]) > max(map(sum, colours[PAINT:]))
        for paint in colours[PAINT:]:
            assert 50 <= 360 * colorsys.rgb_to_hsv(*paint)[0] <= 310  # red is 0


def test_gamma_makes_half_a_colour_a_quarter_of_the_light():
    panel, leds = panel_for(width=1, height=1, order="RGB", brightness=200)
    panel.show(bytearray([PAINT + 1]), 0)  # 0x92 is 57% of 0xFF
    assert leds.wire[1] == pytest.approx(200 * 0.573**2, abs=1)


@pytest.mark.parametrize("brightness", [DIMMEST, 24, 255])
@pytest.mark.parametrize(
    "table",
    [
        {"width": 16, "height": 16},
        {"width": 8, "height": 8, "order": "GRBW", "supply_ma": 110},
        {"width": 32, "height": 8, "driver": "max7219"},
        {"width": 16, "height": 8, "driver": "ht16k33", "module": "two-colour"},
    ],
)
def test_no_frame_passes_the_limit(table, brightness):
    panel, leds = panel_for(brightness=brightness, **table)
    settings, dice = leds.settings, random.Random(1)
    frames = [bytearray([shade]) * settings.leds for shade in range(SHADES)]
    frames += [bytearray(dice.randrange(SHADES) for _ in range(settings.leds)) for _ in range(20)]
    for frame in frames:
        panel.show(frame, 0)
        assert milliamps(leds) <= settings.limit_ma
        fresh, _ = panel_for(brightness=brightness, **table)
        fresh.show(frame, 0)
        assert fresh.buffer == panel.buffer  # what went before makes no difference
    panel.probe(settings.leds - 1, panel.channels - 1)
    assert milliamps(leds) <= settings.limit_ma
    assert sum(pixel != BLACK for pixel in leds.picture().pixels) == 1


def test_the_tightest_limit_allowed_still_leaves_the_dimmest_level():
    with pytest.raises(ValueError, match="own supply"):
        panel_for(width=8, height=8, supply_ma=109)
    for shade in set(range(SHADES)) - {ROBOT}:
        panel, leds = panel_for(width=8, height=8, supply_ma=110)
        panel.show(bytearray([ROBOT] + [shade] * 63), 0)
        assert leds.wire[0] >= DIMMEST


@pytest.mark.parametrize("preset", sorted(set(presets()) - {"ws2812-32x32"}))
def test_every_preset_is_safe_on_usb_through_a_show(preset):
    currents = []
    simulator = Simulator(
        Leds(load_panel(preset)), 256, lambda leds: currents.append(milliamps(leds))
    )
    for _ in range(200):
        simulator.next_frame()
    assert min(currents) < max(currents) <= 450
    if preset == "m5-atom-matrix":
        assert simulator.leds.settings.brightness <= 20


@pytest.mark.parametrize("module", ["plain", "two-colour"])
def test_without_colour_each_state_has_its_own_rhythm(module):
    panel, leds = panel_for(driver="ht16k33", width=8, height=8, module=module)
    states = [OFF, PAINT, LIT, palette.DARK, PATH, ROBOT, palette.GOAL]
    beats = []
    for beat in range(8):
        panel.show(bytearray(states).ljust(64, b"\0"), beat)
        beats.append(leds.picture().pixels[: len(states)])
    assert len(set(zip(*beats, strict=True))) == len(states)


def test_an_fc16_chain_gets_its_leftmost_module_first():
    settings = load_panel("max7219-32x8")
    sent = []
    bus = type("Bus", (), {"write": lambda self, chip, data: sent.append(bytes(data).hex())})()
    display = Display(settings, bus)
    display.wake()
    assert sent[:4] == ["0f00" * 4, "0b07" * 4, "0900" * 4, "0a01" * 4]
    assert sent[4:] == [f"0{row}00" * 4 for row in range(1, 9)] + ["0c01" * 4]
    frame = bytearray(256)
    frame[0] = frame[255] = PAINT
    display.panel.show(frame, 0)
    assert (sent[-8], sent[-1]) == ("0180" + "0100" * 3, "0800" * 3 + "0801")


@pytest.mark.parametrize(
    ("module", "shade", "outputs"),
    [
        ("plain", PAINT, 0x01),
        ("adafruit", PAINT, 0x80),
        ("two-colour", PAINT, 0x01),
        ("two-colour", PATH, 0x100),
    ],
)
def test_where_an_ht16k33_has_its_left_column(module, shade, outputs):
    panel, leds = panel_for(driver="ht16k33", width=8, height=8, module=module)
    panel.show(bytearray(8) + bytearray([shade]) + bytearray(55), 0)
    assert leds.chips[0].rows() == [0, outputs, 0, 0, 0, 0, 0, 0]
