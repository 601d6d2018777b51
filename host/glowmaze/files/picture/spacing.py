"""Counts the rooms or squares along each side of a maze, from where its walls begin and end.

The pitch is the distance from one room or square to the next. The right count is the smallest
whose pitch puts the edges of the walls on a grid.
"""

import numpy as np

from .masks import Mask, Span, row_shares

MIDDLE = 0.3  # without this share on each side, a floor is clear of blur and of a poor fit
_LEAST_HALL, _LEAST_PITCH = 1.4, 2.4  # in pixels; any finer grid would fit whatever is drawn
_LEAST_SQUARES = 3  # a wall, a floor and a wall
_OUTER_WALL = 1.5  # it may be so many times as thick as the others

# An edge is on the grid if it misses by no more than the largest of these three.
_SLACK_PIXELS = 1.3  # for rounding and blur
_SLACK_OF_PITCH = 0.07  # for a program that rounds each room's place by itself
_SLACK_OF_WALL = 0.6  # for the ends of lines, which may be cut square or stand out
_MOST_SLACK_ROOMS, _MOST_SLACK_SQUARES = 0.25, 0.34  # of the pitch; at 0.5 every edge would fit
_STRAY_EDGES = 0.1  # the share that may be off the grid: specks, letters and arrows
_MEAN_MISS = 0.14  # of the pitch; on a wrong grid, edges miss by a quarter of it on average

_FEW_STEPS = 3  # so few may fit by chance
_SPECKS = 0.05  # specks alone seldom put more than this share of the edges off the grid
_MISCOUNTED = 1.5  # a pitch under this many times the other side's is likely to be a miscount


def counts(solid: Mask, wall: float) -> tuple[int, int] | None:
    """The rooms across and down between lines of this thickness, or with 0, the squares."""
    sides = _Side(solid.T, wall), _Side(solid, wall)
    found = [side.fewest_steps() for side in sides]
    if not all(found):
        return None
    # In a small or bare maze, so few lines have an edge that too long a pitch fits them. So try
    # the other side's pitch, unless the picture may be stretched.
    pitches = [side.span / count for side, count in zip(sides, found, strict=True)]
    axis = pitches.index(max(pitches))
    square = round(sides[axis].span / min(pitches))
    is_likely = found[axis] <= _FEW_STEPS or found[axis] < square < _MISCOUNTED * found[axis]
    is_likely = is_likely or sides[axis].strays(found[axis]) > _SPECKS
    if is_likely and sides[axis].fewest_steps(square) == square:
        found[axis] = square
    return found[0], found[1]


def floors(length: int, count: int, wall: float, inset: float) -> list[Span]:
    """Where each room or square lies along one side, less a share of it at both ends."""
    pitch = (length - wall) / count
    edge = inset * (pitch - wall)
    return [(at * pitch + wall + edge, (at + 1) * pitch - edge) for at in range(count)]


class _Side:
    """The edges between the rows of a mask, each with its place and with its length as a weight."""

    def __init__(self, solid: Mask, wall: float) -> None:
        self.wall, self.span = wall, len(solid) - wall
        rows = np.arange(1, len(solid))
        # The outer wall fits any count. If walls are very thick, the next one is near it.
        rim = min(_OUTER_WALL * wall, self.span / _FEW_STEPS) + 1 if wall else 0
        is_inner = (rim < rows) & (rows < len(solid) - rim)
        tops, bottoms = row_shares(solid[1:] > solid[:-1]), row_shares(solid[1:] < solid[:-1])
        weights = np.concatenate([tops * is_inner, bottoms * is_inner])
        # A wall's bottom edge stands for the place at which its top edge would be.
        self.places = np.concatenate([rows, rows - wall])[weights > 0]
        self.weights = weights[weights > 0] / weights.sum()

    def fewest_steps(self, least: int = 0) -> int:
        """The fewest equal steps, from `least` up, that put the edges on the grid; or 0."""
        most = int(self.span / max(self.wall + _LEAST_HALL, _LEAST_PITCH))
        least = least or (1 if self.wall else _LEAST_SQUARES)
        fewest = next(filter(self._fits, range(least, most + 1)), 0)
        # Where the pitch is a few pixels, one step too few can be within the slack as well.
        if 0 < fewest < most and self._fits(fewest + 1):
            return min(fewest, fewest + 1, key=self._mean_miss)
        return fewest

    def _misses(self, count: int) -> np.ndarray:
        """How far each edge is from the grid, as a share of the pitch."""
        return np.asarray(abs((self.places * count / self.span + 0.5) % 1 - 0.5))

    def strays(self, count: int) -> float:
        """The share of the edges that are off the grid."""
        slack = max(_SLACK_PIXELS, _SLACK_OF_WALL * self.wall) * count / self.span
        most = _MOST_SLACK_ROOMS if self.wall else _MOST_SLACK_SQUARES
        return float(self.weights @ (self._misses(count) > min(max(slack, _SLACK_OF_PITCH), most)))

    def _fits(self, count: int) -> bool:
        return self._mean_miss(count) <= _MEAN_MISS and self.strays(count) <= _STRAY_EDGES

    def _mean_miss(self, count: int) -> float:
        return float(self.weights @ self._misses(count))
