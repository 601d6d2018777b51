"""The studio in headless Chromium, which has no graphics card here. Rows are as in on_host."""

import gzip
import statistics
import tempfile
import time

from glowmaze.flashing.build import TARGETS
from glowmaze.shows.player import Player
from glowmaze_core.solvers import SOLVERS
from glowmaze_studio.choices import Choices
from rigs.interpreters import ROOT
from studio.browser import SITE, Studio, chromium, served

PYODIDE = ROOT / "host" / "studio" / "node_modules" / "pyodide"
PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
)

# Notes the time of each picture that reaches the panel.
SPY = """
window.drawn = [];
const put = CanvasRenderingContext2D.prototype.putImageData;
CanvasRenderingContext2D.prototype.putImageData = function (image, ...place) {
    put.call(this, image, ...place);
    const isLit = image.data.some((value, at) => value && at % 4 < 3);
    if (this.canvas.className === "leds" && isLit) drawn.push(performance.now());
};
"""
COUNT_REFRESHES = """async () => {
    let count = 0;
    for (const end = performance.now() + 3000; performance.now() < end; count++)
        await new Promise(requestAnimationFrame);
    return count / 3;
}"""
STEP_BACK = """async (key) => {
    const began = performance.now();
    drawn.length = 0;
    key.click();
    while (!drawn.length) await new Promise((done) => setTimeout(done, 1));
    return drawn[0] - began;
}"""


def rows():
    with (
        served() as address,
        tempfile.TemporaryDirectory() as profile,
        chromium(profile) as browser,
    ):
        studio = Studio(browser, address)
        refreshes = studio.page.evaluate(COUNT_REFRESHES)
        studio.page.add_init_script(SPY)
        yield first_picture(studio)
        yield frame_rate(studio, refreshes)
        yield going_back(studio)
        yield download()


def first_picture(studio):
    first, ready = studio.open().page.evaluate("[drawn[0] / 1000, performance.now() / 1000]")
    baseline = f"Python is ready after {ready:.1f} s"
    return "the studio's first picture", "1 s", f"{first:.2f} s", baseline, first <= 1


def frame_rate(studio, refreshes):
    studio.choose(Panel="ws2812-32x32")
    studio.page.wait_for_timeout(7000)
    times = studio.page.evaluate("drawn.slice(-301)")
    rate = round(1000 * (len(times) - 1) / (times[-1] - times[0]))
    baseline = f"an empty page: {refreshes:.0f}"
    return "the studio playing 32x32 LEDs", "60 a second", str(rate), baseline, rate >= 60


def going_back(studio):
    """The slowest solver's median, over twenty steps late in its show."""
    ours, replays = [], []
    studio.choose(Size="32x32", Seed=1)
    for solver in SOLVERS:
        studio.choose(Solver=solver)
        at = int(studio.slider.get_attribute("max")) * 9 // 10
        studio.seek(at)
        studio.page.wait_for_timeout(500)
        key = studio.button("Step back")
        ours.append(statistics.median(key.evaluate(STEP_BACK) for _ in range(20)))
        chosen = Choices("ws2812-32x32", "rainbow", "kruskal", solver, "32x32", seed="1")
        player = Player(chosen.job(), chosen.screen_panel(), chosen.settings())
        player.seek(at)
        began = time.perf_counter()
        player.step_back()
        replays.append(1000 * (time.perf_counter() - began))
    return (
        "the studio's step back, 32x32 rooms",
        "100 ms",
        f"{max(ours):.0f} ms",
        f"playing it again on CPython: {max(replays):.0f} ms",
        max(ours) <= 100,
    )


def download():
    """Every file of the site, but of the firmware's builds only the largest: a board needs one.

    NumPy is left out, as it is fetched only when a picture is opened.
    """
    files = [file for file in SITE.rglob("*") if file.is_file() and "numpy" not in file.name]
    builds = [gzipped(file) for file in files if file.name.split("-")[0] in TARGETS]
    total = sum(map(gzipped, files)) - sum(builds) + max(builds)
    pyodide = sum(gzipped(PYODIDE / name) for name in PYODIDE_FILES)
    baseline = f"Pyodide alone: {pyodide:.1f} MB"
    return "the whole studio, gzipped", "8 MB", f"{total:.1f} MB", baseline, total <= 8


def gzipped(file):
    """Its size in MB."""
    return len(gzip.compress(file.read_bytes())) / 1e6
