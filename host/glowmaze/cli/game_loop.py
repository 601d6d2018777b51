"""The game's loop: keys go in, from a terminal or a pipe, and a report comes out of each level."""

import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace

from glowmaze_core.prng import MAX_SEED
from glowmaze_firmware.drivers.panel import Panel
from glowmaze_firmware.game.levels import DARK, level_kind
from glowmaze_firmware.game.saved_level import MAX_LEVEL
from glowmaze_firmware.game.steering import TRY_LETTERS
from glowmaze_firmware.show.settings import ShowSettings

from ..board.link import Link
from ..errors import Status
from ..playing.job import Job
from ..playing.level_player import DARK_WARNING, LevelPlayer, level_job
from ..playing.saved_level import read_level, save_level
from ..playing.simulator import Simulator
from ..playing.steered_run import INPUT_ENDED, SteeredRun, failure, how_lost, replayed
from ..render.screen import Screen, Words
from ..reports.report import Report
from ..wled import Wled
from .keyboard import END, HEADINGS, ReadKeys, keyboard
from .output import complain, say_report

_FRAME_SECONDS = 1 / 60
_GREY = (128, 128, 128)
_HELP = "arrows or w a s d steer, q quits"
_LEVELS_HELP = "arrows or w a s d steer, - and + change level, q quits"
_LEVEL_STEPS = {"-": -1, "+": 1, "=": 1}  # on many keyboards, + is = with Shift


@dataclass
class Console:
    """Where the game is played: on the board at `link`, or else on the host and any `wled`."""

    panel: Panel
    settings: ShowSettings
    most_rooms: int
    link: Link | None = None
    wled: Wled | None = None
    has_quit: bool = False
    kept_level: int | None = None  # unless this game leaves it alone
    last_level: int = 0  # that the player may change to
    level_step: int = 0  # by which the player has asked to change it

    def play(self, job: Job) -> Report | None:
        """None if the player quits or changes level before this one is decided."""
        self.level_step = 0
        simulator = Simulator(self.panel, self.settings, job.maze.rooms)
        if is_piped() and self.wled:
            return self._piped_to_wled(job, simulator, self.wled)
        if is_piped():
            run = SteeredRun(self.link or simulator, replace(job, pace_ms=0))
            _feed_from_pipe(run)
            return run.report(simulator if self.link else None)
        with keyboard() as read_keys:
            if self.link:
                return self._on_board(SteeredRun(self.link, job), job, simulator, read_keys)
            return self._in_terminal(job, simulator, read_keys)

    def _in_terminal(self, job: Job, simulator: Simulator, read_keys: ReadKeys) -> Report | None:
        """What is seen has a clock of its own. The report comes from the simulator, as in `sim`."""
        player = LevelPlayer(job, self.panel, self.settings)
        with Screen(sys.stderr) as screen:
            for due in self._frames(player):
                footer: list[Words] = [[(None, player.caption())], [(_GREY, _help(job))]]
                screen.draw(player.picture(), footer)
                for heading in self._presses(job, read_keys, due - time.monotonic()):
                    player.level.steering.press(heading)
            screen.erase()
        return _verdict(player, job, simulator)

    def _piped_to_wled(self, job: Job, simulator: Simulator, wled: Wled) -> Report:
        """Someone is watching, so the moves take their time. The clock stops for the pipe."""
        player = LevelPlayer(job, self.panel, self.settings)
        letters = (letter for typed in iter(_read_pipe, "") for letter in typed.lower())
        tries = (TRY_LETTERS[HEADINGS[letter]] for letter in letters if letter in HEADINGS)
        sent = 0
        for due in self._frames(player):
            if player.level.needs_keys():
                player.display.present_still()
                wled.show(player.display)
                if not (move := next(tries, "")):
                    break
                sent = player.level.steering.receive(sent, move)
            time.sleep(max(0, due - time.monotonic()))
        return _verdict(player, job, simulator) or failure(job, player.moves, INPUT_ENDED)

    def _frames(self, player: LevelPlayer) -> Iterator[float]:
        """Play a level in real time. After each frame, yields the time when the next is due."""
        then = time.monotonic()
        while not (player.level.result or self.has_quit or self.level_step):
            before, then = then, time.monotonic()
            player.advance(min(250, round(1000 * (then - before))))
            if self.wled:
                self.wled.show(player.display)
            if player.level.stars:
                self._keep_win(player.level.number)
            yield then + _FRAME_SECONDS

    def _on_board(
        self, run: SteeredRun, job: Job, simulator: Simulator, read_keys: ReadKeys
    ) -> Report | None:
        complain(f"{job.name} is on the board; {_help(job)}")
        if level_kind(job.solver.level) & DARK:
            complain(DARK_WARNING)
        has_pressed = False  # if so, a win may still be on its way
        has_won = False
        for is_waiting in run.play():
            if not has_won and run.has_arrived():
                has_won = True
                self._keep_win(job.solver.level)
                complain(LevelPlayer(job, self.panel, self.settings).win_caption(len(run.moves())))
            if (self.has_quit or self.level_step) and (is_waiting or not has_pressed):
                return None
            for heading in self._presses(job, read_keys, _FRAME_SECONDS):
                run.press(heading)
                has_pressed = True
        return run.report(simulator)

    def _keep_win(self, level: int) -> None:
        """At the goal, as the terminal may be closed while the panel cheers. Only a win of the kept
        level moves that on, so trying a later one skips none."""
        if level == self.kept_level:
            self.kept_level = level + 1
            save_level(self.kept_level)

    def _presses(self, job: Job, read_keys: ReadKeys, seconds: float) -> list[int]:
        keys = [key.lower() for key in read_keys(max(0, seconds))]
        self.has_quit = self.has_quit or "q" in keys or END in keys
        for key in keys:
            step = self.level_step + _LEVEL_STEPS.get(key, 0)
            if 1 <= job.solver.level + step <= self.last_level:
                self.level_step = step
        return [HEADINGS[key] for key in keys if key in HEADINGS]


def play_levels(console: Console, first: int | None, seed: int, as_json: bool) -> Status:
    """The answer is yes if a level was won. A lost one is played again, in a new maze.

    A pipe neither reads nor changes the kept level, so the same letters give the same report.
    """
    level = first or (1 if is_piped() else read_level())
    status = Status.NO
    while not console.has_quit:
        console.kept_level = None if is_piped() else read_level()
        console.last_level = max(console.last_level, level, console.kept_level or 1)
        job = level_job(level, seed, console.panel, console.settings, console.most_rooms)
        report = console.play(job)
        if report and (say_report(report, as_json) == Status.UNVERIFIED or is_piped()):
            return report.status
        if report and report.status == Status.YES:
            status, level = Status.YES, min(level + 1, MAX_LEVEL)
        else:
            level += console.level_step
        seed = (seed + 1) % (MAX_SEED + 1)
    return status


def _help(job: Job) -> str:
    return _LEVELS_HELP if job.solver.level else _HELP


def _verdict(player: LevelPlayer, job: Job, simulator: Simulator) -> Report | None:
    """None if the level is not decided."""
    if player.level.stars:
        return replayed(simulator, job, player.moves).report()
    return failure(job, player.moves, how_lost(job)) if player.level.result else None


def _feed_from_pipe(run: SteeredRun) -> None:
    """Input is read only when the robot waits for it, so a pipe need not end at the goal."""
    for needs_keys in run.play():
        if needs_keys:
            if not (typed := _read_pipe()):
                break
            run.try_moves([HEADINGS[letter] for letter in typed.lower() if letter in HEADINGS])


def _read_pipe() -> str:
    """What has come so far. Any byte is a character in Latin-1, so nothing fails to decode."""
    return sys.stdin.buffer.read1().decode("latin-1") if sys.stdin else ""  # type: ignore[union-attr]


def is_piped() -> bool:
    return not (sys.stdin and sys.stdin.isatty())
