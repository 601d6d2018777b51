"""Answers the host's requests, and otherwise never speaks. See docs/protocol.md."""

from glowmaze_core.builder import most_loops
from glowmaze_core.chart import MAX_ROOMS as MOUSE_ROOMS
from glowmaze_core.compat import const
from glowmaze_core.dice import MAX_SEED
from glowmaze_core.solvers import ALL, SOLVERS

from .controller import Controller
from .display import Display
from .parcel import Parcel, sized_maze
from .protocol import MAX_LINE, REPLY, REQUEST, VERSION, LineReader, number, seal, unseal
from .settings import Settings
from .show import AUTO, Programme

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Protocol

    from .display import Bus

    class Link(Protocol):
        def read(self) -> int:
            """The next byte, or -1 if none is waiting."""

        def write(self, line: bytes) -> None: ...


MAX_NUMBER = const(999999999)
MAX_PACE_MS = const(2000)
_PARCEL_MS = const(3000)
_PROBE_MS = const(600000)


class Server:
    def __init__(
        self, link: "Link", controller: Controller, connect: "Callable[[Settings], Bus]", build: str
    ) -> None:
        self.fault = "ok"  # why there is no display
        self._link = link
        self._controller = controller
        self._connect = connect
        self._build = build
        self._reader = LineReader()
        self._parcel: Parcel | None = None
        self._verbs: dict[str, Callable[[list[str]], str]] = {
            "hello": self._hello,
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
        for _ in range(3 * MAX_LINE):
            byte = self._link.read()
            if byte < 0:
                return
            line = self._reader.feed(byte)
            if line and not line.startswith(REPLY.encode()):
                self._link.write(b"\n" + seal(REPLY + self._answer(line)) + b"\n")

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
        except (ValueError, OSError) as error:
            problem = f"refused {error}"
        except LookupError as error:
            problem = f"lost {error}"
        except MemoryError as error:
            problem = f"too-large {error}"
        return f"{tag} error {problem[:100]}"

    def _hello(self, words: list[str]) -> str:
        controller = self._controller
        display = controller.display
        size, state = "0x0", self.fault
        if display:
            size = f"{display.settings.width}x{display.settings.height}"
            state = "ok" if display.answers else "silent"
        shelf = controller.shelf
        stored, skipped = (0, []) if shelf is None else (len(shelf), shelf.skipped)
        listed = ",".join([str(index) for index in skipped[:8]]) or "-"
        rooms = controller.stage.rooms
        return f"glowmaze {VERSION} {self._build} {size} {state} {rooms} {stored} {listed}"

    def _panel(self, words: list[str]) -> str:
        """Tell the settings; given new ones, use those until the next reset."""
        if words:
            settings = Settings(words)
            self._controller.display = Display(settings, self._connect(settings))
            self._controller.clear_stage(0)
        return " ".join(self._display().settings.words)

    def _pace(self, words: list[str]) -> str:
        (pace,) = words
        self._controller.pace_ms = number(pace, 0, MAX_PACE_MS)
        return ""

    def _load(self, words: list[str]) -> str:
        self._parcel = Parcel(words, self._controller.stage.cells)
        self._controller.clear_stage(_PARCEL_MS)
        return ""

    def _rooms(self, words: list[str]) -> str:
        offset, digits = words
        self._arriving().add(offset, digits)
        self._controller.clear_stage(_PARCEL_MS)
        return ""

    def _run(self, words: list[str]) -> str:
        controller = self._controller
        word, solver, seed_word, limit_word = words[:4]
        run = number(word, 1, MAX_NUMBER)
        if controller.journal and controller.journal.run == run:
            return ""  # a repeat, after a lost reply
        if solver not in SOLVERS and solver != AUTO and solver != ALL:
            raise ValueError("no such solver")
        seed, limit = number(seed_word, 0, MAX_SEED), number(limit_word, 0, MAX_NUMBER)
        if len(words) > 4:
            width, height, loops = words[4:]
            maze = sized_maze(width, height, False, controller.stage.cells)
            count = number(loops, 0, most_loops(maze.width, maze.height))
        else:
            parcel = self._arriving()
            self._parcel = None
            maze, count = parcel.unwrap(), -1
        if solver == "mouse" and maze.rooms > MOUSE_ROOMS:
            raise MemoryError(f"the mouse takes {MOUSE_ROOMS} rooms")
        controller.play(Programme(maze, seed, solver, limit, count), run)
        return ""

    def _report(self, words: list[str]) -> str:
        run, offset = words
        journal = self._controller.journal
        if journal is None or journal.run != number(run, 1, MAX_NUMBER):
            raise LookupError("no such run")
        symbols, last = journal.page(number(offset, 0, MAX_NUMBER))
        state = "paused" if self._controller.paused else "running"
        if journal.result and last:
            state = journal.result
        return f"{state} {journal.ticks} {journal.checksum} {symbols or '-'}"

    def _probe(self, words: list[str]) -> str:
        led_word, channel_word = words
        display = self._display()
        led = number(led_word, 0, display.settings.leds - 1)
        channel = number(channel_word, 0, display.panel.channels - 1)
        self._parcel = None
        self._controller.clear_stage(_PROBE_MS)
        display.panel.wake()
        display.panel.probe(led, channel)
        return ""

    def _resume(self, words: list[str]) -> str:
        self._controller.clear_stage(0)
        return ""

    def _display(self) -> Display:
        if self._controller.display is None:
            raise ValueError("no panel")
        return self._controller.display

    def _arriving(self) -> Parcel:
        if self._parcel is None or not self._controller.is_still():
            raise LookupError("no maze is being loaded")
        return self._parcel
