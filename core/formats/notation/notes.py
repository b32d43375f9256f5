"""Notes on what may have been misread: a row that was taken for a title, or a title or a frame for cells."""

import re
from collections.abc import Iterator
from itertools import filterfalse, islice

from core.edges import Edge
from core.errors import quoted
from core.formats.lines import Line
from core.formats.notation.blocks import EMPTY_ROW, TextBlock, is_key
from core.formats.notation.readings import BoardFacts, NumberFit, SignReading, number_fit
from core.formats.notation.rows import (
    LONGEST_ROW,
    are_as_wide,
    could_be_row,
    header_width,
    packed,
    rough_width,
)
from core.formats.notation.sign_grid import Omission, SignGrid
from core.formats.notation.signs import BLANK, MEANINGS, NUMBERS, SYMBOLS, ZERO
from core.formats.notation.titles import (
    COUNT_AS_N,
    DATE_OR_TIME,
    NUMBERED_TITLE,
    SIZE,
    SIZE_OR_COUNT,
    WORD,
    holds_a_row,
)
from core.geometry import has_unflooded_zero
from core.symbols import COVERED, DIGITS

_MAX_LINES_CHECKED = 20  # of the lines on each side of a board
_MAX_LINES_NOTED = 4
_LONGEST_TITLE_OF_DIGITS = 10
_ORNAMENT = re.compile(r"\s*+([?!_*])\1{2,}+")

_EVERY = slice(None)
_BUT_FIRST = slice(1, None)
_BUT_LAST = slice(-1)
_INNER = slice(1, -1)
# Where a `#` may be no cell, with the rows and the columns that would be left without it.
_FRAMES = (
    ("all round the board", _INNER, _INNER),
    ("above and below the board", _INNER, _EVERY),
    ("that begins each row", _EVERY, _BUT_FIRST),
)


def notes_on_lines(block: TextBlock, rows: list[Line], left_out: list[Line]) -> tuple[str, ...]:
    """Return a note on each skipped line that could be a row, and each row that could be a title."""
    skipped = [*left_out, *islice(_possible_rows(block, rows), _MAX_LINES_NOTED)]
    return (
        *(f"{_line_name(line)} was not read as a row" for line in skipped),
        *(f"{_line_name(line)} was read as a row" for line in _possible_titles(rows)),
    )


def omitted_rows(block: TextBlock, rows: list[Line], left_out: list[Line]) -> Iterator[Omission]:
    """Yield the lines next to the board that were left out, though they may well be rows of it."""
    nearest = (*block.titles[-1:], *block.after[:1])
    skipped = [*left_out, *(line for line in _possible_rows(block, rows) if line in nearest)]
    for line in skipped:
        text = line.text.strip()
        is_rule = not text.strip(" -=") and any(COVERED in row.text for row in rows)
        if not is_rule and (holds_a_row(line, rows[0]) or not _is_heading(text)):
            edge: Edge = "top" if line.number <= rows[0].number else "bottom"
            yield Omission(edge, f"line {line.number}", has_numbers=not set(text).isdisjoint(DIGITS))


def _is_heading(text: str) -> bool:
    """Return whether the text is words, a size, a date, a number such as `#12` or a table's empty header."""
    is_word = WORD.search(text) and text.strip(".:!?*#=~_- ").replace(" ", "").isalnum()
    is_numbered = NUMBERED_TITLE.fullmatch(text) or SIZE.fullmatch(text) or DATE_OR_TIME.search(text)
    return bool(is_word or is_numbered) or not text.strip(" |")


def notes_on_position(
    block: TextBlock, grid: SignGrid, reading: SignReading, facts: BoardFacts
) -> Iterator[str]:
    """Yield a note on whatever was read as cells, although the position makes more sense without it."""
    if len(grid.lines) != len(grid.rows) or len(grid.rows) < 2:
        return
    for rows, columns, note in _stray_digits(grid):
        any_total = facts._replace(total=None)
        without = reading._replace(rows=_part(reading.rows, rows, columns))
        if (
            number_fit(reading, any_total) != NumberFit.FITS
            and number_fit(without, any_total) == NumberFit.FITS
        ):
            yield note
            break
    if place := _find_hash_frame(grid, reading):
        yield f"the '#' {place} was read as covered cells: if it is a frame or a mark, take it away"
    if _could_begin_with_zeros(block, grid, reading):
        yield "the spaces before the rows were read as a margin: if they are zeros, write _ for each"


def _line_name(line: Line) -> str:
    """Return the line's number and its first characters, as a note gives them."""
    return f"line {line.number}, {quoted(line.text.strip(), 20)},"


def _part(board: list[str], rows: slice, columns: slice) -> list[str]:
    return [row[columns] for row in board[rows]]


def _stray_digits(grid: SignGrid) -> Iterator[tuple[slice, slice, str]]:
    """Yield the rows and columns that are left without a title such as `2024`, or two rows' numbers."""
    for line, others in ((grid.lines[0], _BUT_FIRST), (grid.lines[-1], _BUT_LAST)):
        text = line.text.strip()
        if text.isdigit() and text[0] != ZERO and len(text) <= _LONGEST_TITLE_OF_DIGITS:
            advice = "but the numbers fit only without it: if it is a title, add a word to it"
            yield others, _EVERY, f"{_line_name(line)} was read as a row, {advice}"
    is_spaced = packed(grid.lines[0].text) != grid.lines[0].text.strip().upper()
    if is_spaced and len(grid.rows[0]) > 1 and [row[0] for row in grid.rows] in (["0", "1"], ["1", "2"]):
        advice = "but the numbers fit only without it: if it numbers the rows, take it away"
        yield _EVERY, _BUT_FIRST, f"the first column was read as cells, {advice}"


def _find_hash_frame(grid: SignGrid, reading: SignReading) -> str | None:
    """Return where a `#` stands that is more likely a frame or a comment's mark than covered cells, or None.

    That is so if the board within has another sign for covered cells, or only the frame touches its zeros.
    """
    for place, rows, columns in _FRAMES:
        within = "".join(_part(grid.rows, rows, columns))
        frame_size = len(grid.rows) * len(grid.rows[0]) - len(within)
        if "".join(grid.rows).count(COVERED) - within.count(COVERED) != frame_size:
            continue
        inner = _part(reading.rows, rows, columns)
        if not "".join(inner).strip(DIGITS):  # it would be no board without the frame
            return None
        has_other_cover = COVERED not in within and not set(within) <= {*DIGITS, *"*F!_", BLANK}
        if has_other_cover or (has_unflooded_zero(reading.rows) and not has_unflooded_zero(inner)):
            return place
    return None


def _could_begin_with_zeros(block: TextBlock, grid: SignGrid, reading: SignReading) -> bool:
    """Return whether the spaces that indent the rows, and no line beside them, would fit as zeros."""
    if not all(line.text.startswith(" ") for line in grid.lines):
        return False
    if any(line.text.startswith(" ") for line in (*block.titles[-1:], *block.after[:1])):
        return False
    is_bare = all(
        line.text.upper().replace(" ", "") == row.replace(BLANK, "")
        for line, row in zip(grid.lines, grid.rows, strict=True)
    )
    writes_zeros = "".join(reading.rows).count(ZERO) > "".join(grid.rows).count(BLANK)
    return is_bare and not writes_zeros and all(row[0] in NUMBERS + BLANK for row in grid.rows)


def _possible_titles(lines: list[Line]) -> Iterator[Line]:
    """Yield a first line such as `#12`, and a first or last such as `???` in a sign that no other row has."""
    if len(lines) < 2:
        return
    if NUMBERED_TITLE.fullmatch(lines[0].text) and len(lines[0].text.strip()) > 2:
        yield lines[0]
    for line in (lines[0], lines[-1]):
        if ornament := _ORNAMENT.fullmatch(line.text):
            others = "".join(other.text for other in lines if other.text != line.text)
            if COVERED in others and ornament[1] not in others:
                yield line


def _possible_rows(block: TextBlock, rows: list[Line]) -> Iterator[Line]:
    """Yield the lines just above and below the board that are near enough to a row to be mentioned."""
    signs = {*SYMBOLS, *filterfalse(str.isalpha, MEANINGS), *packed("".join(line.text for line in rows))}
    headers = {packed(line.text) for line in block.titles[-1:] if header_width(line)}
    for line in (*block.titles[-1:], *block.after[:1]):
        text = line.text.strip()[:LONGEST_ROW]
        has_a_role = (
            is_key(line) or packed(text) in headers or SIZE.fullmatch(text) or SIZE_OR_COUNT.fullmatch(text)
        )
        if has_a_role or not text.strip(EMPTY_ROW) or DATE_OR_TIME.search(text) or COUNT_AS_N.fullmatch(text):
            continue
        if _is_near_a_row(line, rows[0], signs) or holds_a_row(line, rows[0]):
            yield line
    for line in (*block.titles[-_MAX_LINES_CHECKED:-1], *block.after[1:_MAX_LINES_CHECKED]):
        if not is_key(line) and packed(line.text) not in headers and _is_much_like_a_row(line, rows[0]):
            yield line


def _is_much_like_a_row(line: Line, row: Line) -> bool:
    """Return whether a line further from the board is so like its `row` as to deserve a note."""
    text = line.text[:LONGEST_ROW]
    if SIZE_OR_COUNT.fullmatch(text) or SIZE.fullmatch(text) or not text.strip(EMPTY_ROW):
        return False
    looks_like_row = could_be_row(line) and are_as_wide(line, row) and not WORD.search(text)
    return looks_like_row or holds_a_row(line, row) or NUMBERED_TITLE.fullmatch(text) is not None


def _is_near_a_row(line: Line, row: Line, signs: set[str]) -> bool:
    """Return whether a line next to the board has about the width and the `signs` of its `row`."""
    text = line.text.strip()[:LONGEST_ROW]
    width = rough_width(row)
    if header_width(line) or NUMBERED_TITLE.fullmatch(text):
        return True
    if width in (rough_width(line), line.text.count("\t") + 1) and not WORD.search(text):
        return True
    if text[0] + text[-1] in ("||", "[]") and row.text.lstrip().startswith(text[0]) and not WORD.search(text):
        return True
    fields = re.split(r"[,;|]", text) if re.search(r"[,;|]", text) else text.split()
    cells = sum((field.strip(" \"'[]") or "0") in signs for field in fields if field)
    if 2 * cells >= len(fields) >= max(width, 3):
        return True
    own = packed(text).replace("'", "")
    is_mostly_cells = 5 * sum(sign in signs for sign in own) >= 3 * len(own)
    is_a_rule = len(set(text)) == 1 and len(text) > width + 1
    return is_mostly_cells and len(own) >= len(packed(row.text)) - 1 and not is_a_rule
