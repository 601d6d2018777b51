"""What people press, as events. An event is a small int: a key, and whether it went down or up.

A source of events has a method `poll()`, which returns the next one or NO_EVENT.
"""

from glowmaze_core.compat import const

NO_EVENT = const(-1)

# The keys, each with the key of a panel file that gives its pin.
MAIN_KEY = const(0)
PAUSE_KEY = const(1)
BRIGHTER_KEY = const(2)
DIMMER_KEY = const(3)
UP_KEY = const(4)  # the key that steers along a heading is this plus the heading
BUTTON_KEYS = (
    "button", "pause_button", "brighter_button", "dimmer_button",
    "up_button", "right_button", "down_button", "left_button",
)  # fmt: skip
INPUT_KEYS = BUTTON_KEYS + ("joystick_x", "joystick_y")

# What they ask of the controller.
NO_COMMAND = const(0)
NEXT = const(1)
PAUSE = const(2)
BRIGHTER = const(3)
DIMMER = const(4)
PLAY = const(5)
UNPAUSE = const(6)
