"""Decides what plays and when each frame is due. It is told the time, and never waits."""

import gc

from glowmaze_core.compat import const, ptr32
from glowmaze_core.dice import roll
from glowmaze_core.maze import Maze

from .button import HOLD, PRESS, Button
from .display import Display
from .journal import Journal
from .protocol import checksum
from .show import Programme, Show
from .stage import Stage
from .store import Shelf

PACE_MS = const(50)
REST_MS = const(3000)
_FAST_TICKS = const(64)  # to a frame, when there is no pacing
_HOST_MS = const(10000)  # a host that is silent for so long has gone
_POLL_MS = const(20)
_CLOCK = const(0xFFFFFFF)  # every port's ticks_ms() wraps at a multiple of this plus one


class Controller:
    """Plays the shelf's mazes, or random ones, except while a host has it play another."""

    def __init__(
        self,
        stage: Stage,
        display: Display | None,
        dice: ptr32,
        shelf: Shelf | None = None,
        button: Button | None = None,
    ) -> None:
        self.stage = stage
        self.display = display  # None keeps the LEDs dark
        self.shelf = shelf
        self.show: Show | None = None
        self.journal: Journal | None = None  # the last host's run
        self.pace_ms = PACE_MS
        self.paused = False
        self._dice = dice
        self._button = button
        self._hosted = False  # the journal belongs to this show
        self._then = 0
        self._due_ms = 0
        self._age_ms = 0  # of the show or its rest, in frames shown, so that blinking repeats
        self._host_ms = 0
        self._still_ms = 0

    def hear_host(self) -> None:
        self._host_ms = _HOST_MS

    def clear_stage(self, for_ms: int) -> None:
        """End the show, and start no other for a while: the stage or the panel is needed."""
        self._disown()
        self.show = None
        self._still_ms = for_ms

    def is_still(self) -> bool:
        return self._still_ms > 0

    def play(self, programme: Programme, run: int = 0) -> None:
        """Start a show. A host's run has a number, and gets a journal."""
        if self.display is None:
            raise ValueError("no panel")
        self.clear_stage(0)
        settings = self.display.settings
        self.show = Show(programme, self.stage, settings.width, settings.height)
        self.display.wake()
        if run:
            self.journal = Journal(run)
            self._hosted = True
        self.paused = False
        self._due_ms = self._age_ms = 0

    def tick(self, now_ms: int) -> int:
        """Show a frame if one is due. Returns how many milliseconds the next call may wait."""
        # Capped, so that the time spent making a large show is not held against the host.
        elapsed = min((now_ms - self._then) & _CLOCK, 250)
        self._then = now_ms
        self._due_ms -= elapsed
        if self._host_ms > 0:
            self._host_ms -= elapsed
            if self._host_ms <= 0:
                self.pace_ms = PACE_MS
        if self._button:
            self._heed(self._button.update(elapsed))
        if self._still_ms > 0:
            self._still_ms -= elapsed
        elif self.display is not None:
            if self._due_ms <= 0:
                self._frame(self.display)
            return max(0, min(self._due_ms, _POLL_MS))
        return _POLL_MS

    def _heed(self, event: int) -> None:
        if event == HOLD:
            self.paused = not self.paused
        elif event == PRESS and not self._is_watched():
            self.clear_stage(0)

    def _frame(self, display: Display) -> None:
        show = self.show
        if show is None or (show.result and self._is_rested()):
            self._play_own(display)
            return
        pace = self.pace_ms
        if show.result or self.paused:
            pace = PACE_MS
        else:
            self._advance(show, 1 if pace else _FAST_TICKS)
            if show.result:
                self._age_ms = 0
        display.present(show, self._age_ms >> 7 & 7)
        if show.result and self._hosted and self.journal and not self.journal.result:
            self.journal.result = show.result
            self.journal.checksum = checksum(display.panel.buffer)
        self._age_ms = (self._age_ms + pace) & _CLOCK
        self._due_ms = max(0, self._due_ms + pace)

    def _advance(self, show: Show, ticks: int) -> None:
        journal = self.journal if self._hosted else None
        while ticks and not show.result:
            if journal and journal.is_full():
                if self._host_ms <= 0:
                    self._disown()
                return
            step = show.tick()
            if journal:
                journal.ticks = show.ticks
                if step >= 0:
                    journal.note(step)
            ticks -= 1

    def _disown(self) -> None:
        """A finished report is kept for the host; half a report is of no use."""
        if self._hosted and self.journal and not self.journal.result:
            self.journal = None
        self._hosted = False

    def _is_watched(self) -> bool:
        return self._hosted and self._host_ms > 0

    def _is_rested(self) -> bool:
        return self._age_ms >= REST_MS and not self.paused and not self._is_watched()

    def _play_own(self, display: Display) -> None:
        seed = roll(self._dice, 1 << 26)
        maze = self.shelf.take() if self.shelf else None
        if maze:
            self.play(Programme(maze, seed))
        else:
            width, height = rooms_to_fill(display.settings.width, display.settings.height)
            height = min(height, self.stage.rooms // width)
            self.play(Programme(Maze(width, height, False, self.stage.cells), seed, loops=0))
        gc.collect()  # now, and not in the middle of a show


def rooms_to_fill(width: int, height: int) -> tuple[int, int]:
    """The largest maze that a panel shows whole, doing without the outer wall."""
    return (width + 1) // 2, (height + 1) // 2
