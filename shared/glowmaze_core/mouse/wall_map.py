"""What the mouse knows of a maze, and what its two planners share."""

from ..compat import const, micropython, ptr8, ptr16
from ..maze import EAST, GOAL, NORTH, SOUTH, WEST, Maze

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from ..robot import Course
    from ..workspace import Workspace

MAX_ROOMS = const(4096)  # every new room takes a flood, so the work grows with the square

FELT = const(0x40)  # a room's flag: all four of its sides are known

# A planner's target is the start, or every room that has some flag.
TO_START = const(0)
TO_GOAL = GOAL
FAR = const(0x7FFF)  # the cost to go from where there is no route

# A hallway that has not been felt may be a wall, so a planner charges extra for it: the toll. Most
# rooms have at least two doors, so each wall already known in the hallway's two rooms makes a door
# likelier, and takes 1 off the toll.
TOLL = const(3)
NO_TOLL = const(0)
CLOSED = const(0x20000)  # a toll that no route can pay
_ENDLESS = const(0x20000000)  # a budget that no flood can spend
WALLS = bytearray(4 - bin(doors).count("1") for doors in range(16))  # by a room's doors


class MouseMap(Maze):
    """A maze in which every door is open until a wall is felt there."""

    def __init__(self, course: "Course", work: "Workspace") -> None:
        if course.width * course.height > min(MAX_ROOMS, len(work.marks)):
            raise ValueError("too many rooms for the mouse or its workspace")
        super().__init__(course.width, course.height, False, work.marks)
        self.start = course.start
        self.course = course
        self.is_begun = False  # until then, the workspace has another owner

    def wipe(self) -> None:
        """Leave only the outer wall and the goals."""
        for row in range(self.height):
            self.wipe_row(row)

    def wipe_row(self, row: int) -> None:
        """The map is begun once its last row is wiped."""
        cells, is_goal = self.cells, self.course.is_goal
        first, last = row * self.width, (row + 1) * self.width - 1
        self.is_begun = row == self.height - 1
        doors = 1 << EAST | 1 << WEST | (row > 0) << NORTH | (not self.is_begun) << SOUTH
        for room in range(first, last + 1):
            cells[room] = doors | GOAL if is_goal(room) else doors
        cells[first] &= ~(1 << WEST)
        cells[last] &= ~(1 << EAST)

    def list_changed(self, rooms: ptr16, room: int, doors: int) -> int:
        """Put a room into `rooms`, with the neighbours behind these doors. Returns their number."""
        rooms[0] = room
        count = 1
        for heading in range(4):
            if doors >> heading & 1:
                rooms[count] = self.neighbour(room, heading)
                count += 1
        return count

    def may_pass(self, room: int, heading: int, hoping: bool = False) -> bool:
        """Whether a door has been felt to be open; or if `hoping`, not felt to be shut."""
        cells = self.cells
        if not (0 <= room < self.rooms and cells[room] >> heading & 1):
            return False
        return hoping or (cells[room] | cells[room + self.strides[heading]]) & FELT != 0


def spend(work: "Workspace", cost: int) -> int:
    """Charge some microseconds to the frame's budget, and return what is left of that."""
    if work.budget is None:
        return _ENDLESS
    work.budget -= cost
    return work.budget


@micropython.viper
def drain(
    costs: ptr16, count: int, queue: ptr16, cells: ptr8, rooms: int, start: int, target: int
) -> int:
    """Begin a flood: forget `count` costs, and queue the target's rooms. Returns their number."""
    while count:
        count -= 1
        costs[count] = FAR
    if target == TO_START:
        queue[0] = start
        return 1
    for room in range(rooms):
        if cells[room] & target:
            queue[count] = room
            count += 1
    return count
