"""The legs of a drive. A leg is one trip to a target, and a strategy says which leg comes next.

target         the rooms that it heads for
toll           what the room planner charges for a hallway that has not been felt
diagonal_toll  what the diagonal planner charges; less on the way home, to find better routes
is_race        it keeps to felt doors, so the robot does not stop to feel
is_driven      if not, the route is only shown, and the robot stays where it is
last_step      the kind of step that ends a drive whose last leg this is
"""

from collections import namedtuple

from ..compat import const
from ..steps import ARRIVE, HOME
from .wall_map import CLOSED, TO_GOAL, TO_START, TOLL

Leg = namedtuple("Leg", ("target", "toll", "diagonal_toll", "is_race", "is_driven", "last_step"))

# fmt: off
OUTWARD    = Leg(TO_GOAL,  TOLL,   TOLL,   False, True,  ARRIVE)
HOMEWARD   = Leg(TO_START, TOLL,   1,      False, True,  HOME)
RACE       = Leg(TO_GOAL,  CLOSED, CLOSED, True,  True,  ARRIVE)
SHOWN_RACE = Leg(TO_GOAL,  CLOSED, CLOSED, True,  False, ARRIVE)
# The race is planned while the robot stands in a goal, so this leg ends as soon as it has begun.
REVIEW     = Leg(TO_GOAL,  CLOSED, CLOSED, True,  False, ARRIVE)
# fmt: on

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Protocol

    class Strategy(Protocol):
        def first_leg(self) -> Leg:
            """The robot is at the start, and a drive begins."""

        def plan(self, leg: Leg) -> Leg:
            """Have the mouse plan this leg, or one that should take its place, and return it.

            It is called when a leg begins. The mouse keeps OUTWARD and HOMEWARD planned by itself,
            and for any other leg this is called again in each new room.
            """

        def leg_after(self, leg: Leg) -> Leg | None:
            """The robot has reached the target. None ends the drive."""

        def leg_without_route(self, leg: Leg) -> Leg | None:
            """The map has no route to the target. None ends the drive with NO_ROUTE."""
