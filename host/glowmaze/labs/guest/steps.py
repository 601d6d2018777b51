"""Counts the steps of a student's code: one for each call, and one for each round of a loop.

A count is the same on every computer and under any load, which a time is not. It also stops an
endless loop with an exception, which tells the line.
"""

import ast

STEP = "__glowmaze_step__"  # the name under which the code finds `Steps.take`


class OutOfSteps(BaseException):
    """It is no Exception, so that `except Exception` lets it pass."""


class Steps:
    def __init__(self, allowed: int = 0) -> None:
        self.left = allowed

    def take(self) -> bool:
        self.left -= 1
        if self.left < 0:
            raise OutOfSteps
        return True


def count_steps(tree: ast.Module) -> ast.Module:
    """Put a call of STEP into every function, loop and comprehension."""
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.FunctionDef | ast.For | ast.While):
            is_docstring = isinstance(node, ast.FunctionDef) and ast.get_docstring(node, False)
            node.body.insert(bool(is_docstring), ast.copy_location(ast.Expr(_step(node)), node))
        elif isinstance(node, ast.Lambda):
            node.body = ast.copy_location(ast.BoolOp(ast.And(), [_step(node), node.body]), node)
        elif isinstance(node, ast.comprehension):
            node.ifs.insert(0, _step(node.iter))
    return tree


def _step(place: ast.AST) -> ast.Call:
    name = ast.copy_location(ast.Name(STEP, ast.Load()), place)
    return ast.copy_location(ast.Call(name, [], []), place)
