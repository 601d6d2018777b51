"""Black-and-white mazes, whatever they were read from: the four rules, the entrance, the exits."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from glowmaze_core.maze import Maze

from .planes import Planes, as_number, maze_of, ones
from .reading import Problem, Reading

ARROWS = b"^>v<"  # by heading
MOST_LISTED = 1000  # of one rule's breaches


@dataclass(frozen=True)
class Squares:
    """A symbol a square, in reading order: # for black; a space, an arrow, S or E for white."""

    width: int
    height: int
    symbols: bytes

    def rows(self) -> list[bytes]:
        return [
            self.symbols[at : at + self.width] for at in range(0, len(self.symbols), self.width)
        ]

    def rim(self) -> list[int]:
        size = len(self.symbols)
        sides = (range(0, size, self.width), range(self.width - 1, size, self.width))
        return sorted({*range(self.width), *range(size - self.width, size), *sides[0], *sides[1]})

    def problem(self, rule: int, square: int, message: str) -> Problem:
        return Problem(rule, square % self.width, square // self.width, message)


def read(squares: Squares, arrowless: bool = False) -> Reading:
    """In an `arrowless` form, the first opening is the entrance unless another is marked."""
    width, symbols = squares.width, squares.symbols
    black = ones(symbols, b"#")
    white = as_number(ones(black, b"\0"))
    inner = as_number((b"\1" * (width - 1) + b"\0") * squares.height)
    east = white & white >> 8 & inner
    south = white & white >> 8 * width
    planes = Planes(_plane(east, squares), _plane(south, squares), ones(symbols, b"E"), black)
    maze = maze_of(width, squares.height, planes, squares=True)

    openings = [square for square in squares.rim() if not black[square]]
    marked = list(islice(_places(ones(symbols, ARROWS + b"S")), MOST_LISTED))
    entrances = [square for square in marked if _points_in(squares, square)]
    candidates = entrances or marked
    unclear = note = ""
    first = next((square for square in openings if not maze.is_goal(square)), None)
    if not marked and arrowless and first is not None:
        candidates = entrances = [first]
        column, row = maze.position(first)
        note = f"with no arrow, the entrance is the first opening: row {row}, column {column}"
        if any(maze.neighbour(first, way) in openings for way in (1, 2)):
            unclear = f"row {row}, column {column}: the first opening is over one square wide"
    if len(candidates) == 1:
        maze.start = candidates[0]
    elif candidates:
        unclear = f"{squares.problem(4, candidates[1], 'a second entrance')}; keep one"
    elif arrowless:
        unclear = "there is no entrance: no white border square is free to be one"
    else:
        unclear = "there is no entrance: put one of > < ^ v on a white border square, pointing in"
    for square in openings:
        if square not in candidates:
            maze.add_goal(square)
    blocks = _plane(east & south & south >> 8, squares)
    return Reading(maze, _problems(squares, openings, blocks, marked, entrances), unclear, note)


def squares_of(maze: Maze, black: bytes) -> Squares:
    """A black-and-white maze's symbols, given its plane of black squares."""
    symbols = bytearray(black.translate(b" #".ljust(256)))
    rim = set(Squares(maze.width, maze.height, black).rim())
    for square in maze.goals():
        if square not in rim:
            symbols[square] = ord("E")
    symbols[maze.start] = ARROWS[maze.start_heading()] if maze.start in rim else ord("S")
    return Squares(maze.width, maze.height, bytes(symbols))


def _problems(
    squares: Squares, openings: list[int], blocks: bytes, marked: list[int], entrances: list[int]
) -> Iterator[Problem]:
    width, size = squares.width, len(squares.symbols)
    white = set(openings)
    for corner in sorted(white & {0, width - 1, size - width, size - 1}):
        yield squares.problem(1, corner, "a corner is white")
    for square in openings:
        column = square % width
        if (
            (square < width or square >= size - width)
            and column < width - 1
            and square + 1 in white
        ):
            yield squares.problem(2, square, "this border square and the one right of it are white")
        if column in (0, width - 1) and square + width in white:
            yield squares.problem(2, square, "this border square and the one below it are white")
    for square in islice(_places(blocks), MOST_LISTED):
        yield squares.problem(3, square, "a 2x2 block of white begins here")
    if blocks.count(1) > MOST_LISTED:
        yield Problem(3, None, None, f"and {blocks.count(1) - MOST_LISTED} more 2x2 blocks")
    for square in marked:
        if square not in white:
            yield squares.problem(4, square, "the entrance mark is not on the border")
        elif square not in entrances:
            yield squares.problem(4, square, "the arrow does not point in")
        elif len(entrances) > 1:
            yield squares.problem(4, square, f"this is one of {len(entrances)} entrances")
    if not marked and not entrances:
        yield Problem(4, None, None, "no border square has an arrow")


def _points_in(squares: Squares, square: int) -> bool:
    row, column = divmod(square, squares.width)
    behind = (row == squares.height - 1, column == 0, row == 0, column == squares.width - 1)
    heading = ARROWS.find(squares.symbols[square])
    return any(behind) if heading < 0 else behind[heading]


def _plane(number: int, squares: Squares) -> bytes:
    return number.to_bytes(len(squares.symbols), "little")


def _places(plane: bytes) -> Iterator[int]:
    place = -1
    while (place := plane.find(1, place + 1)) >= 0:
        yield place
