"""An emulated Pico, Pico W or Pico 2, which is several times faster than the one of `emulate`.

It runs in Node, on rp2040js or rp2350js as its image needs, a slice of time for each request.
What its pins show is decoded there too.
"""

import json
import shutil
import subprocess
import threading
import time
from pathlib import Path

from rp2040py.device.bootrom import BOOTROM_B1

from glowmaze.virtual.board import VirtualBoard
from glowmaze.virtual.pico import PicoBoard
from glowmaze.virtual.pico import image as pico_image

_HERE = Path(__file__).parent
HAS_NODE = bool(shutil.which("node") and shutil.which("npm"))


def emulated_pico(leds):
    return FastPico(leds) if HAS_NODE else PicoBoard(leds)


def _install():
    installed = _HERE / "node_modules" / ".package-lock.json"
    if (
        not installed.exists()
        or installed.stat().st_mtime < (_HERE / "package.json").stat().st_mtime
    ):
        command = ["npm", "ci", "--silent", "--ignore-scripts", "--no-audit", "--no-fund"]
        subprocess.run(command, cwd=_HERE, check=True)


class FastPico(VirtualBoard):
    def __init__(self, leds, image=None):
        """`image` is the path of a .uf2 file; the default is the plain Pico's."""
        _install()
        super().__init__(leds)
        self._node = subprocess.Popen(
            ["node", _HERE / "main.js"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        self._lock = threading.RLock()
        self._nanos = 0
        self._room = 0  # for serial input
        self.ask("powerOn", str(image or pico_image()), BOOTROM_B1)
        self.wire_up(leds)

    def ask(self, function, *arguments):
        """Call one of the functions in main.js."""
        with self._lock:
            print(json.dumps([function, *arguments]), file=self._node.stdin, flush=True)
            return json.loads(self._node.stdout.readline())

    def wire_up(self, leds):
        """Put this panel on the pins, in place of the last."""
        panel = leds.panel
        with self._lock:
            self.leds = leds
            self.ask("wireUp", leds.chain.bus, panel.keys, panel.tiles)

    def seconds(self):
        """Emulated time."""
        return self._nanos / 1e9

    def wait(self, seconds):
        """For emulated time to pass, while another thread runs the board."""
        end = self.seconds() + seconds
        while self.seconds() < end:
            time.sleep(0.005)

    def run_briefly(self):
        began, before = time.monotonic(), self.seconds()
        with self._lock:
            if self._reset_wanted:
                self._reset_wanted = False
                self.ask("reset")
            self._give_sign_of_life()
            ran = self.ask("run", self._receive(self._room).hex() if self._room else "")
            self._room = ran["room"]
            for self._nanos, chip, data in ran["messages"]:
                self.leds.write(chip, bytes.fromhex(data))
            self._nanos = ran["nanos"]
        self._send(bytes.fromhex(ran["serial"]))
        # A sleeping chip would outrun real time. Other threads always get a turn.
        time.sleep(max(0.00005, min(0.005, self.seconds() - before - time.monotonic() + began)))

    def close(self):
        self._node.communicate()
        super().close()
