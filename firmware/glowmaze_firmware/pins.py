"""The pins that go to the panel."""

from glowmaze_core.compat import const

from .drivers import load_driver
from .drivers.panel import Panel

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from .drivers.driver import Bus


class Pins:
    """They carry one bus at a time."""

    def __init__(self) -> None:
        self._close_bus: Callable[[], None] = _nothing
        self._last: tuple[Panel, Bus] | None = None

    def connect(self, panel: Panel) -> "Bus":
        """In place of the last bus, which may have had the same pins."""
        if self._last and self._last[0] is panel:
            return self._last[1]
        self.disconnect()
        bus = load_driver(panel.driver).connect(panel)
        self._close_bus = getattr(bus, "close", _nothing)
        self._last = panel, bus
        return bus

    def disconnect(self) -> None:
        """It has no `if`, so that a second Ctrl-C cannot get in before the bus is closed."""
        close, self._close_bus = self._close_bus, _nothing
        close()
        self._last = None


def _nothing() -> None:
    pass
