"""What a robot has learnt of itself and of its maze, and that as text which outlives a reset."""

import json
from binascii import crc32, hexlify, unhexlify

from glowmaze_core.compat import Any, const
from glowmaze_core.map_file import load_map, save_map
from glowmaze_core.mouse.careful import CarefulMouse

from .pace import FASTEST
from .settings import MAZE_KEYS, Settings

FORMAT = const(1)
_CHECK = ',"check":'  # the last key, whose value is the checksum of the text before it
_MAZE_KEYS = MAZE_KEYS + ("solver",)
_UNMEASURED_KEYS = _MAZE_KEYS + ("go_button_pin", "measure_button_pin", "led_pin")


class Memory:
    def __init__(self, settings: Settings, rooms: int, mouse: CarefulMouse | None) -> None:
        self._rooms, self._mouse = rooms, mouse
        # What was learnt holds only as long as these settings do.
        self._maze = [getattr(settings, key) for key in _MAZE_KEYS]
        self._robot = {
            key: value
            for key, value in settings.changes.items()
            if key not in _UNMEASURED_KEYS and value != getattr(Settings, key)
        }
        self.measures: dict[str, Any] = {}
        self.forget_maze()

    def measured(self, measures: "dict[str, Any]") -> None:
        """With another battery or floor, a slower pace may fail, or a faster one hold."""
        self.measures = measures
        self.found(self.path)

    def forget_maze(self) -> None:
        if self._mouse:
            self._mouse.known.wipe()
        self.seen = bytearray(self._rooms)  # for a RoomCheck
        self.found([])

    def found(self, path: list[int]) -> None:
        """The races begin again at the slowest pace."""
        self.path = path  # the rooms to a goal; with none, the next trip is a search
        self.pace = 1  # of the next race
        self._too_fast = FASTEST + 1

    def begin_race(self) -> None:
        """A race counts as failed until it has ended well, since a crash may cut the power."""
        self._before_race = self.pace, self._too_fast
        if self.pace > 1:
            self._too_fast = self.pace
            self.pace -= 1

    def end_race(self) -> None:
        pace, self._too_fast = self._before_race
        self.pace = min(pace + 1, self._too_fast - 1)

    def dumps(self) -> str:
        saved = {
            "format": FORMAT,
            "robot": self._robot,
            "measures": self.measures,
            "maze": self._maze,
            "map": hexlify(save_map(self._mouse)).decode() if self._mouse else "",
            "seen": hexlify(bytes(self.seen)).decode(),
            "path": self.path,
            "pace": self.pace,
            "too_fast": self._too_fast,
        }
        return _with_check(_without_spaces(json.dumps(saved))[:-1])

    def loads(self, text: str) -> None:
        """Take whatever was learnt with the same settings. Raises ValueError."""
        text = _without_spaces(text)
        if text != _with_check(text.split(_CHECK)[0]):
            raise ValueError("the robot's memory is damaged")
        saved = json.loads(text)
        if saved["format"] != FORMAT:
            raise ValueError("the robot's memory is in a later format")
        if saved["maze"] == self._maze:
            if self._mouse:
                load_map(self._mouse, unhexlify(saved["map"]))
            self.seen = bytearray(unhexlify(saved["seen"]))
            self.path, self.pace, self._too_fast = saved["path"], saved["pace"], saved["too_fast"]
        if saved["robot"] == self._robot:
            self.measures = saved["measures"]


def _without_spaces(text: str) -> str:
    """An editor may have indented it. No key or value has a space."""
    return "".join(text.split())


def _with_check(text: str) -> str:
    return f"{text}{_CHECK}{crc32(text.encode())}}}"
