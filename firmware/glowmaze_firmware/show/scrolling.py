"""Moves the picture on a frame, for a maze that is larger than its panel."""

from glowmaze_core.compat import micropython, ptr8, ptr16, ptr32

from ..frame import Frame


@micropython.native  # see frame.py
def scroll(frame: Frame, across: int, down: int) -> None:
    """The view has moved by some pixels. The picture moves the other way, with its fades."""
    across = max(-frame.width, min(across, frame.width))
    down = max(-frame.height, min(down, frame.height))
    offset = down * frame.width + across
    first = 0 if offset >= 0 else frame.pixels - 1
    _move(first, first + offset, frame.timers, frame.shades, frame.colours, frame.pixels)
    _darken_edges(
        frame.timers, frame.shades, frame.colours, frame.width, frame.pixels, across, down
    )
    frame.has_scrolled = True


@micropython.viper
def _move(pixel: int, source: int, timers: ptr16, shades: ptr8, colours: ptr32, pixels: int) -> int:
    """Copy from `source` to `pixel`, and go on that way until the source leaves the frame."""
    step = 1 if source >= pixel else -1
    end = pixels if source >= pixel else -1
    if (end - source) * step > 0:
        while end - source:
            timers[pixel] = timers[source]
            shades[pixel] = shades[source]
            colours[pixel] = colours[source]
            pixel = step + pixel
            source = step + source
    return pixels


@micropython.viper
def _darken_edges(
    timers: ptr16, shades: ptr8, colours: ptr32, width: int, pixels: int, across: int, down: int
) -> int:
    """The rows and the columns that come into view begin dark."""
    pixel = pixels - down * width if down > 0 else 0
    rows = down if down > 0 else 0 - down
    for _ in range(rows * width):
        timers[pixel] = shades[pixel] = colours[pixel] = 0
        pixel += 1
    columns = across if across > 0 else 0 - across
    for column in range(columns):
        pixel = width - 1 - column if across > 0 else column
        while pixel < pixels:
            timers[pixel] = shades[pixel] = colours[pixel] = 0
            pixel += width
    return pixels
