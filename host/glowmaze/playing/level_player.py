"""The firmware's game with the clock in the host's hands, for the terminal and the studio."""

from glowmaze_core import steps
from glowmaze_core.maze import Maze
from glowmaze_core.solvers.person import Person
from glowmaze_core.workspace import BOARD_ROOMS, Workspace
from glowmaze_firmware.buffers import ROOM_BYTES, Buffers
from glowmaze_firmware.drivers.panel import Panel
from glowmaze_firmware.game.level import ANNOUNCING, PAINTING, STEERING, SURVEYING, Level
from glowmaze_firmware.game.levels import (
    CHASE,
    DARK,
    KEY,
    RACE,
    level_recipe,
    level_size,
    most_level_rooms,
)
from glowmaze_firmware.game.score import Score
from glowmaze_firmware.heap_sizes import RP2040
from glowmaze_firmware.show.programme import Programme
from glowmaze_firmware.show.settings import ShowSettings

from ..render.panel import Picture, picture_of
from ..reports.report import counted
from .job import Job
from .player import make_display

_PACE_MS = 50  # any pace will do, as a level has its own
DARK_WARNING = "Look well, as the lights will go out!"
_TASKS = {
    RACE: "Race the pink robot to the green goal.",
    CHASE: "Keep away from the red chaser, and reach the green goal.",
    DARK: "It is dark. Feel your way to the green goal.",
    KEY: "Fetch the golden key, which opens the goal.",
    DARK | KEY: "It is dark. Find the golden key, which opens the goal.",
}


def level_job(
    level: int, seed: int, panel: Panel, settings: ShowSettings, most_rooms: int = BOARD_ROOMS
) -> Job:
    width, height = level_size(level, panel, most_rooms)
    recipe = level_recipe(level, width, height, settings)
    maze = Programme(Maze(width, height), seed, Workspace(width * height), recipe).maze
    return Job(f"level {level} seed {seed}", maze, Person(level), seed, recipe, _PACE_MS)


def rooms_for_game(show_rooms: int, level: int) -> int:
    """The rooms that a host can have a board play, from those that it holds for a show."""
    return most_level_rooms(ROOM_BYTES * show_rooms + RP2040.solver, RP2040, level)


def own_maze_job(name: str, maze: Maze, seed: int, names_ends: bool = False) -> Job:
    return Job(name, maze, Person(), seed, None, _PACE_MS, names_ends)


class LevelPlayer:
    def __init__(self, job: Job, panel: Panel, settings: ShowSettings) -> None:
        self.moves: list[int] = []  # the heading of each
        self.display = make_display(panel, settings)
        buffers = Buffers(job.maze.rooms)
        theme = settings.theme(job.seed)
        self.level = Level(job.programme(buffers), buffers, self.display.frame, theme)

    def advance(self, ms: int) -> None:
        self.level.advance(ms, 0, self)
        self.level.draw()
        self.display.present(ms)

    def picture(self) -> Picture:
        frame, driver = self.display.frame, self.display.driver
        return picture_of(frame.width, frame.height, driver.preview(frame), driver.level)

    def caption(self) -> str:
        level = self.level
        if level.phase == ANNOUNCING:
            return f"Get ready for level {level.number}."
        if level.phase == PAINTING:
            return "The painters are building the maze."
        if level.phase == SURVEYING:
            reason = DARK_WARNING if level.kind & DARK else "The maze is larger than the panel."
            return f"{reason} You are white, and the goal is green."
        if level.phase == STEERING:
            task = _TASKS.get(level.kind & ~KEY if level.aim == level.goal else level.kind)
            return f"{task or 'Steer to the green goal.'} {counted(level.walked, 'move')} so far."
        if not level.stars:
            loss = (
                "The chaser caught you."
                if level.kind & CHASE
                else "The pink robot got there first."
            )
            return f"{loss} Try again!"
        return self.win_caption(level.walked)

    def win_caption(self, walked: int) -> str:
        """For a win in so many moves, here or on a board."""
        shortest = self.level.shortest
        stars = counted(Score(self.display.frame, shortest).stars_for(walked), "star")
        moves = counted(walked, "move")
        return f"You won! {moves}, and the shortest way has {shortest}: {stars} of 3."

    def is_full(self) -> bool:
        return False

    def note(self, step: int) -> None:
        if steps.kind_of(step) == steps.RACE:
            self.moves.append(steps.heading_of(step))
