"""Moves the picture on a frame, for a maze that is larger than its panel."""

from glowmaze_core.compat import micropython, ptr8, ptr16, ptr32

from ..frame import Frame


@micropython.native  # see frame.py
def scroll(frame: Frame, across: int, down: int) -> None:
    """The view has moved by some pixels. The picture moves the other way, with its fades."""
    _move(0, 0, frame.timers, frame.shades, frame.colours, frame.width, frame.pixels, across, down)
    frame.has_scrolled = True


@micropython.viper
def _move(
    pixel: int,  # two locals, which as parameters get registers: see frame.py
    source: int,
    timers: ptr16,
    shades: ptr8,
    colours: ptr32,
    width: int,
    pixels: int,
    across: int,
    down: int,
) -> int:
    offset = down * width + across
    if offset >= 0:
        pixel, step, end = 0, 1, pixels
    else:
        pixel, step, end = pixels - 1, -1, -1
    source = pixel + offset
    if (end - source) * step > 0:
        while end - source:
            timers[pixel] = timers[source]
            shades[pixel] = shades[source]
            colours[pixel] = colours[source]
            pixel = step + pixel
            source = step + source

    # What has come into view begins dark: the pixels that had no source, and some columns.
    while end - pixel:
        timers[pixel] = shades[pixel] = colours[pixel] = 0
        pixel = step + pixel
    for column in range(width):
        if column + across < 0 or column + across >= width:
            pixel = column
            while pixel < pixels:
                timers[pixel] = shades[pixel] = colours[pixel] = 0
                pixel = width + pixel
    return pixels
