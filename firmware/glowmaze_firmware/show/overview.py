"""The last picture of a maze that is larger than its panel: the whole route, shrunk to fit."""

from glowmaze_core.compat import micropython, ptr8, ptr16
from glowmaze_core.maze import Maze

from ..frame import Frame
from ..shades import BANDS, OUTLINE, PAINT, PATH, ROBOT, SHADES


def draw_overview(maze: Maze, canvas: ptr16, frame: Frame, fade_ms: int) -> None:
    pitch = 1 if maze.squares else 2
    width = pitch * (maze.width - 1) + 1
    height = pitch * (maze.height - 1) + 1
    scale = min((frame.width << 16) // width, (frame.height << 16) // height)  # out of 65536
    across = ((width - 1) * scale >> 16) + 1
    down = ((height - 1) * scale >> 16) + 1
    corner = (frame.height - down) // 2 * frame.width + (frame.width - across) // 2
    _ground(frame.shades, frame.width, frame.pixels, corner, across, down)
    _route(canvas, frame.shades, frame.width, corner, maze.width, maze.height, pitch, scale)
    column = maze.start % maze.width * pitch * scale >> 16
    row = maze.start // maze.width * pitch * scale >> 16
    frame.shades[corner + row * frame.width + column] = ROBOT
    frame.refade(0, SHADES, fade_ms)


@micropython.viper
def _ground(shades: ptr8, width: int, pixels: int, corner: int, across: int, down: int) -> int:
    """A faint rectangle, with a grid of coloured dots."""
    paint, bands, outline = int(PAINT), int(BANDS), int(OUTLINE)
    for pixel in range(pixels):
        shades[pixel] = 0
    for y in range(down):
        for x in range(across):
            band = paint + (x + y) * bands // (across + down)
            shades[corner + y * width + x] = outline if (x | y) & 1 else band
    return pixels


@micropython.viper
def _route(
    canvas: ptr16,
    shades: ptr8,
    width: int,
    corner: int,
    columns: int,
    rows: int,
    pitch: int,
    scale: int,
) -> int:
    path = int(PATH)
    parts = 3 if pitch == 2 else 1  # the room, then its two hallways
    room = 0
    for row in range(rows):
        for column in range(columns):
            for part in range(parts):
                if canvas[room] >> 5 * part & 31 == path:
                    x = (column * pitch + (part & 1)) * scale >> 16
                    y = (row * pitch + (part >> 1)) * scale >> 16
                    shades[corner + y * width + x] = path
            room += 1
    return room
