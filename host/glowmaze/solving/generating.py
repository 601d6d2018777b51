"""Makes new mazes."""

from glowmaze_core.builders import BUILDERS, DEFAULT_BUILDER, build, most_loops
from glowmaze_core.maze import Maze
from glowmaze_core.prng import MAX_SEED, seeded
from glowmaze_core.workspace import Workspace

from .. import progress
from ..errors import BadInput
from ..files.layers import check_size


def generate(
    width: int, height: int, seed: int = 0, loops: int = 0, builder: str = DEFAULT_BUILDER
) -> Maze:
    """A new maze from top left to bottom right. A seed gives the same one everywhere."""
    check_size(width, height)
    if not 0 <= seed <= MAX_SEED:
        raise BadInput("a seed is a whole number of at most 19 digits")
    if not 0 <= loops <= most_loops(width, height):
        raise BadInput(f"a {width}x{height} maze has from 0 to {most_loops(width, height)} loops")
    if builder not in BUILDERS:
        raise BadInput(f"no builder is called {builder}: try {', '.join(BUILDERS)}")
    maze = Maze(width, height)
    work = Workspace(maze.rooms)
    with progress.stage("generating", lambda: _share_joined(maze, work)):
        build(maze, work, seeded(seed), loops, builder)
    return maze


def _share_joined(maze: Maze, work: Workspace) -> float:
    """A joined room has a door, or until Kruskal's are opened a parent. A sample will do."""
    stride = maze.rooms // 1000 + 1
    cells, parents = maze.cells[::stride], work.per_room[::stride]
    joined = sum(map(bool, cells)) or sum(0 < parent < maze.rooms for parent in parents)
    return joined / len(cells)
