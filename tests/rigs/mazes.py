import itertools

import networkx as nx
from hypothesis import strategies as st

import glowmaze
from glowmaze.files.forms import parse
from glowmaze.files.layers import mark_by_convention
from glowmaze_core.maze import EAST, GOAL, SOUTH, Maze

SQUARES = """\
#######
>   # #
# # # #
# #    
# ### #
#     #
#######
"""  # noqa: W291


def from_text(text):
    return parse(text.encode()).maze


def hallways(maze):
    pairs = itertools.product(range(maze.rooms), (EAST, SOUTH))
    return [(room, way) for room, way in pairs if maze.has_neighbour(room, way)]


def with_doors(width, height, bits, start=0, goals=(-1,)):
    """Bit n of `bits` opens the n-th hallway."""
    maze = Maze(width, height)
    for index, door in enumerate(hallways(maze)):
        if bits >> index & 1:
            maze.open_door(*door)
    maze.start = start
    for goal in goals:
        maze.add_goal(goal % maze.rooms)
    return maze


def contest_maze(seed, side=16, loops=20):
    maze = glowmaze.generate(side, side, seed, loops)
    maze.cells[-1] &= ~GOAL
    mark_by_convention(maze)
    return maze


def graph_of(maze):
    graph = nx.Graph()
    graph.add_nodes_from(
        maze.position(room) for room in range(maze.rooms) if not maze.is_black(room)
    )
    graph.add_edges_from(
        (maze.position(room), maze.position(maze.neighbour(room, way)))
        for room, way in hallways(maze)
        if maze.has_door(room, way)
    )
    return graph


def networkx_solutions(maze):
    """Simple paths that end at the first goal they touch."""
    goals = {maze.position(room) for room in maze.goals()}
    graph = graph_of(maze).to_directed()
    graph.remove_edges_from(list(graph.out_edges(goals)))
    return nx.all_simple_paths(graph, maze.position(maze.start), goals)


def essence(maze):
    return maze.width, maze.height, maze.squares, maze.start, bytes(maze.cells[: maze.rooms])


@st.composite
def any_maze(draw, most=5):
    """Any doors, any start, and one to three goals."""
    width, height = draw(st.integers(1, most)), draw(st.integers(1, most))
    dice = draw(st.randoms(use_true_random=True))
    share = draw(st.sampled_from([0.5, 0.7, 0.85]))
    bits = sum((dice.random() < share) << bit for bit in range(2 * width * height))
    rooms = st.integers(0, width * height - 1)
    return with_doors(
        width, height, bits, draw(rooms), draw(st.sets(rooms, min_size=1, max_size=3))
    )
