"""Seeded random numbers that are the same on every interpreter.

This is the additive generator x[n] = x[n-24] + x[n-55] (Knuth, volume 2, 3.2.2) on 26-bit words:
no value reaches 2**30, where a 32-bit board would allocate.
"""

from array import array
from hashlib import sha256

from .compat import const, micropython, ptr32

MAX_SEED = 10**19 - 1  # any 19 digits

_WORD = const(0x3FFFFFF)
_LAG = const(55)


def seeded(seed: int) -> ptr32:
    """The last 55 words, then the place of the oldest. A hash makes close seeds unrelated."""
    dice = array("i", b"".join([sha256(f"{seed}/{part}".encode()).digest() for part in range(7)]))
    for index in range(_LAG):
        dice[index] &= _WORD
    dice[0] |= 1  # with only even words the period would be short
    dice[_LAG] = 0
    return dice


@micropython.viper
def roll(dice: ptr32, sides: int) -> int:
    """A fair number below `sides`, which is at most 2**26."""
    while True:
        oldest = dice[_LAG]
        word = (dice[oldest] + dice[oldest - 24 if oldest >= 24 else oldest + 31]) & _WORD
        dice[oldest] = word
        dice[_LAG] = oldest + 1 if oldest < _LAG - 1 else 0
        value = word % sides
        if word - value + sides <= _WORD + 1:  # the last, partial run would favour low numbers
            return value
