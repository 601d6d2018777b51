"""The solvers by name, and the choice of one for a maze."""

from .compat import const, import_module
from .connectivity import is_perfect
from .maze import Maze
from .workspace import Workspace

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator


class Solver:
    """Where a solver's function is, and what its callers must know without importing it.

    The function takes a maze and a workspace, and returns an iterator of steps.

    can_circle  it may miss a goal in a maze with loops
    explores    it maps the walls as it feels them, races, and is scored by its moves
    most_rooms  the largest maze that it takes, or 0 for any
    """

    def __init__(
        self,
        module: str,
        function: str,
        can_circle: bool = False,
        explores: bool = False,
        most_rooms: int = 0,
    ) -> None:
        self._module = module
        self._function = function
        self.can_circle = can_circle
        self.explores = explores
        self.most_rooms = most_rooms

    def takes(self, rooms: int) -> bool:
        return not 0 < self.most_rooms < rooms

    def load(self) -> "Callable[[Maze, Workspace], Iterator[int]]":
        module = import_module("glowmaze_core." + self._module)
        return getattr(module, self._function)  # type: ignore[no-any-return]


SOLVERS = {
    "left-hand": Solver("follower", "left_hand", can_circle=True),
    "right-hand": Solver("follower", "right_hand", can_circle=True),
    "search": Solver("search", "search"),
    "flood": Solver("shortest", "flood_fill"),
    "mouse": Solver("mouse.mouse", "explore", explores=True, most_rooms=4096),
}
ALL = "all"  # no solver, but the listing of every simple solution


def explores(name: str) -> bool:
    return name in SOLVERS and SOLVERS[name].explores


def solver_steps(name: str, maze: Maze, work: Workspace, limit: int = 0) -> "Iterator[int]":
    """The steps of one of SOLVERS, or of ALL with at most `limit` solutions."""
    if name == ALL:
        from .solutions import solutions

        return solutions(maze, work, limit)
    return SOLVERS[name].load()(maze, work)


def default_solver(maze: Maze, work: Workspace) -> str:
    """The wall follower where it is sure to get through; `search` always has a definite answer."""
    return "left-hand" if is_perfect(maze, work) else "search"
