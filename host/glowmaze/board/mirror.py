"""The show that a board should be playing, kept in step with it on the host."""

from glowmaze_core.maze import Maze
from glowmaze_core.steps import HOME, kind_of
from glowmaze_firmware.display import Display
from glowmaze_firmware.protocol import checksum
from glowmaze_firmware.settings import Settings
from glowmaze_firmware.show import Programme, Show
from glowmaze_firmware.stage import Stage

from ..errors import BoardFault
from ..virtual.leds import Leds, Picture
from .session import Job, Page


class Mirror:
    def __init__(self, job: Job, settings: Settings) -> None:
        if job.loops is None:
            programme = Programme(job.maze, job.seed, job.solver, job.limit)
        else:
            blank = Maze(job.maze.width, job.maze.height)
            programme = Programme(blank, job.seed, job.solver, job.limit, job.loops)
        self._show = Show(programme, Stage(job.maze.rooms), settings.width, settings.height)
        self._leds = Leds(settings)
        self._display = Display(settings, self._leds)
        self._display.wake()
        self._unreported = 0  # the solutions that it has traced, less those that the board named

    def follow(self, page: Page) -> None:
        """Catch up with the board, but never run far ahead of what it has reported."""
        show = self._show
        self._unreported -= page.symbols.count(".")
        while show.ticks < page.ticks and not show.result and self._unreported < 2000:
            step = show.tick()
            self._unreported += step >= 0 and kind_of(step) == HOME
        if page.ticks > 2 * show.ticks + 1000 and not page.is_last:
            raise BoardFault("the board's show goes on past its end; run glowmaze flash")

    def picture(self, beat: int) -> Picture:
        self._display.present(self._show, beat)
        return self._leds.picture()

    def difference(self, last: Page) -> str:
        """How the board's finished show differs from this one, if it does."""
        self._display.present(self._show, 0)
        expected = checksum(self._display.panel.buffer)
        if last.checksum != expected:
            problem = (
                f"the last frame's checksum is {last.checksum}, and the simulator's {expected}"
            )
        elif not self._show.result or last.ticks != self._show.ticks or self._unreported:
            problem = "the board's show took other steps than the simulator's"
        else:
            return ""
        return f"{problem}; if glowmaze was upgraded, flash again"
