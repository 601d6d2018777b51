"""Finding a board's serial port, and using it so that nothing waits for ever."""

import errno
import glob
import os
import time
from pathlib import Path
from typing import Self

import serial
from serial.tools import list_ports

from ..errors import BadInput, BoardFault

# rp2; the ESP32's own USB; and the serial bridges that boards come with.
USB_IDS = {
    (0x2E8A, 0x0005),
    (0x303A, 0x4001),
    (0x303A, 0x1001),
    (0x10C4, 0xEA60),
    (0x1A86, 0x7523),
    (0x1A86, 0x55D3),
    (0x1A86, 0x55D4),
    (0x0403, 0x6001),
}
_USB_DEVICES = "/sys/bus/usb/devices"
_RETURN_SECONDS = 5.0


class PortLost(BoardFault):
    pass


class Port:
    """DTR and RTS stay asserted, as pyserial leaves them: toggling them resets an ESP32."""

    def __init__(self, name: str | None) -> None:
        self.name = name or find_board()
        self._serial = _open(self.name)
        self._usb_serial = next(
            (port.serial_number for port in list_ports.comports() if port.device == self.name), None
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._serial.close()

    def waiting(self) -> int:
        try:
            return self._serial.in_waiting
        except OSError:
            raise self._lost() from None

    def read(self, most: int = 4096) -> bytes:
        """What has come, after waiting a moment for the first byte."""
        try:
            return self._serial.read(max(1, min(most, self.waiting())))
        except OSError:
            raise self._lost() from None

    def write(self, data: bytes) -> None:
        try:
            self._serial.write(data)
        except serial.SerialTimeoutException:
            raise BoardFault(f"{self.name}: the board takes no input; reset it") from None
        except OSError:
            raise self._lost() from None

    def reopen(self) -> None:
        """A reset takes a USB port away for a moment, and it may come back under another name."""
        self._serial.close()
        deadline = time.monotonic() + _RETURN_SECONDS
        while time.monotonic() < deadline:
            names = [self.name]
            if self._usb_serial:
                ports = list_ports.comports()
                names = [port.device for port in ports if port.serial_number == self._usb_serial]
            try:
                if names:
                    self._serial = _open(names[0])
                    self.name = names[0]
                    return
            except BoardFault:
                pass
            time.sleep(0.1)
        raise BoardFault(str(self._lost()))

    def _lost(self) -> PortLost:
        return PortLost(f"{self.name}: the port has vanished; check the cable")


def find_board() -> str:
    names = sorted(port.device for port in list_ports.comports() if (port.vid, port.pid) in USB_IDS)
    if len(names) > 1:
        raise BadInput(f"there are several boards ({', '.join(names)}); choose one with --port")
    if not names:
        raise BoardFault(_absence("no board found; plug one in with a data cable, or give --port"))
    return names[0]


def _absence(message: str) -> str:
    """A Pico in its bootloader is a USB drive, and has no port."""
    folders = glob.glob(f"{_USB_DEVICES}/*/idVendor")
    ids = {
        (Path(f).read_text().strip(), Path(f).with_name("idProduct").read_text().strip())
        for f in folders
    }
    if ids & {("2e8a", "0003"), ("2e8a", "000f")} or glob.glob("/Volumes/RP*/INFO_UF2.TXT"):
        return "a Pico is in its bootloader; copy MicroPython's .uf2 from micropython.org onto it"
    return message


def _open(name: str) -> serial.Serial:
    try:
        return serial.serial_for_url(name, 115200, timeout=0.02, write_timeout=5, exclusive=True)
    except ValueError as error:
        raise BadInput(f"{name}: {error}") from None
    except OSError as error:
        if error.errno in (errno.EBUSY, errno.EAGAIN):
            cause = "the port is busy; close the other program that has it (Thonny, mpremote)"
        elif error.errno in (errno.EACCES, errno.EPERM):
            cause = "the port is forbidden to you; join its group (dialout, uucp) and log in again"
        elif error.errno == errno.ENOENT:
            cause = _absence("there is no such port")
        elif os.path.isfile(name) or os.path.isdir(name):
            cause = "that is not a serial port"
        else:
            cause = f"cannot open it: {error}"
        raise BoardFault(f"{name}: {cause}") from None
