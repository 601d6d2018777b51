"""A calibration whose questions the page asks, with a way back and a way out."""

import json
from collections.abc import Sequence
from typing import Any

from glowmaze.board import calibration
from glowmaze.board.link import Link
from glowmaze_firmware.drivers.panel import Panel

from .wire import Ask


class Cancelled(Exception):
    """The user has left the calibration."""


class _WentBack(Exception):
    """The user has taken back the last answer."""


class _User:
    """The observer. It repeats the `answers` that it is given, and adds the page's to them."""

    def __init__(self, ask: Ask, panel: Panel, answers: list[int]) -> None:
        self._ask = ask
        self._size = {"width": panel.width, "height": panel.height}
        self._answers = answers
        self._asked = 0

    def colour(self) -> str:
        chosen = self._choose({"colours": calibration.COLOURS})
        return calibration.COLOURS[chosen] if chosen >= 0 else ""

    def spot(self, options: Sequence[calibration.Spot]) -> calibration.Spot | None:
        chosen = self._choose({"spots": options})
        return options[chosen] if chosen >= 0 else None

    def _choose(self, question: dict[str, Any]) -> int:
        self._asked += 1
        if self._asked > len(self._answers):
            answer = self._ask(
                "choose", json.dumps(self._size | question | {"number": self._asked})
            )
            if answer == "cancel":
                raise Cancelled
            if answer == "back":
                del self._answers[-1:]
                raise _WentBack
            self._answers.append(int(answer))
        return self._answers[self._asked - 1]


def find_wiring(link: Link, guess: Panel, ask: Ask) -> Panel:
    """To go back, it starts again with all the answers but the last."""
    answers: list[int] = []
    while True:
        try:
            return calibration.calibrate(link, _User(ask, guess, answers), guess)
        except _WentBack:
            continue
        except BaseException:
            link.restart()  # back to the stored settings
            raise
