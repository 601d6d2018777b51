"""Keeps the last build for each target in the user's cache folder, as compiling takes a while."""

import contextlib
import os
import zipfile
from collections.abc import Callable
from pathlib import Path

Build = dict[str, bytes]


def cached(target: str, fingerprint: str, make: Callable[[], Build]) -> Build:
    """`fingerprint` must change with anything that changes what `make` returns."""
    from platformdirs import user_cache_path  # a browser lacks it

    path = user_cache_path("glowmaze") / "builds" / f"{target}.zip"
    # A zip file has a checksum for each member, so damage is never taken for a build.
    with contextlib.suppress(Exception), zipfile.ZipFile(path) as archive:
        if archive.comment == fingerprint.encode():
            return {name: archive.read(name) for name in archive.namelist()}
    built = make()
    with contextlib.suppress(OSError):  # a folder that cannot be written only costs time
        _save(path, fingerprint, built)
    return built


def _save(path: Path, fingerprint: str, built: Build) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(f".{os.getpid()}.new")
    with zipfile.ZipFile(draft, "w") as archive:
        archive.comment = fingerprint.encode()
        for name, data in built.items():
            archive.writestr(name, data)
    draft.replace(path)
