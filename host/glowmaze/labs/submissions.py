"""Finds the students in an export, and each one's two programs."""

import contextlib
import json
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ..errors import BadInput, in_file
from .export import File, Folder, read_export
from .marker import Program

MODULES = ("sets", "search")
_MAX_PROGRAM_BYTES = 1_000_000
# Some platforms put all the work in one folder, with the student's name before each file's:
# Canvas, Blackboard, and Moodle without folders. A student's number stays, as names may be equal.
_PREFIXED = re.compile(
    r"(?P<student>.+?)((?<=\d)_\d{4,}|_attempt_[\d-]+|_assignsubmission_file)_(?P<name>.+)"
)


@dataclass(frozen=True)
class Submission:
    student: str
    programs: dict[str, Program]


def read_submissions(paths: Iterable[str]) -> list[Submission]:
    """Each path is one student's folder, a folder of those, or a zip of either."""
    found = []
    for path in dict.fromkeys(paths):
        name = os.path.basename(os.path.abspath(path))
        with in_file(path):
            tree = read_export(path)
        name = name if os.path.isdir(path) else os.path.splitext(name)[0]
        for student, folder in _students(name, tree):
            found.append((path, student, {module: _program(folder, module) for module in MODULES}))
    uses = Counter(student for _, student, _ in found)
    return [
        Submission(student if uses[student] == 1 else f"{student} ({path})", programs)
        for path, student, programs in found
    ]


def _students(name: str, top: Folder) -> Iterator[tuple[str, Folder]]:
    has_work = any(_lab_files(top, module) for module in MODULES)
    _gather_prefixed(top)
    if not top.folders or (has_work and not _is_class(top)):
        yield name, top
        return
    if has_work:  # it lies beside the class's, and may be the teacher's own
        yield name, Folder(files=top.files)
    inner = top
    while len(inner.folders) == 1:  # a platform may wrap the class in a folder or two
        (inner,) = inner.folders.values()
        _gather_prefixed(inner)
    yield from sorted((inner if _is_class(inner) else top).folders.items(), key=_by_name)


def _by_name(student: tuple[str, Folder]) -> str:
    return student[0].casefold()


def _is_class(folder: Folder) -> bool:
    """Do two of its folders hold an answer to the same lab?"""
    return any(
        sum(bool(_nearest(inner, module)) for inner in folder.folders.values()) > 1
        for module in MODULES
    )


def _gather_prefixed(folder: Folder) -> None:
    """Move what has a student's name before its own into a folder for that student."""
    for name in list(folder.files):
        if match := _PREFIXED.fullmatch(name):
            student = folder.folders.setdefault(match["student"], Folder())
            student.files[match["name"]] = folder.files.pop(name)


def _lab_files(folder: Folder, module: str) -> list[str]:
    """The lab's file, or else what it may have become on its way, such as "Sets (1).py.txt"."""
    if f"{module}.py" in folder.files:
        return [f"{module}.py"]
    renamed = re.compile(rf"{module}(?: ?\(\d+\)|-\d+)?(?:\.py)+(?:\.txt)?", re.IGNORECASE)
    return [name for name in folder.files if renamed.fullmatch(name)]


def _nearest(top: Folder, module: str) -> dict[str, Folder]:
    """The paths of the lab's files that lie least deep, each with its folder."""
    found = {
        path + name: folder for path, folder in top.walk() for name in _lab_files(folder, module)
    }
    least = min((path.count("/") for path in found), default=0)
    return {path: folder for path, folder in found.items() if path.count("/") == least}


def _program(top: Folder, module: str) -> Program:
    found = _nearest(top, module)
    if not found:
        unread = (folder.problem for _, folder in top.walk() if folder.problem)
        return Program(problem=next(unread, f"{module}.py is missing"))
    try:
        files = {path: folder.files[path.rpartition("/")[2]] for path, folder in found.items()}
        first, *others = files
        text = _text(first, files[first])
        for other in others:
            if _text(other, files[other]) != text:
                raise BadInput(f"{first} and {other} differ; keep only the one that is meant")
    except BadInput as error:
        return Program(problem=str(error))
    return Program(_helpers(found[first]) | {f"{module}.py": text}, file=files[first].path)


def _helpers(top: Folder) -> dict[str, str]:
    """The modules that a file in this folder could import, the nearest first, while they fit."""
    texts = {}
    size = 0
    for path, folder in top.walk():
        for name, file in folder.files.items():
            is_module = re.fullmatch(r"(\w+/)*\w+\.py", path + name)
            if is_module and size + file.size <= _MAX_PROGRAM_BYTES:
                size += file.size
                with contextlib.suppress(BadInput):  # it costs only a file that imports it
                    texts[path + name] = _text(name, file)
    return texts


def _text(name: str, file: File) -> str:
    """What is no UTF-8, -16 or -32 is taken for Windows' own Western encoding."""
    with in_file(name):
        if file.size > _MAX_PROGRAM_BYTES:
            raise BadInput(f"it is over {_MAX_PROGRAM_BYTES // 10**6} MB")
        data = file.read()
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeError:
        return data.decode("cp1252", errors="replace")
