"""Runs a user's solver in a process of its own, so that even one that hangs can be ended."""

import pickle
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from glowmaze_core.driving import notation
from glowmaze_core.driving.pose import Pose
from glowmaze_core.driving.recording import Recording, decode
from glowmaze_core.guards import FILE_NAME, users_line
from glowmaze_core.maze import Maze
from glowmaze_core.robot import Course, contest_course, course_of

from ..errors import BoardFault
from .source import UserSolver

WATCHDOG_SECONDS = 6  # a little more than the guards' patience, as they give a better message
# The files through which the two processes talk.
TASK, MOVES, RECORDING, HUNG, FAULT = "task", "moves", "recording", "hung", "fault"


@dataclass(frozen=True)
class Attempt:
    recording: Recording
    moves: str  # L, R, and F with a number of rooms
    hung: bool = False  # it could only be stopped from outside, which a board cannot do


def attempt(solver: UserSolver, maze: Maze | None) -> Attempt:
    """With no maze, the robot is the one of mms, on this process's standard input and output."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / TASK).write_bytes(pickle.dumps((solver, maze)))
        # -P keeps a pupil's own random.py from standing in for the library's.
        worker = "glowmaze.user_solver.worker" if maze else "glowmaze.mms.worker"
        command = [sys.executable, "-P", "-m", worker, name]
        subprocess.run(command, stdin=subprocess.DEVNULL if maze else None, check=False)
        written = {file.name: file.read_bytes() for file in folder.iterdir() if file.name != TASK}
    if FAULT in written:
        raise BoardFault(written[FAULT].decode())
    moves = written.get(MOVES, b"").decode()
    if RECORDING in written:
        return Attempt(decode(written[RECORDING]), moves)
    recording = _replayed(moves, course_of(maze) if maze else contest_course(1, 1))
    recording.error = "it ended Python itself"
    if hung := written.get(HUNG, b"").decode(errors="reline"):
        recording.error = f"it hangs: one line ran for {WATCHDOG_SECONDS} s without finding a room"
        line = re.search(rf'File "{FILE_NAME}", line (\d+)', hung)
        recording.line = users_line(solver.source, int(line[1])) if line else 0
    return Attempt(recording, moves, hung=True)


def _replayed(moves: str, course: Course) -> Recording:
    """A recording holds only headings, so the size of the course does not matter."""
    recording, pose = Recording(), Pose(course)
    for letter, rooms in notation.read_moves(moves):
        pose.turn(notation.EIGHTHS.get(letter, 0) // 2)
        for _ in range(rooms):
            recording.add(pose.heading)
    return recording
