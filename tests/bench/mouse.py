"""The mouse's score, its recovery from wrong readings, and its planning. Rows are as in on_host."""

import random
import statistics

import glowmaze
from glowmaze.reports.verifier import score
from glowmaze_core.explorer import Explorer
from glowmaze_core.mouse.mouse import Contest, Mouse
from glowmaze_core.mouse.wall_map import CLOSED, FELT, TO_GOAL
from glowmaze_core.robot import course_of
from glowmaze_core.workspace import Workspace
from rigs.interpreters import ROOT
from rigs.mazes import contest_maze
from rigs.robots import Body, tries_to_arrive

_TIMED = 5  # of the floods that do the most work


def rows(answers):
    scored = {name: row for name, row in answers.items() if row.get("score_textbook")}
    mazes = list(map(glowmaze.load, scored))
    ours = statistics.mean(score(maze, glowmaze.solve(maze, "mouse").moves) for maze in mazes)
    clean = [Body(maze) for maze in mazes]
    assert all(tries(body) == 1 for body in clean)
    straight = statistics.mean(score(body.maze, body.moves) for body in clean)
    textbook = statistics.mean(float(row["score_textbook"]) for row in scored.values())
    yield (
        f"the mouse's mean score, {len(mazes)} mazes",
        "145",
        f"{ours:.1f}, no crash",
        f"without diagonals {straight:.1f}; as listed, textbook flood fill {textbook:.1f}",
        ours <= 145,
    )
    dice = random.Random(0)
    for mistake, is_wall in (("one missed wall", True), ("one phantom wall", False)):
        wrong = [
            dice.choice([n for n, met in enumerate(body.looks) if met == is_wall]) for body in clean
        ]
        taken = [
            tries(Body(maze, misreads=lambda number, _, look=look: number == look))
            for maze, look in zip(mazes, wrong, strict=True)
        ]
        yield f"arrivals with {mistake}", "all in 3 tries", arrivals(taken), "", all(taken)
    noisy = (Body(maze, misreads=lambda *_: dice.random() < 1 / 200) for maze in mazes * 3)
    yield "arrivals with 1 look in 200 wrong", "", arrivals(list(map(tries, noisy))), "", True

    class Flickering(Body):
        def wall(self, side):
            return super().wall(side) != (dice.random() < 1 / 200)

    taken = [tries(Flickering(maze)) for maze in mazes * 3]
    yield "arrivals with 1 reading in 200 wrong", "", arrivals(taken), "", True


def tries(body):
    return tries_to_arrive(body, Explorer(body, course_of(body.maze), Workspace(body.maze.rooms)))


def arrivals(taken):
    return f"{sum(map(bool, taken))} of {len(taken)}; {taken.count(1)} at the first try"


def pico_rows(repl, answers):
    """A whole exploration is too slow to emulate, so the host picks the floods to time."""
    repl.call("exec", (ROOT / "tests" / "on_board" / "mouse_timings.py").read_text())
    empty = contest_maze(1, loops=225)
    mazes = [glowmaze.load(name) for name, row in answers.items() if row.get("score_textbook")]
    floods = sorted(flood for maze in (*mazes, contest_maze(1), empty) for flood in floods_of(maze))
    replans = [flood[1:] for flood in floods if flood[-1] != CLOSED][-_TIMED:]
    races = [flood[1:] for flood in floods if flood[-1] == CLOSED][-_TIMED:]
    races.append(
        (bytes(cell | FELT for cell in empty.cells).hex(), *races[0][1:3], TO_GOAL, CLOSED)
    )
    for work, most, chosen in (("slowest replan", 15, replans), ("race plan", 100, races)):
        times, garbage = zip(*(repl.call("mouse_plan", *flood) for flood in chosen), strict=True)
        figures = f"{max(times):.1f} ms, {max(garbage)} bytes of garbage"
        is_met = max(times) <= most and not any(garbage)
        yield f"Pico: the mouse's {work}, 16x16", f"{most} ms", figures, "", is_met


class CountedTable(list):
    reads = 0

    def __getitem__(self, index):
        self.reads += 1
        return super().__getitem__(index)


def floods_of(maze):
    """For each flood of an exploration: a measure of its work, and mouse_plan's arguments."""
    mouse = Mouse(Body(maze, True), course_of(maze), Workspace(maze.rooms))
    plan, floods = mouse.scout.plan, []
    mouse.scout.straight = mouse.scout.diagonal = moves = CountedTable(mouse.scout.straight)
    mouse.scout._queue = queue = CountedTable(mouse.scout._queue)

    def noted_plan(place, target, toll):
        moves.reads = queue.reads = 0
        plan(place, target, toll)
        floods.append(
            (
                2 * moves.reads + queue.reads,
                mouse.known.cells.hex(),
                place,
                mouse.pilot.bearing,
                target,
                toll,
            )
        )

    mouse.scout.plan = noted_plan
    list(mouse.drive(Contest(mouse)))
    return floods
