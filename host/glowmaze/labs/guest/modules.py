"""Imports a student's modules from their texts, as there are no files in the sandbox."""

import ast
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType

from .steps import STEP, Steps, count_steps
from .top_level import compiled_statements, run_statements


class Modules(Loader):
    """`sources` has the text of each file, by its path from the folder of the lab's file."""

    def __init__(self, sources: dict[str, str], steps: Steps) -> None:
        # The paths are absolute, so that code that looks for its own folder finds one.
        self.sources = {f"/lab/{path}": text for path, text in sources.items()}
        self._steps = steps
        self._top_names = {path.partition("/")[0].removesuffix(".py") for path in sources}
        self._compiled: dict[str, list[CodeType]] = {}
        self._loaded: dict[str, ModuleType] = {}

    def forget(self) -> None:
        """The next import of each module runs it afresh."""
        self._loaded = {}

    @contextmanager
    def importable(self) -> Iterator[None]:
        """Meanwhile, the student's modules hide any others of their names, as beside a script."""
        hidden = {name: sys.modules.pop(name) for name in self._top_names & sys.modules.keys()}
        sys.modules.update(self._loaded)
        sys.meta_path.insert(0, self)
        try:
            yield
        finally:
            sys.meta_path.remove(self)
            for name in self._loaded:
                sys.modules.pop(name, None)
            sys.modules.update(hidden)

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        stem = "/lab/" + name.replace(".", "/")
        if f"{stem}.py" in self.sources:
            return ModuleSpec(name, self, origin=f"{stem}.py")
        if any(file.startswith(f"{stem}/") for file in self.sources):
            return ModuleSpec(name, self, origin=f"{stem}/__init__.py", is_package=True)
        return None

    def exec_module(self, module: ModuleType) -> None:
        file = module.__file__ = str(module.__spec__ and module.__spec__.origin)
        if file not in self._compiled:
            tree = count_steps(ast.parse(self.sources.get(file, ""), file))
            self._compiled[file] = compiled_statements(tree, file)
        self._loaded[module.__name__] = module
        setattr(module, STEP, self._steps.take)
        run_statements(self._compiled[file], vars(module))
