"""A robot's main.py with a stopwatch on the control loop. It prints its figures after each trip.

Times are in microseconds. A *reply* lasts from the reading of a new room to the next move.
It counts from the first move to the trip's end. Weighing the heap is slow, so that is not timed.
"""

import gc
import json
from time import sleep_ms, ticks_add, ticks_diff, ticks_us

from glowmaze_robot import app
from glowmaze_robot.driver import UNKNOWN, Driver
from glowmaze_robot.hardware.watchdog import Watchdog
from glowmaze_robot.robot import Robot
from glowmaze_robot.runner import Runner
from glowmaze_robot.trip import Trip
from glowmaze_robot.units import TICK_MS


class Figures:
    def __init__(self):
        self.ticks = self.tick_total = self.longest_tick = self.earliest = self.latest = 0
        self.replies = self.reply_total = self.longest_reply = self.reply_thinks = 0
        self.heap = self.garbage = self.due = self.thinks = 0
        self.is_timing = False
        self.read_at = None


# Only the tick's wrapper adds to the deepest calls, as a Pico has little stack to spare.
start, stop, tick, is_busy = Watchdog.start, Watchdog.stop, Runner._tick, Robot.is_busy
make_driver, add, ending = Driver.__init__, Driver.add_heading, Trip.ending
figures, driver = Figures(), None


def begin_trip(watchdog):
    figures.__init__()
    gc.collect()
    gc.disable()
    start(watchdog)


def end_trip(watchdog):
    stop(watchdog)
    gc.enable()
    print("figures", json.dumps(figures.__dict__))


def timed_tick(runner):
    began = ticks_us()
    tick(runner)
    ended = ticks_us()
    if figures.is_timing:
        figures.due = ticks_add(figures.due, 1000 * TICK_MS) if figures.ticks else began
        late, took = ticks_diff(began, figures.due), ticks_diff(ended, began)
        figures.earliest, figures.latest = min(figures.earliest, late), max(figures.latest, late)
        figures.ticks += 1
        figures.tick_total += took
        figures.longest_tick = max(figures.longest_tick, took)
        if figures.read_at is None and driver.last_doors() != UNKNOWN:
            figures.read_at, figures.thinks = ended, 0


def counted_is_busy(robot):
    """The main loop asks this before each think()."""
    figures.thinks += 1
    return is_busy(robot)


def timed_add(driver, heading):
    if not figures.heap:
        figures.heap = gc.mem_alloc()
        sleep_ms(TICK_MS)  # for the tick that was held up
        figures.is_timing = True
    add(driver, heading)
    if figures.read_at is not None:
        took, figures.read_at = ticks_diff(ticks_us(), figures.read_at), None
        figures.replies += 1
        figures.reply_thinks += figures.thinks
        figures.reply_total += took
        figures.longest_reply = max(figures.longest_reply, took)


def noted_driver(made, *arguments):
    global driver
    make_driver(made, *arguments)
    driver = made


def weighed_ending(trip):
    if figures.is_timing:
        figures.is_timing = False
        figures.garbage = gc.mem_alloc() - figures.heap
    return ending(trip)


Watchdog.start, Watchdog.stop = begin_trip, end_trip
Runner._tick, Robot.is_busy = timed_tick, counted_is_busy
Driver.__init__, Driver.add_heading, Trip.ending = noted_driver, timed_add, weighed_ending
app.run()
