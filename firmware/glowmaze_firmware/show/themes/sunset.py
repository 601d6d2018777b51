"""Gold, orange, rose and purple. Red would be lost among those, so the path is the sun's gold."""

COLOURS = {
    "paints": [
        0xFFE000, 0xFFB000, 0xFF8000, 0xFF5000, 0xFF8858, 0xFF1810,
        0xFF0060, 0xFF4890, 0xFF0090, 0xFF50C8, 0xF800D0, 0xC000E8,
    ],
    "trail": 0xFF6C00,
    "path": 0xFFE000,
    "goal": 0x20FFE0,
    "hallway": 0x200010,
    "wall": 0x301018,
}  # fmt: skip
