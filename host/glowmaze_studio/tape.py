"""A show's steps, recorded as they are first asked for."""

from array import array
from collections.abc import Iterator
from copy import copy
from itertools import islice
from typing import Self

from glowmaze_firmware.show.show import Show


class Tape:
    """Unlike a generator it can be copied. Copies share the steps, and each has its own place."""

    def __init__(self, source: Iterator[int]) -> None:
        self.steps = array("q")  # those that are recorded so far
        self.taken = 0
        self._source = source

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> int:
        if self.is_over():
            raise StopIteration
        self.taken += 1
        return self.steps[self.taken - 1]

    def is_over(self) -> bool:
        """To find out, it may have to record the next step."""
        if self.taken == len(self.steps):
            self.steps.extend(islice(self._source, 1))
        return self.taken == len(self.steps)

    def __deepcopy__(self, memo: object) -> Self:
        return copy(self)


def tape_of(show: Show) -> Tape:
    assert isinstance(show.steps, Tape)
    return show.steps
