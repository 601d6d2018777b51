"""The robot checks and measures itself in the start room, which has walls on three sides."""

from glowmaze_core.compat import Any, Iterator

from ..control_loop import ControlLoop
from ..driver import Driver
from ..pace import SEARCH, Pace
from ..settings import Settings
from .motor_fit import Ramp
from .readings import average
from .sensor_survey import Survey
from .turn_check import TurnCheck
from .wiring_check import check_wiring


def measure(loop: ControlLoop, settings: Settings, measures: "dict[str, Any]") -> "Iterator[None]":
    """A mission, which fills `measures`. Raises Fault."""
    wheels, readings = loop.wheels, loop.readings
    loop.pose.forget(settings)
    first_readings, ramp = [0, 0, 0], Ramp()
    yield from loop.perform(average(readings, first_readings))
    yield from loop.perform(check_wiring(wheels, readings))

    yield from loop.perform(ramp.run(wheels))
    measures["motors"] = [ramp.response(0, "left"), ramp.response(1, "right")]
    wheels.tune(measures["motors"])

    driver = Driver(settings, loop.pose, wheels, Pace(SEARCH, wheels.full_speed, settings))
    turns = TurnCheck(driver, loop.pose, readings, first_readings[1])
    yield from loop.perform(turns.run())
    measures["turn_rate"] = loop.pose.turn_rate

    survey = Survey(settings, first_readings)
    yield from loop.perform(survey.run(driver, readings))
    measures.update(survey.figures(turns.peaks))
