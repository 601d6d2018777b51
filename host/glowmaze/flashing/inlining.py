"""Writes a few small viper functions into the viper functions that call them.

On a board a call costs several times as much as a random number or a find does, and MicroPython
inlines nothing. Doing it here lets the source keep each function once, under its own name.

A call is inlined where it has the form `name = int(function(...))`. The function must have one
`return`, as its last statement. It may use the constants of its module.
"""

import ast
import inspect
from types import FunctionType

from glowmaze_core.grid import neighbour
from glowmaze_core.prng import randrange
from glowmaze_core.union_find import find, union

_INLINED = {
    function.__name__: function
    for function in (neighbour, randrange, find, union)
    if isinstance(function, FunctionType)
}


def inlined(source: str) -> str:
    """A module's source, for a board that runs machine code."""
    if not any(f"int({name}(" in source for name in _INLINED):
        return source
    module = ast.parse(source)
    functions = [node for node in module.body if isinstance(node, ast.FunctionDef)]
    inliner = _Inliner(_INLINED.keys() - {function.name for function in functions})
    for function in functions:
        if function.decorator_list:
            inliner.visit(function)
    return ast.unparse(ast.fix_missing_locations(module))


class _Inliner(ast.NodeTransformer):
    def __init__(self, names: set[str]) -> None:
        self._names = names

    def visit_Assign(self, node: ast.Assign) -> ast.stmt | list[ast.stmt]:
        match node.value:
            case ast.Call(ast.Name("int"), [ast.Call(ast.Name(name), arguments)]) if (
                name in self._names
            ):
                body = ast.Module(_body(_INLINED[name], arguments, node.targets), [])
                self.visit(body)  # the function may call another
                return body.body
        return node


def _body(
    function: FunctionType, arguments: list[ast.expr], targets: list[ast.expr]
) -> list[ast.stmt]:
    """The function's statements, which take these arguments and assign its result."""
    definition = ast.parse(inspect.getsource(function)).body[0]
    assert isinstance(definition, ast.FunctionDef)
    names = [node for node in ast.walk(definition) if isinstance(node, ast.Name)]
    assigned = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    meanings: dict[str, ast.expr] = {
        name: ast.Constant(value)
        for name, value in function.__globals__.items()
        if isinstance(value, int)
    }
    for name in function.__code__.co_varnames:
        meanings[name] = ast.Name(f"{function.__name__}_{name}")

    statements: list[ast.stmt] = []
    for parameter, argument in zip(definition.args.args, arguments, strict=True):
        if isinstance(argument, ast.Name | ast.Constant) and parameter.arg not in assigned:
            meanings[parameter.arg] = argument  # which saves a copy
        else:
            statements.append(ast.Assign([meanings[parameter.arg]], argument))
    *work, last = (_Renamer(meanings).visit(statement) for statement in definition.body)
    assert isinstance(last, ast.Return)
    assert last.value
    return [*statements, *work, ast.Assign(targets, last.value)]


class _Renamer(ast.NodeTransformer):
    def __init__(self, meanings: dict[str, ast.expr]) -> None:
        self._meanings = meanings

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return self._meanings.get(node.id, node)
