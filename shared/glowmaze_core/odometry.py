"""The name under which a robot's own program imports TrackedRobot. See docs/solvers.md."""

from .driving.tracked_robot import TrackedRobot

__all__ = ["TrackedRobot"]
