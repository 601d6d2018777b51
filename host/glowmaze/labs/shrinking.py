"""Makes a failing case smaller, for as long as it still fails."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from .outcome import Fault

T = TypeVar("T")


class OutOfTries(Exception):
    """A trial raises this to end the shrinking early, with the smallest case so far."""


def shrink(
    case: list[T],
    fault: Fault,
    smaller: Callable[[list[T]], Iterable[list[T]]],
    trial: Callable[[list[T]], Fault | None],
    tries: int,
) -> tuple[list[T], Fault]:
    """A case is a list of calls. `smaller` offers simpler cases, and `trial` judges one."""
    case = case[: fault.call + 1]
    tried = {tuple(case)}
    while True:
        for candidate in smaller(case):
            if tuple(candidate) in tried:
                continue
            if len(tried) > tries:
                return case, fault
            tried.add(tuple(candidate))
            try:
                found = trial(candidate)
            except OutOfTries:
                return case, fault
            if found:
                case, fault = candidate[: found.call + 1], found
                break
        else:
            return case, fault


def with_gaps(items: list[T]) -> Iterator[list[T]]:
    """The list without one of its halves, then without a quarter, and so on to single items."""
    size = len(items)
    while size > 1:
        size = (size + 1) // 2
        for start in range(0, len(items), size):
            yield items[:start] + items[start + size :]
