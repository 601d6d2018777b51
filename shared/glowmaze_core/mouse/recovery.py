"""What a real robot does about crashes and wrong readings.

To doubt a room is to keep its walls on the map, but to feel it again before racing through it.
"""

from ..compat import const
from ..maze import Maze
from ..workspace import keep_bits
from .legs import OUTWARD, Leg
from .mouse import Mouse
from .places import MIDDLE, bearing_of, centre_of, length_of, next_place, room_at, side_of
from .wall_map import FAR, FELT

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from .legs import Strategy

_RECHECKS = const(3)  # how often the walls in the way are felt again before "no route"


class Crashes:
    """The record of a robot's crashes. A drive that did not reach its last step ended in one."""

    def __init__(self, mouse: Mouse) -> None:
        self.in_a_row = 0
        self._pilot = mouse.pilot

    def doubt_cause(self, known: Maze) -> int:
        """Doubt what may have led to a crash, if there was one. Returns the crashes in a row.

        That is the last move. But a robot may drive on for a while after hitting a wall, so if it
        crashes again without having found any new wall, it is every room.
        """
        place, move = self._pilot.last_from, self._pilot.last_move
        if not move:
            return self.in_a_row
        if self.in_a_row and not self._pilot.has_found_wall:
            doubt_every_room(known)
        for _ in range(length_of(move)):
            place = next_place(place, bearing_of(move), known.strides)
            if side_of(place) != MIDDLE:
                _doubt_hallway(known, room_at(place), side_of(place))
        return self.in_a_row + 1


class Careful:
    """Follows another strategy, but doubts the map after a crash, or when it has no route."""

    def __init__(self, strategy: "Strategy", mouse: Mouse, crashes: Crashes) -> None:
        self.plan = strategy.plan
        self._strategy = strategy
        self._mouse = mouse
        self._crashes = crashes
        self._rechecks = _RECHECKS

    def first_leg(self) -> Leg:
        self._crashes.in_a_row = self._crashes.doubt_cause(self._mouse.known)
        self._mouse.pilot.put_down()
        return self._strategy.first_leg()

    def leg_after(self, leg: Leg) -> Leg | None:
        if leg is OUTWARD:
            self._rechecks = _RECHECKS  # there is a route, whatever the map may come to say
        following = self._strategy.leg_after(leg)
        if not following:
            self._crashes.in_a_row = 0
        return following

    def leg_without_route(self, leg: Leg) -> Leg | None:
        if leg.is_race:
            return OUTWARD
        if not self._rechecks:
            return None
        self._rechecks -= 1
        self._forget_walls_round_target()
        return leg

    def _forget_walls_round_target(self) -> None:
        """Take the walls that close the target off from the map, so that they are felt again."""
        known = self._mouse.known
        for room in range(known.rooms):
            if self._reaches_target(room):
                for way in range(4):
                    beyond = known.neighbour(room, way)
                    if known.has_neighbour(room, way) and not self._reaches_target(beyond):
                        known.open_door(room, way)
                        _doubt_hallway(known, room, way)

    def _reaches_target(self, room: int) -> bool:
        return self._mouse.scout.cost(centre_of(room)) < FAR


def doubt_every_room(known: Maze) -> None:
    keep_bits(known.cells, known.rooms, 0xFF ^ FELT)


def _doubt_hallway(known: Maze, room: int, heading: int) -> None:
    known.cells[room] &= ~FELT
    known.cells[known.neighbour(room, heading)] &= ~FELT
