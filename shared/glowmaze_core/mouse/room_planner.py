"""The flood fill that counts turns, for a robot that drives from centre to centre.

Costs are the simulator mms's: a room driven costs 1, and a bend 2 (the turn, and setting off
again). So a room has two costs to go: when driving north-south, and when driving east-west.
"""

from ..compat import const, micropython, ptr8, ptr16
from .places import room_at
from .wall_map import CLOSED, FAR, FELT, WALLS, drain

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..workspace import Workspace
    from .wall_map import MouseMap

_QUEUED = const(0x80)  # a room's flag
_BEND = const(2)


class RoomPlanner:
    """Its methods are those of DiagonalPlanner, which describes them."""

    def __init__(self, known: "MouseMap", work: "Workspace") -> None:
        self.cost_to_go = 0
        self.known = known
        self._costs = work.per_door
        self._queue = work.per_room
        self._toll = 0

    def plan(self, place: int, target: int, toll: int) -> None:
        cells, rooms, width = self.known.cells, self.known.rooms, self.known.width
        costs, queue = self._costs, self._queue
        self._toll = toll
        sources = drain(costs, 2 * rooms, queue, cells, rooms, self.known.start, target)
        for source in range(sources):
            room = queue[source]
            costs[2 * room] = costs[2 * room + 1] = 0
            cells[room] |= _QUEUED
        _spread(cells, costs, queue, WALLS, width, rooms, sources, toll)

    def cost(self, place: int) -> int:
        return self._costs[2 * room_at(place)]

    def best_move(self, place: int, bearing: int) -> int | None:
        """It leads to the next bend, the target, or a room still to feel."""
        known = self.known
        room = room_at(place)
        heading = self._best_heading(room, bearing // 2)
        if heading < 0:
            return None
        self.cost_to_go = 2 * (1 + self._cost_along(room, heading))
        half_steps = 0
        while True:
            room = known.neighbour(room, heading)
            half_steps += 2
            if (
                self._costs[2 * room] == 0
                or not (self._toll == CLOSED or known.cells[room] & FELT)
                or self._best_heading(room, heading) != heading
            ):
                return half_steps << 3 | 2 * heading

    def _cost_along(self, room: int, heading: int) -> int:
        """The cost to go for a robot that sets off along `heading`, or at least FAR."""
        cells = self.known.cells
        if not cells[room] >> heading & 1:
            return FAR
        beyond = room + self.known.strides[heading]
        cost = self._costs[2 * beyond + (heading & 1)] + 1
        if (cells[room] | cells[beyond]) & FELT:
            return cost
        return cost + max(0, self._toll - WALLS[cells[room] & 15] - WALLS[cells[beyond] & 15])

    def _best_heading(self, room: int, heading: int) -> int:
        """The cheapest way on for a robot that now faces `heading`, or -1."""
        best = -1
        lowest = FAR
        for turns in (0, 1, 3, 2):  # to the right; of two equal ways, the first wins
            cost = self._cost_along(room, (heading + turns) & 3)
            if turns:
                cost += _BEND + (turns == 2)
            elif cost >= self._costs[2 * room + (heading & 1)] + 2:
                continue  # the flood reverses for free, so this may be one room on and back again
            if cost < lowest:
                best = (heading + turns) & 3
                lowest = cost
        return best


@micropython.viper
def _spread(
    cells: ptr8,
    costs: ptr16,
    queue: ptr16,
    walls: ptr8,
    width: int,
    rooms: int,
    waiting: int,
    most_toll: int,
) -> int:
    """Relax costs until none falls. No room waits in the ring twice, so it cannot overflow."""
    felt = int(FELT)
    head = 0
    while waiting:
        room = queue[head]
        head = head + 1 if head + 1 < rooms else 0
        waiting -= 1
        cell = cells[room] ^ _QUEUED
        cells[room] = cell
        for heading in range(4):
            if not cell >> heading & 1:
                continue
            axis = heading & 1
            beyond = room + 2 - heading if axis else room + (heading - 1) * width
            cost = costs[2 * room + axis] + 1
            state = 2 * beyond + axis
            if cost >= costs[state]:
                continue
            other = cells[beyond]
            if not (cell | other) & felt:
                toll = most_toll - walls[cell & 15] - walls[other & 15]
                if toll > 0:
                    cost += toll
                    if cost >= costs[state]:
                        continue
            costs[state] = cost
            if cost + _BEND < costs[state ^ 1]:
                costs[state ^ 1] = cost + _BEND
            if not other & _QUEUED:
                cells[beyond] = other | _QUEUED
                tail = head + waiting
                queue[tail if tail < rooms else tail - rooms] = beyond
                waiting += 1
    return 0
