"""Plans the race by a robot's own table of costs."""

from array import array

from ..costs import Costs
from ..workspace import Workspace
from .diagonal_planner import DiagonalPlanner
from .mouse import Mouse
from .wall_map import FAR


class OwnCostsPlanner(DiagonalPlanner):
    def __init__(self, mouse: Mouse, work: Workspace, costs: Costs) -> None:
        super().__init__(mouse.known, work)
        _check(costs, len(self.straight))
        self._scout = mouse.scout
        self.straight = array("H", costs.straight)
        self.turn_90 = costs.turn_90
        self.has_diagonals = mouse.pilot.diagonals
        if self.has_diagonals:
            self.diagonal = array("H", costs.diagonal)
            self.turn_45, self.to_centre = costs.turn_45, costs.to_centre
        else:
            self.diagonal = array("H", [FAR] * len(self.straight))
            self.turn_45, self.to_centre = costs.turn_90, True
        self.least_step = min(_least_step(self.straight), _least_step(self.diagonal))

    def plan(self, place: int, target: int, toll: int) -> None:
        """A slow robot's route may cost more than a planner can count, so its costs are halved."""
        self._scout.plan(place, target, toll)
        has_route = self._scout.cost(place) < FAR
        super().plan(place, target, toll)
        while has_route and self.cost(place) >= FAR:
            self._halve_costs()
            super().plan(place, target, toll)

    def _halve_costs(self) -> None:
        """It rounds up, so that no move becomes free."""
        for length in range(len(self.straight)):
            self.straight[length] = (self.straight[length] + 1) // 2
        for length in range(len(self.diagonal) if self.has_diagonals else 0):
            self.diagonal[length] = (self.diagonal[length] + 1) // 2
        self.turn_45 = (self.turn_45 + 1) // 2
        self.turn_90 = (self.turn_90 + 1) // 2
        self.least_step //= 2


def _least_step(moves: "array[int]") -> int:
    """The least that one more half step adds to the cost of a move."""
    return min(moves[length] - moves[length - 1] for length in range(1, len(moves)))


def _check(costs: Costs, lengths: int) -> None:
    """Viper checks nothing, so a table that it cannot plan with must be refused here."""
    if min(len(costs.straight), len(costs.diagonal)) < lengths:
        raise ValueError(f"this maze needs the costs of 0 to {lengths - 1} half steps")
    if not 0 <= costs.turn_45 <= costs.turn_90 <= 2 * costs.turn_45:
        raise ValueError("a turn of 90 degrees must cost from one to two turns of 45")
    for moves in (costs.straight, costs.diagonal):
        if moves[1] < 1 or _least_step(moves) < 0:
            raise ValueError("each move must cost something, and no less than a shorter one")
