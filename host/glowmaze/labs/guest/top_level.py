"""Runs a student's file for the sake of its definitions, whatever else stands at its top level."""

import __future__

import ast
import contextlib
from typing import Any


def run_top_level(source: str, file: str, namespace: dict[str, Any]) -> None:
    """Students leave their trials there, with nobody now to type for `input()`.

    So an exit ends the file quietly. A statement that waits for input is left out, and so is any
    that fails after it, as that may only lack what was to be typed. Other errors are raised.
    """
    statements = ast.parse(source, file).body
    whole = compile(source, file, "exec", dont_inherit=True)
    flags = whole.co_flags & __future__.annotations.compiler_flag
    forgiven: type[Exception] = EOFError
    with contextlib.suppress(SystemExit):
        for statement in statements:
            code = compile(ast.Module([statement], []), file, "exec", flags, dont_inherit=True)
            try:
                exec(code, namespace)
            except forgiven:
                forgiven = Exception
