"""A folder of other people's mazes, with the answers in an expected.tsv in it or above it."""

import csv
from pathlib import Path

ENDINGS = {".txt", ".map", ".maz", ".num", ".png"}


def mazes_in(folder):
    """Each maze file, with its row of answers; a missing answer is "" or absent."""
    folder = Path(folder).resolve()
    answers = {}
    for table in (folder.parent / "expected.tsv", folder / "expected.tsv"):
        if table.exists():
            with table.open(newline="") as file:
                rows = csv.DictReader(file, delimiter="\t")
                answers |= {table.parent / row["file"]: row for row in rows}
    files = sorted(file for file in folder.rglob("*") if file.suffix.lower() in ENDINGS)
    if not files:
        raise SystemExit(f"there are no mazes in {folder}")
    return {str(file): answers.get(file, {}) for file in files}
