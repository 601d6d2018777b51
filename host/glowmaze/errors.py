"""What can go wrong, the exit status of each outcome, and how advice is worded."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from enum import IntEnum

_is_on_page = ContextVar("is_on_page", default=False)


class Status(IntEnum):
    YES = 0
    NO = 1
    BAD_INPUT = 2
    BOARD_FAULT = 3
    UNVERIFIED = 4
    CRASH = 70  # EX_SOFTWARE of sysexits.h


class GlowmazeError(Exception):
    """Its message is one line, fit for the user."""

    status: Status


class BadInput(GlowmazeError, ValueError):
    status = Status.BAD_INPUT


class BoardFault(GlowmazeError):
    status = Status.BOARD_FAULT


@contextmanager
def in_file(name: str) -> Iterator[None]:
    """Put a file's name before the message of any bad input."""
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{name}: {error}") from None


def advice(command_line: str, page: str) -> str:
    """The part of a message that names an option or a command, and the studio's words for it.

    Call it when the message is made, and not on import, as only then is the reader known.
    """
    return page if _is_on_page.get() else command_line


@contextmanager
def on_page() -> Iterator[None]:
    """The messages that are made meanwhile are for a user of the studio."""
    before = _is_on_page.set(True)
    try:
        yield
    finally:
        _is_on_page.reset(before)
