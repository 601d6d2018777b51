"""`micropython` for a user's program, which may not turn off Ctrl-C, lock the heap or print."""

from micropython import const as const


def __getattr__(name: str) -> object:
    """Every other function does nothing."""
    if name.startswith("_"):
        raise AttributeError(name)
    return lambda *arguments: None
