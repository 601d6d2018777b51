"""The game's loops over pixels. All its machine code is here, for an ESP32 to load early."""

from glowmaze_core.compat import micropython, ptr8, ptr16


@micropython.viper
def flash(shades: ptr8, timers: ptr16, pixels: int, old: int, new: int) -> int:
    """The pixels of either shade take the new one, with no fade."""
    while pixels:
        pixels -= 1
        if shades[pixels] == old or shades[pixels] == new:
            shades[pixels] = new
            timers[pixels] = 1
    return new


@micropython.viper
def draw_star(shades: ptr8, width: int, centre: int, radius: int, shade: int) -> int:
    """A star with four points, which shrinks to a cross and then to one pixel."""
    waist = radius // 3 + 1
    for y in range(0 - radius, radius + 1):
        for x in range(0 - radius, radius + 1):
            across = x if x > 0 else 0 - x
            down = y if y > 0 else 0 - y
            if (across + waist) * (down + waist) <= waist * (radius + waist):
                shades[centre + y * width + x] = shade
    return shade
