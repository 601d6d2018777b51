"""Runs on the board, in the raw REPL, and does the file work of an install."""

import os
import sys
from binascii import a2b_base64, crc32

_file = None


def call(checksum: int, expression: bytes) -> None:
    """The raw REPL has no check of its own, and a damaged name could be one of the user's files."""
    if crc32(expression) != checksum:
        raise ValueError("damaged on the way")
    result = repr(eval(expression.decode()))
    print(crc32(result.encode()), result)


def interpreter() -> object:
    return (
        sys.implementation.name,
        sys.implementation.version,
        getattr(sys.implementation, "_mpy", 0),
    )


def space() -> object:
    """The size of a block, and how many are free."""
    status = os.statvfs(os.getcwd())
    return status[1], status[4]


def names(folder: str) -> object:
    """Each name, and whether it is a folder."""
    return {entry[0]: entry[1] == 0x4000 for entry in os.ilistdir(folder)}


def digest(path: str) -> object:
    size = checksum = 0
    with open(path, "rb") as file:
        while chunk := file.read(512):
            size += len(chunk)
            checksum = crc32(chunk, checksum)
    return size, checksum


def head(path: str) -> object:
    with open(path, "rb") as file:
        return file.read(512)


def write(path: str, text: bytes, first: bool, last: bool) -> None:
    global _file
    if first or _file is None:
        _file = open(path, "wb")  # noqa: SIM115
    _file.write(a2b_base64(text))
    if last:
        _file.close()


def copy(source: str, target: str) -> None:
    with open(source, "rb") as old, open(target, "wb") as new:
        while chunk := old.read(512):
            new.write(chunk)
