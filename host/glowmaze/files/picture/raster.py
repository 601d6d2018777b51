"""Lays a grid over the walls in a picture, and reads off what is in each place.

Every wall's edges must lie on the grid, and every place must be plainly wall or plainly open.
Otherwise nothing is found: a picture is never read by a best guess.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, groupby, pairwise

from PIL import Image, ImageChops

from ..layers import ones
from ..rooms import Doors
from ..squares import Squares
from .masks import Span, at_least, changes, means, profile, usual_run
from .outline import Box

Edge = tuple[float, int, bool]  # its weight, its place, and whether ink ends there

_STRAY_EDGES = 0.1  # the share that may be off the grid: specks, letters, the ends of lines
_MEAN_MISS = 0.14  # of a step; on a wrong grid, edges miss by a quarter of one on average
_FAINTER = 45  # ink this much under the threshold may be a wall that has faded
# Of 255. A side that is tinged beyond _PARTIAL and inked short of _WHOLE is no door and no wall.
_PARTIAL, _WHOLE = 150, 228
_BLACK_IF_SET = b" ".ljust(256, b"#")


@dataclass(frozen=True)
class Found:
    maze: Squares | Doors
    box: Box
    wall: float = 0  # the thickness of a line between rooms, in pixels
    is_exact: bool = False  # is each square a whole number of pixels, with nothing else about?

    @property
    def size(self) -> tuple[int, int]:
        if isinstance(self.maze, Squares):
            return self.maze.width, self.maze.height
        return len(self.maze.across[0]), len(self.maze.along)

    @property
    def pitch(self) -> list[float]:
        """The pixels from one room or square to the next, across and then down."""
        sides = (self.box[axis + 2] - self.box[axis] - self.wall for axis in (0, 1))
        return [side / count for side, count in zip(sides, self.size, strict=True)]

    @property
    def has_thin_walls(self) -> bool:
        return 0 < 3.2 * self.wall < self.pitch[0]

    @property
    def is_lattice(self) -> bool:
        return self.maze.is_lattice() if isinstance(self.maze, Squares) else True

    @property
    def openings(self) -> list[int]:
        return self.maze.openings() if isinstance(self.maze, Squares) else self.maze.gaps()

    @property
    def gaps(self) -> int:
        return len(self.openings)


def exact_squares(ink: Image.Image, is_bilevel: bool) -> Found | None:
    """A picture in two tones with one pixel, or exactly n x n pixels, for each square."""
    black = at_least(ink, 128)
    box = black.getbbox()  # a maze's corners are black, so any white around it is a margin
    if not box or sum(ink.histogram()[80:176]) > ink.width * ink.height / 200:
        return None
    black = black.crop(box)
    steps = [changes(black, axis) for axis in (0, 1)]
    scale = math.gcd(*black.size, *steps[0], *steps[1])
    width, height = black.width // scale, black.height // scale
    black = black.resize((width, height), Image.Resampling.NEAREST)
    board = Squares(width, height, black.tobytes().translate(_BLACK_IF_SET))
    openings = board.openings()
    is_narrow = bool(openings) and not {openings[0] + 1, openings[0] + width} & {*openings}
    if is_bilevel and is_narrow and black.size == ink.size:  # as `write` makes them
        return Found(board, box, is_exact=True)
    # Enlarged by a fraction, a picture repeats some of its rows and columns.
    repeats = all(
        side - len(at) > 4 + side / 30 for at, side in zip(steps, black.size, strict=True)
    )
    is_fine = is_narrow or (usual_run(black, 0) < 1.9 and usual_run(black, 255) < 1.9)
    return (
        Found(board, box, is_exact=True) if is_fine and not repeats and _is_walled(board) else None
    )


def fitted_maze(ink: Image.Image, box: Box, threshold: int) -> Found | None:
    ink = ink.crop(box)
    solid = at_least(ink, threshold)
    if min(solid.size) < 5:
        return None
    edges = [_edges(solid, axis) for axis in (0, 1)]
    wall = usual_run(solid, 255)
    counts = _counts(edges, solid.size, wall)
    if not counts:
        board = _squares(solid, edges)
        return Found(board, box) if board else None
    hall = (solid.width - wall) / counts[0] - wall
    is_ruled = wall < 0.72 * hall
    doors = (
        _rooms(ink, solid, counts, wall, threshold) if is_ruled or abs(wall - hall) > 2 else None
    )
    rooms = Found(doors, box, wall) if doors else None
    rooms = None if rooms and _is_too_fine(rooms) else rooms
    if (is_ruled and rooms) or not (board := _squares(solid, edges)):
        return rooms
    # Walls that are spaced as between rooms may be read as squares, but not as smaller ones.
    if board.width > 2 * counts[0] + 1 and (rooms or (is_ruled and min(counts) > 2)):
        return rooms
    return Found(board, box)


def floors(length: int, count: int, wall: float, inset: float) -> list[Span]:
    """Where each room or square lies along one side, less a share of it at both ends."""
    pitch = (length - wall) / count
    edge = inset * (pitch - wall)
    return [(at * pitch + wall + edge, (at + 1) * pitch - edge) for at in range(count)]


def _edges(mask: Image.Image, axis: int) -> list[Edge]:
    """Each line on which ink begins or ends, the heaviest first."""
    before = ImageChops.offset(mask, 1 - axis, axis)
    edges = []
    for ends, (more, less) in enumerate(((mask, before), (before, mask))):
        shares = profile(ImageChops.subtract(more, less), axis)
        edges += [(share, at, bool(ends)) for at, share in enumerate(shares) if share and at]
    return sorted(edges, reverse=True)


def _counts(edges: list[list[Edge]], size: tuple[int, int], wall: float) -> tuple[int, int] | None:
    """The rooms across and down between lines of this thickness; with none, the squares."""
    counts = [_count(edges[axis], size[axis], wall, 1 if wall else 3) for axis in (0, 1)]
    if not all(counts):
        return None
    pitches = [(side - wall) / count for side, count in zip(size, counts, strict=True)]
    # In a small or bare maze, so few lines have an edge that too long a step fits them. So try
    # the other side's step, unless the picture may be stretched.
    axis = pitches.index(max(pitches))
    square = round((size[axis] - wall) / min(pitches))
    is_likely = counts[axis] <= 3 or counts[axis] < square < 1.5 * counts[axis]
    if is_likely and _count(edges[axis], size[axis], wall, square) == square:
        counts[axis] = square
    return counts[0], counts[1]


def _count(edges: list[Edge], length: int, wall: float, least: int) -> int:
    """The fewest equal steps, from `least` up, that put the edges on the grid; or 0."""
    # The outer wall fits any number of steps.
    rim = 1.5 * wall + 1 if wall else 0
    inner = [(weight, at - wall * ends) for weight, at, ends in edges if rim < at < length - rim]
    total = sum(weight for weight, _ in inner)

    def misses(count: int) -> Iterator[tuple[float, float]]:
        """Each edge's weight, and how far it is from the grid."""
        pitch = (length - wall) / count
        return ((weight, abs((at + pitch / 2) % pitch - pitch / 2)) for weight, at in inner)

    def fits(count: int) -> bool:
        pitch = (length - wall) / count
        slack = min(max(1.3, 0.07 * pitch, 0.6 * wall), (0.25 if wall else 0.34) * pitch)
        strays = accumulate(weight for weight, miss in misses(count) if miss > slack)
        if any(stray > _STRAY_EDGES * total for stray in strays):
            return False
        # A step of three pixels has every edge within its slack, whether it is right or not.
        return sum(map(math.prod, misses(count))) <= _MEAN_MISS * pitch * total

    counts = range(least, int((length - wall) / max(wall + 1.4, 2.4)) + 1)
    fewest = next(filter(fits, counts), 0)
    # Where a step is a few pixels, one step too few can be within the slack as well.
    near = [count for count in (fewest, fewest + 1) if fewest and count in counts and fits(count)]
    return min(near, key=lambda count: count * sum(map(math.prod, misses(count))), default=0)


def _rooms(
    ink: Image.Image, solid: Image.Image, counts: tuple[int, int], wall: float, threshold: int
) -> Doors | None:
    for axis, side in enumerate(solid.size):  # an outer wall may be half cut off, but no more
        rims = means(solid, [(0, wall), (side - wall, side)], axis)
        shares = means(rims, [(0, solid.size[1 - axis])], 1 - axis).tobytes()
        if min(shares) < 64 and counts[1 - axis] > 1:
            return None
    doors = _doors(solid, at_least(ink, threshold - _FAINTER), counts, wall)
    return None if counts == (1, 1) or (doors and _is_frame(doors)) else doors


def _is_too_fine(rooms: Found) -> bool:
    """Has a speck put lines with no wall between the true ones?"""
    assert isinstance(rooms.maze, Doors)
    across, down = rooms.pitch
    columns, rows = (
        sum(map(all, lines)) / len(lines)
        for lines in (list(zip(*rooms.maze.along, strict=True)), rooms.maze.across)
    )
    if max(across, down) > 1.6 * min(across, down) and min(rooms.size) > 1:
        return (columns if across < down else rows) > 0.25
    return min(columns, rows) > 0.25 and min(rooms.size) > 3


def _is_frame(doors: Doors) -> bool:
    """Is the outer wall shut, with no inner wall that touches it? It is then just a frame."""
    touching = [doors.along[0][1:-1], doors.along[-1][1:-1]]
    touching += [row[:1] + row[-1:] for row in doors.across[1:-1]]
    return not doors.gaps() and 0 not in b"".join(touching)


def _doors(
    solid: Image.Image, faint: Image.Image, counts: tuple[int, int], wall: float
) -> Doors | None:
    def spans(axis: int, inset: float) -> list[Span]:
        return floors(solid.size[axis], counts[axis], wall, inset)

    def sides(mask: Image.Image, axis: int) -> Image.Image:
        """For each side of a room, the share of its length that has ink on it or near it."""
        halls = [(0.0, 0.0), *spans(axis, 0.2), (solid.size[axis], 0.0)]
        lines = means(mask, [(before[1], after[0]) for before, after in pairwise(halls)], axis)
        return means(lines.point(lambda mean: 255 * (mean > 0)), spans(1 - axis, 0.18), 1 - axis)

    if max(means(means(solid, spans(1, 0.3), 1), spans(0, 0.3), 0).tobytes()) > _WHOLE:
        return None
    layers = []
    for axis in (1, 0):
        inked, tinged = sides(solid, axis), sides(faint, axis)
        # Only the inner sides must be clear, as a gap in the outer wall may hold an arrow.
        inner = (1 - axis, axis, inked.width - 1 + axis, inked.height - axis)
        for box, most in (((0, 0, *inked.size), 250), (inner, _PARTIAL)):
            shares = set(zip(inked.crop(box).tobytes(), tinged.crop(box).tobytes(), strict=True))
            if any(ink < _WHOLE and tinge > most for ink, tinge in shares):
                return None
        doors = ones(inked.tobytes(), bytes(range(_WHOLE)))
        layers.append([doors[at : at + inked.width] for at in range(0, len(doors), inked.width)])
    found = Doors(*layers)
    return None if found.has_wide_gap() or len(found.gaps()) > max(2, sum(counts) // 2) else found


def _squares(solid: Image.Image, edges: list[list[Edge]]) -> Squares | None:
    if not (counts := _counts(edges, solid.size, 0)):
        return None
    middles = [floors(side, count, 0, 0.3) for side, count in zip(solid.size, counts, strict=True)]
    shares = means(means(solid, middles[1], 1), middles[0], 0).tobytes()
    board = Squares(*counts, shares.translate(b" " * 128 + b"#" * 128))
    if 1 in ones(shares, bytes(range(90, 180))) or not _is_walled(board):
        return None
    side, longer = sorted((solid.width / board.width, solid.height / board.height))
    if longer > 1.6 * side and _repeats_itself(board):
        return None
    # Walls and corridors must be about as wide as a square. Lines ruled between them do not count.
    runs = sorted(usual_run(solid, value, int(side / 4) + 1) for value in (0, 255))
    most = 3.5 if side > 4 or board.is_lattice() else 2  # blurred lines can pass for tiny squares
    return board if runs[0] > 0.7 * side and runs[1] < max(most * side, 2 * runs[0]) else None


def _repeats_itself(board: Squares) -> bool:
    """On too fine a grid, at least half the rows, or half the columns, repeat the one before."""
    columns = [board.symbols[at :: board.width] for at in range(board.width)]
    return any(2 * len([*groupby(lines)]) <= len(lines) for lines in (board.rows(), columns))


def _is_walled(board: Squares) -> bool:
    is_large = min(board.width, board.height) > 2
    has_floor = board.symbols.count(b" ") > 0.1 * len(board.symbols)
    return is_large and has_floor and len(board.openings()) <= 0.3 * len(board.rim())
