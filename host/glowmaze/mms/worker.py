"""The process in which a user's solver drives the robot of mms."""

import sys
import time
from pathlib import Path
from typing import BinaryIO, TextIO

from glowmaze_core.driving.recording import Recording

from ..user_solver.source import UserSolver
from ..user_solver.worker import LoggingReferee, Watchdog, judge, main
from .client import MmsRobot, SketchingRobot

_CALLS_A_ROOM = 40  # each is animated, and someone is watching


def _in_mms(
    solver: UserSolver, maze: None, log: BinaryIO, dog: Watchdog, output: TextIO
) -> Recording:
    """The time that mms takes is not held against the solver."""
    assert sys.__stdin__
    robot = MmsRobot(sys.__stdin__, output)
    robot.before_waiting, robot.after_waiting = dog.sleep, dog.feed
    course = robot.course()

    def once() -> Recording:
        sketcher = SketchingRobot(robot, course)
        referee = LoggingReferee(sketcher, course, time.process_time, _CALLS_A_ROOM, log, dog)
        recording = judge(referee, solver)
        dog.sleep()
        sketcher.finish(recording)
        return recording

    return robot.until_no_reset(once)


if __name__ == "__main__":
    main(Path(sys.argv[1]), _in_mms)
