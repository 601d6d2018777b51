"""A push button between a pin and ground."""

from glowmaze_core.compat import const

from . import NO_EVENT
from .events import event_of

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable


class Button:
    def __init__(self, key: int, level: "Callable[[], int]") -> None:
        """`level` reads the pin, which the button pulls to 0."""
        self._key = key
        self._level = level
        self._is_down = not level()  # so one that is stuck from the start is never pressed

    def poll(self) -> int:
        is_down = not self._level()
        if is_down == self._is_down:
            return NO_EVENT
        self._is_down = is_down
        return event_of(self._key, is_down)
