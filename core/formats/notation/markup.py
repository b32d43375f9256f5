"""Taking off what chat, forums, tables and programs put round a board's cells."""

import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from core.formats.limits import check_board_rows
from core.formats.lines import Line
from core.formats.notation import lists
from core.formats.notation.rows import LONGEST_ROW
from core.formats.notation.signs import SHORTCODES
from core.grid import MAX_SIDE

_Replacement = str | Callable[[re.Match[str]], str]

_MAX_LINE_BREAKS = 10 * MAX_SIDE
_PLAIN = re.compile(r"[0-9*._#?Ff! /]*+|(?:mines|start): [0-9A-Za-z]{1,9}")  # as Sapper writes boards
_WALLS = str.maketrans("│┃║¦−", "||||-", "\ufe0e\ufe0f\u20e3")  # the last three turn a digit into an emoji


# Each is applied in turn to a line that holds the text in its first column.
_MARKUP: tuple[tuple[str, re.Pattern[str], _Replacement], ...] = (
    (">!", re.compile(r">!(.{1,30}?)!<"), r"\1"),
    (">", re.compile(r"^\s*+(?:>(?: |$|(?=[>0-9#?*])))++"), ""),
    ("<", re.compile(r"</t[dh]>\s*+<t[dh]>", re.I), ","),
    ("<", re.compile(r"</?(?:br|pre|code|tt|p|table|tbody|tr|td|th) ?/?>", re.I), ""),
    ("[", re.compile(r"\[/?(?:code|pre|tt|quote|spoiler)\]", re.I), ""),
    ("`", re.compile(r"^\s*+```[a-z]*+$"), "(code)"),
    ("`", re.compile(r"`"), ""),
    ("\\", re.compile(r"\\([*_#.!-])"), r"\1"),
    ("<", re.compile(r"<a?(:[a-z_]{1,30}:)[0-9]{1,25}>"), r"\1"),
    ("- ", re.compile(r"^- (?=[^\s,;|]{3,}+$)"), ""),
    (":", re.compile(r"^\s*+row ?(?=[0-9]{1,4}:)", re.I), ""),
    ("<-", re.compile(r"(?<=\S) ++<-.*+"), ""),
    ("←", re.compile(r"(?<=\S) ++←.*+"), ""),
    ("[,", re.compile(r"\[,([0-9]{1,4})\]"), r"\1"),  # R numbers its columns so, and its rows as below
    (",]", re.compile(r"^\s*+\[([0-9]{1,4}),\](?= ++\S)"), r"\1"),
    (")(", re.compile(r"\((.)\)"), r"[\1]"),
    (":", re.compile(r":([a-z_]{1,30}):"), lambda found: SHORTCODES.get(found[1], found[0])),
    ("||", re.compile(r"\|\| ?([^|\s]|-[1-9][0-9]?) ?\|\|"), lambda found: lists.one_sign(found[1])),
    ("**", re.compile(r"(?<=\|)(?: (?=\S++ \|)|(?=[^|]++\|.))\*\*(\w{1,4})\*\*"), r" \1"),
)
_LINE_BREAK = re.compile(r"<br ?/?>|</tr>|\\n", re.I)
_RUN_ON_ROWS = re.compile(r"\s*+[0-9*._#?F]{3,1000}+(?:(?:, ?| )[0-9*._#?F]{3,1000}+){2,1000}+")

_PART_OF_RULE = re.compile(r"[-=|\t\u2500-\u257f]")
_BOX_RULE = re.compile(r"\s*+(?=.*(?:\+[-=]|[-=]\+|[\u2500-\u257f]))[-+=|\s\u2500-\u257f]{3,}+")
_TABLE_RULE = re.compile(r"\s*+\|?+(?:\s*+:?-++:?\s*+(?:\||$))++")
_DASHES = re.compile(r"\s*+\|?(?:-{3,}+|={3,}+)\|?")
_DASH_AMONG_CELLS = re.compile(r"(?=.*[0-9*#?])(?!(?>.*?[A-Za-z]{2}).*[a-z])[^:]*+")
_EMPTY_CELL = re.compile(r"\| *+\|")
_EMPTY_HEADER = re.compile(r"[\s|]++")


class BareText(NamedTuple):
    """A text without its markup."""

    lines: list[Line]
    used: frozenset[int]  # the numbers of the lines that leave no gap, though they may hold no row


def strip_markup(lines: list[Line]) -> BareText:
    """Return lines with one character a cell. A list of lists gives several lines of the same number."""
    if all(_PLAIN.fullmatch(line.text) for line in lines):
        return BareText(_split_run_on_rows(lines), frozenset(line.number for line in lines))
    broken = _split_at_breaks(_split_run_on_rows(lines))
    parts = (part for line in broken for part in lists.parts_of_object(line))
    bare = [line for line in map(_without_markup, parts) if line.text.strip(" ")]
    rules = {line.number for line in _drawn_lines(bare)}
    # Two rules together end one board and begin the next, so the second leaves a gap.
    used = {number for number in rules if number - 1 not in rules}
    unwrapped: list[Line] = []
    rows_from_lists = 0
    for line, numbers in lists.join_wrapped_lists([line for line in bare if line.number not in rules]):
        rows = None if _PLAIN.fullmatch(line.text) else lists.rows_of_list(line.text)
        rows_from_lists += len(rows or ())
        check_board_rows(rows_from_lists)
        unwrapped += [line] if rows is None else [Line(line.number, row) for row in rows]
        used.update(numbers)
    return BareText(unwrapped, frozenset(used))


def _split_run_on_rows(lines: list[Line]) -> list[Line]:
    """Return the lines, with a board that a forum ran together, as in `01## 01## 12##`, split into rows."""
    with_cells = (index for index, line in enumerate(lines) if _could_hold_cells(line.text))
    first_two = list(islice(with_cells, 2))
    if len(first_two) != 1:
        return lines
    (index,) = first_two
    line = lines[index]
    if not _RUN_ON_ROWS.fullmatch(line.text):
        return lines
    rows = line.text.replace(",", " ").split()
    if len(set(map(len, rows))) > 1 or "".join(rows).isdigit():
        return lines
    return [*lines[:index], *(Line(line.number, row) for row in rows), *lines[index + 1 :]]


def _could_hold_cells(text: str) -> bool:
    return bool(text.strip()) and not re.search(r"[A-Za-z]{2}[a-z]", text)


def _split_at_breaks(lines: list[Line]) -> Iterator[Line]:
    """Yield the lines, split at the line breaks of HTML and of a program's strings."""
    breaks_left = _MAX_LINE_BREAKS
    for line in lines:
        if breaks_left and ("<" in line.text or "\\n" in line.text) and not line.text.startswith("{"):
            text = line.text.strip("\"'") if "\\n" in line.text else line.text
            parts = _LINE_BREAK.split(text, maxsplit=breaks_left)
            breaks_left -= len(parts) - 1
            yield from (Line(line.number, part) for part in parts)
        else:
            yield line


def _without_markup(line: Line) -> Line:
    text = line.text
    if _PLAIN.fullmatch(text):
        return line
    text = text.translate(_WALLS)
    for mark, pattern, replacement in _MARKUP:
        if mark in text:
            text = pattern.sub(replacement, text)
    return Line(line.number, lists.with_values_as_signs(text).rstrip(" "))


def _drawn_lines(lines: list[Line]) -> Iterator[Line]:
    """Yield the lines of a box or a table. Where dashes are cells, a line of them alone is a row."""
    texts = ["", "", *(line.text[:LONGEST_ROW] for line in lines), "", ""]
    blanks_are_cells = sum(bool(_EMPTY_CELL.search(text)) for text in texts) > 1
    dashes_are_cells = any(_DASH_AMONG_CELLS.fullmatch(text) for text in texts if "-" in text)
    for line, two_above, above, text, below, two_below in zip(
        lines, texts, texts[1:], texts[2:], texts[3:], texts[4:], strict=False
    ):
        if not _PART_OF_RULE.search(text):
            continue
        is_empty_header = _EMPTY_HEADER.fullmatch(text) and _is_table_rule(below) and "|" not in above
        may_be_row = blanks_are_cells and "0" not in two_below  # no covered cell lies beside a 0
        if _is_frame(text) or (is_empty_header and not may_be_row):
            yield line
        elif not dashes_are_cells and "|" in above + below:
            is_under_header = "|" in above and "|" not in two_above and "|" in below and _is_table_rule(text)
            if is_under_header or _DASHES.fullmatch(text):
                yield line


def _is_table_rule(text: str) -> bool:
    return _TABLE_RULE.fullmatch(text) is not None and "|" in text.strip(" |")


def _is_frame(text: str) -> bool:
    """Return whether the text can only be a drawn line, as `+---+` or `|---|---|` is."""
    if _is_table_rule(text) and ("--" in text or ":" in text):
        return True
    # In `-+--` the plus is more likely a cell, and a box has a corner at each end.
    has_corners = text.strip().startswith("+") or "|" in text or "---+" in text or not text.isascii()
    return has_corners and _BOX_RULE.fullmatch(text) is not None
