"""Finding the boards in a text: which lines are rows, and which are titles and keys."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from core.errors import Malformed
from core.formats.lines import Line
from core.formats.notation.markup import BareText
from core.formats.notation.rows import (
    are_as_wide,
    could_be_row,
    foreign_signs,
    is_native_row,
    packed,
    rough_width,
)
from core.formats.notation.signs import MEANINGS, SEPARATORS, SYMBOLS
from core.formats.notation.titles import NUMBERED_TITLE, SIZE, WORD, refuse_mistyped_row
from core.settings import check_grid

EMPTY_ROW = ' \t,;"'  # as a spreadsheet saves one

_KEY = re.compile(
    r'[\s"]*+(?:total )?(mines|start|open edges)\b"?\s*+'
    r'(?:[:=]|(?=[\s,;"]*+[a-z]{0,3}[0-9]++[a-z]{0,3}[,;"\s]*+$))'
    r"(.[^#]*+|)",  # a comment may follow the value
    re.IGNORECASE,
)
_PICTURES = "".join(sign for sign in MEANINGS if not sign.isascii())
_SLASHED_ROWS = rf"(?:[{SYMBOLS}{_PICTURES}xXmMhH-]++|\s*+/\s*+)++"
_ONE_LINE = re.compile(rf"\s*+([0-9]{{1,9}})\s++({_SLASHED_ROWS})\s*+")
_NUMBERS = re.compile(r"[0-9/\s]*+")
_KNOWN_SIGNS = {*MEANINGS, *SYMBOLS}
_PLAIN_CELL = re.compile(r"[0-9*#?_]")
_TIME = re.compile(r"\s*+[0-9]{2}:[0-9]{2}")
_DASHES = re.compile(r"\s*+-++")


@dataclass
class TextBlock:
    """The lines of one board, with the titles and keys round them."""

    lines: list[Line]
    titles: list[Line] = field(default_factory=list)  # all that lies between it and the board before
    after: list[Line] = field(default_factory=list)  # all that lies between it and the next
    keys: list[tuple[str, Line]] = field(default_factory=list)  # each key's name, and its line's value

    def value(self, name: str) -> Line | None:
        """Return the value of a key such as `mines:`, or None. Raises `Malformed` if two lines disagree."""
        values = [value for key, value in self.keys if key == name]
        for first, second in pairwise(values):
            if first.text.upper() != second.text.upper():
                raise second.error(f"{name} was given already, on line {first.number}")
        return values[0] if values else None


def find_blocks(text: BareText, *, empty_rows: bool = False) -> list[TextBlock]:
    """Return each board. With `empty_rows`, a line of delimiters alone is a row of blanks, and no gap."""
    lines = [line for line in text.lines if empty_rows or line.text.strip(EMPTY_ROW)]
    used = text.used.difference(line.number for line in text.lines)
    return _blocks(lines, used) or _blocks(_split_at_slashes(lines), used)


def is_key(line: Line) -> bool:
    """Return whether the line gives `mines`, `start` or `open edges`."""
    return _KEY.match(line.text) is not None


def split_one_line_board(line: Line, *, has_total: bool) -> tuple[str, list[str]] | None:
    """Return the count and rows of `3 01##/12##` or `1 #1###`. A numbered or spaced row gives None."""
    match = _ONE_LINE.fullmatch(line.text)
    if match and ("/" in match[2] or not (has_total or len(match[2]) == 1 or match[1].startswith("0"))):
        return match[1], split_rows(match[2])
    return None


def split_rows(text: str) -> list[str]:
    """Return the rows that stand between slashes, or refuse them if they differ in width."""
    text = "".join(text.upper().split()).removesuffix("/")
    check_grid(text.count("/") + 1, len(text.partition("/")[0]))
    rows = text.split("/")
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise Malformed(f"row {number} has {len(row)} cells, but row 1 has {len(rows[0])}")
    return rows


def _blocks(lines: list[Line], used: frozenset[int]) -> list[TextBlock]:
    """Return each board in the lines. `used` holds the numbers of removed lines that leave no gap."""
    found = [rows for run in _runs(lines) for rows in _split_at_gaps(run, used)]
    boards = [rows for rows in found if _is_board(rows)] or [rows for rows in found if _is_lone_row(rows)][:1]
    if any(len(rows) > 1 for rows in boards):
        boards = [rows for rows in boards if len(rows) > 1 or not NUMBERED_TITLE.fullmatch(rows[0].text)]
    starts = {id(rows[0]): rows for rows in boards}
    in_boards = {id(line) for rows in boards for line in rows}
    blocks: list[TextBlock] = []
    others: list[Line] = []
    for line in lines:
        if id(line) in starts:
            blocks.append(TextBlock(starts[id(line)], others, keys=_keys(others)))
            others = blocks[-1].after
        elif id(line) not in in_boards:
            others.append(line)
    if blocks:
        blocks[-1].keys += _keys(others)
    for block in blocks:
        for titles, row in ((block.titles[-1:], block.lines[0]), (block.after[:1], block.lines[-1])):
            if titles and not is_key(titles[0]):
                refuse_mistyped_row(titles[0], row)
    return blocks


def _keys(lines: list[Line]) -> list[tuple[str, Line]]:
    """Return the name and the value of each key in the lines."""
    matches = ((line.number, _KEY.match(line.text)) for line in lines)
    return [(key[1].lower(), Line(number, key[2].strip(EMPTY_ROW))) for number, key in matches if key]


def _runs(lines: list[Line]) -> Iterator[list[Line]]:
    """Yield each unbroken run of rows. A line in other signs is a row only if it is like the rest."""
    for has_cells, group in groupby(lines, key=_may_hold_cells):
        run = list(group)
        if has_cells and all(map(_is_surely_row, run)):
            yield run
        elif has_cells:
            shared = _shared_signs(run)
            is_row = [
                _is_surely_row(line) or _is_like_the_rest(run, at, shared) for at, line in enumerate(run)
            ]
            for are_rows, pairs in groupby(zip(is_row, run, strict=True), key=lambda pair: pair[0]):
                if are_rows:
                    yield [line for _, line in pairs]


def _may_hold_cells(line: Line) -> bool:
    return _is_surely_row(line) or (not is_key(line) and could_be_row(line))


def _is_surely_row(line: Line) -> bool:
    """Return whether the line belongs to a board whatever stands beside it."""
    return is_native_row(line) or not line.text.strip(EMPTY_ROW) or _has_slashes(line)


def _shared_signs(run: list[Line]) -> set[str]:
    """Return the foreign signs that two lines have, one of them among cells that need no guess."""
    uses = Counter(sign for line in run for sign in foreign_signs(line.text))
    among_cells = "".join(line.text for line in run if _PLAIN_CELL.search(line.text))
    return {sign for sign in foreign_signs(among_cells) if uses[sign] > 1}


def _is_like_the_rest(run: list[Line], place: int, shared: set[str]) -> bool:
    """Return whether a line in other signs is a row, going by the lines above and below it."""
    line = run[place]
    neighbours = [*run[max(place - 1, 0) : place], *run[place + 1 : place + 2]]
    if not neighbours:
        return True
    if _is_packed(line) and not any(map(_is_packed, neighbours)):
        return False
    same_width = any(are_as_wide(line, other) for other in neighbours)
    if _DASHES.fullmatch(line.text):
        is_beside_dashes = any(_DASHES.fullmatch(each.text) for each in neighbours)
        parts_two_boards = len(neighbours) == 2 and not is_beside_dashes
        return same_width and ("-" in shared or not parts_two_boards)
    if size := SIZE.fullmatch(line.text):
        is_true = sorted(map(int, size.groups()[:2])) == sorted([len(run) - 1, rough_width(run[-1])])
        return same_width and not (is_true and place == 0)
    signs = foreign_signs(line.text)
    if WORD.search(line.text) or _TIME.fullmatch(line.text):
        is_among_natives = all(map(is_native_row, neighbours)) and not signs & shared
        return same_width and not is_among_natives
    is_as_long = any(len(line.text) == len(other.text) for other in neighbours)
    is_labelled_alike = is_as_long and not _is_packed(line)
    return same_width or is_labelled_alike or (bool(signs & shared) and len(packed(line.text)) > 1)


def _is_packed(line: Line) -> bool:
    return set(line.text.strip()).isdisjoint(SEPARATORS)


def _is_board(rows: list[Line]) -> bool:
    """Return whether the lines are a board. Without Sapper's own signs they may be words or ornaments."""
    if any(map(_is_surely_row, rows)):
        return True
    if len(rows) == 1:
        is_delimited = rows[0].text.count(",") > 2 and _PLAIN_CELL.search(rows[0].text) is not None
        return is_delimited and _is_lone_row(rows)
    signs = set(packed("".join(line.text for line in rows)))
    are_words = all(WORD.search(line.text) for line in rows) and not signs <= _KNOWN_SIGNS
    return len(signs) > 1 and not are_words


def _is_lone_row(rows: list[Line]) -> bool:
    """Return whether a single line in other signs can stand as a board of one row."""
    signs = set(packed(rows[0].text))
    is_known = signs <= _KNOWN_SIGNS and not "".join(signs).isalpha()
    return len(rows) == 1 and len(signs) > 1 and is_known and not SIZE.fullmatch(rows[0].text)


def _split_at_gaps(run: list[Line], used: frozenset[int]) -> Iterator[list[Line]]:
    """Yield the boards in a run of rows. A blank line ends one, unless every row has one after it."""
    gaps = [
        sum(number not in used for number in range(line.number + 1, below.number))
        for line, below in pairwise(run)
    ]
    spacing = min(gaps, default=0)
    rows = [run[0]]
    rows_on = Counter(line.number for line in run)
    for gap, (previous, line) in zip(gaps, pairwise(run), strict=True):
        are_two_lists = (
            previous.number != line.number and min(rows_on[previous.number], rows_on[line.number]) > 1
        )
        if gap > 2 * spacing or are_two_lists or _has_slashes(previous) or _has_slashes(line):
            if rows != run[:1] or not _is_size_or_count(previous, line):
                yield rows
            rows = []
        rows.append(line)
    yield rows


def _is_size_or_count(line: Line, below: Line) -> bool:
    """Return whether a line that stands alone is a number or a size, and no board of one row."""
    is_size = re.fullmatch(r"[1-9][0-9]*+ [1-9][0-9]*+(?: [0-9]++)?", line.text)
    return bool(line.text.isdigit() or is_size) and len(line.text) != len(below.text)


def _has_slashes(line: Line) -> bool:
    """Return whether the line is a whole position with slashes, and not a date."""
    match = _ONE_LINE.fullmatch(line.text) if "/" in line.text else None
    return match is not None and not _NUMBERS.fullmatch(match[2])


def _split_at_slashes(lines: list[Line]) -> list[Line]:
    """Return the lines with a lone `*../...` split into its rows, or none if there is not exactly one."""
    slashed = (line for line in lines if "/" in line.text and not _NUMBERS.fullmatch(line.text))
    folded = [line for line in slashed if re.fullmatch(_SLASHED_ROWS, line.text.strip())]
    if len(folded) != 1:
        return []
    at = lines.index(folded[0])
    rows = [Line(lines[at].number, row) for row in split_rows(lines[at].text)]
    return lines[:at] + rows + lines[at + 1 :]
