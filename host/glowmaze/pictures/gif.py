"""A show as a GIF that looks like lit LEDs."""

import io
import math

from PIL import Image, ImageChops

from ..virtual.leds import Picture

_MOST_FRAMES = 600  # a longer show is sped up
_LEVELS = 12  # of glow, for each of up to 21 colours
_BOARD, _UNLIT = 8, 26  # greys
_LAST_FRAME_MS = 2500


class Film:
    def __init__(self) -> None:
        self._frames: list[Picture] = []
        self._seen = 0
        self._stride = 1

    def add(self, picture: Picture) -> None:
        """Keeps every stride-th picture, and always the latest."""
        if self._seen and (self._seen - 1) % self._stride:
            self._frames.pop()
        self._frames.append(picture)
        self._seen += 1
        if len(self._frames) > _MOST_FRAMES:
            self._frames = self._frames[::2]
            self._stride *= 2

    def gif(self, frame_ms: int) -> bytes:
        first = self._frames[0]
        glow = _glow(first, max(6, min(28, 600 // max(first.width, first.height))))
        images = [_photograph(picture, glow) for picture in self._frames]
        durations = [max(frame_ms, 20)] * (len(images) - 1) + [_LAST_FRAME_MS]
        file = io.BytesIO()
        images[0].save(
            file, "GIF", save_all=True, append_images=images[1:], duration=durations, loop=0
        )
        return file.getvalue()


def _glow(picture: Picture, pitch: int) -> Image.Image:
    """Each pixel's level of light, falling from the middle of its LED."""
    centre = (pitch - 1) / 2
    rows = []
    for y in range(pitch):
        radii = (math.hypot(x - centre, y - centre) / (pitch * 0.66) for x in range(pitch))
        rows.append(bytes(max(0, _LEVELS - 1 - int(r * _LEVELS)) for r in radii) * picture.width)
    size = (picture.width * pitch, picture.height * pitch)
    return Image.frombytes("L", size, b"".join(rows) * picture.height)


def _photograph(picture: Picture, glow: Image.Image) -> Image.Image:
    first_index = {colour: _LEVELS * n for n, colour in enumerate(sorted(set(picture.pixels)))}
    indices = bytes(map(first_index.__getitem__, picture.pixels))
    leds = Image.frombytes("L", (picture.width, picture.height), indices)
    image = ImageChops.add(leds.resize(glow.size, Image.Resampling.NEAREST), glow)
    palette = []
    for colour in first_index:
        for level in range(_LEVELS):
            # A halo on the board, then the lens, then a core that burns towards white.
            lens = level >= 5
            light = 0.8 + 0.05 * (level - 5) if lens else 0.022 * level**2
            core = max(colour) ** 2 / 255 * 0.07 * max(0, level - 7)
            grey = _UNLIT if lens else _BOARD
            palette += [min(255, round(grey + value * light + core)) for value in colour]
    image.putpalette(palette)
    return image
