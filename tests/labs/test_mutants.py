"""Each small change to a model answer is caught, unless it is listed here as harmless."""

import ast
import copy

import pytest

from glowmaze.labs import marker
from glowmaze.labs.marker import Program, unsandboxed
from glowmaze.labs.parts import PARTS
from labs.right_answers import SEARCH, SETS

OPERATORS = {
    ast.Eq: [ast.NotEq, ast.LtE, ast.GtE],
    ast.NotEq: [ast.Eq, ast.Lt, ast.Gt],
    ast.Lt: [ast.LtE, ast.Gt, ast.Eq],
}
NAMES = [("a", "b"), ("large", "small"), ("room", "root", "above"), ("square", "neighbour")]

# The mutants that still keep the contract, by line and column, under the reason why.
HARMLESS = {
    "sets": {
        "it compresses less of the path, or none, and every room keeps its root": [
            "15:8 while room != root: -> pass",
            "15:8 while room != root: -> if room != root:",
            "15:14 room != root -> room < root",
            "15:14 room != root -> room > root",
            "15:14 room -> root",
            "15:22 root -> room",
            "16:32 room -> root",
            "17:12 self.parent[room] = root -> pass",
            "17:24 room -> root",
            "17:24 room -> above",
            "17:32 root -> above",
            "18:19 above -> root",
        ],
        "the two are equal once the loop has ended": ["19:15 root -> room"],
        "every size is doubled": ["9:21 1 -> 2"],
        "either name may stay when the sizes are equal": [
            "26:11 self.size[large] < self.size[small] -> self.size[large] <= self.size[small]"
        ],
    },
    "search": {"only the truth of that result is used": ["32:8 return False -> pass"]},
}


def replacements(node):
    match node:
        case ast.Expr(ast.Constant()) | ast.FunctionDef() | ast.ClassDef():
            return
        case ast.stmt():
            yield ast.Pass()
        case ast.Compare(left, [operator], right):
            yield from (ast.Compare(left, [other()], right) for other in OPERATORS[type(operator)])
        case ast.BoolOp(_, values):
            yield from (ast.BoolOp(ast.Or(), values), *values)
        case ast.UnaryOp(ast.Not(), operand) | ast.Call(ast.Name("list"), [operand]):
            yield operand
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value)):
            yield from (ast.Constant(value - 1), ast.Constant(value + 1))
        case ast.Name("rooms"):
            yield ast.BinOp(node, ast.Sub(), ast.Constant(1))
        case ast.Name(name, context):
            others = [other for group in NAMES if name in group for other in group if other != name]
            yield from (ast.Name(other, context) for other in others)
    match node:
        case ast.If(test, body, rest):
            for new in (ast.UnaryOp(ast.Not(), test), ast.Constant(True)):
                yield ast.If(new, body, rest)
        case ast.While(test, body):
            yield ast.If(test, body, [])
        case ast.AugAssign(target, _, value):
            yield from (ast.AugAssign(target, op(), value) for op in (ast.Sub, ast.Mult))


def mutants(source):
    """Each mutant's text, with a description of its change."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        for new in replacements(node):
            mutant = copy.deepcopy(tree, {id(node): new})
            change = " -> ".join(ast.unparse(one).partition("\n")[0] for one in (node, new))
            yield f"{node.lineno}:{node.col_offset} {change}", ast.unparse(mutant)


@pytest.mark.parametrize(("module", "source"), [("sets", SETS), ("search", SEARCH)], ids=HARMLESS)
def test_every_mutant_is_caught_or_harmless(module, source, monkeypatch):
    monkeypatch.setattr(marker, "_SHRINKING_STEPS", -1)  # only the verdict matters here
    parts = [part for part in PARTS if part.module == module]
    survivors = {
        change
        for change, text in mutants(source)
        if all(
            verdict.passed
            for verdict in marker.mark(
                {module: Program({f"{module}.py": text})}, unsandboxed, parts
            )
        )
    }
    assert survivors == {change for changes in HARMLESS[module].values() for change in changes}
