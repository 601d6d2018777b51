"""What came of running a student's code, and what a judge found wrong with it."""

from collections.abc import Sequence
from typing import NamedTuple


class Outcome(NamedTuple):
    """The answers of the calls that returned. `error` says why the next call did not."""

    answers: Sequence[object]
    error: str | None = None


class Fault(NamedTuple):
    """The first thing wrong, in one line, and the place in the list of the call that shows it."""

    call: int
    problem: str
