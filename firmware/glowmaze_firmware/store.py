"""The two files that a board keeps: the host writes them, and the firmware only reads."""

from glowmaze_core.compat import const
from glowmaze_core.maze import Maze

from .parcel import Parcel, wrap
from .protocol import MAX_LINE, number, seal, unseal
from .settings import Settings

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from io import BufferedReader

FORMAT = "1"
PANEL_FILE = "glowmaze/panel.txt"
MAZES_FILE = "glowmaze/mazes.txt"
MAX_MAZES = const(200)


def panel_file(settings: Settings) -> bytes:
    return seal(" ".join(["glowmaze-panel", FORMAT] + settings.words)) + b"\n"


def mazes_file(mazes: list[Maze]) -> bytes:
    lines = [seal(f"glowmaze-mazes {FORMAT} {len(mazes)}")]
    for index, maze in enumerate(mazes):
        header, digits = wrap(maze)
        lines += [seal(" ".join(["maze", str(index + 1)] + header)), digits]
    return b"\n".join(lines) + b"\n"


def read_settings(path: str) -> Settings:
    """Raises OSError or ValueError."""
    with open(path, "rb") as file:
        return Settings(_opening(file, "glowmaze-panel"))


def _opening(file: "BufferedReader", name: str) -> list[str]:
    words = unseal(file.readline(MAX_LINE + 2).strip())
    if words[:2] != [name, FORMAT]:
        raise ValueError("unknown format")
    return words[2:]


class Shelf:
    """The stored mazes, in turn. It checks them all at once, so that the greeting can tell."""

    def __init__(self, path: str, cells: bytearray) -> None:
        self.skipped: list[int] = []  # counted from 1; 0 stands for the file's first line
        self._path = path
        self._cells = cells
        self._places: list[tuple[int, int]] = []  # each sound maze's number, and where it lies
        try:
            with open(path, "rb") as file:
                self._survey(file)
        except OSError:
            pass  # no stored mazes

    def __len__(self) -> int:
        return len(self._places)

    def take(self) -> Maze | None:
        """Read the next maze into the cells."""
        while self._places:
            index, place = self._places.pop(0)
            try:
                with open(self._path, "rb") as file:
                    file.seek(place)
                    maze = self._read(file, file.readline(MAX_LINE + 2))[1]
            except (OSError, ValueError, MemoryError):
                self.skipped.append(index)
                continue
            self._places.append((index, place))
            return maze
        return None

    def _survey(self, file: "BufferedReader") -> None:
        try:
            (word,) = _opening(file, "glowmaze-mazes")
            count = number(word, 0, MAX_MAZES)
        except ValueError:
            count = 0
            self.skipped.append(0)
        while True:
            place = file.tell()
            line = file.readline(MAX_LINE + 2)
            if not line:
                break
            if line.startswith(b"maze"):
                try:
                    self._places.append((self._read(file, line)[0], place))
                except (ValueError, MemoryError):
                    file.seek(place + len(line))  # it may be short, and have read into the next
        sound = {index for index, _ in self._places}
        self.skipped += [index for index in range(1, count + 1) if index not in sound]

    def _read(self, file: "BufferedReader", line: bytes) -> tuple[int, Maze]:
        words = unseal(line.strip())
        parcel = Parcel(words[2:], self._cells)
        file.readinto(parcel.digits)
        return number(words[1], 1, MAX_MAZES), parcel.unwrap()
