"""Checks that run on MicroPython. show_digest also runs on CPython, for comparison.

A maze is a header and digits; or else a width, a height, a seed, loops and a builder.
"""

import gc
from binascii import crc32

from glowmaze_core.maze import Maze
from glowmaze_firmware.buffers import Buffers
from glowmaze_firmware.button import Button
from glowmaze_firmware.controller import Controller
from glowmaze_firmware.display import Display
from glowmaze_firmware.drivers import make_panel
from glowmaze_firmware.link.host_run import HostRun
from glowmaze_firmware.link.maze_codec import MazeDecoder
from glowmaze_firmware.link.protocol import seal
from glowmaze_firmware.link.server import Server
from glowmaze_firmware.show.playlist import Playlist
from glowmaze_firmware.show.programme import Programme, Recipe
from glowmaze_firmware.show.settings import ShowSettings
from glowmaze_firmware.show.show import Show

FRAME_MS = 21


class Nowhere:
    def write(self, chip, data):
        pass


class Script:
    """A serial port that reads from `text`, and keeps the last reply."""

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


def programme(buffers, solver, maze):
    """A solver that is bytes is the source of a user's."""
    if len(maze) == 5:
        width, height, seed, loops, builder = maze
        blank = Maze(width, height, False, buffers.cells)
        made = Programme(blank, seed, buffers.work, Recipe(builder, loops, seed & 1))
    else:
        decoder = MazeDecoder(maze[0], buffers.cells)
        decoder.add("0", maze[1].decode())
        made = Programme(decoder.finish(), 7, buffers.work)
    made.solver, made.limit = solver, 3
    if type(solver) is bytes:
        from glowmaze_firmware.user_solver import run_source

        made.solver, made.recording = "mine.py", run_source(solver, made.maze)
    return made


def controller_for(keys, *buttons):
    panel = make_panel(keys)
    display = Display(panel, Nowhere(), panel.brightness())
    return Controller(Buffers(400), display, Playlist(ShowSettings({}), 1), *buttons)


def show_digest(keys, solver, maze):
    """A checksum of every frame as it would go down the wire, fades and all."""
    controller = controller_for(keys)
    controller.play(programme(controller.buffers, solver, maze))
    show, display = controller.show, controller.display
    digest = 0
    while not show.result:
        show.advance(3 * FRAME_MS, 1000 * FRAME_MS)
        show.draw()
        display.present(3 * FRAME_MS)
        digest = crc32(display.driver.buffer, crc32(str(show.step).encode(), digest))
    return show.result, show.ticks, digest


def locked_show(keys, solver, maze):
    """Play a host's run in the firmware's loop with the heap locked. Returns its ticks."""
    import micropython

    controller = controller_for(keys, Button(lambda: 1))
    server = Server(Script(), controller, Nowhere())
    run = HostRun(1, FRAME_MS)
    run.update = lambda show, sent: None  # which closes the report with text, once
    controller.play(programme(controller.buffers, solver, maze), run)
    show = controller.show
    now = 0
    micropython.heap_lock()
    while not show.result:
        server.serve()
        now += 3 * FRAME_MS
        controller.tick(now)
    micropython.heap_unlock()
    return show.result, show.ticks


def drive(source, maze):
    """What a user's solver does on this interpreter."""
    recording = programme(Buffers(400), source, maze).recording
    return list(recording.headings()), recording.error, recording.line


def show_bytes(side):
    """The heap that a show holds, with its maze."""
    display = controller_for({"width": 16, "height": 16}).display
    theme = ShowSettings({}).theme()
    for size in (9, side):  # the first time round loads the code
        buffers = show = None
        gc.collect()
        before = gc.mem_alloc()
        buffers = Buffers(size * size)
        made = programme(buffers, "search", (size, size, 1, 5, "kruskal"))
        show = Show(made, buffers, display.frame, theme)
        show.skip(10**6)
    gc.collect()
    return gc.mem_alloc() - before


def heap_drift(keys, mazes):
    """How the heap in use changes over many mazes, the host's and the board's own in turn."""
    port = Script()
    controller = controller_for(keys)
    server = Server(port, controller, Nowhere())

    def ask(request):
        port.text, port.at = seal("#1 " + request) + b"\n", 0
        server.serve()
        assert port.reply.startswith(b"\n!1 ok"), port.reply

    def play(run):
        ask("pace 0")
        ask(f"run {run} search {run} 0 9 9 kruskal 4 far" if run & 1 else "resume")
        now = 0
        while not (controller.show and controller.show.result):
            now += 250
            controller.tick(now)

    used = [0, 0]
    for index, runs in enumerate((range(1000, 1200), range(1200, 1200 + mazes))):
        for run in runs:
            play(run)
        play(999 - 2 * index)
        gc.collect()
        used[index] = gc.mem_alloc()
    return used[1] - used[0]


def real_robot(cells, diagonals, locked):
    """Crash, prove, race and save in a contest maze of 8x8 rooms. No step may allocate."""
    from glowmaze_core import map_file, motion, robot
    from glowmaze_core.explorer import Explorer
    from glowmaze_core.mouse import half_steps
    from glowmaze_core.workspace import Workspace

    if locked:
        import micropython
    maze = Maze(8, 8, False, bytearray(cells))
    maze.start = 56
    body = (half_steps.SimulatedDiagonalRobot if diagonals else robot.SimulatedRobot)(maze)
    course = robot.course_of(maze)
    explorer = Explorer(body, course, Workspace(64), motion.timed_costs(course, 4, 2, 0.125, 0.25))
    total = 0
    for start, most in ((explorer.steps, 30), (explorer.prove, 9999), (explorer.race, 9999)):
        body.__init__(maze)
        drive = start()
        if locked:
            micropython.heap_lock()
        for step in drive:
            total = (31 * total + step) & 0xFFFFF
            most -= 1
            if not most:
                break
        if locked:
            micropython.heap_unlock()
    map_file.load_map(explorer, map_file.save_map(explorer))
    return total, map_file.save_map(explorer), motion.race_moves(explorer)
