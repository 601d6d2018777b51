"""The shades that a scene draws with, and how each kind of panel shows them."""

from glowmaze_core.compat import const

OFF = const(0)
OUTLINE = const(1)
DARK = const(2)
LIT = const(3)
ROBOT = const(4)
PATH = const(5)
GOAL = const(6)
WALL = const(7)
PAINT = const(8)  # the first of the painters' shades
SHADES = const(20)

# Chosen to stay apart, and the paints clear of red, when a channel has only DIMMEST levels.
DIMMEST = const(6)
COLOURS = (
    0x000000, 0x282828, 0x000038, 0xE8D000, 0xFFFFFF, 0xFF0000, 0x00FF00, 0x5868A8,
    0x0000D0, 0x009292, 0x920092, 0x00B400, 0x929200,  # blue, cyan, magenta, green, yellow
    0x6700B4, 0x0067B4, 0x67B400, 0x00B467, 0x926792, 0x679267, 0x676792,
)  # fmt: skip

# Panels without colour blink instead. Bit n says whether the LED is on in beat n of eight.
ONE_COLOUR = b"\x00\x00\x10\x0f\x55\x33\x05" + b"\xff" * (SHADES - WALL)
TWO_COLOUR_GREEN = b"\x00\x00\x10\xff\x55\x00\x00" + b"\xff" * (SHADES - WALL)
TWO_COLOUR_RED = b"\x00\x00\x00\xff\x55\xff\x0f" + b"\x00" * (SHADES - WALL)
