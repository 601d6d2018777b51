"""The studio in headless Chromium, which has no graphics card here. Rows are as in on_host.

The empty Pyodide is the published one, in a worker. The studio starts sooner than that because its
Python is compiled when the site is built.
"""

import contextlib
import gzip
import statistics
import tempfile
import time
import timeit
from functools import partial

import glowmaze
from glowmaze.files.forms import parse
from glowmaze.flashing.build import TARGETS
from glowmaze.playing.player import Player
from glowmaze_core.solvers import SOLVERS
from glowmaze_firmware.show.themes import THEMES
from glowmaze_studio.choices import Choices
from rigs.interpreters import ROOT
from rigs.mazes import essence
from rigs.styles import in_pixels, lattice, saved
from studio.browser import SITE, Studio, chromium, served

PYODIDE = ROOT / "host" / "studio" / "node_modules" / "pyodide"
PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
)

# Notes the time of each picture that reaches the panel, unless a newer show is on its way.
SPY = """
window.drawn = [];
const put = CanvasRenderingContext2D.prototype.putImageData;
CanvasRenderingContext2D.prototype.putImageData = function (image, ...place) {
    put.call(this, image, ...place);
    const isLit = image.data.some((value, at) => value && at % 4 < 3);
    const isOld = document.querySelector("[aria-label='Preparing the show']");
    if (this.canvas.className === "leds" && isLit && !isOld) drawn.push(performance.now());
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
CHOOSE = """async (field, value) => {
    const began = performance.now();
    drawn.length = 0;
    field.value = value;
    field.dispatchEvent(new Event("change"));
    while (!drawn.length) await new Promise((done) => setTimeout(done, 1));
    return drawn[0] - began;
}"""
# A paused show draws just once, while it is still marked as on its way.
RECOLOUR = """async (field, value) => {
    const picture = () => document.querySelector("canvas.leds").toDataURL();
    const before = picture(), began = performance.now();
    field.value = value;
    field.dispatchEvent(new Event("change"));
    while (picture() === before) await new Promise((done) => setTimeout(done, 1));
    return performance.now() - began;
}"""
# Pyodide as it is published, in a worker as ours is.
START_PYODIDE = """() => new Promise((done) => {
    const code = `import { loadPyodide } from "${location.href}pyodide.mjs";
        await loadPyodide({ indexURL: "${location.href}" });
        postMessage(0);`;
    const script = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
    new Worker(script, { type: "module" }).onmessage = () => done(performance.now() / 1000);
})"""
VISITS = 3


def rows():
    with served() as address:
        yield from starting(address)
        yield large_picture(address)
        with new_studio(address) as studio:
            refreshes = studio.page.evaluate(COUNT_REFRESHES)
            yield frame_rate(studio.open(), refreshes)
            yield going_back(studio)
            yield first_frame(studio)
    yield download()


@contextlib.contextmanager
def new_studio(address):
    """In a browser that has never run before, so that nothing is cached."""
    with tempfile.TemporaryDirectory() as profile, chromium(profile) as browser:
        studio = Studio(browser, address)
        studio.page.add_init_script(SPY)
        yield studio


def starting(address):
    """The two take turns, so that a slow spell of the machine falls on each alike."""
    with served(PYODIDE) as bare:
        visits = [(*first_visit(address), empty_pyodide(bare)) for _ in range(VISITS)]
    first, ready, empty = map(statistics.median, zip(*visits, strict=True))
    baseline = f"Python is ready after {ready:.1f} s"
    yield "the studio's first picture", "1 s", f"{first:.2f} s", baseline, first <= 1
    yield (
        "the studio's Python ready, with its first show",
        "within 0.5 s of an empty Pyodide",
        f"{ready:.2f} s",
        f"an empty Pyodide: {empty:.2f} s",
        ready <= empty + 0.5,
    )


def first_visit(address):
    """The seconds until the first picture, and until Python has taken the show over."""
    with new_studio(address) as studio:
        studio.page.goto(address)
        is_ready = "document.querySelector('.stage[aria-busy=false]') && performance.now() / 1000"
        ready = studio.page.wait_for_function(f"() => {is_ready}").json_value()
        return studio.page.evaluate("drawn[0] / 1000"), ready


def empty_pyodide(address):
    with new_studio(address) as blank:
        blank.page.goto(address)
        return blank.page.evaluate(START_PYODIDE)


def large_picture(address):
    """Each is the first picture of a visit, so its time includes fetching and starting NumPy."""
    maze = glowmaze.generate(100, 100)
    ours, on_host = [], []
    for kind, *colours in (["PNG"], ["JPEG", "navy", "#ffe8b0"]):
        data = saved(in_pixels(lattice(maze), 2, 18, 0, *colours).resize((2000, 2000)), kind)
        ours.append(statistics.median(opening(address, data, maze) for _ in range(VISITS)))
        on_host.append(min(timeit.repeat(partial(parse, data), number=1, repeat=VISITS)))
    return (
        "the studio reading a 2000x2000 picture",
        "2 s",
        "PNG {:.2f} s, tinted JPEG {:.2f} s".format(*ours),
        "on CPython: {:.2f} s, {:.2f} s".format(*on_host),
        max(ours) <= 2,
    )


def opening(address, data, maze):
    with new_studio(address) as studio:
        field = studio.open(tab="draw").field("Open a file")
        began = time.perf_counter()
        field.set_input_files({"name": "picture", "mimeType": "", "buffer": data})
        studio.page.wait_for_function("() => document.body.textContent.includes('Opened picture')")
        taken = time.perf_counter() - began
        assert essence(studio.maze()) == essence(maze)
        return taken


def first_frame(studio):
    """The slowest median of any solver, for a new seed and for a new theme late in the show."""
    ours, wholes = [], []
    studio.choose(Panel="hub75-64x64", Solver="", Size="64x64")
    for solver in SOLVERS:
        studio.field("Solver").select_option(solver)
        ours.append(statistics.median(choosing(studio, "Seed", seed) for seed in range(2, 7)))
        began = time.perf_counter()
        studio.choose(Seed=1)
        wholes.append(time.perf_counter() - began)
        studio.seek(int(studio.slider.get_attribute("max")) * 9 // 10)
        themes = reversed(THEMES)  # as the first is on the panel already
        ours.append(statistics.median(choosing(studio, "Theme", one, RECOLOUR) for one in themes))
    return (
        "the studio from a choice to its first frame, 64x64 rooms and LEDs",
        "200 ms",
        f"{max(ours):.0f} ms",
        f"working out the whole show: {min(wholes):.1f} to {max(wholes):.1f} s",
        max(ours) <= 200,
    )


def choosing(studio, label, value, script=CHOOSE):
    studio.page.wait_for_timeout(300)  # so that the last choice is playing
    return studio.field(label).evaluate(script, str(value))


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
