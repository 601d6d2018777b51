"""Runs on the emulated Pico for `make bench`. Times are emulated milliseconds."""

import gc
import time

import machine
import neopixel

from glowmaze_core.builder import build
from glowmaze_core.dice import seeded
from glowmaze_core.explorer import Explorer
from glowmaze_core.flood import flood_from_goals
from glowmaze_core.maze import Maze
from glowmaze_core.robot import SimulatedRobot, course_of
from glowmaze_core.workspace import Workspace
from glowmaze_firmware import hardware
from glowmaze_firmware.controller import Controller
from glowmaze_firmware.display import Display
from glowmaze_firmware.parcel import Parcel
from glowmaze_firmware.settings import Settings
from glowmaze_firmware.show import Programme, Show
from glowmaze_firmware.stage import Stage

PIN = 6  # nothing listens here, which spares the emulator the decoding


class Nowhere:
    def write(self, chip, data):
        pass


def timed(function, *arguments):
    gc.collect()
    began = time.ticks_us()
    function(*arguments)
    return time.ticks_diff(time.ticks_us(), began) / 1000


def new_maze(side, seed=1, loops=0):
    maze = Maze(side, side)
    build(maze, Workspace(maze.rooms), seeded(seed), loops)
    return maze


def whole_show(words):
    """Frames a second, and bytes of garbage, in the firmware's own loop with no waiting."""
    settings = Settings(words)
    stage = Stage(64)
    controller = Controller(stage, Display(settings, hardware.OneWire(PIN)), seeded(1))
    controller.play(Programme(Maze(8, 8, False, stage.cells), 1, loops=0))
    controller.pace_ms = 1
    console = hardware.Console()
    console.wait(0)
    show = controller.show
    gc.collect()
    before = gc.mem_alloc()
    gc.disable()
    began = time.ticks_us()
    while not show.result:
        console.wait(controller.tick(time.ticks_ms()))
    taken = time.ticks_diff(time.ticks_us(), began)
    garbage = gc.mem_alloc() - before
    gc.enable()
    return show.ticks * 1e6 / taken, garbage


def plain_frame(leds, send):
    """A frame set a pixel at a time with neopixel."""
    strip = neopixel.NeoPixel(machine.Pin(PIN), leds)
    colours = [(0, 0, 0), (0, 0, 16), (20, 16, 0)]
    frame = bytes(led % 3 for led in range(leds))

    def draw():
        for led in range(leds):
            strip[led] = colours[frame[led]]
        if send:
            strip.write()

    return timed(draw)


def frames(words, side, most_ticks):
    """The slowest redraw, and the slowest step with its redraw, without sending."""
    display = Display(Settings(words), Nowhere())
    stage = Stage(side * side)
    show = Show(Programme(Maze(side, side, False, stage.cells), 1, loops=0), stage, 32, 32)
    redraw = frame = 0
    while not show.result and show.ticks < most_ticks:
        began = time.ticks_us()
        show.tick()
        stepped = time.ticks_us()
        display.present(show, 0)
        drawn = time.ticks_us()
        redraw = max(redraw, time.ticks_diff(drawn, stepped))
        frame = max(frame, time.ticks_diff(drawn, began))
    return redraw / 1000, frame / 1000


def flood():
    maze = new_maze(16, loops=20)

    def plain():
        distance = [-1] * maze.rooms
        distance[maze.rooms - 1] = 0
        queue = [maze.rooms - 1]
        for room in queue:
            for heading in range(4):
                beyond = room + maze.strides[heading]
                if maze.cells[room] >> heading & 1 and distance[beyond] < 0:
                    distance[beyond] = distance[room] + 1
                    queue.append(beyond)

    return timed(flood_from_goals, maze, Workspace(maze.rooms)), timed(plain)


def building():
    side = 32

    def plain():
        import random

        parent = list(range(side * side))
        pairs = [(room, room + 1) for room in range(side * side) if (room + 1) % side]
        pairs += [(room, room + side) for room in range(side * (side - 1))]
        doors = []
        while pairs:
            drawn = random.randrange(len(pairs))
            pairs[drawn], pairs[-1] = pairs[-1], pairs[drawn]
            first, second = pair = pairs.pop()
            while parent[first] != first:
                parent[first] = first = parent[parent[first]]
            while parent[second] != second:
                parent[second] = second = parent[parent[second]]
            if first != second:
                parent[first] = second
                doors.append(pair)

    return timed(build, Maze(side, side), Workspace(side * side), seeded(1)), timed(plain)


def replan(header, digits):
    """The slowest flood, with the choice of a heading, in the whole exploration of a maze."""
    parcel = Parcel(header, bytearray(len(digits)))
    parcel.add("0", digits)
    maze = parcel.unwrap()
    explorer = Explorer(SimulatedRobot(maze), course_of(maze), Workspace(maze.rooms))
    chart = explorer.chart
    flood = chart.flood
    times = []

    def timed_flood(target, daring):
        began = time.ticks_us()
        flood(target, daring)
        chart.best_heading(chart.start, 0)
        times.append(time.ticks_diff(time.ticks_us(), began))

    chart.flood = timed_flood
    for _ in explorer.steps():
        pass
    return max(times) / 1000
