"""Several themes, and the hours, on a board."""

from pathlib import Path

from rigs.boards import flash, status


def test_run_and_sim_agree_on_each_of_a_boards_themes(cli, board):
    themes = "--theme", "ocean", "--theme", "sunset"
    flash(cli, board, *themes, "--hours", 6)
    stored = status(cli, board)["show"]
    assert (stored["theme"], stored["hours"]) == (["ocean", "sunset"], 6)
    for seed, theme in enumerate(["ocean", "sunset"]):
        maze = "--size", "4x4", "--seed", seed, "--fast", "--json"
        played = cli("run", "--port", board.port, *maze).objects
        assert played[0]["verified"]
        assert played == cli("sim", "--panel", "ws2812-16x16", *themes, *maze).objects
        assert played == cli("sim", "--panel", "ws2812-16x16", "--theme", theme, *maze).objects
    assert cli("pull", "--port", board.port, "pulled").status == 0
    assert 'theme = ["ocean", "sunset"]' in Path("pulled", "show.toml").read_text()
