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

from ..compat import const, micropython, new_array, ptr8, ptr16, ptr32
from ..maze import SOUTH, WEST
from .places import centre_of, mms_move, next_place
from .wall_map import CLOSED, FELT, NO_TOLL, TO_GOAL, WALLS, drain, spend

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..workspace import Workspace
    from .wall_map import MouseMap

# A room has a slot for each of its costs: 0 to 3 for its doorways, then its centre, then a bounce
# in each doorway. A slot's index is 9 * room + slot.
# Viper sees only this module's constants, so some are repeated here.
_MIDDLE = const(4)
_BOUNCE = const(5)
_SLOTS = const(9)
_FAR = const(0x7FFF)
_LEAST_QUEUE = const(128)
_QUEUED = const(0x8000)  # a flag in a cost

# What a Pico takes, in microseconds.
_SLOT_US = const(2)  # for a slot from the queue
_HALF_STEP_US = const(3)  # of a move that is followed backwards
_SCAN_US = const(2)  # to look at all the slots of a room

# A flood's state is an array, as viper knows no classes. It is kept from one frame to the next.
_HEAD = const(0)
_TAIL = const(1)
_WAS_FULL = const(2)
_ROUND_END = const(3)
LEVEL = const(4)  # of the water; a slot that costs more must wait
CEILING = const(5)  # a slot that costs more is of no use to the robot
_HEADROOM = const(6)
ROBOT = const(7)  # the index of its slot
_TURN_45 = const(8)
_TURN_90 = const(9)
_LEAST_STEP = const(10)
_WIDTH = const(11)
_TOLL = const(12)
_MASK = const(13)  # of a position in the queue


class DiagonalPlanner:
    """Its costs, which costs.py describes, are those of mms unless a subclass sets others."""

    turn_45 = turn_90 = 2
    least_step = 1  # the least that one more half step adds to a move
    to_centre = False
    has_diagonals = True
    headroom = 0  # how far the flood goes past the robot, and past what turning round would cost

    def __init__(self, known: "MouseMap", work: "Workspace") -> None:
        self.cost_to_go = 0  # of the route that best_move last chose
        self.known = known
        lengths = range(2 * max(known.width, known.height) + 1)
        self.straight = self.diagonal = array("H", lengths)
        for length in lengths:
            self.straight[length] = mms_move(length)
        self.target, self.toll = TO_GOAL, NO_TOLL
        self.work = work
        self.state = new_array("I", _MASK + 1)
        # The workspace lends what it can. An array that is made from a range needs no copy.
        count = _SLOTS * known.rooms
        if len(work.per_door) >= count:
            self._costs, self._queue = work.per_door, work.per_room
        else:
            self._costs, self._queue = array("H", range(count)), work.per_door
        # The queue is a ring. Its size is a power of two, and more than the number of rooms.
        self.size = _LEAST_QUEUE
        while self.size <= known.rooms:
            self.size *= 2
        if self.size > 2 * known.rooms:
            self._queue = array("H", range(self.size))

    def plan(self, place: int, target: int, toll: int) -> None:
        """Cost the way to a target from `place`, and from every place that is nearer.

        If the workspace has a budget, `flood` must then be called until the costs are ready.
        """
        self.target, self.toll = target, toll
        self._begin(place)
        self.flood()

    def replan(self, place: int, doors: int) -> None:
        """Only the room at `place` has been felt, and `doors` have changed. `flood` must follow."""
        self._begin(place)

    def flood(self) -> bool:
        """Go on with a plan for as long as the budget lasts. Returns whether it is ready."""
        costs, queue, state = self._costs, self._queue, self.state
        cells, straight, diagonal = self.known.cells, self.straight, self.diagonal
        while state[_HEAD] < state[_TAIL]:
            budget = spend(self.work, 0)
            if budget <= 0:
                return False
            spent = _spread(costs, cells, queue, WALLS, straight, diagonal, state, budget)
            spend(self.work, spent)
            # A race over open floor finds more slots than the queue holds. Those keep their flag,
            # and have their turn when the queue is empty.
            if state[_WAS_FULL] and state[_HEAD] == state[_TAIL]:
                self._restart(requeue(costs, _SLOTS * self.known.rooms, queue, self.size))
        return True

    def _begin(self, place: int) -> None:
        """Forget every cost, and queue the target's slots."""
        known, costs, queue = self.known, self._costs, self._queue
        count, target = _SLOTS * known.rooms, self.target
        waiting = drain(costs, count, queue, known.cells, known.rooms, known.start, target)
        for position in range(waiting):
            room = queue[position]
            self._add(position, _SLOTS * room + _MIDDLE)
            if target == TO_GOAL and not self.to_centre:
                for side in range(SOUTH, WEST + 1):  # the doorways that mms counts to a room
                    if known.cells[room] >> side & 1:
                        self._add(waiting, _SLOTS * room + side)
                        self._add(waiting + 1, _SLOTS * known.neighbour(room, side) + (side ^ 2))
                        waiting += 2
        state = self.state
        state[_TURN_45], state[_TURN_90] = self.turn_45, self.turn_90
        state[_LEAST_STEP], state[_TOLL] = self.least_step, self.toll
        state[_WIDTH], state[_MASK] = known.width, self.size - 1
        state[ROBOT], state[LEVEL] = _SLOTS * (place >> 3) + (place & 7), 0
        state[CEILING], state[_HEADROOM] = _FAR, 2 * self.turn_90 + self.headroom
        self._restart(min(waiting, self.size))

    def _restart(self, waiting: int) -> None:
        """The queue has been filled from its first position, by a scan of all the slots."""
        state = self.state
        state[_HEAD] = state[_ROUND_END] = 0
        state[_TAIL], state[_WAS_FULL] = waiting, waiting == self.size
        spend(self.work, _SCAN_US * self.known.rooms)

    def _add(self, position: int, index: int) -> None:
        """Make a slot a target, which costs nothing, and queue it."""
        self._costs[index] = _QUEUED
        if position < self.size:
            self._queue[position] = index

    def cost(self, place: int) -> int:
        return self._costs[_SLOTS * (place >> 3) + (place & 7)]

    def best_move(self, place: int, bearing: int) -> int | None:
        """The next move of the cheapest route, or None if there is no route."""
        known, costs, toll = self.known, self._costs, self.toll
        turn_45, turn_90 = self.turn_45, self.turn_90
        is_race = toll == NO_TOLL or toll == CLOSED
        best = None
        lowest = _FAR
        for eighths in (0, 1, 7, 2, 6, 3, 5, 4):  # to the right; the smallest turns come first
            way = (bearing + eighths) & 7
            if way & 1 if place & _MIDDLE else (way - 2 * place) & 3 == 2:
                continue  # it would face a post
            angle = min(eighths, 8 - eighths)
            if is_race and place == centre_of(known.start):
                angle = 0  # it is timed from its first move
            elif is_race and angle > 2:
                break
            turning = (angle >> 1) * turn_90 + (angle & 1) * turn_45
            moves = self.diagonal if way & 1 else self.straight
            end = place
            for length in range(1, len(moves)):
                end = next_place(end, way, known.strides)
                room, side = end >> 3, end & 7
                if side != _MIDDLE and not known.may_pass(room, side, toll == NO_TOLL):
                    break
                cost = costs[_SLOTS * room + side]
                saving = 0
                if way & 1:
                    behind = known.neighbour(room, side)
                    cost = min(cost, costs[_SLOTS * behind + _BOUNCE + (side ^ 2)])
                elif side != _MIDDLE:
                    if not self.has_diagonals:
                        continue
                    saving = turn_90 - turn_45
                if _FAR > cost > lowest + turn_90:
                    break  # the robot could drive on from here, so nothing beyond is cheaper
                if cost < _FAR and (cost := cost + turning + moves[length] - saving) < lowest:
                    best = length << 3 | way
                    lowest = cost
        self.cost_to_go = lowest
        return best


@micropython.viper
def requeue(costs: ptr16, count: int, queue: ptr16, size: int) -> int:
    """Fill the queue with slots that have the flag, and return their number."""
    waiting = 0
    index = 0
    while index < count and waiting < size:
        if costs[index] & _QUEUED:
            queue[waiting] = index
            waiting += 1
        index += 1
    return waiting


@micropython.viper
def _spread(
    costs: ptr16,
    cells: ptr8,
    queue: ptr16,
    walls: ptr8,
    straight: ptr16,
    diagonal: ptr16,
    state: ptr32,
    budget: int,
) -> int:
    """Relax costs until the queue is empty, or the budget is spent. Returns how much it has spent.

    It takes a slot from the queue, and follows backwards each move that ends there. These parts
    are not functions, because a call for each slot would double the time. A Pico with MicroPython
    1.25 compiles no loop of over 2 kB, and this one is close to that.
    """
    turn_45, turn_90, least_step = state[_TURN_45], state[_TURN_90], state[_LEAST_STEP]
    width, toll, mask = state[_WIDTH], state[_TOLL], state[_MASK]
    felt = int(FELT) if toll else 0xFF  # with no toll, any open door passes for felt
    race_bounce = _BOUNCE if toll == 0 or toll > _FAR else 0

    head, tail = state[_HEAD], state[_TAIL]
    round_end, level, ceiling = state[_ROUND_END], state[LEVEL], state[CEILING]
    spent = 0
    while head < tail and spent < budget:
        # 1. Take the next slot. The water rises in rounds, and a slot above its level goes to the
        # back of the queue, so that few are relaxed twice.
        if head == round_end:
            round_end = tail
            level += straight[2] + turn_90
            enough = (costs[state[ROBOT]] & _FAR) + state[_HEADROOM]
            if enough < ceiling:
                ceiling = enough
        index = queue[head & mask]
        head += 1
        spent += _SLOT_US
        to_go = costs[index] ^ _QUEUED
        if to_go > level:
            queue[tail & mask] = index
            tail += 1
            continue
        costs[index] = to_go
        if to_go > ceiling:
            continue  # the robot is nearer than this, even if it has to turn round

        # 2. Find the last room that a move to this slot crosses. Unless the move ends in a centre,
        # `end` becomes the side opposite the doorway by which it leaves that room.
        last_room = index * 58255 >> 19  # index // 9, which a Pico would divide slowly
        end = index - _SLOTS * last_room
        is_bounce = end >= _BOUNCE
        is_unfelt = False
        if is_bounce:
            end = end - _BOUNCE ^ 2
        elif end != _MIDDLE:
            cell = cells[last_room]
            last_room += 2 - end if end & 1 else (end - 1) * width
            if not (cell | cells[last_room]) & felt:
                if costs[_SLOTS * last_room + (end ^ 2)] < to_go:
                    continue  # the way through this doorway leads away from the target
                is_unfelt = True  # so the robot must stop in the last room, to feel it
                cost = toll - walls[cell & 15] - walls[cells[last_room] & 15]
                if cost > 0:
                    to_go += cost

        # 3. Take each side by which a move can enter that room. A straight enters every room by
        # the same side, and a diagonal by `side` and `other_side` in turn.
        for side_in in range(4):
            if (not cells[last_room] >> side_in & 1 and side_in != end) or side_in == end ^ 2:
                continue
            room = last_room
            begin = side = other_side = side_in  # the move begins in the slot `begin` of `room`
            base = to_go
            moves = straight
            turn = turn_45  # what the turn before the move costs, in a doorway
            bounce = 0
            if side == end:  # a straight to a doorway, which may begin in the centre
                if is_bounce:
                    continue
                base += turn_45 - turn_90
                begin = _MIDDLE
            elif end != _MIDDLE:  # a diagonal
                other_side = end
                moves = diagonal
                turn = turn_90
                bounce = race_bounce

            # 4. Lengthen the move backwards, half a step at a time.
            length = 1
            while True:
                cost = base + moves[length] + (turn_90 if begin == _MIDDLE else turn)
                slot = begin + bounce
                while True:  # twice for a diagonal in a race, which may follow a bounce
                    index = _SLOTS * room + slot
                    old = costs[index]
                    if cost < old & _FAR:
                        flag = old & _QUEUED
                        # From the centre of an unfelt room, no move is better than a diagonal.
                        if not flag and not (is_unfelt and slot == _MIDDLE):
                            flag = _QUEUED
                            if tail - head > mask:
                                state[_WAS_FULL] = 1
                            else:
                                queue[tail & mask] = index
                                tail += 1
                        costs[index] = cost | flag
                    if slot == begin:
                        break
                    slot = begin
                if old & _FAR <= base + length * least_step:
                    break  # the same move costs no more if it ends there
                length += 1
                if begin != _MIDDLE:  # go back through that doorway, if the robot may drive on
                    cell = cells[room]
                    room += 2 - begin if begin & 1 else (begin - 1) * width
                    if is_unfelt or not (cell | cells[room]) & felt:
                        break
                    side = other_side
                    other_side = begin
                    if side == begin:
                        begin = _MIDDLE
                        continue
                if not cells[room] >> side & 1:
                    break
                begin = side
            spent += _HALF_STEP_US * length

    state[_HEAD], state[_TAIL] = head, tail
    state[_ROUND_END], state[LEVEL], state[CEILING] = round_end, level, ceiling
    return spent
