"""Telling a title or a remark from a row with a slip in it."""

import re
from collections.abc import Iterable

from core.formats.decoding import Line
from core.formats.notation.signs import MEANINGS, NO_SEPARATORS, SEPARATORS, SYMBOLS, sign_name

WORD = re.compile(r"([^\W\d_])(?!\1)([^\W\d_])\2?(?!\1|\2)[^\W\d_]")  # three letters that differ
DATE_OR_TIME = re.compile(r"[0-9]([-/])[0-9]{1,2}\1[0-9]|[0-9]:[0-9]{2}")
SIZE = re.compile(r"\s*([0-9]{1,9}) ?[x×] ?([0-9]{1,9})(?: ?[x×/] ?([0-9]{1,9}))?", re.IGNORECASE)
# A line of up to three numbers: the total, the size, or the size and then the total.
FIGURES = re.compile(
    r'[\s"]*+([1-9][0-9]{0,6}+)(?:[\s,;"]++([1-9][0-9]{0,3}+)(?:[\s,;"]++([0-9]{1,6}+))?)?[\s,;"]*+'
)
NUMBERED_TITLE = re.compile(r"\s*+(?:#[1-9][0-9]{0,5}|#{2,6} [0-9]{1,6})")  # as in `#12` or `### 1`
COUNT_AS_N = re.compile(r"\s*+n ?= ?([0-9]{1,6});?", re.IGNORECASE)  # as programming puzzles give the total

_NO_SYMBOLS = str.maketrans("", "", SYMBOLS)


def not_a_cell(sign: str) -> str:
    return f"{sign_name(sign)} is not a cell: use a digit or one of * . _ # ? F !"


def holds_a_row(remark: Line, beside: Line) -> bool:
    """Say whether a line of words begins or ends like the row beside it, as `board: 01##` may."""
    text, row = remark.text.strip().upper(), beside.text.strip().upper()
    start, end, width = text[: len(row) + 1], text[-len(row) - 1 :], len(row)
    parts = [start[:width]] if not start[width:].isalnum() else []
    if end[:1] in " :=" and not NUMBERED_TITLE.fullmatch(end):  # as in `Puzzle #12`
        parts.append(end[-width:])
    return width > 2 and any(_is_spelt_like(part, row, MEANINGS) and not part.isalnum() for part in parts)


def check_remark(remark: Line, beside: Line) -> None:
    """Refuse a row with a slip in it. To skip it as a title would silently give another board."""
    text, row = remark.text.strip(), beside.text.strip()
    strangers = text.translate(NO_SEPARATORS).translate(_NO_SYMBOLS)
    is_in_the_same_list = remark.number == beside.number
    if COUNT_AS_N.fullmatch(text):
        return
    if strangers and (
        is_in_the_same_list or _is_row_then_words(text, row) or _is_mistyped_row(text, row, strangers)
    ):
        raise remark.error(not_a_cell(next((sign for sign in strangers if sign not in row), strangers[0])))


def _is_row_then_words(text: str, row: str) -> bool:
    start, rest = text[: len(row)], text[len(row) :]
    is_heading = start.isdigit() or not start.strip("#*") or len(row) < 3  # as in "2024 final" or "### One"
    are_words = bool(rest.strip("-=")) and not rest[0].isalnum()
    return are_words and not is_heading and _is_spelt_like(start, row)


def _is_spelt_like(text: str, row: str, more_signs: Iterable[str] = "") -> bool:
    """Say whether the text has a cell wherever the row has one, and the same separators between them."""
    outline = {ord(sign): "#" for sign in {*SYMBOLS, *row, *more_signs}.difference(SEPARATORS)}
    return text.translate(outline) == row.translate(outline)


def _is_mistyped_row(text: str, row: str, strangers: str) -> bool:
    packed, width = text.translate(NO_SEPARATORS), len(row.translate(NO_SEPARATORS))
    if abs(len(packed) - width) > 1 or (" " in text) != (" " in row) or packed.isalpha():
        return False
    size = SIZE.fullmatch(text)
    if DATE_OR_TIME.search(text) or (size and str(width) in size.groups()[:2]):
        return False
    return 2 * len(strangers) <= len(packed) if WORD.search(text) else strangers != packed
