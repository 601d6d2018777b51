"""Turns presses and releases into commands. It tells a tap from a hold, and ignores a bounce."""

from glowmaze_core.compat import const

from . import BRIGHTER, DIMMER, NEXT, NO_COMMAND, NO_EVENT, PAUSE
from .events import is_press, key_of

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Protocol

    class Source(Protocol):
        def poll(self) -> int: ...


_BOUNCE_MS = const(30)
_HOLD_MS = const(700)
_UP = const(-1)

# For each key, in the order of BUTTON_KEYS.
_ON_TAP = (NEXT, PAUSE, BRIGHTER, DIMMER)
_ON_HOLD = (PAUSE, PAUSE, BRIGHTER, DIMMER)


class Keypad:
    def __init__(self, sources: "Sequence[Source]") -> None:
        self._sources = sources
        self._down_ms = [_UP] * len(_ON_TAP)  # for how long each key has been down

    def update(self, elapsed_ms: int) -> int:
        """The command that has just been given, or NO_COMMAND."""
        command = NO_COMMAND
        for source in self._sources:
            event = source.poll()
            if event != NO_EVENT:
                command = self._take(event) or command
        for key in range(len(self._down_ms)):
            if _UP < self._down_ms[key] < _HOLD_MS:
                self._down_ms[key] += elapsed_ms
                if self._down_ms[key] >= _HOLD_MS:
                    command = _ON_HOLD[key]
        return command

    def _take(self, event: int) -> int:
        key = key_of(event)
        was_tap = _BOUNCE_MS <= self._down_ms[key] < _HOLD_MS
        self._down_ms[key] = 0 if is_press(event) else _UP
        return _ON_TAP[key] if was_tap else NO_COMMAND
