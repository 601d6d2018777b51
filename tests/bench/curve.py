"""How hard the game's first twelve levels are for the simulated child. Rows are as in on_host."""

from itertools import product

from rigs.child import PANELS, share_of_races_won, slowest_mean, twelve_levels

_SEEDS = range(10)


def rows():
    for has_one_button, preset in product((False, True), PANELS):
        levels = twelve_levels(preset, _SEEDS, has_one_button)
        slowest, won = slowest_mean(levels), share_of_races_won(levels)
        times = [one.seconds for attempts in levels for one in attempts]
        long = sum(seconds >= 90 for seconds in times)
        yield (
            f"A simulated child's slowest level of twelve, {preset}, "
            + ("one button" if has_one_button else "four buttons"),
            "a mean under 90 s, and 67% of races won",
            f"{slowest:.0f} s, and {won:.0%}; {long} of {len(times)} took 90 s or more, "
            f"and the worst {max(times):.0f} s",
            "",
            slowest < 90 and won >= 2 / 3,
        )
