"""A game on a board alone: one level after another, for as long as someone is playing."""

from glowmaze_core.compat import const
from glowmaze_core.maze import EAST, WEST, Maze
from glowmaze_core.solvers.person import Person

from ..drivers.panel import Panel
from ..input import MAIN_KEY, UP_KEY
from ..memory import Memory
from ..show.playlist import Playlist
from ..show.programme import Programme
from . import NO_HEADING
from .level import ANNOUNCING, ANOTHER_CHOSEN, PASSED_OVER, STEERING, SURVEYING, Level
from .levels import level_recipe, level_size, most_level_rooms
from .saved_level import MAX_LEVEL, read_level, save_level

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from ..input.keypad import Keypad
    from .number_card import NumberCard

_IDLE_MS = const(30000)  # without a move
_AIMLESS_MS = const(120000)  # without a new room, as when a fault moves the robot to and fro
_PASS_MS = const(6000)  # without a press, after which a stored maze gives way to the levels
_PAUSE_MS = const(1200)  # with no key down, after which a press is meant for the number
_HOLD_MS = const(700)  # after which a key that stays down turns the number
_REPEAT_MS = const(400)  # and turns it again
_EARLIER = 1 << UP_KEY + WEST
_LATER = 1 << UP_KEY + EAST
_MAIN = 1 << MAIN_KEY
_GAME_KEYS = 15 << UP_KEY | _MAIN


class Game:
    kind = Level  # of its shows

    def __init__(
        self,
        memory: Memory,
        playlist: Playlist,
        keypad: "Keypad",
        shown: Maze | None,
        seed: int,
    ) -> None:
        """`shown` was on the panel. A stored maze is played before the levels, if it can be."""
        first = shown if playlist.mazes.count else None
        self.level = self.reached = read_level()
        self._memory = memory
        self._settings = playlist.settings
        self._keypad = keypad
        self._first = first
        self._seed = seed
        self._has_one_button = keypad.last_key == MAIN_KEY or keypad.turns_pointer
        self._points_by_itself = keypad.last_key == MAIN_KEY or not keypad.turns_pointer
        self._was_chosen = False  # on the last level's card, so that it needs none of its own
        self._turning = self._turning_ms = 0  # the key that turns the number, as a bit
        self._paused_ms = 0  # since one of the game's keys was down
        self._walked = self._new_rooms = self._idle_ms = self._aimless_ms = 0

    def next(self, panel: Panel) -> Programme:
        """The next level, or after a loss the same one with a new maze."""
        if self.reached > read_level():  # at the goal, there was no memory for the write
            save_level(self.reached)
        self._walked = self._new_rooms = 0
        self._seed += 1
        return self._stored_maze() or self._new_maze(panel)

    def goes_on(self, show: "Any", ms: int) -> bool:
        """Steer by the keypad. Returns False once nobody is playing."""
        level: Level | None = show
        if level is None:
            return True
        keypad = self._keypad
        is_down = (keypad.pressed | keypad.held) & _GAME_KEYS
        self._paused_ms = 0 if is_down else self._paused_ms + ms
        if level.result == ANOTHER_CHOSEN:
            self.level, self._was_chosen = level.card.number, True
        elif level.phase == ANNOUNCING:
            self._turn_number(level.card, ms)
        elif level.phase == SURVEYING:
            if keypad.pressed & _GAME_KEYS:
                level.steering.was_pressed = True
            return True  # someone who has to watch is not idle
        elif level.phase == STEERING:
            self._was_chosen = False
            self._steer(level)
            is_unwanted = min(self._idle_ms, self._paused_ms) > _PASS_MS and not level.walked
            if is_unwanted and not level.number:
                level.result, self._idle_ms = PASSED_OVER, 0
        elif level.stars and level.number:
            self._go_past(level.number)
        self._idle_ms = self._idle_ms + ms if level.walked == self._walked else 0
        self._aimless_ms = self._aimless_ms + ms if level.new_rooms == self._new_rooms else 0
        self._walked, self._new_rooms = level.walked, level.new_rooms
        if self._idle_ms < _IDLE_MS and self._aimless_ms < _AIMLESS_MS:
            return True
        keypad.ignore_restless()
        keypad.held = 0  # or a key that has just gone down would start the next game
        return False

    def _go_past(self, won: int) -> None:
        """The win is saved at once, as a child may pull the plug while the panel cheers.

        A write to flash stops the processor for a moment. A panel that needs refreshing is fed
        from RAM by DMA, which goes on.
        """
        self.level = min(won + 1, MAX_LEVEL)
        if self.level > self.reached:
            self.reached = self.level
            save_level(self.reached)

    def _turn_number(self, card: "NumberCard", ms: int) -> None:
        """Left and right turn it. The one button does so only if it is held, as a child taps that
        just to get on, and it goes round from level 1 to the level that has been reached."""
        keypad = self._keypad
        if self._was_chosen:
            card.left_ms = 0
            return
        if self._paused_ms >= _PAUSE_MS:  # presses that carry on from the play choose nothing
            card.offer(self.reached)
        if not card.last:
            return
        is_due = False
        if pressed := keypad.pressed & (_EARLIER | _LATER | _MAIN):
            self._turning, self._turning_ms, is_due = pressed, _HOLD_MS, pressed != _MAIN
        self._turning &= keypad.held
        card.is_held = self._turning != 0
        self._turning_ms -= ms
        if self._turning and self._turning_ms <= 0:
            self._turning_ms, is_due = _REPEAT_MS, True
        if is_due:
            self._idle_ms = 0
            if self._turning == _MAIN and card.number == 1:
                card.turn_to(card.last)
            else:
                card.turn_to(card.number + (1 if self._turning & _LATER else -1))

    def _steer(self, level: Level) -> None:
        keypad, steering = self._keypad, level.steering
        steering.has_one_button = self._has_one_button
        if keypad.pressed >> MAIN_KEY & 1:
            steering.press_button()
        for heading in range(4):
            if not keypad.pressed >> UP_KEY + heading & 1:
                continue
            if not keypad.turns_pointer:
                steering.press(heading)
            elif steering.pointer != NO_HEADING:
                steering.turn_pointer(level.scene.focus, 1 if heading == EAST else -1)
                self._points_by_itself = False
        steering.hold(keypad.held >> UP_KEY)
        steering.points_by_itself = self._points_by_itself
        self._has_one_button = steering.has_one_button

    def _most_rooms(self, level: int) -> int:
        budget = self._memory.budget
        spare_bytes = budget.spare + budget.sizes.link
        return min(budget.most_rooms, most_level_rooms(spare_bytes, budget.sizes, level))

    def _stored_maze(self) -> Programme | None:
        maze, self._first = self._first, None
        if maze and maze.rooms <= self._most_rooms(0):
            work = self._memory.clear(maze.rooms).work
            from glowmaze_core.solvers.connectivity import has_route

            if has_route(maze, work) and not maze.is_goal(maze.start):
                programme = Programme(maze, self._seed, work)
                programme.solver = Person(0)
                return programme
        return None

    def _new_maze(self, panel: Panel) -> Programme:
        width, height = level_size(self.level, panel, self._most_rooms(self.level))
        buffers = self._memory.clear(width * height)
        recipe = level_recipe(self.level, width, height, self._settings)
        maze = Maze(width, height, False, buffers.cells)
        programme = Programme(maze, self._seed, buffers.work, recipe)
        programme.solver = Person(self.level)
        return programme
