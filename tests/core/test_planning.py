"""How much the mouse floods: only what a new room changes, and only so much in one frame."""

import itertools
import random

import pytest

import glowmaze
from glowmaze.fast.translation import takes_only_machine_types
from glowmaze_core import steps
from glowmaze_core.explorer import Explorer
from glowmaze_core.mouse import diagonal_planner, room_planner, wall_map
from glowmaze_core.mouse.mouse import explore
from glowmaze_core.mouse.room_planner import RoomPlanner
from glowmaze_core.robot import course_of
from glowmaze_core.workspace import Workspace
from rigs.mazes import with_doors
from rigs.robots import Body, ending


class CountedList(list):
    reads = 0

    def __getitem__(self, index):
        self.reads += 1
        return super().__getitem__(index)


def counted_workspace(rooms):
    """It has room for the costs of either planner, and counts how often they are read."""
    work = Workspace(5 * rooms)
    work.per_door = CountedList(work.per_door)
    return work


def plan_afresh(monkeypatch):
    """The mouse floods the whole maze in each new room."""
    monkeypatch.setattr(room_planner, "_HEADROOM", wall_map.FAR)
    monkeypatch.setattr(
        RoomPlanner, "replan", lambda self, place, _: self.plan(place, self.target, self.toll)
    )


def drives_in(seed):
    """The moves of three drives through any doors, by a robot that may misread them."""
    dice = random.Random(seed)
    width, height = dice.randint(4, 18), dice.randint(4, 18)
    share, mistakes = dice.choice([0.55, 0.6, 0.75]), dice.choice([0, 0.02])
    bits = sum((dice.random() < share) << bit for bit in range(2 * width * height))
    start, *goals = dice.sample(range(width * height), dice.randint(2, 3))
    maze = with_doors(width, height, bits, start, goals)
    body = Body(maze, False, lambda *_: dice.random() < mistakes)
    explorer = Explorer(body, course_of(maze), Workspace(maze.rooms))
    drives = []
    for _ in range(3):
        body.put_back()
        drives.append((ending(itertools.islice(explorer.steps(), 20000)), body.moves))
    return drives


def test_flooding_only_what_has_changed_gives_the_moves_of_a_whole_flood(monkeypatch, soak):
    seeds = range(3000 if soak else 60)
    mended = list(map(drives_in, seeds))
    plan_afresh(monkeypatch)
    assert mended == list(map(drives_in, seeds))
    assert {kind for drives in mended for kind, _ in drives} == {steps.ARRIVE, steps.NO_ROUTE, None}


def test_and_it_is_a_small_part_of_the_work(monkeypatch):
    maze = glowmaze.generate(33, 24, 1, 10)
    mended = list(explore(maze, little := counted_workspace(maze.rooms)))
    plan_afresh(monkeypatch)
    assert mended == list(explore(maze, much := counted_workspace(maze.rooms)))
    assert 3 * little.per_door.reads < much.per_door.reads


@pytest.mark.parametrize(("width", "height", "loops"), [(12, 12, 9), (12, 12, 121), (33, 24, 10)])
def test_no_frame_gets_much_of_a_flood_when_the_budget_is_small(width, height, loops):
    maze = glowmaze.generate(width, height, 1, loops)

    def most_reads(budget):
        """Between one step and the next."""
        work = counted_workspace(maze.rooms)
        work.budget, most = budget, 0
        for _ in explore(maze, work):
            most = max(most, work.per_door.reads)
            work.budget, work.per_door.reads = budget, 0
        return most

    assert 2 * most_reads(500) < most_reads(None)


def test_numba_can_take_every_loop_of_the_planners():
    loops = [wall_map.drain, diagonal_planner._spread, diagonal_planner._requeue]
    assert all(map(takes_only_machine_types, [*loops, room_planner._spread, room_planner._forget]))
