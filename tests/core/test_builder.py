from collections import Counter

import networkx as nx
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from glowmaze import generate
from glowmaze_core import steps
from glowmaze_core.builder import build, most_loops, rebuild
from glowmaze_core.dice import MAX_SEED, roll, seeded
from glowmaze_core.maze import Maze
from glowmaze_core.sets import absorb, find, separate
from glowmaze_core.workspace import Workspace
from rigs.mazes import any_maze, graph_of

sides = st.integers(1, 12)
seeds = st.integers(0, MAX_SEED)


def painted(width, height, seed, loops=0):
    maze = Maze(width, height)
    return maze, list(build(maze, Workspace(maze.rooms), seeded(seed), loops).steps())


def door(maze, step):
    room = steps.room_of(step)
    return room, maze.neighbour(room, steps.heading_of(step))


def assert_even(counts, kinds):
    """Chi-squared, at five standard deviations."""
    expected = counts.total() / kinds
    assert len(counts) == kinds
    chi_squared = sum((count - expected) ** 2 / expected for count in counts.values())
    assert chi_squared < kinds - 1 + 5 * (2 * kinds) ** 0.5


@given(sides, sides, seeds)
@example(1, 1, 0)
@example(1, 40, 0)
@example(40, 1, MAX_SEED)
@example(129, 128, 1)  # past what 16-bit arrays hold
@example(128, 128, 1)
def test_every_maze_is_a_spanning_tree(width, height, seed):
    maze = generate(width, height, seed)
    assert nx.is_tree(graph_of(maze))
    assert (maze.start, maze.goals()) == (0, [width * height - 1])


@given(sides, sides, seeds, st.floats(0, 1))
def test_loops_are_more_doors_in_the_same_maze(width, height, seed, share):
    loops = round(share * most_loops(width, height))
    tree, looped = (graph_of(generate(width, height, seed, n)) for n in (0, loops))
    assert len(looped.edges) == len(tree.edges) + loops
    assert all(looped.has_edge(*edge) for edge in tree.edges)


@given(sides, sides, seeds)
def test_the_smaller_set_is_repainted(width, height, seed):
    maze, painting = painted(width, height, seed)
    sets = {room: {room} for room in range(maze.rooms)}
    for step in painting:
        repainted, kept = (sets[room] for room in door(maze, step))
        assert repainted is not kept
        assert len(repainted) <= len(kept)
        kept |= repainted
        sets |= dict.fromkeys(repainted, kept)
    assert len(sets[0]) == maze.rooms


def test_the_coin_is_fair():
    assert_even(Counter(painted(2, 1, seed)[1][0] for seed in range(4000)), 2)


def test_every_order_of_doors_is_as_likely():
    orders = (painted(5, 1, seed) for seed in range(6000))
    assert_even(Counter(tuple(min(door(m, step)) for step in order) for m, order in orders), 24)


@pytest.mark.parametrize("sides", [2, 7, 3 << 24])
def test_a_long_run_of_rolls_is_even_in_pairs(sides):
    dice, bins = seeded(5), min(sides, 6) if sides != 7 else 7
    pairs = Counter(tuple(roll(dice, sides) * bins // sides for _ in "ab") for _ in range(40000))
    assert_even(pairs, bins * bins)


@given(any_maze(), seeds)
def test_a_finished_maze_opens_each_of_its_own_doors_once(maze, seed):
    painting = list(rebuild(maze, Workspace(maze.rooms), seeded(seed)).steps())
    graph = graph_of(maze)
    opened = sorted(sorted(map(maze.position, door(maze, step))) for step in painting)
    assert opened == sorted(map(sorted, graph.edges))
    assert sum(steps.kind_of(step) == steps.LOOP for step in painting) == len(nx.cycle_basis(graph))


def test_find_compresses_the_path():
    sets = Workspace(8).links
    separate(sets, 8)
    for larger, smaller in ((0, 1), (2, 3), (4, 5), (6, 7), (0, 2), (4, 6)):
        absorb(sets, 8, larger, smaller)
    assert absorb(sets, 8, 0, 4) == 8
    assert find(sets, 8, 7) == 0
    assert (sets[7], sets[6], sets[4]) == (0, 0, 0)
