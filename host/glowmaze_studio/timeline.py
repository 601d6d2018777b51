"""A show that is played through once ahead, so that any moment of it is quick to reach."""

from array import array
from bisect import bisect_right
from collections.abc import Iterator
from copy import deepcopy
from typing import Self

from glowmaze.shows.job import Job
from glowmaze.shows.player import Player
from glowmaze_firmware.drivers.panel import Panel
from glowmaze_firmware.show.settings import ShowSettings
from glowmaze_firmware.show.show import Show, is_instant

_LEAST_SPACING = 256  # ticks between checkpoints


class Tape:
    """Steps that are known ahead. Unlike a generator it can be copied, and copies share them."""

    def __init__(self, steps: Iterator[int]) -> None:
        self.steps = array("q", steps)
        self.taken = 0

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> int:
        if self.taken == len(self.steps):
            raise StopIteration
        self.taken += 1
        return self.steps[self.taken - 1]


class Timeline(Player):
    def __init__(self, job: Job, panel: Panel, settings: ShowSettings) -> None:
        super().__init__(job, panel, settings)
        self.show.steps = Tape(self.show.steps)
        self.seen_ticks = array("Q", [0])  # those whose step takes time, and so can be seen
        self._checkpoints: list[tuple[Show, array[int]]] = []
        while not self.show.result:
            # A view of the whole route is drawn only once, so no checkpoint comes after the steps.
            if self.tape.taken < len(self.tape.steps):
                self._checkpoints.append((self._copy(self.show), self.display.frame.palette[:]))
            self.run_to(self.show.ticks + max(_LEAST_SPACING, job.maze.rooms // 4))
        self.length = self.show.ticks
        self.seek(0)

    @property
    def tape(self) -> Tape:
        assert isinstance(self.show.steps, Tape)
        return self.show.steps

    def seek(self, ticks: int) -> None:
        ticks = max(0, ticks)
        last = bisect_right(self._checkpoints, ticks, key=lambda point: point[0].ticks) - 1
        show, palette = self._checkpoints[last]
        if not show.ticks <= self.show.ticks <= ticks:
            self.show = self._copy(show)
            self.show.invalidate()
            self.display.frame.palette[:] = palette
        super().seek(ticks)

    def note(self, step: int) -> None:
        super().note(step)
        if self.show.ticks > self.seen_ticks[-1] and not is_instant(step):
            self.seen_ticks.append(self.show.ticks)

    def _copy(self, show: Show) -> Show:
        """The copy draws on the same frame."""
        frame = self.display.frame
        shared = (frame, frame.palette, show.maze, self.tape.steps)
        return deepcopy(show, {id(part): part for part in shared})
