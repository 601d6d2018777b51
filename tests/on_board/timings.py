"""Runs on the emulated Pico for `make bench`. Times are emulated milliseconds."""

import gc
import time

import machine
import neopixel

from glowmaze_core.builders import build
from glowmaze_core.flood import flood_from_goals
from glowmaze_core.maze import Maze
from glowmaze_core.prng import seeded
from glowmaze_core.workspace import Workspace
from glowmaze_firmware.buffers import Buffers
from glowmaze_firmware.console import Console
from glowmaze_firmware.controller import Controller
from glowmaze_firmware.display import Display
from glowmaze_firmware.drivers import load_driver, make_panel
from glowmaze_firmware.memory import Memory
from glowmaze_firmware.show.playlist import Playlist
from glowmaze_firmware.show.programme import Programme, Recipe
from glowmaze_firmware.show.settings import ShowSettings
from glowmaze_firmware.show.show import Show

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


def new_programme(side, buffers):
    return Programme(Maze(side, side, False, buffers.cells), 1, buffers.work, Recipe())


class OneShow(Playlist):
    def next(self, memory, panel):
        return new_programme(self.side, memory.clear(self.side * self.side))


def whole_show(keys, side):
    """The firmware's own loop: frames a second while colours fade, and over the whole show; the
    slowest frame; and bytes of garbage."""
    gc.collect()
    panel = make_panel(keys)
    bus = load_driver(panel.driver).connect(panel)
    playlist = OneShow(ShowSettings({"pace": 10}), 1)
    playlist.side = side
    controller = Controller(Memory(1 << 29), playlist, lambda panel: bus)
    controller.use_panel(panel)
    display = controller.display
    controller.tick(time.ticks_ms())
    console = Console()
    console.wait(0)
    show = controller.show
    display.present(0)
    frames = taken = fading_frames = fading_taken = slowest = was_fading = 0
    gc.collect()
    before = gc.mem_alloc()
    gc.disable()
    controller.tick(time.ticks_ms())
    began = time.ticks_us()
    while not show.result:
        wait = controller.tick(time.ticks_ms())
        console.wait(wait)
        now = time.ticks_us()
        took = time.ticks_diff(now, began)
        began = now
        frames += not wait
        taken += took
        if not wait:
            slowest = max(slowest, took)
        if was_fading and display.frame.changes:  # the first frame of a fade finds the wire free
            fading_frames += not wait
            fading_taken += took
        was_fading = display.frame.changes
    garbage = gc.mem_alloc() - before
    gc.enable()
    bus.close()
    return fading_frames * 1e6 / fading_taken, frames * 1e6 / taken, slowest / 1000, garbage


def light_one(keys):
    """Returns the driver."""
    panel = make_panel(keys)
    driver = load_driver(panel.driver)
    lit = driver(panel, driver.connect(panel), panel.brightness())
    lit.probe(0, 0)
    return lit


def plain_bit_planes():
    """A frame for a 64x64 HUB75 panel, set a pixel at a time in five bit planes."""
    planes = bytearray(5 * 2048)
    colours = [(0, 0, 0), (0, 0, 16), (20, 16, 0)]
    frame = bytes(pixel % 3 for pixel in range(4096))

    def draw():
        for pixel in range(4096):
            red, green, blue = colours[frame[pixel]]
            shift = pixel // 2048 * 3
            for bit in range(5):
                at = bit * 2048 + pixel % 2048
                lit = red >> bit & 1 | (green >> bit & 1) << 1 | (blue >> bit & 1) << 2
                planes[at] = planes[at] & ~(7 << shift) | lit << shift

    return timed(draw)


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


def frames(keys, side, pace_ms, most_frames):
    """The slowest redraw, and the slowest frame with its steps, once the show has dissolved in."""
    gc.collect()
    panel = make_panel(keys)
    display = Display(panel, Nowhere(), panel.brightness())
    buffers = Buffers(side * side)
    show = Show(new_programme(side, buffers), buffers, display.frame, ShowSettings({}).theme())
    display.present_still()
    show.skip(1)
    redraw = frame = 0
    while not show.result and most_frames:
        began = time.ticks_us()
        show.advance(pace_ms, 1000 * pace_ms)
        stepped = time.ticks_us()
        show.draw()
        display.present(pace_ms)
        drawn = time.ticks_us()
        redraw = max(redraw, time.ticks_diff(drawn, stepped))
        frame = max(frame, time.ticks_diff(drawn, began))
        most_frames -= 1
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
