"""Every solver, the listing and the count, against a literal recursive search and networkx."""

import itertools

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import glowmaze
from glowmaze.files import squares
from glowmaze.reports.verifier import verify
from glowmaze_core import steps
from glowmaze_core.solvers import SOLVERS, AllSolutions
from glowmaze_core.workspace import Workspace
from rigs.mazes import any_maze, contest_maze, graph_of, networkx_solutions, with_doors


def recursive_search(maze):
    """docs/correctness.md, to the letter. Returns the answer, and the rooms in marking order."""
    marked = []

    def search(room, heading):
        marked.append(room)
        if maze.is_goal(room):
            return True
        for way in ((heading + turn) % 4 for turn in (3, 0, 1, 2)):
            beyond = maze.neighbour(room, way)
            if maze.has_door(room, way) and beyond not in marked and search(beyond, way):
                return True
        return False

    return search(maze.start, maze.start_heading()), marked


def steps_of(solver, maze, limit=0):
    return list((SOLVERS.get(solver) or AllSolutions(limit)).steps(maze, Workspace(maze.rooms)))


def assert_all_agree(maze):
    expected = sorted(networkx_solutions(maze))
    assert sorted(glowmaze.all_solutions(maze)) == expected
    assert glowmaze.count(maze) == len(expected)

    entered = [
        s for s in steps_of("search", maze) if steps.kind_of(s) in (steps.START, steps.ENTER)
    ]
    assert recursive_search(maze) == (bool(expected), [steps.room_of(s) for s in entered])
    for solver in (None, "search", "flood", "mouse", "left-hand", "right-hand"):
        found = glowmaze.solve(maze, solver)
        verify(maze, found.solver, found.result, found.path, found.moves, found.walked)
        if solver not in ("left-hand", "right-hand"):
            assert found.result == ("solved" if expected else "no-route")
        if found.result == "solved":
            assert found.path in expected
        if solver == "flood" and expected:
            assert len(found.path) == min(map(len, expected))


@pytest.mark.parametrize(("start", "goals"), [(0, [8]), (4, [0, 5])])
def test_every_wall_set_of_three_by_three_rooms(start, goals):
    for bits in range(1 << 12):
        assert_all_agree(with_doors(3, 3, bits, start, goals))


@pytest.mark.parametrize(("width", "height"), [(3, 3), (4, 3), (3, 4), (4, 4), (5, 3)])
def test_every_small_black_and_white_maze(width, height):
    """All that have black corners, well formed or not, from each opening in the top row."""
    size = width * height
    free = [at for at in range(size) if at not in (0, width - 1, size - width, size - 1)]
    for colours in itertools.product(b"# ", repeat=len(free)):
        symbols = bytearray(b"#" * size)
        for at, colour in zip(free, colours, strict=True):
            symbols[at] = colour
        for entrance in (at for at in range(width) if symbols[at] == 32):
            marked = bytes(symbols[:entrance] + b"v" + symbols[entrance + 1 :])
            assert_all_agree(squares.read(squares.Squares(width, height, marked)).maze)


@given(any_maze())
def test_any_larger_maze(maze):
    assert_all_agree(maze)


@pytest.mark.parametrize(
    ("side", "ways"),
    [(2, 2), (3, 12), (4, 184), (5, 8512), (6, 1262816), (9, 3266598486981642)],
)
def test_open_grids_have_the_known_counts(side, ways):
    maze = with_doors(side, side, -1)
    assert glowmaze.count(maze) == ways
    if side <= 5:
        assert len({tuple(path) for path in glowmaze.all_solutions(maze)}) == ways


@pytest.mark.parametrize("seed", range(10))
def test_count_agrees_with_the_listing_on_contest_sized_mazes(seed):
    maze = contest_maze(seed, loops=12)
    assert glowmaze.count(maze) == sum(1 for _ in glowmaze.all_solutions(maze))


def test_count_refuses_past_its_budget():
    with pytest.raises(glowmaze.BadInput, match="states"):
        glowmaze.count(with_doors(18, 18, -1))
    with pytest.raises(glowmaze.BadInput, match="junctions"):
        glowmaze.count(glowmaze.generate(350, 350, loops=349**2))


@given(st.integers(1, 12), st.integers(1, 12), st.integers(0, 10**6))
def test_without_loops_search_takes_the_left_hands_very_steps(width, height, seed):
    maze = glowmaze.generate(width, height, seed)
    assert steps_of("search", maze) == steps_of("left-hand", maze)


@given(any_maze())
def test_the_default_is_the_wall_follower_just_where_it_is_sure(maze):
    found = glowmaze.solve(maze)
    sure = nx.is_forest(graph_of(maze)) and found.result == "solved"
    assert found.solver == ("left-hand" if sure else "search")


@pytest.mark.parametrize("hand", ["left-hand", "right-hand"])
def test_a_wall_follower_circles_round_an_island(hand):
    assert glowmaze.solve(with_doors(3, 3, -1, goals=[4]), hand).result == "circled"


@given(any_maze(4))
def test_the_listing_never_descends_in_vain(maze):
    kinds = [steps.kind_of(step) for step in steps_of("all", maze)]
    assert (steps.ENTER, steps.LEAVE) not in itertools.pairwise(kinds)


def test_the_listing_streams_and_heeds_a_limit():
    maze = with_doors(16, 16, -1)
    assert len(list(glowmaze.all_solutions(maze, 50))) == 50
    assert len(next(glowmaze.all_solutions(maze))) == 31


@given(any_maze(6))
def test_the_floods_wave_reaches_rooms_in_order_of_distance_and_stops_at_the_start(maze):
    graph, goals = graph_of(maze), {maze.position(goal) for goal in maze.goals()}
    distance = nx.multi_source_dijkstra_path_length(graph, goals)
    fronts, wet = [set()], set()
    for step in SOLVERS["flood"].steps(maze, Workspace(maze.rooms, watched=True)):
        kind, cell = steps.kind_of(step), maze.position(steps.room_of(step))
        if kind == steps.WAVE:
            fronts[-1].add(cell)
        elif kind == steps.SWELL:
            fronts.append(set())
        elif kind == steps.EBB:
            wet.add(cell)
    reach = distance.get(maze.position(maze.start), max(distance.values()))
    assert fronts[:-1] == [{c for c in distance if distance[c] == d} for d in range(reach + 1)]
    assert wet == set().union(*fronts)
