"""The marks as a table for the terminal, and as a CSV file for a spreadsheet."""

import csv
import io
import re
import unicodedata
from collections.abc import Sequence

Row = Sequence[str]

# A spreadsheet runs a cell that begins with one of these signs. Where the decimal mark is a comma,
# it also begins a new cell after each semicolon.
_FORMULA_START = re.compile(r"""(^|;)(?=[\s"]*[-=+@\uff0d\uff1d\uff0b\uff20])""")


def table(rows: Sequence[Row]) -> list[str]:
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(
            cell + " " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)
        ).rstrip()
        for row in rows
    ]


def _width(text: str) -> int:
    """In a terminal, an accent of its own takes no column, and a Chinese character takes two."""
    letters = (letter for letter in text if not unicodedata.combining(letter))
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in letters)


def csv_file(rows: Sequence[Row]) -> bytes:
    """An apostrophe keeps a cell text, and the byte-order mark tells Excel that this is UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows([_FORMULA_START.sub(r"\1'", cell) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")
