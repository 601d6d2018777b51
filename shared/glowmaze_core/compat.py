"""The names that MicroPython's compiler acts on, as no-ops for CPython.

The compiler matches `const`, `micropython.viper` and `ptr8` by spelling, wherever they come from.
Viper checks no bounds, so a viper function must only be handed what has been validated.
"""

from array import array

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeAlias, TypeVar

    T = TypeVar("T")
    ptr8: TypeAlias = bytearray
    ptr16: TypeAlias = array[int]
    ptr32: TypeAlias = array[int]
else:
    ptr8 = bytearray
    ptr16 = ptr32 = array


def const(value: "T") -> "T":
    return value


class micropython:
    @staticmethod
    def viper(function: "T") -> "T":
        return function

    native = viper
