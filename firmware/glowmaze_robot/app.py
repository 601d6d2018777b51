"""The program on a robot's board. It waits for a button, runs a mission, and says how that went."""

from time import sleep_ms

from glowmaze_core.compat import Any, Callable, const

from .faults import Fault
from .hardware.button import Button
from .hardware.led import FLICKER, OFF, ON, Led, blinks
from .robot import Robot
from .runner import Runner
from .settings import Settings
from .storage import Storage, load_settings

_POLL_MS = const(20)  # longer than a button bounces
_HOLD_MS = const(2000)
_HAND_CLEAR_MS = const(1000)


def run() -> None:
    """It ends only by an exception, such as that of Ctrl-C."""
    try:
        settings = load_settings()
    except Fault as fault:
        led = Led("LED")  # the board's own, as any other pin might be a motor's
        _show_fault(led, fault)
        while True:
            sleep_ms(_POLL_MS)
            led.update()
    App(settings).run()


class App:
    def __init__(self, settings: Settings) -> None:
        self._robot = Robot(settings)
        self._maze = f"{settings.maze_width}x{settings.maze_height} rooms"
        self._storage = Storage(self._robot)
        self._led = Led(settings.led_pin)
        self._go = Button(settings.go_button_pin)
        self._measure = Button(settings.measure_button_pin)
        self._runner = Runner(settings, self._robot, self._go, self._measure)

    def run(self) -> None:
        action = self._storage.load
        try:
            while True:
                try:
                    action()
                    self._led.show(ON)
                except Fault as fault:
                    _show_fault(self._led, fault)
                print("ready to", self._next_mission())
                action = self._wait_for_choice()
        finally:
            self._led.show(OFF)

    def _next_mission(self) -> str:
        memory = self._robot.memory
        if not memory.measures:
            return "measure itself"
        return f"race at pace {memory.pace}" if memory.path else f"search {self._maze}"

    def _wait_for_choice(self) -> "Callable[[], None]":
        self._wait(lambda: not self._is_pressed())  # a press that began earlier starts nothing
        while True:
            self._wait(self._is_pressed)
            if self._go.is_pressed():
                self._wait(lambda: not self._is_pressed())
                return self._make_trip
            if self._measure.is_pressed():
                is_tap = self._wait(lambda: not self._is_pressed(), _HOLD_MS)
                return self._measure_itself if is_tap else self._forget_maze

    def _make_trip(self) -> None:
        if self._perform(self._robot.go):
            print(_describe_trip(self._robot.report))

    def _measure_itself(self) -> None:
        if self._perform(self._robot.measure):
            print(_describe_measures(self._robot.memory.measures))

    def _forget_maze(self) -> None:
        self._robot.memory.forget_maze()
        self._storage.save()
        print("it has forgotten the maze")
        self._led.show(FLICKER)
        self._wait(lambda: not self._is_pressed())

    def _perform(self, begin: "Callable[[], None]") -> bool:
        """Run a mission, unless a press calls it off before it begins. Raises Fault."""
        robot = self._robot
        self._led.show(FLICKER)
        if self._wait(self._is_pressed, _HAND_CLEAR_MS):
            return False
        self._led.show(OFF)
        begin()
        try:
            self._storage.save()  # now, as a crash may cut the power
            self._runner.run()
        finally:
            if robot.is_busy():
                robot.stop("it was interrupted")
                robot.think()
            self._storage.save()
        if robot.fault:
            raise robot.fault
        return True

    def _is_pressed(self) -> bool:
        return self._go.is_pressed() or self._measure.is_pressed()

    def _wait(self, condition: "Callable[[], bool]", most_ms: int | None = None) -> bool:
        """Returns whether the condition came true in time."""
        waited = 0
        while most_ms is None or waited < most_ms:
            sleep_ms(_POLL_MS)
            waited += _POLL_MS
            self._led.update()
            if condition():
                return True
        return False


def _show_fault(led: Led, fault: Fault) -> None:
    print(f"fault {fault.number}: {fault}")
    led.show(blinks(fault.number))


def _describe_trip(report: "dict[str, Any]") -> str:
    trip = "race" if "race_seconds" in report else "search"
    return f"{trip}: {report['result']} in {report[trip + '_seconds']:.2f} s"


def _describe_measures(measures: "dict[str, Any]") -> str:
    lines = [
        f"the {name} motor starts at {friction / 10:.1f}% duty, gains {speed} mm/s over a full"
        + f" duty, and lags by {lag_ms} ms"
        for name, (speed, friction, lag_ms) in zip(("left", "right"), measures["motors"])
    ]
    levels = ", ".join(str(figures[0]) for figures in measures["sensors"])
    lines.append(f"from the same distance, the left, front and right sensors read {levels}")
    return "\n".join(lines)
