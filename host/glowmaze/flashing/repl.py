"""Checked calls of agent.py's functions on a board.

A call travels in pieces that fit the smallest input buffer, each in base64 with a CRC, and the
board acknowledges each. No file name or command is ever typed in the clear, so a damaged byte can
spoil a piece but cannot make another command. The result comes back in checked pages.
"""

import ast
import contextlib
from base64 import b64decode, b64encode
from binascii import crc32
from importlib.resources import files
from itertools import count
from typing import Any, Self

from glowmaze_core.guards import PATIENCE_MS

from ..board.link import BOOT_SECONDS, Greeting, Interrupted, Link, planning_seconds
from ..board.port import PortLost, Wire
from ..errors import BoardFault
from .chips import Identity
from .raw_repl import RawRepl, StateLost

_PIECE = 138  # bytes, which make a line of under 240
_READ = 1024
_RESETS = 5
# Its names start with gm, to keep clear of those that boot.py or a test defines.
_MEASURE = b"import gc;gc.collect();gm_free=gc.mem_free()"  # before the agent takes some
_LOADER = b"""gm_pieces={}
def gm(c,i,t):
 t=a2b_base64(t)
 if crc32(t,i)==c:gm_pieces[i]=t;print('<%d >'%c)"""


class BoardError(BoardFault):
    """A function raised an exception on the board."""

    def __init__(self, message: str, cause: str) -> None:
        super().__init__(message)
        self.cause = cause


class Repl:
    """Stops whatever runs on a board, and offers the functions of agent.py there."""

    def __init__(self, port: Wire) -> None:
        self.raw = RawRepl(port)
        self._port = port
        self._serial = count()  # makes each call differ from the last, so that it is no repeat
        self._has_agent = False
        self.raw.enter()
        try:
            self.identity = Identity(*self.call("identity"))
        except BoardFault:
            self.leave()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        with contextlib.suppress(PortLost):
            self.leave()  # after a refusal too, so that what was there runs again

    def leave(self) -> None:
        """Restart the board, so that its main.py runs."""
        Link(self._port).restart()

    def await_show(self) -> Greeting:
        """After leave(), wait until the board has booted and is ready for the next command."""
        link = Link(self._port)
        slack = BOOT_SECONDS + self.raw.boot_seconds
        rooms = link.greet(slack).rooms
        with contextlib.suppress(Interrupted, PortLost):  # the next greeting recovers from these
            link.ask("resume", slack)  # a board that was spoken to as it booted waits for this
        return link.greet(slack + planning_seconds(rooms) + PATIENCE_MS / 1000)

    def call(self, function: str, *arguments: object, data: bytes = b"") -> Any:
        """`data`, unless it is empty, is one more argument, and travels more compactly."""
        message = repr((next(self._serial), function, arguments)).encode() + b"\n" + data
        for _ in range(_RESETS):
            try:
                if not self._has_agent:
                    self._load_agent()
                returned, result = self._call(message)
            except StateLost:
                self._has_agent = False
                continue
            if returned:
                return result
            is_full = result in ("OSError: 28", "OSError: [Errno 28] ENOSPC")
            cause = "its file system is full" if is_full else result[:100]
            raise BoardError(str(self.raw.fault(f"the board said: {cause}")), cause)
        raise self.raw.fault("the board keeps resetting, or runs out of memory")

    def read(self, path: str) -> bytes | None:
        """The whole of a file, or None if the board has no such file."""
        if not self.call("exists", path):
            return None
        size, checksum = self.call("digest", path)
        data = b"".join(self.call("read", path, at, _READ) for at in range(0, size, _READ))
        if (len(data), crc32(data)) != (size, checksum):
            raise self.raw.fault(f"{path} changed while it was being read")
        return data

    def _refuse_esp8266(self) -> None:
        """It has no crc32, so it is asked before anything that is checked."""
        self.raw.exchange("import sys;print(sys.platform,'<1 >')", 1)
        if b"esp8266" in self.raw.heard:
            raise BoardFault(
                f"{self._port.name}: this board is an ESP8266, which has too little memory for "
                "glowmaze; use a Pico or an ESP32"
            )

    def _load_agent(self) -> None:
        self.raw.soft_reset()
        self._refuse_esp8266()
        for code in (_MEASURE, _LOADER):
            self.raw.exchange(
                f"from binascii import a2b_base64,crc32\ngm_s={code!r}\n{_run(code)}", crc32(code)
            )
        source = files(__package__).joinpath("agent.py").read_text("utf-8").encode()
        pieces = _pieces(source)
        for line, seed in pieces:
            self.raw.exchange(line, seed)
        joined = f"gm_s=b''.join([gm_pieces[i+1] for i in range({len(pieces)})])"
        self.raw.exchange(f"{joined}\n{_run(source)};gm_s=0", crc32(source))
        self._has_agent = True

    def _call(self, message: bytes) -> Any:
        *pieces, (last, _) = _pieces(message)
        for line, seed in pieces:
            self.raw.exchange(line, seed)
        ticket = crc32(message)
        text = self.raw.exchange(f"{last};gm_call({ticket},{len(pieces) + 1})", ticket)
        while not text.endswith(b"."):
            text += self.raw.exchange(f"gm_page({len(text)})", ticket ^ len(text))
        return ast.literal_eval(b64decode(text[:-1]).decode())


def _pieces(message: bytes) -> list[tuple[str, int]]:
    """The line that carries each piece, and the CRC that acknowledges it."""
    lines = []
    for number, at in enumerate(range(0, len(message), _PIECE), 1):
        piece = message[at : at + _PIECE]
        checksum = crc32(piece, number)
        lines.append((f"gm({checksum},{number},{b64encode(piece)!r})", checksum))
    return lines


def _run(source: bytes) -> str:
    """Code that runs the source in gm_s, and says so, if it has arrived whole."""
    checksum = crc32(source)
    return f"if crc32(gm_s)=={checksum}:exec(gm_s);print('<{checksum} >')"
