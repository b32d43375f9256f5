"""Text boards: layouts and positions as people type them, and as line mode prints them."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from core.edges import EDGES
from core.errors import Malformed, SapperError, quoted
from core.formats.decoding import Line
from core.formats.document import Document, OptionNeeded, Unrecognised, check_total, layout_of, pick
from core.formats.notation import doubts
from core.formats.notation.blocks import EMPTY_ROW, Block, find_blocks, split_rows
from core.formats.notation.choosing import Option, choose_reading
from core.formats.notation.meanings import Fit, Reading, fit, wrong_number
from core.formats.notation.remarks import check_remark
from core.formats.notation.sides import Cut
from core.formats.notation.signs import BLANK, NATIVE, ZERO
from core.formats.notation.totals import stated_total
from core.formats.notation.wrappers import Unwrapped, unwrap
from core.geometry import block_around
from core.grid import Cell, Grid
from core.layout import Layout
from core.position import Position
from core.snapshot import FragmentView, Snapshot
from core.symbols import COVERED, DIGITS, FLAG, MARK, MINE

_GRID_WITHIN = 10  # lines
_BATCH_LINE = re.compile(rf"\s*([0-9]{{1,9}})\s+((?:[{NATIVE}]++|\s*+/\s*+)++)\s*")
_AS_SEEN = str.maketrans("_?.!f", "0" + COVERED * 4)


def read(
    lines: list[Line], *, board: int | None = None, mines: int | None = None, fragment: bool = False
) -> Document:
    """Read a text board. `board` picks one of several, from 1, and `mines` replaces a position's total.

    With `fragment`, what could be a layout or a position is a position, and all its edges are open.
    """
    text = unwrap(lines)
    blocks = find_blocks(text)
    if not blocks:
        for line, below in pairwise(lines[:_GRID_WITHIN]):
            if len(line.text) == len(below.text) and " " not in line.text.strip():  # a grid in other symbols
                check_remark(line, below)
        raise Unrecognised
    sheet = _read_with_empty_rows(text, mines, fragment)
    if sheet:
        block, option = sheet
        has_blanks = any(BLANK in row and row.strip(BLANK) for row in option.cut.rows)
        if has_blanks or (len(blocks) > 1 and board is None):
            return pick([_document(block, option)], board)
    if board is None:
        _check_no_empty_row_parts(blocks, text)
    block = pick(blocks, board)
    document = _document(block, choose_reading(block, mines, fragment))
    if sheet:
        return replace(document, notes=(*document.notes, "an empty row was read as a margin"))
    return document


def read_position_line(line: str, on_guess: Callable[[str], None] | None = None) -> Position:
    """Read a position on one line: its mine count, then its rows between slashes.

    `on_guess` is told how the line was read, if its dots were taken as zeros.

    >>> read_position_line("3 01##/01F#/12##/####").rows
    ('01##', '01##', '12##', '####')
    """
    match = _BATCH_LINE.fullmatch(line.lstrip("\ufeff"))
    if not match:
        raise Malformed(f"{quoted(line.strip())} is not a position like 3 01##/01##/12##/####")
    rows = split_rows(match[2])
    if any("." in row for row in rows) and any(COVERED in row or MARK in row for row in rows):
        block = Block([Line(1, f"{match[1]} {'/'.join(rows)}")])  # the dots may be zeros
        reading = choose_reading(block, None, fragment=False).reading
        rows = reading.rows
        if on_guess and reading.guesses.get(".") == ZERO:
            on_guess(reading.note)
    return Position((row.translate(_AS_SEEN).replace(FLAG, COVERED) for row in rows), int(match[1]))


def write_layout(layout: Layout, start: Cell | None) -> str:
    """Return the layout as a text board.

    >>> print(write_layout(Layout(["*..", "..."]), Cell(1, 2)), end="")
    start: 2C
    *..
    ...
    """
    heading = "" if start is None else f"start: {start}\n"
    return heading + "\n".join(layout.rows) + "\n"


def write_position(view: Snapshot) -> str:
    heading = f"mines: {view.mines}\n"
    if isinstance(view, FragmentView):
        edges = " ".join(edge for edge in EDGES if edge in view.open_edges)
        heading = "mines: unknown\n" + (f"open edges: {edges}\n" if edges else "")
    return f"{heading}{str(view).replace(MARK, COVERED)}\n"


def _read_with_empty_rows(text: Unwrapped, mines: int | None, fragment: bool) -> tuple[Block, Option] | None:
    """Take a spreadsheet's empty rows as rows of the board and not as gaps, if the numbers then fit."""
    if all(line.text.strip(EMPTY_ROW) for line in text.lines):
        return None
    with suppress(SapperError):
        block = pick(find_blocks(text, empty_rows=True), None)
        option = choose_reading(block, mines, fragment)
        if BLANK in "".join(option.cut.rows) and fit(option.reading, option.setting) == Fit.FITS:
            return block, option
    return None


def _check_no_empty_row_parts(blocks: list[Block], text: Unwrapped) -> None:
    """A spreadsheet's empty row may part two boards, or be a row that was left out of one."""
    if len(blocks) == 2:
        between = range(blocks[0].lines[-1].number + 1, blocks[1].lines[0].number)
        for line in text.lines:
            if len(between) == 1 and line.number in between and not line.text.strip(EMPTY_ROW):
                fault = f"line {line.number}: this row is empty, and zeros do not fit there"
                lead = f"{fault}: fill it in or, if it holds 2 boards,"
                raise OptionNeeded("board", f"{lead} pick one with {{}}", without=f"{lead} give just one")


def _document(block: Block, option: Option) -> Document:
    cut, reading, setting, _ = option
    notes = [*filter(None, [reading.note]), *cut.notes]
    if reading.is_layout:
        _check_top_row(cut)
        document = _layout(block, layout_of(reading.rows))
        if wrong := wrong_number(reading.rows):
            cell, right = wrong
            notes.append(
                f"read as a layout, but the {reading.rows[cell.row][cell.column]} at {cell} does not fit its"
                f" mines, which give {right}: if it is a position, give its total"
            )
        return replace(document, notes=tuple(notes))
    notes += doubts.about_position(block, cut, reading, setting)
    total = setting.total
    if total is not None and not setting.open_edges:
        check_total(reading.rows, total, setting.total_line.number if setting.total_line else None)
    elif not setting.is_position:
        _check_worth_solving(reading)
    document = Document.of_position("text", reading.rows, total, reading.marked, setting.open_edges)
    return replace(document, notes=tuple(notes))


def _check_worth_solving(reading: Reading) -> None:
    """With no total, a lone number or a line of dots is more likely a part of some other text."""
    cells = set("".join(reading.rows))
    if cells.isdisjoint(DIGITS) or cells.isdisjoint(COVERED + FLAG):
        advice = "this position needs its mine count: add a line like 'mines: 10'"
        raise OptionNeeded("mines", f"{advice}, or give {{}}", without=advice)


def _check_top_row(cut: Cut) -> None:
    """A number over rows of dots is as likely a title, unless its digits count the mines below them."""
    rows = cut.rows
    top, rest = rows[0], "".join(rows[1:])
    if not top.isdigit() or not top.strip("0") or set(rest) != {MINE, "."}:
        return
    counts = (block_around(rows, (0, column)).count(MINE) for column in range(len(top)))
    if top != "".join(map(str, counts)):
        raise cut.lines[0].error(
            f"{quoted(top)} could be a title or a row: add a word to it, or write it as dots"
        )


def _layout(block: Block, layout: Layout) -> Document:
    given, total = block.value("mines"), stated_total(block)
    if given and total not in (None, layout.mines):
        raise given.error(f"the mine count is {total}, but the layout has {layout.mines}")
    line = block.value("start")
    start = _start(line, layout.grid) if line else None
    if line and start and layout.is_mine(start):
        raise line.error(f"the start, {start}, is a mine")
    return Document.of_layout("text", layout, start)


def _start(line: Line, grid: Grid) -> Cell:
    with line.blamed():
        start = Cell.parse(line.text)
    if not grid.holds(start):
        raise line.error(f"the start, {quoted(line.text)}, is off the board, which runs from {grid.extent}")
    return start
