"""A show that a host has asked for, and what the host is told of it."""

from glowmaze_core.compat import const

from .protocol import checksum
from .report_buffer import ReportBuffer

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..show.show import Show


class HostRun(ReportBuffer):
    def __init__(self, number: int, pace_ms: int, is_steered: bool = False) -> None:
        super().__init__()
        self.number = number
        self.pace_ms = pace_ms
        self.is_steered = is_steered
        self.ticks = self.walked = 0
        self.result = ""
        self.checksum = "-"
        self.is_lost = False

    def update(self, show: "Show", sent: bytearray) -> None:
        """`sent` is the last frame's bytes."""
        self.ticks = show.ticks
        self.walked = show.walked
        if show.result:
            self.result = show.result
            self.checksum = checksum(sent)

    def abandon(self) -> None:
        """A finished report is kept for the host; half a report is of no use."""
        self.is_lost = not self.result
