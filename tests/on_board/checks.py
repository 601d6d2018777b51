"""Checks that run on MicroPython. show_digest also runs on CPython, for comparison."""

import gc
from binascii import crc32

from glowmaze_core.dice import seeded
from glowmaze_core.maze import Maze
from glowmaze_firmware.button import Button
from glowmaze_firmware.controller import Controller
from glowmaze_firmware.display import Display
from glowmaze_firmware.parcel import Parcel
from glowmaze_firmware.protocol import seal
from glowmaze_firmware.server import Server
from glowmaze_firmware.settings import Settings
from glowmaze_firmware.show import Programme, Show
from glowmaze_firmware.stage import Stage


class Nowhere:
    def write(self, chip, data):
        pass


class Script:
    """A link that reads from `text`, and keeps the last reply."""

    def __init__(self):
        self.text = self.reply = b""
        self.at = 0

    def read(self):
        if self.at == len(self.text):
            return -1
        self.at += 1
        return self.text[self.at - 1]

    def write(self, line):
        self.reply = line


def programme(stage, solver, parcel):
    """`parcel` is a header and digits; or else a width, a height, a seed and loops."""
    if len(parcel) == 4:
        return Programme(
            Maze(parcel[0], parcel[1], False, stage.cells), parcel[2], solver, 3, parcel[3]
        )
    arriving = Parcel(parcel[0], stage.cells)
    arriving.add("0", parcel[1].decode())
    return Programme(arriving.unwrap(), 7, solver, 3)


def show_digest(words, solver, parcel):
    """A checksum of every step, and of every frame as it would go down the wire."""
    stage = Stage(400)
    display = Display(Settings(words), Nowhere())
    settings = display.settings
    show = Show(programme(stage, solver, parcel), stage, settings.width, settings.height)
    digest = 0
    while not show.result:
        digest = crc32(str(show.tick()).encode(), digest)
        display.present(show, show.ticks & 7)
        digest = crc32(display.panel.buffer, digest)
    return show.result, show.ticks, digest


def locked_show(words, solver, parcel):
    """Play a host's run in the firmware's loop with the heap locked. Returns its ticks."""
    import micropython

    total = show_digest(words, solver, parcel)[1]
    stage = Stage(400)
    display = Display(Settings(words), Nowhere())
    controller = Controller(stage, display, seeded(1), None, Button(lambda: 1))
    server = Server(Script(), controller, None, "test")
    controller.play(programme(stage, solver, parcel), 1)
    show = controller.show
    now = 0
    micropython.heap_lock()
    while show.ticks < total - 1:  # the last tick closes the report, which is text
        server.serve()
        now += controller.tick(now)
    show.tick()
    micropython.heap_unlock()
    return show.result, show.ticks


def show_bytes(side):
    """The heap that a show holds, with its maze."""
    gc.collect()
    before = gc.mem_alloc()
    stage = Stage(side * side)
    show = Show(programme(stage, "search", (side, side, 1, 5)), stage, 16, 16)
    while not show.result:
        show.tick()
    gc.collect()
    return gc.mem_alloc() - before


def heap_drift(words, mazes):
    """How the heap in use changes over many mazes, the host's and the board's own in turn."""
    link = Script()
    controller = Controller(Stage(400), Display(Settings(words), Nowhere()), seeded(1))
    server = Server(link, controller, None, "test")

    def ask(request):
        link.text, link.at = seal("#1 " + request) + b"\n", 0
        server.serve()
        assert link.reply.startswith(b"\n!1 ok"), link.reply

    def play(run):
        ask("pace 0")
        ask(f"run {run} search {run} 0 9 9 4" if run & 1 else "resume")
        now = 0
        while not (controller.show and controller.show.result):
            now += 20
            controller.tick(now)

    used = [0, 0]
    for index, runs in enumerate((range(1000, 1010), range(1010, 1010 + mazes))):
        for run in runs:
            play(run)
        gc.collect()
        used[index] = gc.mem_alloc()
    return used[1] - used[0]
