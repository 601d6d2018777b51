"""Counts simple solutions without listing them. The method is in docs/correctness.md."""

from dataclasses import dataclass

from glowmaze_core.maze import Maze

from .. import progress
from ..errors import BadInput, advice
from .junctions import Graph, junction_graph, sweep_order

STATE_BUDGET = 3_000_000  # states carried over an edge, in all: a few seconds of work

# A state gives each junction on the frontier a field of _BITS bits in one int.
_BITS = 6
_FIELD = (1 << _BITS) - 1
_UNUSED = 0  # no chosen edge touches it
_PASSED = 1  # two do, or it is an end of the path and one does
_ANCHORED = 2  # it is the loose end of a piece that comes from the start or the goal
_MATE = 3  # _MATE + slot: it is one end of a piece whose other end is in that slot
_MOST_SLOTS = _FIELD - _MATE


@dataclass
class _Frontier:
    """The junctions that have edges both behind the sweep and ahead of it, each in a slot."""

    slots: dict[int, int]
    states: dict[int, int]  # the number of ways to reach each
    solutions: int = 0

    def admit(self, junction: int, is_end: bool) -> None:
        slot = min(set(range(len(self.slots) + 1)) - set(self.slots.values()))
        self.slots[junction] = slot
        if is_end:
            anchor = _ANCHORED << slot * _BITS
            self.states = {state | anchor: ways for state, ways in self.states.items()}

    def retire(self, junction: int) -> None:
        """No loose end may be left behind."""
        shift = self.slots.pop(junction) * _BITS
        keep = ~(_FIELD << shift)
        states: dict[int, int] = {}
        for state, ways in self.states.items():
            if state >> shift & _FIELD <= _PASSED:
                state &= keep
                states[state] = states.get(state, 0) + ways
        self.states = states

    def decide(self, first: int, second: int, routes: int) -> None:
        """Each state goes on without this edge, and with it if that leaves simple pieces."""
        slot_a, slot_b = self.slots[first], self.slots[second]
        shift_a, shift_b = slot_a * _BITS, slot_b * _BITS
        loose = sum((_FIELD ^ _PASSED) << slot * _BITS for slot in self.slots.values())
        states = self.states.copy()
        for state, ways in self.states.items():
            a, b = state >> shift_a & _FIELD, state >> shift_b & _FIELD
            if a == _PASSED or b == _PASSED or a == _MATE + slot_b:
                continue
            # Where a piece already ends here, it now passes through.
            if a:
                state ^= (a ^ _PASSED) << shift_a
            if b:
                state ^= (b ^ _PASSED) << shift_b
            if a == b == _ANCHORED:
                self.solutions += 0 if state & loose else ways * routes
                continue
            # The far ends of the joined piece become each other's mates.
            a, b = a or _MATE + slot_a, b or _MATE + slot_b
            if a != _ANCHORED:
                shift = (a - _MATE) * _BITS
                state = state & ~(_FIELD << shift) | b << shift
            if b != _ANCHORED:
                shift = (b - _MATE) * _BITS
                state = state & ~(_FIELD << shift) | a << shift
            states[state] = states.get(state, 0) + ways * routes
        self.states = states


@progress.stage("counting")
def count(maze: Maze) -> int:
    """The exact number of simple solutions. Raises BadInput if that takes over STATE_BUDGET."""
    if maze.is_goal(maze.start):
        return 1
    graph, start, goal = junction_graph(maze)
    if goal not in graph:
        return 0
    return _sweep(graph, sweep_order(graph, start, goal), (start, goal))


def _sweep(graph: Graph, order: list[int], ends: tuple[int, int]) -> int:
    frontier = _Frontier({}, {_UNUSED: 1})
    ahead = {junction: len(edges) for junction, edges in graph.items()}
    spent = 0
    for junction in order:
        frontier.admit(junction, junction in ends)
        behind = [other for other in graph[junction] if other in frontier.slots]
        for other in sorted(behind, key=ahead.__getitem__):
            spent += len(frontier.states)
            if spent > STATE_BUDGET or len(frontier.slots) > _MOST_SLOTS:
                cure = advice("--all --limit N still lists", "Next still goes through")
                raise BadInput(
                    f"too many loops side by side to count: it takes over {STATE_BUDGET:,} "
                    f"states; {cure} solutions"
                )
            frontier.decide(junction, other, graph[junction][other])
            for end in (other, junction):
                ahead[end] -= 1
                if not ahead[end]:
                    frontier.retire(end)
    return frontier.solutions
