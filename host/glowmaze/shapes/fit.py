"""Tells of a shape that a panel cannot show whole, as people take a size in rooms for LEDs."""

from glowmaze_core.maze import Maze
from glowmaze_firmware.drivers.panel import Panel
from glowmaze_firmware.show.camera import Camera, rooms_to_fill
from glowmaze_firmware.show.silhouette import has_shape

from ..errors import BadInput
from ..files.conversion import as_rooms
from ..panels import presets
from .font import letters_of
from .layout import lay_out


def scrolling_note(maze: Maze, panel: Panel) -> str:
    """For a shape that scrolls on this panel; or ""."""
    if not Camera(maze, panel.width, panel.height).scrolls:
        return ""
    rooms = as_rooms(maze)
    has_thick_walls = maze.squares and rooms.rooms == maze.rooms  # which only look like a shape
    if has_thick_walls or not has_shape(rooms):
        return ""
    across, down = rooms_to_fill(panel.width, panel.height)
    form = ", saved as rooms in a .txt" if maze.squares else ""  # squares add an outer wall
    return (
        f"its shape will scroll on this panel of {panel.width}x{panel.height} LEDs; "
        f"to see it whole, make it {across}x{down} rooms{form}, with fewer letters if need be"
    )


def size_note(width: int, height: int, text: str | None) -> str:
    """For a size in rooms that is a known panel's in LEDs, and fills no other panel; or ""."""
    known = {(keys.get("width", 0), keys.get("height", 0)) for keys in presets().values()}
    if (width, height) not in known - {rooms_to_fill(*leds) for leds in known}:
        return ""
    across, down = rooms_to_fill(width, height)
    remedy = f"for a panel of {width}x{height} LEDs, generate {across}x{down}"
    if text is not None:
        try:
            lay_out(letters_of(text), across, down)
        except BadInput:
            remedy = f"no size shows this text whole on a panel of {width}x{height} LEDs"
    return f"{width}x{height} rooms take {2 * width - 1}x{2 * height - 1} LEDs; {remedy}"
