"""What a command has to say about one maze, as a line of JSON or of words."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from glowmaze_core import steps
from glowmaze_core.maze import Maze
from glowmaze_core.user_code import EXISTS

from .. import progress
from ..errors import Status
from ..solving import Cell, Solution
from .verifier import Disproved, verify, verify_route, verify_shortest

RESULTS = tuple(dict.fromkeys(steps.RESULTS.values()))
COUNT = "count"  # the "solver" of a report that only counts; its number is extras["solutions"]


@dataclass(frozen=True)
class Report:
    file: str
    maze: Maze
    solution: Solution
    verified: bool | None = None  # None where nobody checked
    problem: str = ""
    extras: dict[str, object] = field(default_factory=dict)
    unchecked: tuple[str, ...] = ()  # the keys of a saved report that nothing can check
    names_ends: bool = False  # the file did not mark its start and goals, so the user must see them

    def checked(self, scored: bool = False) -> "Report":
        """A copy with the verifier's verdict. It has a score if `scored`, or if it is a mouse's."""
        claim = self.solution
        if claim.error:  # a solver that failed claims nothing about the maze
            return self
        try:
            with progress.stage("verifying"):
                score = self._verify()
        except Disproved as error:
            return self.disproved(str(error))
        if self.extras.get("score", score) != score:
            return self.disproved(f"the score of the moves is {score}, not {self.extras['score']}")
        scores = {"score": score} if scored or claim.is_explored else {}
        return replace(self, verified=True, extras=self.extras | scores)

    def _verify(self) -> float | None:
        maze, claim = self.maze, self.solution
        if claim.function == EXISTS and claim.result == "solved" and not claim.path:
            verify_route(maze)
            return None
        score = verify(maze, claim.solver, claim.result, claim.path, claim.moves, claim.walked)
        if self.extras.get("solution") == 1 and not claim.function:  # ours come shortest first
            verify_shortest(maze, claim.path)
        return score

    def disproved(self, problem: str) -> "Report":
        return replace(self, verified=False, problem=problem)

    @property
    def status(self) -> Status:
        if self.verified is False:
            return Status.UNVERIFIED
        return Status.YES if self.solution.result == "solved" else Status.NO

    def fields(self) -> dict[str, object]:
        claim = self.solution
        fields = heading(self.file, self.maze)
        fields |= {"solver": claim.solver, "result": claim.result}
        if claim.function:
            fields["function"] = claim.function
        if claim.solver != COUNT:
            fields["path"] = claim.path
        if self.names_ends and not claim.path:
            fields["start"] = self.maze.position(self.maze.start)
        if claim.walked is not None:
            fields["walked"] = claim.walked
        if claim.error:
            fields |= {"error": claim.error, "line": claim.line or None, "trail": claim.trail}
        elif claim.moves or claim.is_explored:
            fields["moves"] = claim.moves
        if self.verified is not None:
            fields["verified"] = self.verified
        if self.problem:
            fields["problem"] = self.problem
        if self.unchecked:
            fields["unchecked"] = self.unchecked
        return fields | self.extras

    def sentence(self) -> str:
        claim = self.solution
        if self.verified is False:
            return f"{self.file}: FAILED verification: {self.problem}"
        route = f" {ends(self.maze, claim.path)}" if self.names_ends else ""
        if claim.error and claim.is_steered:
            words = claim.error  # a game that was not won is nobody's failure
        elif claim.error:
            line = f"line {claim.line}: " if claim.line else ""
            words = f"{claim.solver} failed: {line}{claim.error}"
        elif claim.solver == COUNT:
            words = counted(self.extras["solutions"], "simple solution") + route
        else:
            words = {
                "solved": f"solved in {counted(len(claim.path) - 1, 'move')}"
                if claim.path
                else "a route exists",
                "no-route": "no route",
                "circled": "circled back to the start",
            }[claim.result]
            number = self.extras.get("solution")
            words += f" (solution {number})" if number else f" ({claim.solver})"
            words += route
        if claim.walked is not None:
            words += f", {counted(claim.walked, 'room')} walked"
        if self.extras.get("score") is not None:
            words += f", score {self.extras['score']}"
        if self.verified:
            words += ", verified"
        if self.unchecked:
            words += f"; cannot be checked: {', '.join(map(_key_in_words, self.unchecked))}"
        return f"{self.file}: {words}"


def _key_in_words(key: str) -> str:
    return "its place in the list" if key == "solution" else f"its {key}"


def ends(maze: Maze, path: Sequence[Cell] = ()) -> str:
    """The start, and the goal that the path reaches or else all the goals."""
    goals = path[-1:] or [maze.position(goal) for goal in maze.goals()]
    return f"from {places([maze.position(maze.start)])} to {places(goals)}"


def places(cells: Sequence[Cell]) -> str:
    """As --start and --goal take them."""
    listed = " or ".join(f"{column},{row}" for column, row in cells[:4]) or "no goal"
    return listed + (f" or {len(cells) - 4} more" if len(cells) > 4 else "")


def heading(file: str, maze: Maze) -> dict[str, object]:
    return {"file": file, "width": maze.width, "height": maze.height}


def counted(number: object, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
