"""Where each LED of a chain sits in the picture."""

from array import array

from glowmaze_core.compat import ptr16

from .settings import Settings


def place(code: str, index: int, width: int, height: int) -> tuple[int, int]:
    """The (x, y) of the index-th LED in a tile, or tile in a panel, wired as `code` says."""
    length = width if code[2] == "r" else height
    line = index // length
    along = index % length
    if line & 1 and code[3] == "s":
        along = length - 1 - along
    x, y = (along, line) if code[2] == "r" else (line, along)
    return (x if code[1] == "l" else width - 1 - x), (y if code[0] == "t" else height - 1 - y)


def turned(code: str, turns: int) -> str:
    """The wiring of a tile after some quarter turns clockwise."""
    for _ in range(turns):
        corner = {"tl": "tr", "tr": "br", "br": "bl", "bl": "tl"}[code[:2]]
        code = corner + ("c" if code[2] == "r" else "r") + code[3]
    return code


def led_pixels(settings: Settings) -> ptr16:
    """For each LED in chain order, its pixel: y * width + x."""
    width, height = settings.tile_width, settings.tile_height
    pixels = array("H", bytes(2 * settings.leds))
    led = 0
    for tile in range(settings.tiles):
        column, row = place(
            settings.tiling, tile, settings.width // width, settings.height // height
        )
        corner = row * height * settings.width + column * width
        code = turned(settings.wiring, int(settings.turns[tile % len(settings.turns)]))
        length = width if code[2] == "r" else height
        # A line at a time, as placing every LED would hold up the first light.
        for first in range(0, width * height, length):
            x, y = place(code, first, width, height)
            stride = (-1 if x else 1) if code[2] == "r" else (-1 if y else 1) * settings.width
            pixel = corner + y * settings.width + x
            for _ in range(length):
                pixels[led] = pixel
                pixel += stride
                led += 1
    return pixels
