"""A look round a maze that scrolls: from the goal to the robot, perhaps by the corners."""

from array import array

from glowmaze_core.compat import const
from glowmaze_core.maze import Maze

from ..show.camera import Camera

_TOUR_MS = const(6000)  # at most
_SLOWEST_MS = const(200)  # for one pixel
_STOPS = const(6)


class Tour:
    """It ends with the camera just where it began, as the run's ticks depend on that."""

    def __init__(self, maze: Maze, camera: Camera, goal: int, by_corners: bool) -> None:
        self.length_ms = 0
        self._camera = camera
        self._pixels = 0
        self._stops = array("i", [0] * 2 * _STOPS)  # the camera's two offsets at each

        # The corners are passed in a Z, which ends at the one nearest to the robot. Its two
        # strokes run along the maze's longer side.
        column, row = maze.start % maze.width, maze.start // maze.width
        near_x = maze.width - 1 if 2 * column >= maze.width else 0
        near_y = maze.rooms - maze.width if 2 * row >= maze.height else 0
        far_x, far_y = maze.width - 1 - near_x, maze.rooms - maze.width - near_y
        between = [far_x + near_y, near_x + far_y]
        if not camera.x.scrolls or (camera.y.scrolls and maze.width > maze.height):
            between.reverse()
        left, top = camera.x.offset, camera.y.offset
        for stop, room in enumerate([goal, far_x + far_y] + between + [near_x + near_y]):
            while camera.follow(room if by_corners else goal):
                pass
            self._note(stop)
        camera.x.offset, camera.y.offset = left, top

    def begin(self) -> None:
        """The camera is on the robot."""
        self._note(_STOPS - 1)
        for stop in range(1, _STOPS):
            self._pixels += self._pixels_to(stop)
        self.length_ms = min(self._pixels * _SLOWEST_MS, _TOUR_MS)
        self.seek(0)

    def seek(self, ms: int) -> None:
        """Put the camera where it is after so long."""
        pixels = max(0, min(ms, self.length_ms)) * self._pixels // max(1, self.length_ms)
        stops, stop = self._stops, 1
        while stop < _STOPS - 1 and pixels > self._pixels_to(stop):
            pixels -= self._pixels_to(stop)
            stop += 1
        self._camera.x.offset = _towards(stops[2 * stop - 2], stops[2 * stop], pixels)
        self._camera.y.offset = _towards(stops[2 * stop - 1], stops[2 * stop + 1], pixels)

    def _note(self, stop: int) -> None:
        self._stops[2 * stop] = self._camera.x.offset
        self._stops[2 * stop + 1] = self._camera.y.offset

    def _pixels_to(self, stop: int) -> int:
        """From the stop before."""
        stops, at = self._stops, 2 * stop
        return max(abs(stops[at] - stops[at - 2]), abs(stops[at + 1] - stops[at - 1]))


def _towards(first: int, last: int, pixels: int) -> int:
    return max(first - pixels, min(last, first + pixels))
