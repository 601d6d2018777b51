"""How different two colours of LEDs look, also to eyes that confuse red and green."""

import math
from operator import mul

# Linear RGB as it is seen without one kind of cone (Machado, Oliveira and Fernandes, 2009).
RED_GREEN_BLIND = {
    "protanopia": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deuteranopia": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
}
FULL_COLOUR = (1, 0, 0), (0, 1, 0), (0, 0, 1)
# From linear sRGB to CIE XYZ, as shares of white. It stands in for the LEDs' own primaries.
_TO_XYZ = (0.434, 0.376, 0.190), (0.213, 0.715, 0.072), (0.018, 0.109, 0.873)


def difference(first, second, eye=FULL_COLOUR):
    """The distance in CIELAB, where black and white are 100 apart. Light runs from 0 to 1."""
    return math.dist(_lab(_times(eye, first)), _lab(_times(eye, second)))


def _times(matrix, light):
    return [max(0, sum(map(mul, row, light))) for row in matrix]


def _lab(light):
    x, y, z = (v ** (1 / 3) if v > 0.008856 else 7.787 * v + 4 / 29 for v in _times(_TO_XYZ, light))
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)
