import contextlib
import time
from pathlib import Path

from glowmaze.board.install import Install
from glowmaze.board.link import Link
from glowmaze.board.port import Port
from glowmaze.board.repl import Repl
from glowmaze.panels import DEFAULT_PANEL, load_panel
from glowmaze.virtual.leds import Leds
from glowmaze.virtual.unix import UnixBoard


@contextlib.contextmanager
def unix_board(image, panel=DEFAULT_PANEL):
    with (
        contextlib.closing(UnixBoard(Leds(load_panel(panel)), Path(image))) as board,
        board.running(),
    ):
        yield board


def flashed_image(path):
    with unix_board(path) as board, Port(board.port) as port:
        Install(Repl(port), None, None).carry_out(lambda size: None)
    return path


@contextlib.contextmanager
def linked(port_name):
    with Port(port_name) as port:
        link = Link(port)
        link.greet()
        yield link


class Files:
    """A board's files, through its REPL. The board restarts afterwards."""

    def __init__(self, board):
        self._port = Port(board.port)

    def __enter__(self):
        self.repl = Repl(self._port)
        return self

    def __exit__(self, *exception):
        with self._port:
            Link(self._port).restart()

    def __getitem__(self, path):
        return self.repl.call("eval", f"open({path!r}, 'rb').read()")

    def __setitem__(self, path, data):
        self.repl.call("exec", f"with open({path!r}, 'wb') as f: f.write({data!r})")

    def names(self, folder=""):
        return set(self.repl.call("names", folder))


def wait_until(condition, seconds=10):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)
