"""The firmware's own controller and server, on the host: another link, panel and clock."""

from collections import deque
from collections.abc import Callable

from glowmaze_core.dice import seeded
from glowmaze_core.maze import Maze
from glowmaze_firmware.controller import Controller
from glowmaze_firmware.display import Display
from glowmaze_firmware.protocol import unseal
from glowmaze_firmware.server import Server
from glowmaze_firmware.settings import MAX_MA, Settings
from glowmaze_firmware.stage import Stage

from .board.link import outcome, request_line
from .panels import settings_from
from .virtual.leds import Leds


class Simulator:
    """A board in which time passes only when it is asked for a report: one frame each time."""

    def __init__(
        self,
        leds: Leds,
        rooms: int,
        on_frame: Callable[[Leds], None] = lambda leds: None,
    ) -> None:
        self.leds = leds
        self.controller = Controller(Stage(rooms), Display(leds.settings, leds), seeded(0))
        self._server = Server(self, self.controller, lambda _: leds, "simulated")
        self._on_frame = on_frame
        self._input: deque[int] = deque()
        self._output = b""
        self._now_ms = 0

    def read(self) -> int:
        return self._input.popleft() if self._input else -1

    def write(self, line: bytes) -> None:
        self._output = line

    def ask(self, request: str, extra_seconds: float = 0) -> list[str]:
        journal = self.controller.journal
        if request.startswith("report") and journal and not journal.result:
            self.next_frame()
        self._input += request_line(1, request)
        while self._input:
            self._server.serve()
        return outcome(unseal(self._output.strip()))

    def greet(self) -> list[str]:
        return self.ask("hello")

    def next_frame(self) -> None:
        writes = self.leds.writes
        while self.leds.writes == writes:
            self._now_ms += self.controller.tick(self._now_ms)
        self._on_frame(self.leds)


def fitted_panel(maze: Maze, most_width: int, most_height: int) -> Settings:
    """A panel that shows the whole maze with its outer wall, as far as there is room."""
    width, height = (side if maze.squares else 2 * side + 1 for side in (maze.width, maze.height))
    size = {"width": max(1, min(width, most_width)), "height": max(1, min(height, most_height))}
    return settings_from(size | {"brightness": 64, "supply_ma": MAX_MA})
