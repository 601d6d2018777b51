"""Answers the host's requests, and otherwise never speaks. See docs/protocol.md."""

import json
from binascii import a2b_base64, b2a_base64

from glowmaze_core.builders import load_builder, most_loops
from glowmaze_core.compat import collect_garbage, const
from glowmaze_core.maze import MAX_SIDE, Maze
from glowmaze_core.prng import MAX_SEED
from glowmaze_core.solvers import ALL, SOLVERS

from ..config import AUTO
from ..controller import Controller
from ..display import Display
from ..drivers import make_panel
from ..drivers.panel import Panel
from ..show.programme import Programme, Recipe
from ..show.settings import MAX_PACE_MS
from .host_run import HostRun
from .maze_codec import MazeDecoder, sized_maze
from .protocol import (
    CHUNK_BYTES,
    MAX_LINE,
    MAX_NUMBER,
    REPLY,
    REQUEST,
    VERSION,
    LineReader,
    checksum,
    number,
    seal,
    unseal,
)

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Protocol

    from glowmaze_core.driving.recording import Recording

    from ..drivers.driver import Bus

    class SerialPort(Protocol):
        def read(self) -> int:
            """The next byte, or -1 if none is waiting."""

        def write(self, line: bytes) -> None: ...

    class Device(Protocol):
        """What differs between a board and the simulator."""

        build: str
        fault: str  # why there is no display
        skipped: list[int]  # the stored mazes that could not be played, counted from 1

        def connect(self, panel: Panel) -> Bus: ...

        def restart(self) -> None: ...

        def run_source(self, source: bytes, maze: Maze) -> Recording: ...


# In place of a solver's name: the upload is a user's solver, or the recording of one.
SOURCE, RECORDING = "source", "recording"
_LOADING_MS = const(3000)
_PROBE_MS = const(600000)


class Server:
    def __init__(self, port: "SerialPort", controller: Controller, device: "Device") -> None:
        self.run: HostRun | None = None  # the last one, which is kept until the next
        self._port = port
        self._controller = controller
        self._device = device
        self._reader = LineReader()
        self._maze: MazeDecoder | None = None
        self._upload = bytearray()
        self._download = b""
        self._has_resumed = False
        self._recording: Recording | None = None
        self._pace_ms = controller.playlist.settings.pace_ms
        self._verbs: dict[str, Callable[[list[str]], str]] = {
            "hello": self._hello,
            "read": self._read,
            "write": self._write,
            "panel": self._panel,
            "pace": self._pace,
            "load": self._load,
            "rooms": self._rooms,
            "run": self._run,
            "report": self._report,
            "probe": self._probe,
            "resume": self._resume,
        }

    def serve(self) -> None:
        """Take a few lines' worth of input at most, so that no flood of it can stop the frames."""
        self._has_resumed = False
        for _ in range(3 * MAX_LINE):
            byte = self._port.read()
            if byte < 0:
                return
            line = self._reader.feed(byte)
            if line and not line.startswith(REPLY.encode()):
                self._port.write(b"\n" + seal(REPLY + self._answer(line)) + b"\n")
                if self._has_resumed:  # the show must begin before the next request is answered
                    return

    def _answer(self, line: bytes) -> str:
        try:
            words = unseal(line)
            if len(words) < 2 or not words[0].startswith(REQUEST):
                raise ValueError
            tag = number(words[0][1:], 1, 9999)
        except ValueError:
            return "0 error damaged"
        self._controller.hear_host()
        try:
            if words[1] not in self._verbs:
                raise ValueError("no such request")
            return f"{tag} ok {self._verbs[words[1]](words[2:])}".rstrip()
        except (ValueError, OSError, ImportError) as error:
            problem = f"refused {error}"
        except LookupError as error:
            problem = f"lost {error}"
        except MemoryError as error:
            problem = f"too-large {error}"
        problem = "".join([letter if " " <= letter <= "~" else "?" for letter in problem[:100]])
        return f"{tag} error {problem}"

    def _hello(self, words: list[str]) -> str:
        controller, device = self._controller, self._device
        display, mazes = controller.display, controller.playlist.mazes
        size, state = "0x0", device.fault
        if display:
            size = f"{display.panel.width}x{display.panel.height}"
            state = "ok" if display.answers else "silent"
        stored = mazes.count if mazes else 0
        skipped = ",".join([str(index) for index in device.skipped[:8]]) or "-"
        rooms = controller.most_rooms
        return f"glowmaze {VERSION} {device.build} {size} {state} {rooms} {stored} {skipped}"

    def _read(self, words: list[str]) -> str:
        """A piece of the settings or of the recording, with the checksum of the whole."""
        what, offset = words[0], number(" ".join(words[1:]), 0, MAX_NUMBER)
        if not offset:
            self._download = self._describe(what)
        data = self._download
        piece = b2a_base64(data[offset : offset + CHUNK_BYTES]).decode().strip()
        return f"{len(data)} {checksum(data)} {piece or '-'}"

    def _describe(self, what: str) -> bytes:
        if what == RECORDING:
            if self._recording is None:
                raise LookupError("no recording")
            return self._recording.encode()
        if what != "settings":
            raise ValueError("nothing of that name to read")
        display, playlist = self._controller.display, self._controller.playlist
        fields = {
            "panel": display.panel.keys if display else None,
            "show": playlist.settings.given,
            "failures": playlist.failures,
        }
        return json.dumps(fields).encode()

    def _write(self, words: list[str]) -> str:
        word, piece = words
        offset = number(word, 0, MAX_NUMBER)
        if offset > len(self._upload):
            raise LookupError("the upload's beginning is gone")
        data = a2b_base64(piece)
        try:
            self._upload[offset:] = data
        except MemoryError:  # the buffers may be those of the largest maze, and not be needed
            self._maze = None
            self._controller.make_room(1)
            self._upload[offset:] = data
        return ""

    def _uploaded(self, expected: str) -> bytes:
        if checksum(self._upload) != expected:
            raise LookupError("that is not what was uploaded")
        return bytes(self._upload)

    def _panel(self, words: list[str]) -> str:
        """Use the uploaded panel until the next reset."""
        (expected,) = words
        keys = json.loads(self._uploaded(expected))
        if type(keys) is not dict:
            raise ValueError("not a panel")
        panel = make_panel(keys)
        controller = self._controller
        if controller.display and controller.display.panel.keys == panel.keys:
            return ""  # a repeat, for which the heap may have no pieces left that are large enough
        brightness = panel.brightness(controller.playlist.settings.keys["brightness"])
        bus = self._connect(panel)
        controller.hold(0)
        controller.display = None
        self._device.fault = "no-memory"
        controller.make_room(1)  # the next show will take what it needs beside this panel
        collect_garbage()  # or the new display could not take the old one's place
        controller.display = Display(panel, bus, brightness)
        return ""

    def _connect(self, panel: Panel) -> "Bus":
        """If the board cannot drive the new panel, the old one gets its bus back."""
        try:
            return self._device.connect(panel)
        except Exception:
            display = self._controller.display
            if display:
                display.driver.bus = self._device.connect(display.panel)
            raise

    def _pace(self, words: list[str]) -> str:
        (pace,) = words
        self._pace_ms = number(pace, 0, MAX_PACE_MS)
        return ""

    def _load(self, words: list[str]) -> str:
        self._maze = MazeDecoder(words, self._cells_for(words))
        self._controller.hold(_LOADING_MS)
        return ""

    def _rooms(self, words: list[str]) -> str:
        offset, digits = words
        self._arriving().add(offset, digits)
        self._controller.hold(_LOADING_MS)
        return ""

    def _run(self, words: list[str]) -> str:
        run_word, solver, seed_word, extra = words[:4]
        run = HostRun(number(run_word, 1, MAX_NUMBER), self._pace_ms)
        if self.run and self.run.number == run.number and not self.run.is_lost:
            return ""  # a repeat, after a lost reply
        self._display()
        seed = number(seed_word, 0, MAX_SEED)
        limit = 0
        if solver in SOLVERS or solver in (AUTO, ALL):
            limit = number(extra, 0, MAX_NUMBER)
        elif solver not in (SOURCE, RECORDING):
            raise ValueError("no such solver")
        maze, recipe = self._new_maze(words[4:]) if len(words) > 4 else self._loaded_maze()
        if solver in SOLVERS and not SOLVERS[solver].takes(maze.rooms):
            raise MemoryError(f"{solver} takes {SOLVERS[solver].most_rooms} rooms")
        # Only now, as the buffers have shrunk to the maze.
        upload = self._uploaded(extra) if solver in (SOURCE, RECORDING) else b""

        controller = self._controller
        controller.hold(0)
        programme = Programme(maze, seed, controller.buffers.work, recipe)
        programme.solver, programme.limit = solver, limit
        if solver == SOURCE:
            programme.recording = self._device.run_source(upload, maze)
        elif solver == RECORDING:
            from glowmaze_core.driving.recording import decode

            programme.recording = decode(upload)
        controller.play(programme, run)
        self.run, self._recording = run, programme.recording
        return ""

    def _new_maze(self, words: list[str]) -> tuple[Maze, Recipe]:
        width, height, builder, loops, ends = words
        maze = sized_maze(width, height, False, self._cells_for(words))
        load_builder(builder)
        if ends not in ("corners", "far"):
            raise ValueError("no such ends")
        count = number(loops, 0, most_loops(maze.width, maze.height))
        return maze, Recipe(builder, count, ends == "far")

    def _loaded_maze(self) -> tuple[Maze, None]:
        decoder = self._arriving()
        self._maze = None
        return decoder.finish(), None

    def _report(self, words: list[str]) -> str:
        word, offset = words
        run = self.run
        if run is None or run.is_lost or run.number != number(word, 1, MAX_NUMBER):
            raise LookupError("no such run")
        symbols, last = run.page(number(offset, 0, MAX_NUMBER))
        state = "paused" if self._controller.paused else "running"
        if run.result and last:
            state = run.result
        return f"{state} {run.ticks} {run.walked} {run.checksum} {symbols or '-'}"

    def _probe(self, words: list[str]) -> str:
        led_word, channel_word = words
        display = self._display()
        led = number(led_word, 0, display.panel.leds - 1)
        channel = number(channel_word, 0, display.driver.channels - 1)
        self._maze = None
        self._controller.hold(_PROBE_MS)
        display.driver.wake()
        display.driver.probe(led, channel)
        return ""

    def _resume(self, words: list[str]) -> str:
        self._controller.resume()
        self._has_resumed = True
        return ""

    def _cells_for(self, words: list[str]) -> bytearray:
        """The cells for a maze whose width and height are the first words."""
        width, height = words[:2]
        rooms = number(width, 1, MAX_SIDE) * number(height, 1, MAX_SIDE)
        controller = self._controller
        if rooms > controller.most_rooms:
            raise MemoryError(f"this board holds {controller.most_rooms} rooms")
        controller.make_room(rooms)
        if rooms > controller.buffers.rooms:
            self._device.restart()  # only a fresh heap has such large pieces; the host asks again
        return controller.buffers.cells

    def _display(self) -> Display:
        if self._controller.display is None:
            raise ValueError("no panel")
        return self._controller.display

    def _arriving(self) -> MazeDecoder:
        if self._maze is None or not self._controller.is_held():
            raise LookupError("no maze is being loaded")
        return self._maze
