"""Taking off what chat, forums, tables and programs put round a board's cells."""

import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from core.formats.decoding import Line
from core.formats.limits import check_board_rows
from core.formats.notation import frames, lists
from core.formats.notation.signs import SHORTCODES
from core.grid import MAX_SIDE

_Replacement = str | Callable[[re.Match[str]], str]

_MOST_BREAKS = 10 * MAX_SIDE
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


class Unwrapped(NamedTuple):
    lines: list[Line]
    used: frozenset[int]  # the numbers of the lines that leave no gap, though they may hold no row


def unwrap(lines: list[Line]) -> Unwrapped:
    """Return lines with one character a cell. A list of lists gives several lines of the same number."""
    if all(_PLAIN.fullmatch(line.text) for line in lines):
        return Unwrapped(_with_run_on_rows_parted(lines), frozenset(line.number for line in lines))
    broken = _split_at_breaks(_with_run_on_rows_parted(lines))
    parts = (part for line in broken for part in lists.parts_of_object(line))
    bare = [line for line in map(_without_markup, parts) if line.text.strip(" ")]
    rules = {line.number for line in frames.rules(bare)}
    # Two rules together end one board and begin the next, so the second leaves a gap.
    used = {number for number in rules if number - 1 not in rules}
    unwrapped: list[Line] = []
    rows_from_lists = 0
    for line, numbers in lists.joined([line for line in bare if line.number not in rules]):
        rows = None if _PLAIN.fullmatch(line.text) else lists.rows_of_list(line.text)
        rows_from_lists += len(rows or ())
        check_board_rows(rows_from_lists)
        unwrapped += [line] if rows is None else [Line(line.number, row) for row in rows]
        used.update(numbers)
    return Unwrapped(unwrapped, frozenset(used))


def _with_run_on_rows_parted(lines: list[Line]) -> list[Line]:
    """A forum may run a board's lines together, as in `01## 01## 12##`."""
    with_cells = list(islice((at for at, line in enumerate(lines) if _could_hold_cells(line.text)), 2))
    if len(with_cells) != 1 or not _RUN_ON_ROWS.fullmatch((line := lines[with_cells[0]]).text):
        return lines
    rows = line.text.replace(",", " ").split()
    if len(set(map(len, rows))) > 1 or "".join(rows).isdigit():
        return lines
    return [*lines[: with_cells[0]], *(Line(line.number, row) for row in rows), *lines[with_cells[0] + 1 :]]


def _could_hold_cells(text: str) -> bool:
    return bool(text.strip()) and not re.search(r"[A-Za-z]{2}[a-z]", text)


def _split_at_breaks(lines: list[Line]) -> Iterator[Line]:
    """HTML and a program's strings have line breaks of their own."""
    breaks_left = _MOST_BREAKS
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
