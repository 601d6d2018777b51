"""A simulated child, who sees only the panel's pixels and presses its buttons.

It makes about two presses a second, and stops to think at a junction. It can follow a way by eye
for a few rooms. Beyond that it takes the new door that leads most nearly towards the goal, and it
backs out along its own trail. It also picks the wrong door, overlooks a dead end, presses the
wrong button and overshoots a corner. These habits are guesses, and no child was measured. Change
the levels to suit the child, and never the child to suit the levels.
"""

import random
from collections import deque
from dataclasses import dataclass
from statistics import fmean

from glowmaze.reports.verifier import OFFSETS
from glowmaze_firmware.controller import GAME
from glowmaze_firmware.game.chaser import Chaser
from glowmaze_firmware.game.key import Key
from glowmaze_firmware.game.levels import RACE, level_kind
from glowmaze_firmware.game.rival import Rival
from glowmaze_firmware.input import MAIN_KEY, UP_KEY
from glowmaze_firmware.show.palette import mix

from .gamer import Gamer

TICK_MS = 100
PRESS_MS = 400, 500, 600  # from one press to the next
THINK_MS = 300, 600, 900  # more, at a junction
REACT_MS = 200, 300, 400  # from seeing the one button's pointer to pressing
GLOW_MS = 400  # into that thought it looks, as until then the way that it came by glows like new
SIGHT = 6  # rooms along which it follows a way
GLANCE = 2  # rooms within which it sees that a way ends, or that a chaser is in it
# How often it makes each mistake.
WRONG_DOOR, OVERLOOKED, WRONG_BUTTON, OVERSHOOT = 0.25, 0.2, 0.05, 0.1
GIVE_UP_MS = 300_000
PANELS = "ws2812-8x8", "ws2812-16x16", "ws2812-32x8", "hub75-64x32", "hub75-64x64"
# The colours that it has been told of. A figure has two, as it blinks.
_KNOWN = {0xE870FF: "pointed"} | {
    colour: figure.__name__.lower()
    for figure in (Key, Rival, Chaser)
    for colour in (figure.colour, mix(0, figure.colour, figure.blinked))
}


def meaning(colour):
    red, green, blue = colour >> 16, colour >> 8 & 255, colour & 255
    if max(red, green, blue) < 12:
        return "wall"
    if min(red, green, blue) > 235:
        return "robot"
    if green > 100 and max(red, blue) < green // 3:
        return "goal"
    if colour in _KNOWN:
        return _KNOWN[colour]
    if green > 100 and red < green - 30:
        return "trail"
    is_glow = min(red, green, blue) > 45  # the robot's, as it fades
    return "old" if is_glow or max(red, green, blue) < 66 else "new"


class View:
    """What the child makes of one frame. `doors` has a pixel just beyond each open door."""

    def __init__(self, frame):
        meanings = {colour: meaning(colour) for colour in set(frame.colours)}
        self.width, self.height = frame.width, frame.height
        self.things = {thing: [] for thing in ("robot", "goal", "key", "pointed")}
        self.seen = {}
        for pixel, colour in enumerate(frame.colours):
            if (thing := meanings[colour]) != "wall":
                at = pixel % frame.width, pixel // frame.width
                self.seen[at] = thing
                self.things.get(thing, []).append(at)
        self.doors, self.pointer = {}, None
        if self.things["robot"]:
            self._find_doors()

    def _find_doors(self):
        xs, ys = zip(*self.things["robot"], strict=True)
        left, right, top, bottom = min(xs), max(xs), min(ys), max(ys)
        side = min(right - left, bottom - top)
        beyond = self._around(left, right, top, bottom)
        self.pointer = next((w for w in range(4) if self.seen.get(beyond[w]) == "pointed"), None)
        if right - left != bottom - top:  # it reaches into the door that it points at
            if self.pointer is None:
                return
            left = right - side if self.pointer == 3 else left
            top = bottom - side if self.pointer == 0 else top
        self.wall = max(1, (side + 1) // 3)
        self.pitch = side + 1 + self.wall
        self.robot = left + side / 2, top + side / 2
        self.room = {(left + x, top + y) for x in range(side + 1) for y in range(side + 1)}
        around = self._around(left, left + side, top, top + side)
        self.doors = {way: at for way, at in enumerate(around) if at in self.seen}

    @staticmethod
    def _around(left, right, top, bottom):
        return (left, top - 1), (right + 1, top), (left, bottom + 1), (left - 1, top)

    def guess_under_pointer(self):
        """The pointer hides a door and a room. They pass for new, unless the trail lies behind
        them and leaves by no other door."""
        has_trail = "trail" in (self.seen[at] for at in self.doors.values())
        is_trail = not has_trail and self.along(self.pointer).get("trail", 99) <= 1.5
        guess = "trail" if is_trail else "new"
        for at, thing in self.seen.items():
            if thing in ("pointed", "robot") and at not in self.room:
                self.seen[at] = guess

    def is_new(self, way):
        """Whether a door is lit, or the room beyond it."""
        (x, y), (across, down) = self.doors[way], OFFSETS[way]
        beyond = x + across * self.wall, y + down * self.wall
        return "new" in (self.seen[x, y], self.seen.get(beyond))

    def along(self, way):
        """How many rooms off each kind of thing is through a door, and "end" if the way ends."""
        found, distances = {}, {self.doors[way]: 1}
        queue, is_closed = deque(distances), True
        while queue:
            x, y = at = queue.popleft()
            rooms = distances[at] / self.pitch
            is_on_edge = x in (0, self.width - 1) or y in (0, self.height - 1)
            if not (is_on_edge and self.seen[at] in ("goal", "key") and rooms > 1):  # an arrow
                found.setdefault(self.seen[at], rooms)
            for near in ((x + across, y + down) for across, down in OFFSETS):
                if near in self.seen and near not in distances and near not in self.room:
                    if rooms < SIGHT:
                        distances[near] = distances[at] + 1
                        queue.append(near)
                    else:
                        is_closed = False
                is_closed &= 0 <= near[0] < self.width and 0 <= near[1] < self.height
        if is_closed and rooms <= GLANCE + 0.5:
            found["end"] = rooms
        return found


class Child:
    def __init__(self, gamer, seed, has_one_button=False):
        self.gamer, self.dice, self.has_one_button = gamer, random.Random(seed), has_one_button
        self.last = None  # the heading of its last press
        self.is_lost = False
        self.is_dark = False  # if so, a way that seems to end may go on

    def act(self):
        """Look at the panel, and press a button or wait."""
        view, dice = View(self.gamer.frame), self.dice
        if not view.doors:
            return self.wait(TICK_MS)
        self.is_dark |= list(view.seen.values()).count("new") < 2 * view.pitch**2
        if len(view.doors) > 2:
            self.wait(GLOW_MS)
            view = View(self.gamer.frame)
            self.wait(max(0, dice.choice(THINK_MS) - GLOW_MS))
        if not view.doors:  # the level was lost meanwhile
            return None
        if view.pointer is not None:
            view.guess_under_pointer()
        way = self.choose(view)
        if self.has_one_button:
            return self.take_when_pointed_at(way)
        if dice.random() < WRONG_BUTTON:
            way = dice.randrange(4)
        elif self.last is not None and (way ^ self.last) & 1 and dice.random() < OVERSHOOT:
            way = self.last
        self.last = way if way in view.doors else self.last
        self.press(UP_KEY + way, dice.choice(PRESS_MS))

    def choose(self, view):
        dice, aim = self.dice, "key" if view.things["key"] else "goal"
        ways = {way: view.along(way) for way in view.doors}
        ways = {way: far for way, far in ways.items() if far.get("chaser", 99) > GLANCE} or ways
        back = None if self.last is None else self.last ^ 2
        onward = [way for way in ways if way != back] or list(ways)
        if sighted := [way for way in onward if aim in ways[way] and "new" in ways[way]]:
            return min(sighted, key=lambda way: ways[way][aim])
        if beside := [way for way in ways if ways[way].get(aim, 99) <= 1]:
            return beside[0]
        new = [
            way
            for way, far in ways.items()
            if view.is_new(way)
            and (self.is_dark or "end" not in far or aim in far or dice.random() < OVERLOOKED)
        ]
        trail = [way for way in ways if view.seen[view.doors[way]] == "trail"]
        self.is_lost = not new and (self.is_lost or not trail)
        if trail and not new and not self.is_lost:
            return trail[0]
        choices = new or onward
        if dice.random() < WRONG_DOOR or not view.things[aim]:
            return dice.choice(choices)
        x, y = (to - at for to, at in zip(view.things[aim][0], view.robot, strict=True))
        return max(choices, key=lambda way: OFFSETS[way][0] * x + OFFSETS[way][1] * y)

    def take_when_pointed_at(self, way):
        is_hasty = self.dice.random() < WRONG_BUTTON
        for _ in range(0 if is_hasty else 30):
            if View(self.gamer.frame).pointer == way:
                break
            self.wait(TICK_MS)
        self.wait(self.dice.choice(REACT_MS))
        self.press(MAIN_KEY, 3 * TICK_MS)
        self.last = None  # the robot runs on, round corners too
        for _ in range(40):
            if View(self.gamer.frame).pointer is not None:
                break
            self.wait(TICK_MS)

    def press(self, key, ms):
        self.gamer.down.add(key)
        self.wait(TICK_MS)
        self.gamer.down.clear()
        self.wait(ms - TICK_MS)

    def wait(self, ms):
        self.gamer.wait(ms, TICK_MS)


@dataclass
class Attempt:
    """Until a level is won. The time runs from its number to its goal, through every loss."""

    level: int
    seconds: float
    losses: int

    @property
    def is_won(self):
        return self.seconds < GIVE_UP_MS / 1000

    @property
    def is_race(self):
        return bool(level_kind(self.level) & RACE)


def twelve_levels(preset, seeds, has_one_button=False):
    """Each level's attempts, one for each seed."""
    return [
        [attempt(preset, level, seed, has_one_button) for seed in seeds] for level in range(1, 13)
    ]


def slowest_mean(levels):
    return max(fmean(one.seconds for one in attempts) for attempts in levels)


def share_of_races_won(levels):
    races = [one for attempts in levels for one in attempts if one.is_race]
    return sum(one.is_won for one in races) / sum(one.is_won + one.losses for one in races)


def attempt(preset, level, seed, has_one_button=False):
    """Only this stopwatch looks inside the game."""
    gamer = Gamer(preset, reached=level)
    gamer.wait(TICK_MS * (1 + 37 * seed + level), TICK_MS * (1 + 37 * seed + level))  # its seed
    child = Child(gamer, 100 * seed + level, has_one_button)
    began, lost = gamer.now, []
    while gamer.now - began < GIVE_UP_MS:
        if gamer.controller.state != GAME:
            for key in [MAIN_KEY] * 2 if has_one_button else [UP_KEY]:
                child.press(key, 2 * TICK_MS)
        elif gamer.level.stars:
            break
        elif gamer.level.figure and gamer.level.figure.has_won:
            lost += [gamer.level] * (gamer.level not in lost)
            child.wait(TICK_MS)
        elif not gamer.level.steering.is_open:  # it waits for the painters
            child.last, child.is_lost, child.is_dark = None, False, False
            child.wait(5 * TICK_MS)
        else:
            child.act()
    return Attempt(level, (gamer.now - began) / 1000, len(lost))
