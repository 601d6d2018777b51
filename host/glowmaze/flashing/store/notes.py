"""What a board's owner is told after a flash, where the outcome may not be what they expect."""

from glowmaze_core.solvers.connectivity import has_route
from glowmaze_core.workspace import Workspace
from glowmaze_firmware import AUTO
from glowmaze_firmware.drivers.panel import Panel
from glowmaze_firmware.input import INPUT_KEYS

from ...errors import advice
from ...shapes.fit import scrolling_note
from .stored import NamedMaze, safe_name
from .wanted import Wanted, can_share_buttons


def route_notes(mazes: list[NamedMaze]) -> list[str]:
    return [
        f'note: the maze "{named.name}" is stored, but has no route from its start to a goal'
        for named in mazes
        if not has_route(named.maze, Workspace(named.maze.rooms))
    ]


def name_notes(given: list[NamedMaze], held: list[NamedMaze]) -> list[str]:
    return [
        f'note: the maze "{named.name}" is stored as "{kept.name}", as another maze has its name'
        for named in given
        for kept in held
        if kept.maze is named.maze and kept.name not in (named.name, safe_name(named.name))
    ]


def shape_notes(mazes: list[NamedMaze], panel: Panel) -> list[str]:
    return [
        f'note: the maze "{named.name}" is stored, but {note}'
        for named in mazes
        if (note := scrolling_note(named.maze, panel))
    ]


def button_notes(wanted: Wanted, before: Panel | None, after: Panel) -> list[str]:
    """Of the buttons that went with the old panel. Whoever takes one away by its key knows that."""
    if not (wanted.panel and before):
        return []
    lost = [
        key
        for key in INPUT_KEYS
        if before.keys[key] != AUTO == after.keys[key] and key not in wanted.panel_keys
    ]
    if not lost:
        return []
    if not wanted.keeps_buttons:
        cause = "as a file of a whole panel keeps only the buttons that it names"
    elif not can_share_buttons(before, after):
        cause = "as a Unicorn's pins have jobs of their own"
    else:
        pins = ", ".join(f"GPIO{before.keys[key]}" for key in lost)
        cause = f"as the new panel uses {pins}; rewire to free pins, and give those in a panel file"
    return [f"note: the board no longer has {', '.join(lost)}, {cause}"]


def level_notes(wanted: Wanted, level: int) -> list[str]:
    saved = wanted.least_level
    if wanted.level or saved in (0, level):
        return []
    cure = advice(f"--level {saved} takes it back", "a player can go back in the game")
    return [f"note: the game stays at level {level}, which is past the file's {saved}; {cure}"]
