"""Moves through one show, or through two in a race, by time, by steps or by a place."""

import operator
from base64 import b64encode
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from glowmaze.pictures.panel import Picture, as_seen
from glowmaze.shows.captions import caption, legend
from glowmaze_core import steps
from glowmaze_firmware.link.protocol import checksum
from glowmaze_firmware.show.canvas import shade_at
from glowmaze_firmware.show.show import NO_STEP
from glowmaze_firmware.show.student_recipe import StudentRecipe

from .lesson import Lesson
from .student_lesson import StudentLesson
from .timeline import Timeline

View = dict[str, Any]


class Metronome:
    """Turns the time that passes into whole steps."""

    def __init__(self) -> None:
        self._spare_ms = 0

    def steps_in(self, ms: int, pace: int) -> int:
        due, self._spare_ms = divmod(min(self._spare_ms, pace) + ms, pace)
        return due


class Solo:
    """One show, whose places are its ticks. If it `is_taught`, a refused door is a step too."""

    def __init__(self, player: Timeline, set_names: Sequence[str] = ()) -> None:
        self._player = player
        self._set_names = set_names
        self._refused = 0  # the doors that have been shown as refused since the last tick
        self._metronome = Metronome()
        self.length = player.length
        self.robot_at = _robot_at(player)

    @cached_property
    def _lesson(self) -> Lesson:
        job, story = self._player.job, self._player.tape.steps
        if isinstance(job.recipe, StudentRecipe):
            return StudentLesson(job, story, job.recipe.sets, self._set_names)
        return Lesson(job, story)

    def advance(self, ms: int, pace: int, is_taught: bool) -> None:
        player = self._player
        if not is_taught or player.show.ticks >= self.robot_at:
            self._refused = 0
            player.advance(ms, 1000 * pace)
            return
        for _ in range(self._metronome.steps_in(ms, pace)):
            if not self._refuse_next(is_taught):
                player.run_to(min(player.show.ticks + 1, self.robot_at))
        player.draw(ms)

    def seek(self, at: int, refused: int, is_taught: bool) -> None:
        self._player.seek(at)
        self._refused = max(0, min(refused, self._refusals(is_taught)))

    def step(self, forward: bool, is_taught: bool) -> None:
        player = self._player
        if forward:
            if not self._refuse_next(is_taught):
                player.step_forward()
        elif self._refused and is_taught:
            self._refused -= 1
        elif player.show.ticks:
            player.step_back()
            self._refused = self._refusals(is_taught)

    def view(self, is_taught: bool) -> View:
        return {
            "at": self._player.show.ticks,
            "refused": self._refused,
            "isOver": bool(self._player.show.result),
            "lanes": [_lane(self._player)],
            "lesson": self._lesson_fields() if is_taught else None,
        }

    def _refusals(self, is_taught: bool) -> int:
        return len(self._lesson.refused_after(self._player.tape.taken)) if is_taught else 0

    def _refuse_next(self, is_taught: bool) -> bool:
        """False if no refusal is left, so that the next step is the show's own."""
        self._refused = self._refused + 1 if self._refused < self._refusals(is_taught) else 0
        return self._refused > 0

    def _lesson_fields(self) -> View:
        player, show = self._player, self._player.show
        palette = ["#" + bytes(as_seen(colour)).hex() for colour in player.display.frame.palette]
        return self._lesson.at(player.tape.taken, self._refused) | {
            "shades": [shade_at(show.scene.canvas, room << 2) for room in range(show.maze.rooms)],
            "palette": palette,
            "robot": None if show.step == NO_STEP else show.scene.focus,
            "legend": [(palette[shade], word) for shade, word in legend(player)],
        }


class Race:
    """Shows with one clock. At place n, each robot has taken n steps since it was put down."""

    robot_at = 0

    def __init__(self, players: list[Timeline]) -> None:
        self._lanes = [(player, _places(player)) for player in players]
        self._metronome = Metronome()
        self._at = 0
        self.length = max(len(places) for _, places in self._lanes) - 1
        self.seek(0, 0, False)

    def advance(self, ms: int, pace: int, is_taught: bool) -> None:
        self._at = min(self._at + self._metronome.steps_in(ms, pace), self.length)
        for player, ticks in self._ticks():
            player.run_to(ticks)
            player.draw(ms)

    def seek(self, at: int, refused: int, is_taught: bool) -> None:
        self._at = max(0, min(at, self.length))
        for player, ticks in self._ticks():
            player.seek(ticks)

    def step(self, forward: bool, is_taught: bool) -> None:
        self.seek(self._at + (1 if forward else -1), 0, is_taught)

    def view(self, is_taught: bool) -> View:
        return {
            "at": self._at,
            "refused": 0,
            "isOver": self._at == self.length,
            "lanes": [_lane(player) for player, _ in self._lanes],
            "lesson": None,
        }

    def _ticks(self) -> list[tuple[Timeline, int]]:
        """A robot that has finished stays at its last place."""
        return [(player, places[min(self._at, len(places) - 1)]) for player, places in self._lanes]


def _robot_at(player: Timeline) -> int:
    """The view does not scroll while the painters work, so until then each tick is a step."""
    return operator.indexOf(map(steps.kind_of, player.tape.steps), steps.START) + 1


def _places(player: Timeline) -> list[int]:
    """The tick of each step that can be seen, from the robot's first to the end of the show."""
    robot_at = _robot_at(player)
    return [ticks for ticks in player.seen_ticks if ticks >= robot_at] + [player.length]


def _lane(player: Timeline) -> View:
    show = player.show
    return {
        "picture": picture_fields(player.picture()),
        "solver": player.job.solver.name,
        "caption": caption(player),
        "walked": show.walked,
        "result": show.result,
        "checksum": checksum(player.display.driver.buffer) if show.result else "",
    }


def picture_fields(picture: Picture) -> View:
    rgb = b64encode(b"".join(map(bytes, picture.pixels))).decode()
    return {"width": picture.width, "height": picture.height, "rgb": rgb}
