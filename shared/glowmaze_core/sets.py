"""Union-find over rooms, by size and with paths compressed, in one array.

An entry below `rooms` is a room's parent. A root holds `rooms` plus the size of its set, so two
roots' entries compare as their sizes do.
"""

from .compat import micropython, ptr16


@micropython.viper
def separate(sets: ptr16, rooms: int) -> int:
    """Make each room a set of its own."""
    for room in range(rooms):
        sets[room] = rooms + 1
    return rooms


@micropython.viper
def find(sets: ptr16, rooms: int, room: int) -> int:
    """The root of the room's set."""
    root = sets[room]
    if root >= rooms:
        return room
    above = sets[root]
    if above >= rooms:  # the usual case, once paths are compressed
        return root
    while above < rooms:
        root = above
        above = sets[root]
    while room != root:
        above = sets[room]
        sets[room] = root
        room = above
    return root


@micropython.viper
def absorb(sets: ptr16, rooms: int, larger: int, smaller: int) -> int:
    """Hang one root under another, and return the joint size."""
    entry = sets[larger] + sets[smaller] - rooms
    sets[larger] = entry
    sets[smaller] = larger
    return entry - rooms
