"""The picture on the panel. A scene sets each pixel's shade, and its colour fades towards that.

Viper keeps a function's first two arguments in registers, and nothing else. So the loops that pass
over every pixel take their busiest variables there, even those that need no first value. Viper
works through an expression from the left, and is quickest if what stands on the right is simple.

The methods that call those loops are native. As bytecode, a call with so many arguments would first
search the heap for room for them, which takes longer the more the heap is broken up.
"""

from array import array

from glowmaze_core.compat import const, micropython, new_array, ptr8, ptr16, ptr32

from .shades import SHADES

TIMER_MS = const(4)  # the unit of a pixel's timer

_RECIPROCALS = array("H", (0xFFFF // max(1, count) for count in range(256)))


class Frame:
    """Each array has an entry a pixel, in reading order.

    shades   what the pixel is, or is becoming
    colours  what it looks like now, as 0xRRGGBB on a screen; a driver applies the gamma
    timers   the high byte is the wait before its fade, and the low byte what is left of the fade

    The first `changes` entries of `changed` are the pixels whose colours the last fade() changed.
    That list has room for a quarter of them. If more have changed, or the picture has scrolled,
    `changes` equals `pixels` and the list means nothing, as the whole frame is then less work.
    """

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.pixels = pixels = width * height
        self.colours = new_array("i", pixels)
        self.timers = new_array("H", pixels)
        self.changed = new_array("H", pixels // 4)
        self.shades = bytearray(pixels)
        self.palette = array("i", bytes(4 * SHADES))  # each shade's colour
        self.has_scrolled = False  # if so, every pixel has changed
        self.spare_ms = 0  # the time that has passed, short of a timer's unit
        self.settle()  # which clears the new arrays
        self.changes = 0

    @staticmethod
    def heap_bytes(pixels: int) -> int:
        return 7 * pixels + pixels // 2

    @micropython.native
    def fade(self, ms: int) -> None:
        """Let time pass."""
        ms += self.spare_ms
        self.spare_ms = ms % TIMER_MS
        most = 0 if self.has_scrolled else len(self.changed)
        self.changes = _fade(
            self.pixels,
            0,
            self.timers,
            self.shades,
            self.colours,
            self.changed,
            most,
            self.palette,
            _RECIPROCALS,
            ms // TIMER_MS,
        )
        if self.has_scrolled or self.changes > most:
            self.has_scrolled = False
            self.change_all()

    def settle(self) -> None:
        """End every fade."""
        self.refade(0, SHADES, TIMER_MS)
        self.fade(TIMER_MS)

    def change_all(self) -> None:
        self.changes = self.pixels

    def refade(self, first: int, end: int, ms: int, scatter_ms: int = 0) -> None:
        """A range of shades has new colours. Each of their pixels starts within the scatter."""
        span, scatter = ms // TIMER_MS, scatter_ms // TIMER_MS
        _refade(0, 1, self.timers, self.shades, self.pixels, first, end, span, scatter)


@micropython.viper
def _fade(
    pixel: int,
    word: int,  # its timer, and then its colour
    timers: ptr16,
    shades: ptr8,
    colours: ptr32,
    changed: ptr16,
    most: int,
    palette: ptr32,
    reciprocals: ptr16,
    elapsed: int,
) -> int:
    changes = 0
    while pixel:
        pixel -= 1
        word = timers[pixel]
        if word:
            used = elapsed
            if word >> 8:
                used -= word >> 8
                if used <= 0:
                    timers[pixel] = word - (elapsed << 8)
                    continue
                word &= 255
            if used < word:
                timers[pixel] = word - used
                share = reciprocals[word] * used >> 9  # of the remaining way, out of 128
            else:
                timers[pixel] = 0
                share = 128
            word = colours[pixel]
            goal = palette[shades[pixel]]
            if goal ^ word:
                # Red and blue share one multiplication, and each channel is rounded.
                green = (goal & 0xFF00) - (word & 0xFF00)
                red_blue = (goal - word - green) * share + 0x400040 >> 7
                word += green * share + 0x4000 >> 15 << 8
                colours[pixel] = (word & 0xFF00FF) + red_blue & 0xFF00FF | word & 0xFF00
                if changes < most:
                    changed[changes] = pixel
                changes += 1
            else:
                timers[pixel] = 0
    return changes


@micropython.viper
def _refade(
    pixel: int,
    noise: int,
    timers: ptr16,
    shades: ptr8,
    pixels: int,
    first: int,
    end: int,
    span: int,
    scatter: int,
) -> int:
    chosen = (1 << end) - (1 << first)  # a bit for each shade
    while pixels - pixel:
        noise = noise * 1181 + 12345 & 0xFFFF
        if chosen >> shades[pixel] & 1:
            timers[pixel] = (scatter * noise >> 16) << 8 | span
        pixel += 1
    return pixels
