"""`make mazes`: each maze in a folder, on the virtual board and the host, against its answers."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import glowmaze
from glowmaze_core.workspace import BOARD_ROOMS
from rigs.answers import mazes_in
from rigs.boards import flashed_image, unix_board


def reports(*arguments):
    command = [sys.executable, "-m", "glowmaze", *arguments, "--json"]
    lines = subprocess.run(command, stdout=subprocess.PIPE, text=True).stdout.splitlines()
    return {report["file"]: report for report in map(json.loads, lines)}


def cells(maze, rooms):
    return ";".join("{},{}".format(*cell) for cell in sorted(map(maze.position, rooms)))


def mistakes(maze, answers, played):
    """`played` has a report for each solver, or None."""
    for solver, report in played.items():
        if not (report and report["verified"]):
            yield f"{solver}: not verified"
            return
    shortest = played["flood"]["path"]
    found = [
        ("width", maze.width),
        ("height", maze.height),
        ("start", cells(maze, [maze.start])),
        ("goals", cells(maze, maze.goals())),
        ("shortest_moves", len(shortest) - 1 if shortest else "none"),
        ("wall_follower", played["left-hand"]["result"]),
        ("wall_follower", played["right-hand"]["result"]),
    ]
    if answers.get("simple_solutions"):
        count = glowmaze.count(maze)
        found.append(("simple_solutions", count))
        if count <= 1000:
            found.append(
                ("simple_solutions", len({tuple(p) for p in glowmaze.all_solutions(maze)}))
            )
    for column, value in found:
        if answers.get(column) not in (None, "", str(value)):
            yield f"{column} is {value}, and should be {answers[column]}"
    if played["default"]["result"] != played["flood"]["result"]:
        yield "the default solver and the flood disagree"


def main(folder):
    answers = mazes_in(folder)
    mazes, failed = {}, 0
    for name in answers:
        try:
            mazes[name] = glowmaze.load(name)
        except glowmaze.BadInput as error:
            print(error)
            failed += 1
    large = [name for name, maze in mazes.items() if maze.rooms > BOARD_ROOMS]
    small = [name for name in mazes if name not in large]
    played = {}
    with (
        tempfile.TemporaryDirectory() as scratch,
        unix_board(flashed_image(Path(scratch, "flash"))) as board,
    ):
        for solver in ("default", "flood", "left-hand", "right-hand"):
            options = ["--fast"] + ([] if solver == "default" else ["--solver", solver])
            played[solver] = reports("run", "--port", board.port, *options, *small) if small else {}
            played[solver] |= reports("sim", *options, *large) if large else {}
    for name in large:
        print(f"{name}: too large for a board, so played in the simulator")
    for name, maze in mazes.items():
        wrong = list(mistakes(maze, answers[name], {s: played[s].get(name) for s in played}))
        failed += bool(wrong)
        for mistake in wrong:
            print(f"{name}: {mistake}")
    print(
        f"{len(small)} played on the virtual board; {sum(map(bool, answers.values()))} have answers"
    )
    print(f"{len(answers) - failed} passed, {failed} failed")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
