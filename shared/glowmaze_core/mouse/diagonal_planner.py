"""The cheapest route over half steps, for any table of costs.

It floods backwards from the target, as Bellman-Ford with a queue does. An edge is a whole move,
so that a long move can cost less than its parts. Each place has one cost to go, whatever the
robot's bearing, because the two moves that meet there say which turn lies between them:

    in a centre     straight to straight, 90 degrees
    in a doorway    diagonal to diagonal, 90; diagonal to straight, or straight to diagonal, 45

A doorway's cost is for a robot that arrives diagonally. One that arrives straight saves the
difference between the two turns. A race may also bounce: it comes diagonally to a doorway, and
turns by 90 degrees back into the same room. Only a diagonal can, so that has a cost of its own.
"""

from array import array

from ..compat import const, micropython, ptr8, ptr16
from ..costs import Costs
from ..maze import SOUTH, WEST
from ..workspace import Workspace
from .half_steps import centre_of, next_place
from .wall_map import CLOSED, FELT, NO_TOLL, TO_GOAL, WALLS, MouseMap, drain

_QUEUED = const(0x8000)  # in a place's cost
_PLACES = const(9)  # a room's costs: four doorways, its centre, and four bounces
_BOUNCE = const(5)
# These two stand in other modules too, but viper sees only this module's constants.
_MIDDLE = const(4)
_FAR = const(0x7FFF)


class DiagonalPlanner:
    HOME_TOLL = 1  # it is on the way home that a better route is found

    def __init__(self, known: MouseMap, work: Workspace, table: Costs) -> None:
        self.cost_to_go = 0  # of the route that best_move last chose
        self._known = known
        self._table = table
        self._toll = NO_TOLL
        # A workspace for nine times the rooms lends these. One of just the maze's size cannot.
        places = _PLACES * known.rooms
        self._costs = work.pairs if len(work.pairs) >= places else array("H", bytes(2 * places))
        self._queue = work.links if len(work.links) >= places else array("H", bytes(2 * places))

    def plan(self, place: int, target: int, toll: int) -> None:
        """Cost the way to a target from `place`, and from every place that is nearer."""
        known, table = self._known, self._table
        costs, queue = self._costs, self._queue
        self._toll = toll
        sources = drain(costs, _PLACES * known.rooms, queue, known.cells, known.rooms, target)
        targets = sources
        for source in range(targets):
            room = queue[source]
            queue[source] = room << 4 | _MIDDLE
            if target == TO_GOAL and not table.to_centre:
                for side in range(SOUTH, WEST + 1):  # the doorways that mms counts to a room
                    if known.cells[room] >> side & 1:
                        queue[sources] = room << 4 | side
                        queue[sources + 1] = room + known.strides[side] << 4 | side ^ 2
                        sources += 2
        for source in range(sources):
            costs[_PLACES * (queue[source] >> 4) + (queue[source] & 15)] = _QUEUED
        _spread(
            costs,
            known.cells,
            queue,
            WALLS,
            table.straight,
            table.diagonal,
            table.turn_45,
            table.turn_90,
            table.least_step,
            known.width,
            _PLACES * known.rooms,
            sources,
            toll,
            _PLACES * (place >> 3) + (place & 7),
        )

    def cost(self, place: int) -> int:
        return self._costs[_PLACES * (place >> 3) + (place & 7)]

    def best_move(self, place: int, bearing: int) -> int:
        """The cheapest route's next move, as half steps << 3 | bearing; or -1 with no route."""
        known, table, toll = self._known, self._table, self._toll
        is_race = toll == NO_TOLL or toll == CLOSED
        best = -1
        lowest = _FAR
        for eighths in b"\0\1\7\2\6\3\5\4":
            way = (bearing + eighths) & 7
            if way & 1 if place & _MIDDLE else (way - 2 * place) & 3 == 2:
                continue  # it would face a post
            angle = min(eighths, 8 - eighths)
            if is_race and place == centre_of(known.start):
                angle = 0  # it is timed from its first move
            elif is_race and angle > 2:
                break
            turning = (angle >> 1) * table.turn_90 + (angle & 1) * table.turn_45
            moves = table.diagonal if way & 1 else table.straight
            end = place
            for length in range(1, len(moves)):
                end = next_place(end, way, known.strides)
                if not (end & _MIDDLE or known.may_pass(end >> 3, end & 3, toll == NO_TOLL)):
                    break
                cost = self.cost(end)
                saving = 0
                if way & 1:
                    behind = known.neighbour(end >> 3, end & 3)
                    cost = min(cost, self._costs[_PLACES * behind + _BOUNCE + (end & 3 ^ 2)])
                elif not end & _MIDDLE:
                    if not table.has_diagonals:
                        continue
                    saving = table.turn_90 - table.turn_45
                if _FAR > cost > lowest + table.turn_90:
                    break  # the robot could drive on from here, so nothing beyond is cheaper
                if cost < _FAR and (cost := cost + turning + moves[length] - saving) < lowest:
                    best = length << 3 | way
                    lowest = cost
        self.cost_to_go = lowest
        return best


@micropython.viper
def _spread(
    costs: ptr16,
    cells: ptr8,
    queue: ptr16,
    walls: ptr8,
    straight: ptr16,
    diagonal: ptr16,
    turn_45: int,
    turn_90: int,
    least_step: int,
    width: int,
    places: int,
    waiting: int,
    most_toll: int,
    robot: int,
) -> int:
    """Relax costs until none falls. No place waits in the ring twice, so it cannot overflow.

    A Pico with MicroPython 1.25 compiles no loop of over 2 kB, and this one is close to that.
    """
    felt = int(FELT) if most_toll else 0xFF  # with no toll, any open door passes for felt
    race_bounce = _BOUNCE if most_toll == 0 or most_toll > _FAR else 0
    level = 0
    this_round = 0
    head = 0
    tail = waiting if waiting < places else 0
    while waiting:
        end_room = queue[head] >> 4
        end = queue[head] & 15
        head = head + 1 if head + 1 < places else 0
        index = _PLACES * end_room + end
        to_go = costs[index] ^ _QUEUED
        if not this_round:
            this_round = waiting
            level += straight[2] + turn_90
        this_round -= 1
        if to_go > level:  # the water rises in rounds, so that few places are relaxed twice
            queue[tail] = end_room << 4 | end
            tail = tail + 1 if tail + 1 < places else 0
            continue
        waiting -= 1
        costs[index] = to_go
        if to_go > (costs[robot] & _FAR) + 2 * turn_90:
            continue  # the robot is nearer than this, even if it has to turn round
        is_bounce = end >= _BOUNCE
        skipped = -1
        if is_bounce:
            end = end - _BOUNCE ^ 2
        elif end != _MIDDLE:
            cell = cells[end_room]
            end_room += 2 - end if end & 1 else (end - 1) * width
            if not (cell | cells[end_room]) & felt:
                if costs[_PLACES * end_room + (end ^ 2)] < to_go:
                    continue  # the way through it leads away from the target
                skipped = _MIDDLE  # the robot must stop just before this doorway, to feel it
                cost = most_toll - walls[cell & 15] - walls[cells[end_room] & 15]
                if cost > 0:
                    to_go += cost
        # Follow each move that ends here backwards. It enters rooms by `side` and `other` in turn.
        for first in range(4):
            if not cells[end_room] >> first & 1 and first != end:
                continue
            room = end_room
            side = first
            other = first
            at = first
            base = to_go
            moves = straight
            turn = turn_45
            bounce = 0
            if first == end:
                if is_bounce:
                    continue
                base += turn_45 - turn_90
                at = _MIDDLE
            elif end != _MIDDLE:
                if first == end ^ 2:
                    continue
                other = end
                moves = diagonal
                turn = turn_90
                bounce = race_bounce
            length = 1
            while True:
                cost = base + moves[length] + (turn_90 if at == _MIDDLE else turn)
                slot = at + bounce
                while True:  # twice for a diagonal in a race: it may follow a bounce too
                    index = _PLACES * room + slot
                    old = costs[index]
                    if cost < old & _FAR:
                        costs[index] = cost | old & _QUEUED
                        # From the centre of an unfelt room, no move is better than a diagonal.
                        if old < _QUEUED and slot != skipped:
                            costs[index] = cost | _QUEUED
                            queue[tail] = room << 4 | slot
                            tail = tail + 1 if tail + 1 < places else 0
                            waiting += 1
                    if slot == at:
                        break
                    slot = at
                if old & _FAR <= base + length * least_step:
                    break  # the same move costs no more if it ends there
                length += 1
                if at != _MIDDLE:
                    if skipped == _MIDDLE:
                        break
                    cell = cells[room]
                    room += 2 - at if at & 1 else (at - 1) * width
                    if not (cell | cells[room]) & felt:
                        break
                    side = other
                    other = at
                    if side == at:
                        at = _MIDDLE
                        continue
                if not cells[room] >> side & 1:
                    break
                at = side
    return 0
