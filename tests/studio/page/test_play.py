from playwright.sync_api import expect

from glowmaze import solving
from glowmaze_core.maze import EAST, SOUTH, Maze
from glowmaze_studio.tokens import token_of
from rigs.gamer import shortest_headings
from studio.browser import PHONE

ARROWS = ("ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft")


def status(studio):
    return studio.pane.get_by_role("status")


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
    studio.page.get_by_role("navigation").get_by_role("button", name="Play").click()
    expect(status(studio)).to_contain_text("0 moves so far")
    way = shortest_headings(solving.generate(5, 4, 3))
    for key in ["w", *(ARROWS[heading] for heading in way)]:  # the first is a bump
        studio.page.keyboard.press(key)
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


def test_a_maze_with_no_route_says_so(studio):
    sealed = fork()
    sealed.shut_door(2, SOUTH)
    studio.open(maze=token_of(sealed), tab="play")
    expect(status(studio)).to_contain_text("no route")
