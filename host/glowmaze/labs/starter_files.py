"""What `glowmaze lab` hands to the students."""

from importlib.resources import files

_FOLDER = files(__package__) / "starter"
_MAZES = ("tree", "loops", "three-exits", "no-route")


def starter(module: str) -> str:
    return (_FOLDER / f"{module}.py.txt").read_text("utf-8")


def starter_files() -> dict[str, str]:
    """The text of each file, by its path."""
    others = ("README.md", *(f"mazes/{name}.txt" for name in _MAZES))
    return {f"{module}.py": starter(module) for module in ("sets", "search")} | {
        path: _FOLDER.joinpath(path).read_text("utf-8") for path in others
    }
