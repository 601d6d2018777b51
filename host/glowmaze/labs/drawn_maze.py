"""A small black-and-white maze as rows of text, which is easy to write, shrink and show."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from glowmaze_core.maze import BLACK, EAST, SOUTH, Maze

from ..reports.path_count import count_paths
from ..reports.verifier import Cell
from .shrinking import with_gaps


@dataclass(frozen=True)
class DrawnMaze:
    rows: tuple[str, ...]  # "#" is a black square, "." a white one, and "E" an exit
    entrance: Cell

    @classmethod
    def parse(cls, drawing: str) -> "DrawnMaze":
        """Spaces part the rows. "S" is the entrance, or "X" if that is an exit too."""
        rows = drawing.split()
        row, column = divmod("".join(rows).replace("X", "S").index("S"), len(rows[0]))
        return cls(tuple(drawing.replace("S", ".").replace("X", "E").split()), (column, row))

    @cached_property
    def maze(self) -> Maze:
        maze = Maze(len(self.rows[0]), len(self.rows), squares=True)
        maze.start = self.entrance[1] * maze.width + self.entrance[0]
        symbols = "".join(self.rows)
        for room, symbol in enumerate(symbols):
            if symbol == "#":
                maze.cells[room] = BLACK
                continue
            if symbol == "E":
                maze.add_goal(room)
            for heading in (EAST, SOUTH):
                beyond = maze.neighbour(room, heading)
                if maze.has_neighbour(room, heading) and symbols[beyond] != "#":
                    maze.open_door(room, heading)
        return maze

    @cached_property
    def counted(self) -> tuple[int, bool]:
        return count_paths(self.maze)

    def description(self) -> str:
        words = f"a maze of {self.maze.width}x{self.maze.height} squares"
        return words + " whose entrance is an exit" * self.maze.is_goal(self.maze.start)

    def lines(self) -> list[str]:
        """The drawing with its entrance, which hides an exit that is on the same square."""
        return list(self.painted([self.entrance], "S").rows)

    def squares(self, symbols: str) -> list[Cell]:
        return [
            (column, row)
            for row, text in enumerate(self.rows)
            for column, symbol in enumerate(text)
            if symbol in symbols
        ]

    def painted(self, squares: list[Cell], symbol: str) -> "DrawnMaze":
        grid = [list(row) for row in self.rows]
        for column, row in squares:
            grid[row][column] = symbol
        return replace(self, rows=tuple(map("".join, grid)))

    def simpler(self) -> Iterator["DrawnMaze"]:
        """The maze with a row or a column less, or with fewer white squares. An exit remains."""
        return (maze for maze in self._reduced() if "E" in "".join(maze.rows))

    def _reduced(self) -> Iterator["DrawnMaze"]:
        column, row = self.entrance
        for gone in _spare_lines(self.rows, row):
            rows = self.rows[:gone] + self.rows[gone + 1 :]
            yield DrawnMaze(rows, (column, row - (gone < row)))
        for gone in _spare_lines([*zip(*self.rows, strict=True)], column):
            rows = tuple(text[:gone] + text[gone + 1 :] for text in self.rows)
            yield DrawnMaze(rows, (column - (gone < column), row))
        white = [square for square in self.squares(".E") if square != self.entrance]
        for kept in with_gaps(white):
            yield self.painted(list({*white} - {*kept}), "#")


def _spare_lines(lines: Sequence[object], entrance: int) -> list[int]:
    """The rows, or columns, that can go without making new loops: outer ones, and repeats."""
    spare = [0, len(lines) - 1, *(at for at in range(1, len(lines)) if lines[at] == lines[at - 1])]
    return [at for at in spare if at != entrance and len(lines) > 2]
