"""The diagonal planner for mazes larger than a contest's, where a whole flood takes long.

It keeps its costs from one room to the next, and floods only those that a new room can change.
room_planner.py does the same, and explains the ceiling that keeps them few.
"""

from ..compat import const, micropython, ptr8, ptr16
from .diagonal_planner import CEILING, LEVEL, ROBOT, DiagonalPlanner, requeue
from .places import room_at, side_of
from .wall_map import FELT, spend

# These four are the diagonal planner's.
_MIDDLE = const(4)
_SLOTS = const(9)
_FAR = const(0x7FFF)
_QUEUED = const(0x8000)

_FORGOTTEN = const(0x80)  # a room's flag
_LEAST_HEADROOM = const(8)  # best_move looks at costs that are a little above the robot's
_DEPTH = const(12)  # how far below the robot's cost the forgotten ones usually begin
_ROOM_US = const(60)  # that a Pico takes to forget a room


class IncrementalPlanner(DiagonalPlanner):
    headroom = 22

    def replan(self, place: int, doors: int) -> None:
        known, costs, queue = self.known, self._costs, self._queue
        count = known.list_changed(queue, room_at(place), doors)
        for position in range(count):
            if known.is_goal(queue[position]):  # its doors decide which slots are targets
                self._begin(place)
                return
        state = self.state
        state[ROBOT] = _SLOTS * room_at(place) + side_of(place)
        state[LEVEL] = max(0, self.cost(place) - _DEPTH)
        count = _forget(costs, known.cells, queue, known.width, count, state[CEILING])
        _flag_ways_out(costs, known.cells, queue, known.width, count, state[CEILING])
        spend(self.work, _ROOM_US * count)
        self._restart(requeue(costs, _SLOTS * known.rooms, queue, self.size))

    def flood(self) -> bool:
        state = self.state
        while super().flood():
            robot = state[ROBOT]
            if state[CEILING] == _FAR or self._costs[robot] + _LEAST_HEADROOM <= state[CEILING]:
                return True
            self._begin(robot // _SLOTS << 3 | robot % _SLOTS)
        return False


@micropython.viper
def _forget(costs: ptr16, cells: ptr8, rooms: ptr16, width: int, count: int, ceiling: int) -> int:
    """Forget the costs of the `count` listed rooms, and of those whose route may cross them.

    Those are added to the list, whose new length it returns.
    """
    for position in range(count):
        cells[rooms[position]] |= _FORGOTTEN
    position = 0
    while position < count:
        room = rooms[position]
        position += 1
        for side in range(4):
            beyond = room + 2 - side if side & 1 else room + (side - 1) * width
            if not cells[room] >> side & 1 or cells[beyond] & _FORGOTTEN:
                continue
            for slot in range(_MIDDLE + 1):
                if costs[_SLOTS * room + side] < costs[_SLOTS * beyond + slot] < ceiling:
                    cells[beyond] |= _FORGOTTEN
                    rooms[count] = beyond
                    count += 1
                    break
        for index in range(_SLOTS * room, _SLOTS * room + _MIDDLE + 1):
            costs[index] = _FAR if costs[index] else _QUEUED  # a target stays one, and spreads anew
    for position in range(count):
        cells[rooms[position]] ^= _FORGOTTEN
    return count


@micropython.viper
def _flag_ways_out(
    costs: ptr16, cells: ptr8, rooms: ptr16, width: int, count: int, ceiling: int
) -> int:
    """Flag each slot that one move from a listed room can reach. The water returns from these."""
    felt = int(FELT)
    for position in range(count):
        # A straight leaves every room by the same side, and a diagonal by two sides in turn.
        for sides in range(16):
            room, side, next_side = rooms[position], sides & 3, sides >> 2
            while cells[room] >> side & 1 and next_side != side ^ 2:
                cell = cells[room]
                room += 2 - side if side & 1 else (side - 1) * width
                doorway, centre = _SLOTS * room + (side ^ 2), _SLOTS * room + _MIDDLE
                if costs[doorway] < ceiling:
                    costs[doorway] |= _QUEUED
                if not (cell | cells[room]) & felt:
                    break  # the robot would stop here, to feel the room
                # As in a whole flood, no move ends in an unfelt centre, unless that is a target.
                can_end = cells[room] & felt != 0 or costs[centre] == 0
                if side == next_side and can_end and costs[centre] < ceiling:
                    costs[centre] |= _QUEUED
                side, next_side = next_side, side
    return count
