"""What the page downloads, when it does, and what it says if a download is cut short."""

import contextlib
import functools
import http.server
import threading

import pytest
from playwright.sync_api import expect

import glowmaze
from glowmaze.files.forms import parse
from rigs.interpreters import ROOT
from rigs.mazes import essence
from studio.browser import SITE, Studio, chromium

INPUTS = ROOT / "tests" / "host" / "inputs"


class Cutter(http.server.SimpleHTTPRequestHandler):
    """Sends only part of each file whose name holds the server's `cut`."""

    def handle(self):
        with contextlib.suppress(ConnectionError):  # a page may close during a download
            super().handle()

    def send_header(self, name, value):
        if name != "Content-Length" or self.server.tells_length:
            super().send_header(name, value)

    def copyfile(self, source, target):
        data = source.read()
        is_cut = self.server.cut and self.server.cut in self.path.rpartition("/")[2]
        target.write(data[: len(data) * 2 // 5] if is_cut else data)

    def log_message(self, *message):
        pass


@pytest.fixture
def server():
    handler = functools.partial(Cutter, directory=SITE)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.cut, server.tells_length = "", True
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def studio(server, tmp_path):
    with chromium(tmp_path) as browser:
        yield Studio(browser, f"http://127.0.0.1:{server.server_port}/")


def open_file(studio, name, says=None):
    studio.field("Open a file").set_input_files(INPUTS / name)
    expect(studio.notice).to_contain_text(says or f"Opened {name}")


def test_numpy_is_fetched_once_and_only_when_a_picture_is_opened(launch):
    studio = launch().open(tab="draw")

    def wheels():
        return [url for url in studio.requests if "numpy" in url]

    open_file(studio, "clean.txt")
    assert essence(parse(studio.saved("png")).maze) == essence(glowmaze.load(INPUTS / "clean.txt"))
    assert wheels() == []
    for name in ("thin-walls.jpg", "green-red-ends.png"):
        open_file(studio, name)
        assert essence(studio.maze()) == essence(glowmaze.load(INPUTS / name))
    assert len(wheels()) == 1


def test_a_pgm_opens(launch):
    studio = launch().open(tab="draw")
    open_file(studio, "robot-map.pgm", "under Start")
    studio.choose(Start="0,0", Goal="4,3")
    studio.press("Read it again")
    expect(studio.pane).to_contain_text("The shortest route has 11 moves")


@pytest.mark.parametrize(
    ("name", "tells_length"),
    [("asm.wasm", True), ("asm.mjs", True), ("stdlib", False), ("python-", False)],
)
def test_a_cut_download_of_python_says_so(server, studio, name, tells_length):
    server.cut, server.tells_length = name, tells_length
    studio.page.goto(studio.address)
    expect(studio.notice).to_contain_text("download of Python was cut short")
    expect(studio.stage).not_to_contain_text("Fetching Python")
    server.cut = ""
    studio.reload()
    expect(studio.button("Step back")).to_be_enabled()


@pytest.mark.parametrize("tells_length", [True, False])
def test_a_cut_download_of_numpy_says_so_and_is_tried_again(server, studio, tells_length):
    server.cut, server.tells_length = "numpy", tells_length
    studio.open(tab="draw")
    open_file(studio, "thin-walls.png", "download of NumPy, which reads pictures, was cut short")
    open_file(studio, "clean.txt")
    server.cut = ""
    open_file(studio, "thin-walls.png")
