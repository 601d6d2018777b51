"""A virtual board on an emulated RP2040 that runs the official image, with a panel on its pins."""

import hashlib
import os
import time
import urllib.request
from dataclasses import replace
from pathlib import Path

from platformdirs import user_cache_path

from ..errors import BadInput, BoardFault
from ..files import disk
from .board import HIGH, MIDDLE, VirtualBoard
from .leds import Leds

IMAGE_VARIABLE = "GLOWMAZE_PICO_IMAGE"
IMAGE_NAME = "RPI_PICO-20250415-v1.25.0.uf2"
_ADC_PINS = range(26, 30)
_IMAGE_URL = f"https://micropython.org/resources/firmware/{IMAGE_NAME}"
_IMAGE_SHA256 = "e0c40eacf1afc550a6add74888c48bb981b28788a6d75a62a0e2444e997b9864"


def local_image() -> Path | None:
    """The image that the environment names, or else the one downloaded before."""
    if os.environ.get(IMAGE_VARIABLE):
        return Path(os.environ[IMAGE_VARIABLE])
    cached = user_cache_path("glowmaze") / IMAGE_NAME
    return cached if cached.exists() else None


def image() -> Path:
    path = local_image()
    if path is None:
        try:
            with urllib.request.urlopen(_IMAGE_URL, timeout=30) as response:
                data = response.read()
        except OSError as error:
            raise BoardFault(
                f"cannot download {_IMAGE_URL} ({error}); set {IMAGE_VARIABLE}"
            ) from None
        if hashlib.sha256(data).hexdigest() != _IMAGE_SHA256:
            raise BoardFault(f"{_IMAGE_URL} is not the expected file; set {IMAGE_VARIABLE}")
        path = user_cache_path("glowmaze", ensure_exists=True) / IMAGE_NAME
        disk.write(str(path), data)
    if not path.is_file() or not path.read_bytes().startswith(b"UF2\n"):
        raise BadInput(f"{path}: this is not a .uf2 file; check {IMAGE_VARIABLE}")
    return path


class PicoBoard(VirtualBoard):
    def __init__(self, leds: Leds) -> None:
        try:
            from rp2040py.boards import BOARDS
            from rp2040py.device.base_device import BaseDevice
            from rp2040py.memory_map import FLASH_START_ADDRESS
        except ImportError:
            raise BadInput('the emulated Pico needs the extra: pip install ".[pico]"') from None
        from .pico_pins import wire_up

        self.device = BaseDevice(board=replace(BOARDS["pico"], image=image()))
        super().__init__(leds)
        self.chip = self.device.mcu
        self.chip.core.pc = FLASH_START_ADDRESS
        self.device.simulator.stopped = False
        self.device.cdc.on_serial_data = self._send
        # The emulated host would answer every read at once with an empty packet, an interrupt each
        # 10 us. A real one waits until it has data, and so does this.
        self._answer_read = self.chip.usb_ctrl.on_endpoint_read
        self._reads: list[tuple[int, int]] = []
        self.chip.usb_ctrl.on_endpoint_read = self._hold_read
        wire_up(self.chip, leds)

    def seconds(self) -> float:
        """Emulated time."""
        return float(self.chip.clock.nanos / 1e9)

    def set_input(self, pin: int, level: int) -> None:
        if pin < len(self.chip.gpio):
            self.chip.gpio[pin].set_input_value(level >= MIDDLE)
        if pin in _ADC_PINS:
            self.chip.adc.channel_values[_ADC_PINS.index(pin)] = 4095 * level // HIGH

    def run_briefly(self) -> None:
        from rp2040py.execute_batch import execute_batch

        if self._reset_wanted:
            self._reset_wanted = False
            self._reads.clear()
            self.device.hard_reset()
        self._give_sign_of_life()
        if self._reads and self._answer_read and (data := self._receive(self._reads[-1][1])):
            for byte in data:
                self.device.cdc.send_serial_byte(byte)
            self._answer_read(*self._reads.pop())
        before = self.seconds()
        execute_batch(self.device.simulator, 1)
        # A sleeping chip skips ahead, so wait for it a little. Other threads always get a turn.
        passed = self.seconds() - before
        time.sleep(min(passed, 0.02) if passed > 0.005 else 0.0001 if passed else 0.02)

    def _hold_read(self, endpoint: int, size: int) -> None:
        if endpoint:
            self._reads = [(endpoint, size)]
        elif self._answer_read:
            self._answer_read(endpoint, size)
