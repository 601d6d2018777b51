"""The grid of rooms for viper functions, which cannot ask a Maze."""

from .compat import micropython


@micropython.viper
def neighbour(room: int, heading: int, width: int, rooms: int) -> int:
    """The room at that heading, or -1 beyond the outer wall."""
    if heading & 1:
        beyond = room + 2 - heading
        is_inside = room % width != (width - 1 if heading == 1 else 0)
    else:
        beyond = room + (heading - 1) * width
        is_inside = beyond >= 0 and beyond < rooms
    return beyond if is_inside else -1
