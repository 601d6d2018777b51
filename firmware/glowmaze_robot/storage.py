"""The files on a robot's board: its settings, its memory, and the report of its last trip."""

import json
import os

from .faults import FILES, SETTINGS, Fault
from .robot import Robot
from .settings import Settings
from .settings_file import read_settings

SETTINGS_FILE = "robot.toml"
MEMORY_FILE = "memory.json"
REPORT_FILE = "report.json"


def load_settings() -> Settings:
    """Raises Fault."""
    try:
        keys, _ = read_settings(_read(SETTINGS_FILE) if SETTINGS_FILE in os.listdir() else b"")
        settings = Settings(**keys)
        settings.course()
    except (OSError, ValueError) as error:
        raise Fault(SETTINGS, f"{SETTINGS_FILE}: {error}") from None
    return settings


class Storage:
    def __init__(self, robot: Robot) -> None:
        self._robot = robot
        self._spare_name = ""  # for a memory file that cannot be read

    def load(self) -> None:
        """Raises Fault, and the robot then remembers nothing."""
        names = os.listdir()
        try:
            if MEMORY_FILE in names:
                self._robot.memory.loads(str(_read(MEMORY_FILE), "utf-8"))
        except (OSError, ValueError):
            self._spare_name = MEMORY_FILE
            while self._spare_name in names:
                self._spare_name += ".old"
            raise Fault(
                FILES,
                f"{MEMORY_FILE} is damaged, or is from a later version. The robot starts afresh,"
                + f" and will keep that file as {self._spare_name}",
            ) from None

    def save(self) -> None:
        """Raises Fault."""
        try:
            if self._spare_name:
                os.rename(MEMORY_FILE, self._spare_name)
                self._spare_name = ""
            _write(MEMORY_FILE, self._robot.memory.dumps())
            if self._robot.report:
                _write(REPORT_FILE, json.dumps(self._robot.report))
        except OSError as error:
            raise Fault(
                FILES, f"it cannot save its files; the board may be full ({error})"
            ) from None


def _read(name: str) -> bytes:
    with open(name, "rb") as file:
        data: bytes = file.read()
    return data


def _write(name: str, text: str) -> None:
    """A power cut leaves the old file or the new one, whole."""
    with open(name + ".new", "w") as file:
        file.write(text)
    os.rename(name + ".new", name)
