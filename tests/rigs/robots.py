"""A robot that crashes into walls and misreads them. It shares no code with the mouse."""

from glowmaze_core import steps

BEARINGS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))


class Crash(Exception):
    pass


def is_free(maze, x, y):
    """Positions count half rooms from the top left corner."""
    if not (0 < x < 2 * maze.width and 0 < y < 2 * maze.height) or x % 2 == y % 2 == 0:
        return False
    return x % 2 == y % 2 or maze.has_door(y // 2 * maze.width + x // 2, 0 if x % 2 else 3)


class Body:
    """`misreads(number, is_wall)` says which looks go wrong.

    A look is all the readings of one side in one stop, so asking twice does not cure it.
    """

    def __init__(self, maze, diagonals=False, misreads=lambda number, is_wall: False):
        self.maze, self.diagonals, self.misreads = maze, diagonals, misreads
        self.looks = []  # whether each met a wall
        self.readings = []  # the doorway of each
        self.put_back()

    def put_back(self):
        self.x, self.y = (2 * part + 1 for part in self.maze.position(self.maze.start))
        self.bearing = 2 * self.maze.start_heading()
        self.moves = ""
        self._seen = {}

    def pose(self):
        return self.x, self.y, self.bearing

    def wall(self, side):
        assert self.x % 2 == self.y % 2 == 1
        east, south = BEARINGS[(self.bearing + 2 * side) % 8]
        return self._read(self.x + east, self.y + south)

    def wall_beyond(self, side):
        east, south = BEARINGS[self.bearing]
        inward = (0, south) if self.x % 2 else (east, 0)
        assert self.diagonals
        assert (self.x + self.y) % 2
        east, south = BEARINGS[(BEARINGS.index(inward) + 2 * side) % 8]
        return self._read(self.x + inward[0] + east, self.y + inward[1] + south)

    def turn(self, side):
        self.bearing = (self.bearing + 2 * side) % 8
        self.moves += " RL"[side]

    def veer(self, side):
        assert self.diagonals
        self.bearing = (self.bearing + side) % 8
        self.moves += " rl"[side]

    def forward(self, rooms):
        self._drive(2 * rooms)
        self.moves += f"F{rooms}"

    def forward_half(self, half_steps):
        assert self.diagonals
        self._drive(half_steps)
        self.moves += f"H{half_steps}"

    def is_at_goal(self):
        return self.maze.is_goal((self.y - 1) // 2 * self.maze.width + self.x // 2)

    def _drive(self, half_steps):
        self._seen = {}
        for _ in range(half_steps):
            self.x += BEARINGS[self.bearing][0]
            self.y += BEARINGS[self.bearing][1]
            if not is_free(self.maze, self.x, self.y):
                raise Crash

    def _read(self, *doorway):
        self.readings.append(doorway)
        if doorway not in self._seen:
            is_wall = not is_free(self.maze, *doorway)
            self._seen[doorway] = is_wall != self.misreads(len(self.looks), is_wall)
            self.looks.append(is_wall)
        return self._seen[doorway]


def ending(drive):
    """The kind of the last step, or None after a crash."""
    try:
        return steps.kind_of(list(drive)[-1])
    except Crash:
        return None


def tries_to_arrive(body, explorer, most=3):
    """By the documented steps. 0 if it never does."""
    for attempt in range(1, most + 1):
        body.put_back()
        if ending(explorer.steps()) == steps.ARRIVE:
            return attempt
    return 0
