"""The strokes of each character. They are our own, so that every computer draws the same rooms.

A stroke is a row of points, such as 08-40-88. A point's first digit runs from 0 at the left of the
character to 8 at its right, and its second from 0 at the top to 8 at the foot.
"""

import re
import unicodedata
from dataclasses import dataclass

from ..errors import BadInput, advice

Stroke = list[tuple[int, int]]

HEART = "\u2665"
ACUTE = "\u0301"
UNDERLINE = "underline"  # a sign that no text has
USUAL_WIDTH = 4
LOW = 2  # how far the pen travels down a letter of three rows
_MARKS = "'.,! "

_RING = "20-60-82-86-68-28-06-02-20"
_STROKES = {
    "A": "08-03-30-50-83-88 05-85",
    "B": "00-50-71-73-54-04 54-85-87-68-08-00",
    "C": "81-60-20-02-06-28-68-87",
    "D": "00-40-82-86-48-08-00",
    "E": "80-00-08-88 04-54",
    "F": "80-00-08 04-64",
    "G": "70-20-02-06-28-88-84-54",
    "H": "00-08 80-88 04-84",
    "I": "00-08",
    "J": "80-86-68-28-06",
    "K": "00-08 80-24-88 04-24",
    "L": "00-08-88",
    "M": "08-00-45-80-88",
    "N": "08-00-88-80",
    "O": _RING,
    "P": "08-00-60-81-83-64-04",
    "Q": _RING + " 55-88",
    "R": "08-00-60-81-83-64-04 34-88",
    "S": "80-20-01-03-24-64-85-87-68-08",
    "T": "00-80 40-48",
    "U": "00-06-28-68-86-80",
    "V": "00-03-48-83-80",
    "W": "00-08-43-88-80",
    "X": "00-88 80-08",
    "Y": "00-01-44-81-80 44-48",
    "Z": "00-80-81-07-08-88",
    "Æ": "08-02-20-80 40-48-88 04-74",
    "Đ": "20-50-82-86-58-28-20 04-44",
    "Ħ": "10-18 70-78 02-82 15-75",
    "Ł": "20-28-88 05-63",
    "Ø": _RING + " 80-08",
    "Œ": "80-20-02-06-28-88 40-48 44-74",
    "Þ": "00-08 02-62-83-85-66-06",
    "0": _RING,
    "1": "02-40-48 08-88",
    "2": "01-20-60-81-83-07-08-88",
    "3": "00-60-81-83-64-34 64-85-87-68-08",
    "4": "00-05-85 80-88",
    "5": "80-00-04-64-85-87-68-08",
    "6": "70-20-02-07-28-68-87-85-64-04",
    "7": "00-80-81-38",
    "8": "20-60-81-83-64-24-03-01-20 24-05-07-28-68-87-85-64",
    "9": "18-68-86-81-60-20-01-03-24-84",
    "-": "04-84",
    "+": "04-84 42-46",
    "&": "88-12-11-30-50-61-62-05-07-28-48-85",
    "'": "00-02",
    ".": "08",
    ",": "07-08",
    "!": "00-05 08",
    "?": "01-20-60-81-82-44-45 48",
    " ": "",
    UNDERLINE: "00-80",
    HEART: "42-41-30-10-01-03-15-48-75-83-81-70-50-41",
}
# A line of one room cannot slant in so little space, so there these take square forms.
_THIN_STROKES = {
    "A": "08-00-80-88 05-85",
    "B": "00-40-44 04-84-88-08-00",
    "C": "80-00-08-88",
    "D": "00-40-42-82-86-46-48-08-00",
    "E": "80-00-08-88 04-44",
    "G": "80-00-08-88-85-45",
    "K": "00-08 04-44 80-82-42-46-86-88",
    "J": "80-88-08-06",
    "M": "08-00-80-88 40-45",
    "N": "08-00-80-88",  # as in lower case
    "O": "00-80-88-08-00",
    "P": "08-00-80-84-04",
    "Q": "00-80-86-06-00 46-48-88",
    "R": "08-00-80-84-04 44-46-86-88",
    "S": "80-00-04-84-88-08",
    "U": "00-08-88-80",
    "V": "00-06-48-86-80",
    "W": "00-08-88-80 43-48",
    "X": "00-02-82-80 42-46 08-06-86-88",
    "Y": "00-03-83-80 43-48",
    "Z": "00-80-82-42-46-06-08-88",
    "Đ": "20-60-62-82-86-66-68-28-20 04-44",
    "Ł": "20-28-88 04-44",
    "1": "00-40-48 08-88",
    "2": "00-80-84-04-08-88",
    "7": "00-80-88",
    "\u0300": "40-10",
    ACUTE: "40-70",
    "\u0308": "20 60",
    HEART: "31-30-00-04-14-15-35-37-57-55-75-74-84-80-50-51-31 41-42 47-48",
}
# And these take their own where they have only three rows.
_LOW_STROKES = {
    "B": "00-50-54 04-84-88-08-00",
    "D": "00-80-88-08 30-38",
    "K": "00-08 04-84-88 50-54",
    "Q": "88-80-00-04-84",
    "R": "08-00-50-54 04-84-88",
    "V": "00-04-24-28-68-64-84-80",
    "X": "00-30-38-08 80-50-58-88 34-54",
    "Z": "00-80-84-04-08-88",
    HEART: "34-30-00-04-14-18-78-74-84-80-50-54-34",
}
_SLANTED = "BDKMNRWXYZ"  # these read better with their slants, given four columns
_WIDTHS = (
    dict.fromkeys("MWÆŒØ", 6)
    | dict.fromkeys("L1-", 3)
    | dict.fromkeys("I" + _MARKS, 0)
    | {HEART: 8}
)
_ABOVE = {
    "\u0300": "20-58",  # grave
    ACUTE: "60-38",
    "\u0302": "08-40-88",  # circumflex
    "\u0303": "08-20-68-80",  # tilde
    "\u0304": "00-80",  # macron
    "\u0306": "00-28-68-80",  # breve
    "\u0307": "40",  # dot
    "\u0308": "10 70",  # diaeresis
    "\u0309": "30-60-48",  # hook
    "\u030a": "30-50-58-38-30",  # ring
    "\u030b": "20-08 80-68",  # double acute
    "\u030c": "00-48-80",  # caron
    "\u031b": "80-88",  # horn
}
_BELOW = {
    "\u0323": "40",  # dot
    "\u0326": "40-28",  # comma
    "\u0327": "40-48-18",  # cedilla
    "\u0328": "60-68-88",  # ogonek
}
# The other ways in which people, and their phones, type these characters.
_SPELLINGS = {
    "'": "[`\u00b4\u02bb\u02bc\u2018\u2019]",
    "-": "[\u2010-\u2015]",
    "Đ": "Ð",
    HEART: "<3|[\u2661\u2764\U0001f493-\U0001f49c\U0001f5a4\U0001f90d\U0001f90e\U0001f9e1]",
    "": "[\u00ad\u200b-\u200f\ufe0e\ufe0f\ufeff]",  # which do not show
}


@dataclass(frozen=True)
class Letter:
    character: str
    above: tuple[str, ...]  # its accents, from the nearest outwards
    below: tuple[str, ...]

    @property
    def width(self) -> int:
        """Compared with USUAL_WIDTH."""
        return _WIDTHS.get(self.character, USUAL_WIDTH)

    @property
    def has_middle(self) -> bool:
        """Has it a stroke or a point in its middle column?"""
        return self.character in "MTVWXY1+" + HEART

    def least_travel(self, is_cramped: bool) -> int:
        """In rooms, of a pen across it. Most letters can do with three columns, and some must."""
        if self.character in "VÆĐĦŁŒØ&" or (self.character in "MWX" and not is_cramped):
            return 4
        if self.character in "DX" or (self.character in "BN" and not is_cramped):
            return 3
        return min(2, self.width)


def letters_of(text: str) -> list[Letter]:
    """In capitals, which need the fewest rooms."""
    text = text.upper()
    for character, others in _SPELLINGS.items():
        text = re.sub(others, character, text)
    text = unicodedata.normalize("NFD", " ".join(text.split()))
    letters = [_letter(cluster) for cluster in re.findall(" |.[\u0300-\u036f]*", text)]
    if all(letter.character in _MARKS for letter in letters):
        raise BadInput("the text has no letters")
    return letters


def _letter(cluster: str) -> Letter:
    character, accents = cluster[0], cluster[1:]
    if character not in _STROKES or not set(accents) <= {*_ABOVE, *_BELOW}:
        remedy = advice("give a picture of the words to --shape", "use a picture of the words")
        raise BadInput(
            f"the lettering has no {unicodedata.normalize('NFC', cluster)!r}: it has Latin letters "
            f"with their accents, digits, a heart and - + & ' . , ! ?; for anything else, {remedy}"
        )
    above = tuple(accent for accent in accents if accent in _ABOVE)
    return Letter(character, above, tuple(accent for accent in accents if accent in _BELOW))


def strokes_of(sign: str) -> list[Stroke]:
    """A sign is a character or an accent."""
    return _parsed((_STROKES | _ABOVE | _BELOW)[sign])


def thin_strokes_of(sign: str, across: int, down: int) -> list[Stroke]:
    """For a pen of one room, which travels so far."""
    if down <= LOW and sign in _LOW_STROKES:
        return _parsed(_LOW_STROKES[sign])
    can_slant = sign in _SLANTED and min(across, down) >= 3
    return (
        strokes_of(sign) if can_slant or sign not in _THIN_STROKES else _parsed(_THIN_STROKES[sign])
    )


def _parsed(written: str) -> list[Stroke]:
    return [
        [(int(x), int(y)) for x, y in map(list, stroke.split("-"))] for stroke in written.split()
    ]


def is_flat(accent: str, is_thin: bool) -> bool:
    strokes = thin_strokes_of(accent, 0, 0) if is_thin else strokes_of(accent)
    return not any(y for stroke in strokes for _, y in stroke)
