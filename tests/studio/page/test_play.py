import re

from playwright.sync_api import expect

from glowmaze import solving
from glowmaze.panels import load_panel
from glowmaze.playing.level_player import level_job
from glowmaze_core.maze import EAST, SOUTH, Maze
from glowmaze_firmware.show.settings import ShowSettings
from glowmaze_studio.tokens import token_of
from rigs.gamer import shortest_headings
from studio.browser import PHONE, Studio


def status(studio):
    return studio.pane.get_by_role("status")


def walk_the_level(studio):
    link = studio.settle().copy_link()
    settings = ShowSettings({"builders": [link["builder"]]})
    job = level_job(int(link["level"]), int(link["seed"]), load_panel(link["panel"]), settings)
    expect(status(studio)).to_contain_text("0 moves so far")
    studio.steer(shortest_headings(job.maze))


def levels(studio):
    """The one that is played, and those on offer."""
    menu = studio.field("Level")
    return menu.input_value(), menu.locator("option").all_inner_texts()


def fork():
    """Two rooms east, and then south to the goal. A dead end lies further east."""
    maze = Maze(4, 2)
    for room in range(3):
        maze.open_door(room, EAST)
    maze.open_door(2, SOUTH)
    maze.add_goal(6)
    return maze


def test_the_pages_maze_is_played_by_keys_and_then_the_show_is_back(studio):
    studio.open(size="5x4", seed=3)
    studio.go_to("Play").press("This maze")
    expect(status(studio)).to_contain_text("0 moves so far")
    way = shortest_headings(solving.generate(5, 4, 3))
    studio.page.keyboard.press("w")  # a bump
    studio.steer(way)
    expect(status(studio)).to_contain_text(f"{len(way)} moves, and the shortest way has {len(way)}")
    studio.press("Start again")
    expect(status(studio)).to_contain_text("0 moves so far")
    studio.press("Levels")
    expect(studio.pane.get_by_role("heading", name="Level 1")).to_be_visible()
    studio.press("This maze", "Watch")
    expect(studio.slider).to_be_visible()


def test_a_linked_maze_is_played_by_swipes_on_a_phone(launch):
    studio = launch(viewport=PHONE, has_touch=True)
    studio.open(maze=token_of(fork()), tab="play")
    expect(status(studio)).to_contain_text("0 moves so far")
    box = studio.page.locator(".panel").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    touch = studio.page.context.new_cdp_session(studio.page)
    for across, down, words in ((60, 0, "2 moves so far"), (0, 60, "3 stars")):
        for kind, share in (("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)):
            points = [{"x": x + share * across, "y": y + share * down}]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        expect(status(studio)).to_contain_text(words)


def test_a_phone_is_told_of_no_keys_and_its_tabs_stand_apart(launch):
    studio = launch(viewport=PHONE, has_touch=True).open(tab="play")
    assert "To steer, swipe on the panel." in studio.pane.inner_text()
    margins = studio.page.locator("nav button").evaluate_all(
        """(tabs) => tabs.map((tab) => {
            const word = new Range();
            word.selectNodeContents(tab);
            return word.getBoundingClientRect().left - tab.getBoundingClientRect().left;
        })"""
    )
    assert min(margins) >= 4


def test_a_copied_link_warns_of_no_route_and_its_notice_stays_on_its_tab(studio):
    shut = Maze(3, 2)
    shut.add_goal(5)
    studio.open(maze=token_of(shut), tab="draw").copy_link("Copy puzzle link")
    expect(studio.notice).to_contain_text("no route to a goal")
    studio.go_to("Play").press("Levels")
    studio.copy_link()
    expect(studio.notice).to_contain_text("It opens this level")
    studio.button("Watch").click()
    assert "It opens" not in studio.notice.inner_text()  # at once, as it also goes by itself


def test_a_link_holds_the_level_or_the_maze_that_is_played(studio):
    studio.open(maze=token_of(fork()), name="fork", tab="draw")
    puzzle = studio.copy_link("Copy puzzle link")
    studio.go_to("Play").press("Levels")
    level = studio.copy_link()
    assert (level["level"], "maze" in level) == ("1", False)

    studio.open(**puzzle)
    expect(studio.pane.get_by_role("heading", name="fork")).to_be_visible()
    expect(status(studio)).to_contain_text("0 moves so far")

    walk_the_level(studio.open(**level | {"level": 2}))
    expect(studio.pane).to_contain_text("You won level 2, with 3 stars.")
    assert levels(studio) == ("3", ["1", "3"])  # a link's level is not one that was reached


def test_play_opens_on_the_levels_and_keeps_the_highest_reached(launch):
    studio = launch().open().go_to("Play")
    assert levels(studio) == ("1", ["1"])
    walk_the_level(studio)
    expect(studio.pane).to_contain_text("You won level 1, with 3 stars.")
    assert levels(studio.reload()) == ("2", ["1", "2"])

    studio.choose(Level="1")
    assert levels(studio.reload()) == ("1", ["1", "2"])
    assert levels(studio.open(tab="play", level=40)) == ("40", ["1", "2", "40"])
    assert levels(studio.open(tab="play", level=1)) == ("1", ["1", "2"])

    browser = studio.page.context
    later = Studio(browser, studio.address, browser.new_page())
    studio.page.close()
    assert levels(later.open().go_to("Play")) == ("2", ["1", "2"])
    assert levels(later.open(tab="play")) == ("2", ["1", "2"])
    later.open(tab="play", size="5x4", seed=3)
    expect(later.pane.get_by_role("heading", name="5x4 seed 3")).to_be_visible()


def test_a_level_is_behind_the_player_from_the_first_moment_of_its_win(launch):
    studio = launch().open().go_to("Play")

    def win():
        walk_the_level(studio)
        expect(status(studio)).to_contain_text("You won!")
        return studio

    assert levels(win().reload()) == ("2", ["1", "2"])
    assert levels(win().go_to("Watch").go_to("Play")) == ("3", ["1", "2", "3"])
    studio.choose(Level="1")
    win().press("Start again")
    assert levels(studio.reload()) == ("1", ["1", "2", "3"])


def test_a_bad_field_in_watch_and_a_menu_in_focus_leave_the_game_whole(studio):
    studio.open(size="5x4", seed=3).choose(Loops=999)
    expect(studio.notice).to_contain_text("There is no show")
    studio.go_to("Play").press("This maze")
    expect(studio.pane).to_contain_text("What Watch has for Loops makes no maze")
    expect(studio.notice).not_to_contain_text("There is no show")
    expect(studio.stage).not_to_have_class(re.compile("stale"))
    studio.field("Panel").click()
    studio.page.keyboard.press("Escape")
    expect(status(studio)).to_contain_text("0 moves so far")
    studio.page.keyboard.press("ArrowUp")  # a bump, and no other panel
    studio.steer(shortest_headings(solving.generate(5, 4, 3)))
    expect(status(studio)).to_contain_text("3 stars")
    expect(studio.field("Panel")).to_have_value("ws2812-16x16")
    expect(studio.go_to("Watch").field("Loops")).to_have_value("999")
    expect(studio.notice).to_contain_text("There is no show")


def test_a_maze_with_no_route_says_so(studio):
    sealed = fork()
    sealed.shut_door(2, SOUTH)
    studio.open(maze=token_of(sealed), tab="play")
    expect(status(studio)).to_contain_text("no route")
