"""The strategies that a real robot has beside the contest: one race, and the proof of a route."""

from ..compat import const
from ..steps import HOME
from ..workspace import keep_bits
from .legs import HOMEWARD, OUTWARD, RACE, Leg
from .mouse import Mouse
from .places import MIDDLE, bearing_of, length_of, next_place, room_at, side_of
from .wall_map import FAR, NO_TOLL, TO_GOAL, TOLL

_WANTED = const(0x20)  # a room's flag: it has an unfelt door on the best route that there may be
_SURVEY = Leg(_WANTED, TOLL, TOLL, False, True, HOME)


class OneRace:
    def __init__(self, mouse: Mouse) -> None:
        self.plan = mouse.plan

    def first_leg(self) -> Leg:
        return RACE

    def leg_after(self, leg: Leg) -> None:
        return None

    def leg_without_route(self, leg: Leg) -> None:
        return None


class Proof:
    """It hopes that every unfelt door is open, and surveys those on the best route of all.

    When that route has no unfelt door left, no other can be better, and the robot goes home.
    """

    def __init__(self, mouse: Mouse) -> None:
        self._mouse = mouse

    def first_leg(self) -> Leg:
        return _SURVEY if self._mouse.known.is_begun else OUTWARD

    def plan(self, leg: Leg) -> Leg:
        if leg is _SURVEY:
            if not self._plan_hoped_route():
                leg = OUTWARD
            elif not self._want_unfelt_rooms():
                leg = HOMEWARD
        return self._mouse.plan(leg)

    def leg_after(self, leg: Leg) -> Leg | None:
        """What the robot felt on its way home may have undone the proof."""
        if leg is HOMEWARD and self._plan_hoped_route() and not self._want_unfelt_rooms():
            return None
        return _SURVEY

    def leg_without_route(self, leg: Leg) -> None:
        return None

    def _plan_hoped_route(self) -> bool:
        """False if there is none."""
        racer, start = self._mouse.racer, self._mouse.pilot.start
        racer.plan(start, TO_GOAL, NO_TOLL)
        return racer.cost(start) < FAR

    def _want_unfelt_rooms(self) -> bool:
        """Flag the rooms beside each unfelt door of the hoped route. False if there is none."""
        known, racer, pilot = self._mouse.known, self._mouse.racer, self._mouse.pilot
        keep_bits(known.cells, known.rooms, 0xFF ^ _WANTED)
        place, bearing = pilot.start, pilot.start_bearing
        is_any_wanted = False
        while racer.cost(place) and (move := racer.best_move(place, bearing)):
            bearing = bearing_of(move)
            for _ in range(length_of(move)):
                place = next_place(place, bearing, known.strides)
                room, side = room_at(place), side_of(place)
                if side != MIDDLE and not known.may_pass(room, side):
                    known.cells[room] |= _WANTED
                    known.cells[known.neighbour(room, side)] |= _WANTED
                    is_any_wanted = True
        return is_any_wanted
