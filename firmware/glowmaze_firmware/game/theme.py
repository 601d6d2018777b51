"""The colours that a level takes from a theme, and those that are the same in every theme.

The floor and the trail are cold, and the figures are warm, so that eyes which confuse red and green
can tell them apart. tests/firmware/test_game_colours.py measures that.
"""

from glowmaze_core.compat import Any, const

_GREEN = const(0x00FF00)
_TURQUOISE = const(0x00A8B8)
_BLUE = const(0x0030D0)


def game_theme(theme: "dict[str, Any]") -> "dict[str, Any]":
    """The finished maze takes the theme's deep blues. A theme that has none is given one."""
    paints = theme["paints"]
    winners = [hue for hue in theme["winners"] if _is_deep_blue(paints[hue])]
    if not winners:
        paints, winners = [_BLUE] + paints[1:], [0]
    own = {"goal": _GREEN, "path": _GREEN, "trail": _TURQUOISE, "like_goal": []}
    return theme | own | {"paints": paints, "winners": winners}


def _is_deep_blue(colour: int) -> bool:
    red, green, blue = colour >> 16, colour >> 8 & 255, colour & 255
    return blue > 176 and max(red, green) < 72
