"""What the mouse knows of a maze, and what its two planners share."""

from ..compat import const, micropython, ptr8, ptr16
from ..maze import GOAL, Maze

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
        cells, width, is_goal = self.cells, self.width, self.course.is_goal
        for room in range(self.rooms):
            cells[room] = GOAL | 0b1111 if is_goal(room) else 0b1111
        for column in range(width):
            cells[column] &= ~0b0001
            cells[self.rooms - 1 - column] &= ~0b0100
        for row in range(self.height):
            cells[row * width] &= ~0b1000
            cells[row * width + width - 1] &= ~0b0010
        self.is_begun = True

    def may_pass(self, room: int, heading: int, hoping: bool = False) -> bool:
        """Whether a door has been felt to be open; or if `hoping`, not felt to be shut."""
        cells = self.cells
        if not (0 <= room < self.rooms and cells[room] >> heading & 1):
            return False
        return hoping or (cells[room] | cells[room + self.strides[heading]]) & FELT != 0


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
