"""Seeded pseudorandom numbers that are the same on every interpreter.

This is the lagged Fibonacci generator x[n] = x[n-24] + x[n-55] (Knuth, volume 2, 3.2.2). Its words
have 26 bits, so no value reaches 2**30, where a 32-bit board would allocate.
"""

from array import array
from hashlib import sha256

from .compat import const, micropython, ptr32

MAX_SEED = 10**19 - 1  # any 19 digits

_WORD = const(0x3FFFFFF)
_LAG = const(55)


def seeded(seed: int) -> ptr32:
    """A generator: its last 55 words, then the index of the oldest one."""
    # The hash keeps the numbers of close seeds unrelated.
    prng = array("i", b"".join([sha256(f"{seed}/{part}".encode()).digest() for part in range(7)]))
    for index in range(_LAG):
        prng[index] &= _WORD
    prng[0] |= 1  # with only even words the period would be short
    prng[_LAG] = 0
    return prng


@micropython.viper
def randrange(prng: ptr32, stop: int) -> int:
    """A fair number from 0 up to but not including `stop`, which is at most 2**26."""
    while True:
        oldest = prng[_LAG]
        word = (prng[oldest] + prng[oldest - 24 if oldest >= 24 else oldest + 31]) & _WORD
        prng[oldest] = word
        prng[_LAG] = oldest + 1 if oldest < _LAG - 1 else 0
        value = word % stop
        if word - value + stop <= _WORD + 1:  # the last, partial run would favour low numbers
            break
    return value
