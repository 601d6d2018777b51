"""The shades that a scene draws with. A theme gives each a colour; a panel with none blinks."""

from glowmaze_core.compat import const

OFF = const(0)
OUTLINE = const(1)  # a hallway that the painters have not opened
DEAD_END = const(2)
TRAIL = const(3)  # the robot's path so far
ROBOT = const(4)
PATH = const(5)  # the answer
GOAL_ROOM = const(6)
EXPLORED = const(7)  # where an explorer has driven
FELT_WALL = const(8)
CREST = const(9)  # the front of a flood
WATER = const(10)
PAINT = const(11)  # the first of the painters' shades, and the one that is left at the end
BANDS = const(12)  # that many of those shades then colour the finished maze, from near to far
SHADES = const(31)  # a canvas has five bits for one, and keeps the last value for itself
