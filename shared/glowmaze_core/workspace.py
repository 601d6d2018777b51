"""Scratch memory, made once and lent to one algorithm after another."""

from array import array

from .compat import const, micropython, ptr8

# A door is named by room << 2 | heading, and a board keeps that in 16 bits.
BOARD_ROOMS = const(16384)


class Workspace:
    """Seven bytes a room. Past BOARD_ROOMS the numbers are wider, which only CPython can run."""

    def __init__(self, rooms: int) -> None:
        code, size = ("H", 2) if rooms <= BOARD_ROOMS else ("I", 4)
        self.pairs = array(code, bytes(2 * size * rooms))
        self.links = array(code, bytes(size * rooms))
        self.marks = bytearray(rooms)


@micropython.viper
def keep_bits(buffer: ptr8, count: int, mask: int) -> int:
    """Clear the bits outside `mask` in the first `count` bytes."""
    for index in range(count):
        buffer[index] = buffer[index] & mask
    return count
