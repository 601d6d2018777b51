import pytest

from glowmaze_studio.tokens import maze_from
from labs.right_answers import BY_SIZE, SEARCH, SETS
from labs.wrong_answers import WRONG


def feed():
    pass


def attempt(call, choices, code, function):
    return call("labs.attempt", choices, "mine.py", code, function, extras=[feed])


def lessons(call, choices, code):
    """What Learn shows after each of the painters' steps."""
    sets = attempt(call, choices, code, "Sets") | {"name": "mine.py"}
    loaded = call("load", choices, [{"solver": ""}], sets)
    return [call("seek", at, 99, True)["lesson"] for at in range(loaded["robot"] + 1)]


def test_a_check_gives_the_case_to_play(call, choices):
    assert call("labs.check", "by_size", SETS, extras=[feed])["problem"] is None
    code = WRONG["never unmarks"][0]["search.py"]
    verdict = call("labs.check", "all_solutions", code, extras=[feed])
    assert verdict["problem"].endswith("it gives 1 solution, but there are 2")
    assert maze_from(verdict["plan"]["token"]).rooms == 6
    played = attempt(call, choices | {"maze": verdict["plan"]["token"]}, code, "all_solutions")
    assert played["isWrong"]
    assert "it gives 1 solution, but the maze has 2" in played["sentence"]

    code = WRONG["climbs one step"][0]["sets.py"]
    show = call("labs.check", "sets", code, extras=[feed])["show"]
    choices |= {"size": f"{show['side']}x{show['side']}", "seed": str(show["seed"])}
    assert " differ" in attempt(call, choices, code, "Sets")["sentence"]
    assert lessons(call, choices, code)[-1]["building"]["reason"].startswith("Stopped: in Sets(")


@pytest.mark.parametrize("function", ["exists", "one_solution", "all_solutions"])
def test_a_right_search_plays_to_its_end_in_a_lesson(call, load, choices, function):
    choices |= {"size": "4x4", "loops": "2"}
    played = attempt(call, choices, SEARCH, function)
    assert not played["isWrong"]
    assert "verified" in played["sentence"]
    entrant = {"solver": "mine.py", "recording": played["recording"]}
    length = load(choices, [entrant])["length"]
    paths = [call("seek", at, 0, True)["lesson"]["path"] for at in range(length + 1)]
    assert any(path and path[-1] == 15 for path in paths)
    assert all(len(path) == len(set(path)) for path in paths)


def test_a_students_names_are_the_same_after_going_back(call, choices):
    code = BY_SIZE["relabels every room, with words as names"]["sets.py"]
    forward = lessons(call, choices | {"size": "17x17"}, code)
    for at in (280, 256, 100, 0):
        assert call("seek", at, 99, True)["lesson"] == forward[at]


def test_learn_shows_the_students_own_names(call, choices):
    code = BY_SIZE["relabels every room, with words as names"]["sets.py"]
    shown = [one["building"] for one in lessons(call, choices | {"size": "3x3"}, code)]
    for building in filter(None, shown):
        assert building["names"] == {root: f"'colour {root}'" for root in building["names"]}
    finished = [building for building in shown if building][-1]
    (root,) = map(int, finished["names"])
    assert finished["parents"] == [18 if room == root else root for room in range(9)]
