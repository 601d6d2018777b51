from playwright.sync_api import expect

import glowmaze
from glowmaze_core.maze import SOUTH
from rigs.interpreters import ROOT
from rigs.mazes import essence

HANGS = "import itertools\ndef solve(robot):\n    sum(itertools.count())\n"
COUNTS_ITS_RUNS = """import math
math.runs = getattr(math, "runs", 0) + 1
print("run", math.runs)
"""


def test_running_failing_and_stopping(studio, cli):
    studio.open(tab="program", seed=5)
    editor = studio.field("Your solver's code")
    studio.choose(File="tremaux.py")
    studio.press("Run")
    options = ["--panel", "ws2812-16x16", "--seed", 5, "--solver", ROOT / "examples" / "tremaux.py"]
    (report,) = cli("sim", *options, "--json").objects
    expect(studio.pane).to_contain_text(f"{report['walked']} rooms walked, verified")
    assert studio.last_frame() == report["checksum"]

    studio.press("New")
    studio.write_code("def solve(robot):\n    print('<b>hi</b>')\n    robot.fly()\n")
    editor.press("Control+Enter")
    expect(studio.pane).to_contain_text("mine.py failed: line 3: AttributeError")
    expect(studio.page.locator(".cm-lintRange-error").first).to_contain_text("robot")
    expect(studio.field("What it printed")).to_have_value("<b>hi</b>\n")

    studio.write_code("def solve(robot):\n    while True:\n        pass\n")
    studio.press("Run")
    expect(studio.pane).to_contain_text("line 2: an endless loop")

    studio.write_code(HANGS)
    studio.button("Run").click()
    studio.press("Stop")
    expect(studio.notice).to_contain_text("the solver was stopped")
    studio.press("Run")
    expect(studio.notice).to_contain_text("mine.py: it hangs")
    expect(editor).to_contain_text("sum(itertools.count())")
    expect(studio.button("Run")).to_be_visible()


def test_a_stroke_does_not_run_the_chosen_solver(studio):
    studio.open(tab="program", seed=6).press("New")
    studio.write_code(COUNTS_ITS_RUNS)
    studio.press("Run", "Draw", "Clear")
    studio.plan.press("Shift+ArrowDown")
    assert not studio.maze().has_door(0, SOUTH)
    studio.press("Program")
    expect(studio.field("What it printed")).to_have_value("run 2\n")


def test_stopping_a_solver_keeps_the_drawing_and_the_choices(studio):
    studio.open(tab="program", seed=7).press("New")
    studio.write_code(HANGS)
    studio.button("Run").click()
    studio.button("Watch").click()
    studio.field("Theme").select_option("ocean")
    studio.button("Draw").click()
    studio.button("Clear").click()
    studio.button("Watch").click()
    studio.press("Stop")
    assert essence(studio.maze()) == essence(glowmaze.generate(8, 8, loops=49))
    expect(studio.field("Theme")).to_have_value("ocean")
    expect(studio.field("Solver")).to_have_value("")


def test_a_renamed_file_keeps_its_code_and_stays_the_solver(studio):
    studio.open(tab="program", seed=8).drop({"old.py": b"print('here')\n"})
    expect(studio.field("File")).to_have_value("old.py")
    studio.press("Run")
    with studio.answering("tremaux"):
        studio.press("Rename")
    expect(studio.notice).to_contain_text("you already have a file called tremaux.py")
    with studio.answering("new name"):
        studio.press("Rename")
    files = studio.stored("solvers")
    assert (files["new_name.py"], "old.py" in files) == ("print('here')\n", False)
    studio.press("Watch")
    expect(studio.field("Solver")).to_have_value("new_name.py")


def test_code_in_a_link_waits_to_be_read_and_asked_for(launch):
    code = "print('it ran')"
    studio = launch().open(tab="flash", solver="tremaux.py", file="tremaux.py", code=code)
    expect(studio.field("The link's code")).to_have_value(code)
    assert len(studio.page.workers) == 1  # a solver would have one of its own
    assert studio.copy_link()["code"] == code
    expect(studio.notice).to_contain_text("holds the code of tremaux.py")
    studio.press("Watch")
    expect(studio.field("Solver")).to_have_value("")
    expect(studio.field("Solver")).not_to_contain_text("tremaux_2.py")
    assert "code" not in studio.copy_link()
    expect(studio.notice).not_to_contain_text("code")
    studio.reload().press("Program", "Add it to my files")
    expect(studio.field("File")).to_have_value("tremaux_2.py")
    expect(studio.field("What it printed")).to_have_count(0)
    studio.press("Run")
    expect(studio.field("What it printed")).to_have_value("it ran\n")
    studio.press("Watch")
    assert studio.copy_link()["code"] == code
