"""The micromouse. mouse.py is the place to start reading, and docs/mouse.md says how it drives.

This module imports none of the others, so a board can ask what the mouse needs before loading it.
"""

from ..compat import const

DIAGONAL_SIDE = const(32)  # the largest contest maze; in a larger one our own robots drive straight
_SLOTS = const(9)  # the costs that the diagonal planner keeps for each room


def table_bytes(width: int, height: int, workspace_rooms: int = 0) -> int:
    """The bytes of the arrays that a show's mouse allocates, beside a workspace of that size."""
    side, costs = max(width, height), _SLOTS * width * height
    if side > DIAGONAL_SIDE:
        return 0
    move_costs = 2 * side + 1  # one for each length
    is_lent = 2 * workspace_rooms >= costs
    return 2 * (move_costs + (0 if is_lent else costs))
