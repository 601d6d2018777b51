"""What a user's code did in one maze, as a solver that plays it again."""

from .compat import const
from .solvers import Solver

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any


class Replay(Solver):
    """The code has run to its end before the show begins, on the host or on a board."""

    source = b""  # guarded; if it is given, a board runs that for itself
    moves_driven = ""  # by a robot on the host, as driving/notation.py spells them

    def encode(self) -> bytes:
        """As a JSON list, which user_code.decode() reads."""
        raise NotImplementedError


def check_fields(fields: "Any", *types: type) -> None:
    if type(fields) is not list or [type(field) for field in fields] != list(types):
        raise ValueError("not a recording")
