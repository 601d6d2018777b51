"""The mazes and the solvers that a board has stored, as its playlist takes them."""

import os

from glowmaze_core.maze import Maze
from glowmaze_core.solvers import Solver

from .link.protocol import checksum
from .show.playlist import Mazes
from .storage import parse_line, read_header, solver_file


def stored_solver(name: str, expected: str) -> Solver:
    """`expected` is the checksum of its source, which also names its file."""
    from .user_file import UserFile

    def read() -> bytes:
        with open(solver_file(expected), "rb") as file:
            source: bytes = file.read()
        if checksum(source) != expected:
            raise OSError("damaged")
        return source

    try:
        size = os.stat(solver_file(expected))[6]
    except OSError:  # it will fail again when its turn comes, and be reported then
        size = 0
    return UserFile(name, size, read, is_stored=True)


class StoredMazes(Mazes):
    """A maze is checked only when its turn comes, so that their number does not slow the boot."""

    def __init__(self, path: str) -> None:
        super().__init__()
        self._path = path
        self._distances: list[int] = []  # from each maze to the end of the file
        try:
            self.most_rooms, self._distances = read_header(path, "mazes")
        except OSError:
            pass  # no stored mazes
        except ValueError:
            self.skipped.append(0)
        self.count = len(self._distances)

    def read(self, index: int, cells: bytearray) -> Maze | None:
        from .link.maze_codec import MazeDecoder

        if index + 1 in self.skipped:
            return None
        try:
            with open(self._path, "rb") as file:
                file.seek(-self._distances[index], 2)
                decoder = MazeDecoder(parse_line(file.readline(1000), "maze")[:5], cells)
                file.readinto(decoder.digits)
            return decoder.finish()
        except (OSError, ValueError):
            self.skipped.append(index + 1)
            return None
