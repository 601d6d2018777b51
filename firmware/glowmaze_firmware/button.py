"""Tells a press of the button from a hold."""

from glowmaze_core.compat import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

NOTHING = const(0)
PRESS = const(1)
HOLD = const(2)

_BOUNCE_MS = const(30)
_HOLD_MS = const(700)


class Button:
    def __init__(self, level: "Callable[[], int]") -> None:
        """`level` reads the pin, which the button pulls to 0."""
        self._level = level
        self._down_ms = 0

    def update(self, elapsed_ms: int) -> int:
        before = self._down_ms
        if self._level():
            self._down_ms = 0
            return PRESS if _BOUNCE_MS <= before < _HOLD_MS else NOTHING
        self._down_ms = min(before + elapsed_ms, _HOLD_MS)
        return HOLD if before < _HOLD_MS == self._down_ms else NOTHING
