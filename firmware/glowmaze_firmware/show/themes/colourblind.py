"""Safe for red-green colour blindness: colours differ from blue to yellow, and in lightness.

The path is an orange red, which stays bright for those who see pure red as dark.
"""

COLOURS = {
    "paints": [
        0x0000FF, 0x0070FF, 0x60A8FF, 0x20486C, 0xFFFFFF, 0x646460,
        0xFFE000, 0xFFE080, 0x705C00, 0xC8D8FF, 0x000084, 0x403800,
    ],
    "trail": 0x787878,
    "path": 0xFF6000,
    "goal": 0xFFFF00,
}  # fmt: skip
