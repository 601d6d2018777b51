"""A maze has a shape, such as a name, if many of its rooms have no door. Those stay dark."""

from glowmaze_core.compat import micropython, ptr8, ptr16
from glowmaze_core.maze import Maze

from ..shades import BANDS, PAINT
from .scene import Scene


def has_shape(maze: Maze) -> bool:
    """Contest mazes seal off fewer than one room in 16, and only rooms that lie together count.

    They count as pairs in a row or a column. Among squares, a wall is such a pair, so there only
    a block of 2x2 counts.
    """
    cells, rooms, width = maze.cells, maze.rooms, maze.width
    if maze.squares:
        count = _count_ground(cells, rooms, 1, width)
    else:
        count = max(_count_ground(cells, rooms, 1, 0), _count_ground(cells, rooms, 0, width))
    return count > max(1, rooms // 16)


def keep_shape(scene: Scene, maze: Maze, is_steered: bool) -> None:
    """If the maze has a shape, a new scene shows only that. Without painters, it is lit at once."""
    if has_shape(maze):
        scene.has_shape = not is_steered  # a player needs to see the dead ends
        _draw_shape(scene.canvas, maze.cells, maze.width, maze.rooms, int(not scene.paints))


@micropython.viper
def _count_ground(cells: ptr8, rooms: int, across: int, down: int) -> int:
    count = 0
    for room in range(rooms - across - down):
        below = room + down
        if not (cells[room] | cells[room + across] | cells[below] | cells[below + across]) & 15:
            count += 1
    return count


@micropython.viper
def _draw_shape(canvas: ptr16, cells: ptr8, width: int, rooms: int, is_lit: int) -> int:
    for room in range(rooms):
        doors = cells[room] & 15
        if not doors:  # it goes dark, with the four hallways around it
            canvas[room] = 0
            if room:
                canvas[room - 1] = canvas[room - 1] & 0x7C1F
            if room >= width:
                canvas[room - width] = canvas[room - width] & 0x03FF
        elif is_lit:  # the room, and its doors to the east and to the south
            band = int(PAINT) + room % width * int(BANDS) // width
            canvas[room] = band * (1 | (doors & 2) << 4 | (doors & 4) << 8)
    return rooms
