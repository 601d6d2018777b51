"""What plays on the page: one show, two in a race, or one of a maze's solutions."""

import operator
from base64 import b64encode
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, pairwise
from typing import Any

from glowmaze import solving
from glowmaze.pictures.panel import Picture, as_seen
from glowmaze.reports.verifier import OFFSETS
from glowmaze.shows.captions import caption, legend
from glowmaze.shows.job import Job
from glowmaze.shows.player import Player
from glowmaze_core import steps
from glowmaze_core.driving.recording import Recording, decode
from glowmaze_firmware.link.protocol import checksum
from glowmaze_firmware.show.canvas import shade_at
from glowmaze_firmware.show.show import NO_STEP

from .choices import Choices
from .drawing import plan_of
from .lesson import Lesson, noting_finds
from .timeline import Timeline

View = dict[str, Any]


class Lane:
    """One panel. In a race its clock starts when the robot is put down."""

    def __init__(self, job: Job, choices: Choices, from_robot: bool) -> None:
        with noting_finds() as looked_up:
            self.player = player = Timeline(job, choices.screen_panel(), choices.settings())
        self._lesson = Lesson(job.maze, player.show.tape.steps, looked_up)
        # The view does not scroll while the painters work, so until then each tick is a step.
        kinds = map(steps.kind_of, player.show.tape.steps)
        self.robot_at = operator.indexOf(kinds, steps.START) + 1
        self.origin = self.robot_at if from_robot else 0
        player.seek(self.origin)

    @property
    def at(self) -> int:
        return self.player.show.ticks - self.origin

    def view(self) -> View:
        player, show = self.player, self.player.show
        try:
            words = caption(player)
        except KeyError:  # a kind of step that has no sentence
            words = ""
        return {
            "picture": picture_fields(player.picture()),
            "solver": player.job.solver,
            "caption": words,
            "walked": show.walked,
            "result": show.result,
            "checksum": checksum(player.display.driver.buffer) if show.result else "",
        }

    def lesson(self) -> View:
        show = self.player.show
        shades = [shade_at(show.scene.canvas, room << 2) for room in range(show.maze.rooms)]
        palette = [_css(colour) for colour in self.player.display.frame.palette]
        return self._lesson.at(show.tape.taken) | {
            "shades": shades,
            "palette": palette,
            "robot": None if show.step == NO_STEP else show.scene.focus,
            "legend": [(palette[shade], word) for shade, word in legend(self.player)],
        }


class Stage:
    def __init__(self) -> None:
        self._lanes: list[Lane] = []
        self._paths: list[list[solving.Cell]] = []

    def load(self, choices: View, entrants: list[View]) -> View:
        """An entrant has a `solver`, and if that is a file its `recording`."""
        chosen = Choices(**choices)
        jobs = [
            replace(chosen, solver=one["solver"]).job(recording_of(one.get("recording")))
            for one in entrants
        ]
        self._lanes = [Lane(job, chosen, from_robot=len(jobs) > 1) for job in jobs]
        self._chosen = chosen
        self._paths = []
        self._more_paths: Iterator[list[solving.Cell]] = solving.all_solutions(jobs[0].maze)
        length = max(lane.player.length - lane.origin for lane in self._lanes)
        robot = self._lanes[0].robot_at - self._lanes[0].origin
        return {
            "name": jobs[0].name,
            "length": length,
            "robot": robot,
            "plan": plan_of(jobs[0].maze),
        }

    def advance(self, ms: int, pace: int) -> View:
        for lane in self._lanes:
            lane.player.advance(ms, 1000 * pace)
        return self._view()

    def seek(self, at: int) -> View:
        for lane in self._lanes:
            lane.player.seek(lane.origin + max(0, at))
        return self._view()

    def step(self, forward: bool) -> View:
        """The lane that is furthest on takes the step, and any other keeps abreast."""
        lead = max(self._lanes, key=lambda lane: (lane.at, lane.player.length - lane.origin))
        if forward:
            lead.player.step_forward()
        else:
            lead.player.step_back()
        return self.seek(lead.at)

    def lesson(self) -> View:
        return self._lanes[0].lesson()

    def solution(self, index: int) -> View | None:
        """The simple solution of this number, from 0, as the panel shows it; or None."""
        self._paths += islice(self._more_paths, max(0, index + 2 - len(self._paths)))
        if index >= len(self._paths):
            return None
        path, job = self._paths[index], self._lanes[0].player.job
        drive = Recording()
        for (x, y), (u, v) in pairwise(path):
            drive.add(OFFSETS.index((u - x, v - y)))
        job = replace(job, solver="solution", recording=drive)
        player = Player(job, self._chosen.screen_panel(), self._chosen.settings())
        while not player.show.result:
            player.run_to(player.show.ticks + job.maze.rooms)
        player.draw()
        return {
            "index": index,
            "path": [row * job.maze.width + column for column, row in path],
            "picture": picture_fields(player.picture()),
            "isLast": index == len(self._paths) - 1,
        }

    def _view(self) -> View:
        lanes = self._lanes
        return {"at": max(lane.at for lane in lanes), "lanes": [lane.view() for lane in lanes]}


def recording_of(text: str | None) -> Recording | None:
    return decode(text.encode()) if text else None


def picture_fields(picture: Picture) -> View:
    rgb = b64encode(b"".join(map(bytes, picture.pixels))).decode()
    return {"width": picture.width, "height": picture.height, "rgb": rgb}


def _css(colour: int) -> str:
    return "#" + bytes(as_seen(colour)).hex()
