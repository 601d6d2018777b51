"""Loads a solver's file, and guards its loops so that an endless one can be stopped anywhere."""

import ast
import os
import warnings
from collections.abc import Iterator
from dataclasses import dataclass

from glowmaze_core.driving.referee import FOR, WHILE

from ..errors import BadInput, in_file
from ..files import disk

MAX_BYTES = 1_000_000
BOARD_BYTES = 16_000  # a board compiles the source itself, which takes several times as much memory
_CLOSE = b")\t\t \t)"  # spaced like no one's own code, so that unguarded() can find it


@dataclass(frozen=True)
class UserSolver:
    name: str  # the file's, without its folder
    source: bytes  # guarded, in UTF-8
    folder: str = ""  # where the host looks for the modules that it imports

    def compiles(self) -> bool:
        return _parsed(self.source.decode()) is not None


def check_fits_board(name: str, source: bytes) -> None:
    if len(source) > BOARD_BYTES:
        raise BadInput(f"{name}: a board takes a solver of up to {BOARD_BYTES // 1000} kB")


def is_solver_file(name: str) -> bool:
    return name.lower().endswith(".py")


def load_solver(path: str) -> UserSolver:
    with in_file(path):
        text = text_of(disk.read(path))
    folder, name = os.path.split(os.path.abspath(path))
    return UserSolver(name, guarded(text or "\n"), folder)


def text_of(data: bytes) -> str:
    if len(data) > MAX_BYTES:
        raise BadInput(f"a solver has at most {MAX_BYTES // 10**6} MB")
    return disk.decode(data).replace("\r\n", "\n").replace("\r", "\n")


def guarded(text: str) -> bytes:
    """The source with a call around the head of each loop. Every line keeps its number."""
    tree = _parsed(text)
    if tree is None:
        return text.encode()  # the referee will report this, as it does every mistake
    lines = text.encode().split(b"\n")
    inserts = []
    for guard, head in _loop_heads(tree):
        inserts.append((head.lineno, head.col_offset, _opening(guard)))
        inserts.append((head.end_lineno or 0, head.end_col_offset or 0, _CLOSE))
    for number, column, words in sorted(inserts, reverse=True):
        lines[number - 1] = lines[number - 1][:column] + words + lines[number - 1][column:]
    return b"\n".join(lines)


def unguarded(source: bytes) -> bytes:
    for insert in (_opening(WHILE), _opening(FOR), _CLOSE):
        source = source.replace(insert, b"")
    return source


def _parsed(text: str) -> ast.Module | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _opening(guard: str) -> bytes:
    return f" {guard}((".encode()


def _loop_heads(tree: ast.AST) -> Iterator[tuple[str, ast.expr]]:
    waiting = [tree]
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.While):
            yield WHILE, node.test
        elif isinstance(node, ast.For | ast.comprehension):
            yield FOR, node.iter
        if not isinstance(node, ast.JoinedStr):  # places inside an f-string are not reliable
            waiting += ast.iter_child_nodes(node)
