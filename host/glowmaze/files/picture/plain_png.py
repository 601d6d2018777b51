"""The form `png`: one pixel for each square, and one bit for each pixel.

It uses neither NumPy nor Pillow, so that the studio can save it with no further download.
"""

import struct
import zlib
from dataclasses import replace

from .. import squares
from ..ends import Clues
from ..reading import NOTHING_GIVEN, Given, Reading
from ..squares import Squares

_BITS = b"1" * ord("#") + b"0".ljust(256 - ord("#"), b"1")  # a table for translate(): black is 0


def write(board: Squares) -> bytes:
    length = (board.width + 7) // 8
    bits = (row.translate(_BITS).ljust(8 * length, b"0") for row in board.rows())
    rows = b"".join(b"\0" + int(row, 2).to_bytes(length) for row in bits)  # 0 is "no filter"
    header = struct.pack(">IIB4x", board.width, board.height, 1)
    file = b"\x89PNG\r\n\x1a\n"
    for chunk in (b"IHDR" + header, b"IDAT" + zlib.compress(rows), b"IEND"):
        file += struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
    return file


def read(board: Squares, given: Given = NOTHING_GIVEN) -> Reading | None:
    """What a one-bit picture of these squares means, if it shows that a pixel is a square.

    It does so when it has no white margin, and its first opening is one pixel wide.
    """
    board = replace(board, symbols=board.symbols.translate(bytes.maketrans(b"SE^>v<", b" " * 6)))
    symbols, width = board.symbols, board.width
    sides = (symbols[:width], symbols[-width:], symbols[::width], symbols[width - 1 :: width])
    if not (all(b"#" in side for side in sides) and board.has_narrow_opening()):
        return None
    reading = squares.read(board, given, Clues(many_exits=True))
    return replace(reading, unclear="") if reading.start_from else reading  # it may have no exit
