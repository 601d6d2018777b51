"""What plays on the page: one show, two in a race, or one of a maze's solutions."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, pairwise

from glowmaze import solving
from glowmaze.reports.verifier import OFFSETS
from glowmaze.shows.job import Job
from glowmaze.shows.player import Player
from glowmaze_core.driving.recording import Recording
from glowmaze_core.replay import Replay
from glowmaze_core.user_code import decode

from .choices import Choices
from .drawing import plan_of
from .playback import Race, Solo, View, picture_fields
from .timeline import Timeline


class Stage:
    def load(self, choices: View, entrants: list[View], sets: View | None = None) -> View:
        """An entrant has a `solver`, and if that is a file its `recording`.

        `sets` is what `labs.attempt` gave, if a student's union-find builds the maze.
        """
        chosen = Choices(**choices)
        jobs = [
            replace(chosen, solver=one["solver"]).job(recording_of(one.get("recording")))
            for one in entrants
        ]
        if sets:
            jobs = [_built_by(sets, job) for job in jobs]
        players = [Timeline(job, chosen.screen_panel(), chosen.settings()) for job in jobs]
        names = sets["names"] if sets else []
        self._playback = playback = Race(players) if len(players) > 1 else Solo(players[0], names)
        self._chosen, self._job = chosen, jobs[0]
        self._paths: list[list[solving.Cell]] = []
        self._more_paths: Iterator[list[solving.Cell]] = solving.all_solutions(jobs[0].maze)
        plan = plan_of(jobs[0].maze)
        return {"length": playback.length, "robot": playback.robot_at, "plan": plan}

    def advance(self, ms: int, pace: int, is_taught: bool = False) -> View:
        self._playback.advance(ms, pace, is_taught)
        return self._playback.view(is_taught)

    def seek(self, at: int, refused: int = 0, is_taught: bool = False) -> View:
        self._playback.seek(at, refused, is_taught)
        return self._playback.view(is_taught)

    def step(self, forward: bool, is_taught: bool = False) -> View:
        self._playback.step(forward, is_taught)
        return self._playback.view(is_taught)

    def solution(self, index: int) -> View | None:
        """The simple solution of this number, from 0, as the panel shows it; or None."""
        self._paths += islice(self._more_paths, max(0, index + 2 - len(self._paths)))
        if index >= len(self._paths):
            return None
        path, job = self._paths[index], self._job
        drive = Recording()
        for (x, y), (u, v) in pairwise(path):
            drive.add(OFFSETS.index((u - x, v - y)))
        job = replace(job, solver=drive)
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


def _built_by(sets: View, job: Job) -> Job:
    from glowmaze.shows.student_sets import built_by  # late, as the first show does not need it

    recording = decode(sets["recording"].encode())
    recording.name = sets["name"]
    return built_by(recording, job)


def recording_of(text: str | None) -> Replay | None:
    return decode(text.encode()) if text else None
