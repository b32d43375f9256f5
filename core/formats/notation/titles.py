"""Telling a title from a row with a typo in it."""

import re
from collections.abc import Iterable

from core.formats.lines import Line
from core.formats.notation.signs import MEANINGS, NO_SEPARATORS, SEPARATORS, SYMBOLS, sign_name

WORD = re.compile(r"([^\W\d_])(?!\1)([^\W\d_])\2?(?!\1|\2)[^\W\d_]")  # three letters that differ
DATE_OR_TIME = re.compile(r"[0-9]([-/])[0-9]{1,2}\1[0-9]|[0-9]:[0-9]{2}")
SIZE = re.compile(r"\s*([0-9]{1,9}) ?[x×] ?([0-9]{1,9})(?: ?[x×/] ?([0-9]{1,9}))?", re.IGNORECASE)
# A line of up to three numbers: the total, the size, or the size and then the total.
SIZE_OR_COUNT = re.compile(
    r'[\s"]*+([1-9][0-9]{0,6}+)(?:[\s,;"]++([1-9][0-9]{0,3}+)(?:[\s,;"]++([0-9]{1,6}+))?)?[\s,;"]*+'
)
NUMBERED_TITLE = re.compile(r"\s*+(?:#[1-9][0-9]{0,5}|#{2,6} [0-9]{1,6})")  # as in `#12` or `### 1`
COUNT_AS_N = re.compile(r"\s*+n ?= ?([0-9]{1,6});?", re.IGNORECASE)  # as programming puzzles give the total

_NO_SYMBOLS = str.maketrans("", "", SYMBOLS)


def not_a_cell(sign: str) -> str:
    """Return the message for a sign that is no cell."""
    return f"{sign_name(sign)} is not a cell: use a digit or one of * . _ # ? F !"


def holds_a_row(title: Line, beside: Line) -> bool:
    """Return whether a line of words begins or ends like the row beside it, as `board: 01##` may."""
    text = title.text.strip().upper()
    row = beside.text.strip().upper()
    start = text[: len(row) + 1]
    end = text[-len(row) - 1 :]
    width = len(row)
    parts = [start[:width]] if not start[width:].isalnum() else []
    if end[:1] in " :=" and not NUMBERED_TITLE.fullmatch(end):  # as in `Puzzle #12`
        parts.append(end[-width:])
    return width > 2 and any(_has_same_spacing(part, row, MEANINGS) and not part.isalnum() for part in parts)


def refuse_mistyped_row(title: Line, beside: Line) -> None:
    """Raise `Malformed` if the title is a row with a typo. To skip it would silently give another board."""
    text = title.text.strip()
    row = beside.text.strip()
    unknown_signs = text.translate(NO_SEPARATORS).translate(_NO_SYMBOLS)
    is_in_the_same_list = title.number == beside.number
    if COUNT_AS_N.fullmatch(text):
        return
    if unknown_signs and (
        is_in_the_same_list or _is_row_then_words(text, row) or _is_mistyped_row(text, row, unknown_signs)
    ):
        raise title.error(
            not_a_cell(next((sign for sign in unknown_signs if sign not in row), unknown_signs[0]))
        )


def _is_row_then_words(text: str, row: str) -> bool:
    """Return whether the text is a row like `row` with a comment after it."""
    start = text[: len(row)]
    rest = text[len(row) :]
    is_heading = start.isdigit() or not start.strip("#*") or len(row) < 3  # as in "2024 final" or "### One"
    are_words = bool(rest.strip("-=")) and not rest[0].isalnum()
    return are_words and not is_heading and _has_same_spacing(start, row)


def _has_same_spacing(text: str, row: str, more_signs: Iterable[str] = "") -> bool:
    """Return whether the text has a cell wherever the row has one, and the same separators between them."""
    outline = {ord(sign): "#" for sign in {*SYMBOLS, *row, *more_signs}.difference(SEPARATORS)}
    return text.translate(outline) == row.translate(outline)


def _is_mistyped_row(text: str, row: str, unknown_signs: str) -> bool:
    """Return whether the text is as wide as `row`, give or take a cell, and is mostly cells."""
    packed = text.translate(NO_SEPARATORS)
    width = len(row.translate(NO_SEPARATORS))
    if abs(len(packed) - width) > 1 or (" " in text) != (" " in row) or packed.isalpha():
        return False
    size = SIZE.fullmatch(text)
    if DATE_OR_TIME.search(text) or (size and str(width) in size.groups()[:2]):
        return False
    return 2 * len(unknown_signs) <= len(packed) if WORD.search(text) else unknown_signs != packed
