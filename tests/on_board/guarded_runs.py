"""Runs a stored solver on MicroPython, by a clock that gains a millisecond at each reading."""

import sys

from glowmaze_core.maze import EAST, Maze
from glowmaze_firmware import user_solver
from glowmaze_firmware.user_solver import board_guards


class Clock:
    ms = 0

    def ticks_ms(self):
        self.ms += 1
        return self.ms


def outcome(source, host_speaks_ms):
    """In a corridor of 20 rooms: the error or "Ctrl-C" or "gave way", its line, and the seconds."""
    clock = board_guards.time = Clock()

    class Console:
        def wait(self, ms):
            return 0 < host_speaks_ms <= clock.ms

    user_solver.Console = Console
    maze = Maze(20, 1)
    maze.add_goal(19)
    for room in range(19):
        maze.open_door(room, EAST)
    try:
        recording = user_solver.run_stored(source, maze)
        error, line = (recording.error, recording.line) if recording else ("gave way", 0)
    except KeyboardInterrupt:
        error, line = "Ctrl-C", 0
    assert not {"time", "utime", "sys", "micropython"} & set(sys.modules)
    return error, line, clock.ms // 1000
