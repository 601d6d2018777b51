"""Writes package.json, the list of files that `mip install` puts on a robot.

A robot needs the modules that its pages name, and those that they import.
"""

import ast
import json
import re
import tomllib
from collections.abc import Iterator
from importlib.util import resolve_name
from pathlib import Path

ROOT = Path(__file__).parents[1]
_SHARED = ROOT / "shared"
_PAGES = ("robot.md", "solvers.md")


def package_json() -> str:
    text = " ".join((ROOT / "docs" / page).read_text("utf-8") for page in _PAGES)
    waiting = re.findall(r"glowmaze_core(?:\.\w+)+", text)
    files: set[Path] = set()
    while waiting:
        module = waiting.pop()
        if (file := _file_of(module)) and file not in files:
            files.add(file)
            package = ".".join(file.relative_to(_SHARED).parent.parts)
            waiting += [package, *_imports(ast.parse(file.read_text("utf-8")), package)]
    paths = sorted(file.relative_to(_SHARED).as_posix() for file in files)
    urls = ",\n".join(f"    {json.dumps([path, f'shared/{path}'])}" for path in paths)
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    return f'{{\n  "version": "{version}",\n  "urls": [\n{urls}\n  ]\n}}\n'


def _file_of(module: str) -> Path | None:
    """None for a name that is no module of the core."""
    path = _SHARED.joinpath(*module.split("."))
    found = (file for file in (path.with_suffix(".py"), path / "__init__.py") if file.is_file())
    return next(found, None)


def _imports(node: ast.AST, package: str) -> Iterator[str]:
    """Each name that is imported on a board, as any of them may be a module."""
    if isinstance(node, ast.ImportFrom):
        source = resolve_name("." * node.level + (node.module or ""), package)
        yield from (source, *(f"{source}.{alias.name}" for alias in node.names))
    elif not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
        for child in ast.iter_child_nodes(node):
            yield from _imports(child, package)


if __name__ == "__main__":
    (ROOT / "package.json").write_text(package_json(), newline="\n")
