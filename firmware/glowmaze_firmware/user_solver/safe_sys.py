"""`sys` for a user's program, with streams that leave the board's port alone."""

import io
import sys as _sys


class _Discard:
    def write(self, text: str) -> int:
        return len(text)

    def flush(self) -> None:
        pass


stdin = io.StringIO()
stdout = stderr = _Discard()


def print_exception(error: BaseException, file: object = None) -> None:
    pass


def __getattr__(name: str) -> object:
    return getattr(_sys, name)
