"""Compiles the core and the firmware for one board."""

import hashlib
import re
import subprocess
from importlib.resources import files

import mpy_cross

from ..errors import BoardFault

PACKAGES = ("glowmaze_core", "glowmaze_firmware")
OLDEST = (1, 23)
# In the order of MicroPython's py/persistentcode.h.
_ARCHITECTURES = (
    "", "x86", "x64", "armv6", "armv6m", "armv7m", "armv7em", "armv7emsp", "armv7emdp",
    "xtensa", "xtensawin", "rv32imc",
)  # fmt: skip
_MPY_VERSION, _MPY_NATIVE_VERSION = 6, 3
_DECORATOR = re.compile(rb"^@micropython\.\w+$", re.MULTILINE)


def build(name: str, version: tuple[int, ...], mpy: int) -> dict[str, bytes]:
    """The files by path, for a board whose sys.implementation has this name, version and _mpy."""
    if name != "micropython" or version[:2] < OLDEST:
        raise BoardFault(
            f"the board runs {name} {version[0]}.{version[1]}; "
            f"glowmaze needs MicroPython {OLDEST[0]}.{OLDEST[1]} or later"
        )
    code = mpy >> 10 & 15
    native = mpy & 0x3FF == _MPY_NATIVE_VERSION << 8 | _MPY_VERSION and code < len(_ARCHITECTURES)
    architecture = _ARCHITECTURES[code] if native else ""
    built = {}
    for package in PACKAGES:
        for file in sorted(files(package).iterdir(), key=lambda file: file.name):
            if not file.name.endswith(".py"):
                continue
            path, source = f"{package}/{file.name}", file.read_bytes()
            if not architecture:  # without an emitter the decorators are errors
                source = _DECORATOR.sub(b"", source)
            if mpy & 0xFF == _MPY_VERSION:
                built[path.removesuffix(".py") + ".mpy"] = _compile(path, source, architecture)
            else:
                built[path] = source
    return built


def build_name(built: dict[str, bytes]) -> str:
    return hashlib.sha256(repr(sorted(built.items())).encode()).hexdigest()[:8]


def _compile(path: str, source: bytes, architecture: str) -> bytes:
    options = [f"-march={architecture}"] if architecture else []
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    compiler = mpy_cross.run(*options, "-s", path, "-o", "-", "--", "-", **pipes)
    compiled, errors = compiler.communicate(source)
    if compiler.returncode:
        raise BoardFault(f"mpy-cross cannot compile {path}: {errors.decode().strip()}")
    return bytes(compiled)
