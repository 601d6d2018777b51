"""Runs a student's file for the sake of its definitions, whatever else stands at its top level."""

import __future__

import ast
import contextlib
from collections.abc import Iterable
from types import CodeType
from typing import Any


def run_top_level(source: str, file: str, namespace: dict[str, Any]) -> None:
    run_statements(compiled_statements(ast.parse(source, file), file), namespace)


def compiled_statements(tree: ast.Module, file: str) -> list[CodeType]:
    """Each statement of the top level on its own."""
    statements = []
    flags = 0
    for statement in tree.body:
        code = compile(ast.Module([statement], []), file, "exec", flags, dont_inherit=True)
        flags |= code.co_flags & __future__.annotations.compiler_flag
        statements.append(code)
    return statements


def run_statements(statements: Iterable[CodeType], namespace: dict[str, Any]) -> None:
    """Students leave their trials at the top level, with nobody now to type for `input()`.

    So an exit ends the file quietly. A statement that waits for input is left out, and so is any
    that fails after it, as that may only lack what was to be typed. Other errors are raised.
    """
    forgiven: tuple[type[BaseException], ...] = (EOFError,)
    with contextlib.suppress(SystemExit):
        for statement in statements:
            try:
                exec(statement, namespace)
            except forgiven:
                forgiven = (Exception, SystemExit)
