"""The signs that people write for cells, and what each may mean. To add a notation, add to these tables."""

import re

from core.errors import quoted
from core.symbols import COVERED, DIGITS, FLAG, MINE

ZERO = "0"
BLANK = "␣"  # stands for a cell that was left empty
NATIVE = "012345678*._#?Ff!"  # Sapper's own, which need no guess
SYMBOLS = NATIVE + "9"  # a 9 is no cell, but its line is still a row
NUMBERS = DIGITS[1:]
SEPARATORS = ' \t,;|"[]'
NO_SEPARATORS = str.maketrans("", "", SEPARATORS)

# Each cell that takes several characters is given one. Unicode's normal form leaves none of these in a file.
_NEGATIVES = {f"-{number}": chr(ord("①") + number - 1) for number in range(1, 10)}
OTHER_NEGATIVE = "⑩"
WORDS = _NEGATIVES | {"true": "Ⓣ", "false": "Ⓕ", "none": "Ⓝ", "null": "Ⓤ", "nan": "Ⓐ", "na": "Ⓡ", "nil": "Ⓛ"}
WORDS |= {"mine": "💣", "bomb": "💣", "flag": "🚩", "empty": "Ⓔ", "hidden": "Ⓗ"}

# What chat programs write between colons.
_DIGIT_NAMES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight")
SHORTCODES = {name: str(digit) for digit, name in enumerate(_DIGIT_NAMES)} | {
    **dict.fromkeys(("bomb", "mine"), "💣"),
    **dict.fromkeys(("boom", "collision"), "💥"),
    **dict.fromkeys(("triangular_flag_on_post", "flag", "flag_black", "flag_white"), "🚩"),
    **dict.fromkeys(("question", "grey_question"), "❓"),
    **dict.fromkeys(("white_large_square", "white_medium_square", "white_small_square"), "⬜"),
    **dict.fromkeys(("black_large_square", "black_medium_square", "black_small_square"), "⬛"),
    **dict.fromkeys(("blue_square", "large_blue_square"), "🟦"),
    **dict.fromkeys(("green_square", "large_green_square"), "🟩"),
    "skull": "💀",
    "x": "❌",
}

# The likeliest meaning comes first. Letters are given in upper case.
_MEANINGS = {
    "#?": (COVERED,),
    "F!": (FLAG,),
    "*": (MINE,),
    "_": (ZERO,),
    ".": (COVERED, ZERO),
    "-~–—": (COVERED, ZERO),
    f"·•∙⬜{BLANK}": (ZERO, COVERED),
    "X×✕✖✗❌": (COVERED, MINE, FLAG),
    "HUC❓❔Ⓗ": (COVERED,),
    "ⓃⓊⒶⓇⓁ": (COVERED, ZERO, MINE),
    "O○◯": (ZERO, COVERED, MINE),
    "E": (COVERED, ZERO),
    "M": (MINE, FLAG),
    "B": (MINE, ZERO),
    "@●": (MINE, FLAG, COVERED),
    "P": (FLAG,),
    "💣💥💀☠🧨✱✳✴✹✸☀☼¤Ⓣ": (MINE,),
    "ⒻⒺ": (ZERO,),
    "🚩⚑⚐🏴🏳⛳": (FLAG,),
    "■█▓▒░▪◼◾⬛🟩🟫🟪🟨🟧🔲🔳": (COVERED, ZERO),
    "□▢☐▫◻◽🟦": (COVERED, ZERO),
    "🟥🔴": (MINE, FLAG, COVERED),
    "".join(_NEGATIVES.values()) + OTHER_NEGATIVE: (COVERED, MINE, FLAG),
}
MEANINGS = {sign: meanings for signs, meanings in _MEANINGS.items() for sign in signs}
_UNKNOWN_SIGN_MEANINGS = (MINE, COVERED)  # of a 9, and of one letter or symbol that the table lacks
SECOND_COVERS = ".-~"  # these may mark covered cells though another sign does too

# Besides the table's signs, it allows arrows, walls, shapes and the wide forms of ASCII.
_DRAWN_ROW = re.compile(f"[\t -~\u2190-\u27bf\u3000\uff01-\uff5e{re.escape(''.join(MEANINGS))}]+")

_NAMES = {sign: word for word, sign in WORDS.items() if word not in ("mine", "bomb", "flag")}
_DESCRIPTIONS = {BLANK: "a blank", OTHER_NEGATIVE: "a negative number"}


def sign_name(sign: str) -> str:
    """Return a sign as a message gives it."""
    return _DESCRIPTIONS.get(sign) or quoted(_NAMES.get(sign, sign))


def meanings_of(sign: str) -> tuple[str, ...]:
    """Return what a sign may mean, the likeliest first."""
    return MEANINGS.get(sign, _UNKNOWN_SIGN_MEANINGS)


def could_be_sign(character: str) -> bool:
    """Return whether a character that the table lacks could stand for a cell."""
    return character.isalnum() or character in "$%&+^" or not character.isascii()


def count_drawn_rows(text: str) -> int:
    """Return the number of lines that go beyond ASCII only for symbols that a board may be drawn in."""
    return sum(1 for line in text.splitlines() if not line.isascii() and _DRAWN_ROW.fullmatch(line))
