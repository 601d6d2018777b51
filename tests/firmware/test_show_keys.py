import pytest

from glowmaze.cli.show_options import chosen_show
from glowmaze_firmware.show.settings import ShowSettings


@pytest.mark.parametrize(
    ("options", "kept"),
    [(("Ocean",), "ocean"), (("auto",), "rainbow"), (("ocean", "candy"), ["ocean", "candy"])],
)
def test_one_theme_is_kept_as_a_name_and_several_as_a_list(options, kept):
    assert chosen_show(None, theme=options).settings().given["theme"] == kept


def test_a_shows_seed_chooses_among_the_themes():
    settings = ShowSettings({"theme": ["ocean", "candy"]})
    expected = [ShowSettings({"theme": name}).theme() for name in ("ocean", "candy", "ocean")]
    assert [settings.theme(seed) for seed in range(3)] == expected


@pytest.mark.parametrize("themes", [[], ["ocean", "plaid"], ["ocean", "auto"], [["ocean"]], 3])
def test_a_wrong_list_of_themes_is_refused(themes):
    with pytest.raises(ValueError, match=r"one of rainbow.*or a list of those"):
        ShowSettings({"theme": themes})


def test_a_board_is_lit_for_1_to_24_hours():
    assert ShowSettings({}).keys["hours"] == 24
    assert chosen_show(None, hours="6").settings().keys["hours"] == 6
    for hours in (0, 25, 1.5, True):
        with pytest.raises(ValueError, match="from 1 to 24"):
            ShowSettings({"hours": hours})
