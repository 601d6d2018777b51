"""An analogue joystick, as the four keys that steer."""

from glowmaze_core.compat import const
from glowmaze_core.maze import EAST, NORTH, SOUTH, WEST

from . import NO_EVENT, UP_KEY
from .events import event_of

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

_MIDDLE = const(32768)
# How far from the middle a push begins and ends. The gap keeps noise from repeating a press.
_PUSHED = const(18000)
_LET_GO = const(11000)
_CENTRED = const(-1)
# At rest, its readings stay this close together for this many polls.
_STEADY = const(3000)
_RESTING_POLLS = const(24)
_MOST_PUSHES = const(30)  # that are believed after each rest


class Joystick:
    """It is believed only if it comes to rest now and then, as a floating pin does not."""

    def __init__(self, read_x: "Callable[[], int]", read_y: "Callable[[], int]") -> None:
        """Each function reads an axis, from 0 at the left or the top up to 65535."""
        self._read_x = read_x
        self._read_y = read_y
        self._heading = _CENTRED
        self._rest_x = self._rest_y = self._rested = 0
        self._pushes_left = 0

    def poll(self) -> int:
        x, y = self._read_x() - _MIDDLE, self._read_y() - _MIDDLE
        push = max(abs(x), abs(y))
        self._watch_for_rest(x, y, push)
        last = self._heading
        if last == _CENTRED:
            if push < _PUSHED or not self._pushes_left:
                return NO_EVENT
            self._pushes_left -= 1
            self._heading = _heading_of(x, y)
            return event_of(UP_KEY + self._heading, True)
        has_swung = _heading_of(x, y) != last and abs(abs(x) - abs(y)) > _PUSHED - _LET_GO
        if push < _LET_GO or has_swung:
            self._heading = _CENTRED
            return event_of(UP_KEY + last, False)
        return NO_EVENT

    def _watch_for_rest(self, x: int, y: int, push: int) -> None:
        if push >= _LET_GO or max(abs(x - self._rest_x), abs(y - self._rest_y)) > _STEADY:
            self._rest_x, self._rest_y, self._rested = x, y, 0
        elif self._rested < _RESTING_POLLS:
            self._rested += 1
        else:
            self._pushes_left = _MOST_PUSHES


def _heading_of(x: int, y: int) -> int:
    if abs(x) > abs(y):
        return EAST if x > 0 else WEST
    return SOUTH if y > 0 else NORTH


def no_axis() -> int:
    """Reads an axis that is not wired."""
    return _MIDDLE
