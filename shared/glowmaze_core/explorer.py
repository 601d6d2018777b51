"""The mouse in a real robot, which misreads walls, crashes, and has speeds of its own."""

from .compat import const
from .costs import Costs
from .mouse.mouse import Contest, Mouse
from .mouse.own_costs import OwnCostsPlanner
from .mouse.recovery import Careful, Crashes, doubt_every_room
from .mouse.strategies import OneRace, Proof
from .robot import Course
from .workspace import Workspace

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .mouse.legs import Strategy
    from .robot import Robot


class Explorer:
    """Each drive begins with the robot at the start, and the map is kept from one to the next.

    A drive that ends at the start leaves the robot facing as it began, so any other can follow.
    A drive that is not followed to its last step is taken to have ended in a crash.
    """

    def __init__(
        self, robot: "Robot", course: Course, work: Workspace, costs: Costs | None = None
    ) -> None:
        self.mouse = Mouse(robot, course, work)
        self.known = self.mouse.known
        self.crashes = Crashes(self.mouse)
        if costs:
            self.mouse.racer = OwnCostsPlanner(self.mouse, work, costs)

    def steps(self) -> "Iterator[int]":
        """Explore to a goal and back, and then race."""
        return self._drive(Contest(self.mouse))

    def prove(self) -> "Iterator[int]":
        """Explore until no unfelt door could make a better route, and come back to the start."""
        return self._drive(Proof(self.mouse))

    def race(self) -> "Iterator[int]":
        """Race the best known route now. If none is known, feel the way to a goal."""
        return self._drive(OneRace(self.mouse))

    def doubt(self) -> None:
        """Keep the map, but feel each room again before racing through it."""
        doubt_every_room(self.known)

    def _drive(self, strategy: "Strategy") -> "Iterator[int]":
        return self.mouse.drive(Careful(strategy, self.mouse, self.crashes))
