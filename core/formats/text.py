"""Text boards: layouts and positions as people type them, and as line mode prints them."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from core.edges import EDGES
from core.errors import Malformed, SapperError, quoted
from core.formats.document import Document, OptionNeeded, Unrecognised, check_total, layout_of, pick
from core.formats.lines import Line
from core.formats.notation.blocks import EMPTY_ROW, TextBlock, find_blocks, split_rows
from core.formats.notation.choosing import BoardCandidate, choose_reading
from core.formats.notation.markup import BareText, strip_markup
from core.formats.notation.notes import notes_on_position
from core.formats.notation.readings import NumberFit, SignReading, number_fit, wrong_number
from core.formats.notation.sign_grid import SignGrid
from core.formats.notation.signs import BLANK, NATIVE, ZERO
from core.formats.notation.titles import refuse_mistyped_row
from core.formats.notation.totals import stated_total
from core.geometry import block_around
from core.grid import Cell, Grid
from core.layout import Layout
from core.position import Position
from core.snapshot import FragmentSnapshot, Snapshot
from core.symbols import COVERED, DIGITS, FLAG, MINE, QUESTION_MARK

_GRID_WITHIN = 10  # lines
_BATCH_LINE = re.compile(rf"\s*+([0-9]{{1,9}})\s++((?:[{NATIVE}]++|\s*+/\s*+)++)\s*+")
_TO_POSITION_SIGNS = str.maketrans("_?.!f", "0" + COVERED * 4)


def read(
    lines: list[Line], *, board: int | None = None, mines: int | None = None, fragment: bool = False
) -> Document:
    """Return the layout or position in a text, or raise a `SapperError` that says why it cannot be read.

    `board` picks one of several, from 1, and `mines` replaces a position's total. With `fragment`, what
    could be a layout or a position is a position, and all its edges are open.
    """
    text = strip_markup(lines)
    blocks = find_blocks(text)
    if not blocks:
        for line, below in pairwise(lines[:_GRID_WITHIN]):
            if len(line.text) == len(below.text) and " " not in line.text.strip():  # a grid in other symbols
                refuse_mistyped_row(line, below)
        raise Unrecognised
    sheet = _read_with_empty_rows(text, mines, fragment)
    if sheet:
        block, candidate = sheet
        has_blanks = any(BLANK in row and row.strip(BLANK) for row in candidate.grid.rows)
        if has_blanks or (len(blocks) > 1 and board is None):
            return pick([_to_document(block, candidate)], board)
    if board is None:
        _refuse_ambiguous_empty_row(blocks, text)
    block = pick(blocks, board)
    document = _to_document(block, choose_reading(block, mines, fragment))
    if sheet:
        return replace(document, notes=(*document.notes, "an empty row was read as a margin"))
    return document


def read_position_line(line: str, on_guess: Callable[[str], None] | None = None) -> Position:
    """Return the position on a line that has its mine count, and then its rows between slashes.

    `on_guess` is told how the line was read, if its dots were taken as zeros.

    >>> read_position_line("3 01##/01F#/12##/####").rows
    ('01##', '01##', '12##', '####')
    """
    match = _BATCH_LINE.fullmatch(line.lstrip("\ufeff"))
    if not match:
        raise Malformed(f"{quoted(line.strip())} is not a position like 3 01##/01##/12##/####")
    rows = split_rows(match[2])
    if any("." in row for row in rows) and any(COVERED in row or QUESTION_MARK in row for row in rows):
        block = TextBlock([Line(1, f"{match[1]} {'/'.join(rows)}")])  # the dots may be zeros
        reading = choose_reading(block, None, fragment=False).reading
        rows = reading.rows
        if on_guess and reading.guesses.get(".") == ZERO:
            on_guess(reading.note)
    return Position((row.translate(_TO_POSITION_SIGNS).replace(FLAG, COVERED) for row in rows), int(match[1]))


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
    """Return the position as a text board, under its total or its open edges."""
    heading = f"mines: {view.mines}\n"
    if isinstance(view, FragmentSnapshot):
        edges = " ".join(edge for edge in EDGES if edge in view.open_edges)
        heading = "mines: unknown\n" + (f"open edges: {edges}\n" if edges else "")
    return f"{heading}{str(view).replace(QUESTION_MARK, COVERED)}\n"


def _read_with_empty_rows(
    text: BareText, mines: int | None, fragment: bool
) -> tuple[TextBlock, BoardCandidate] | None:
    """Return the board with a spreadsheet's empty rows as rows of it, or None if the numbers then misfit."""
    if all(line.text.strip(EMPTY_ROW) for line in text.lines):
        return None
    with suppress(SapperError):
        block = pick(find_blocks(text, empty_rows=True), None)
        candidate = choose_reading(block, mines, fragment)
        has_blanks = any(BLANK in row for row in candidate.grid.rows)
        if has_blanks and number_fit(candidate.reading, candidate.facts) == NumberFit.FITS:
            return block, candidate
    return None


def _refuse_ambiguous_empty_row(blocks: list[TextBlock], text: BareText) -> None:
    """Refuse two boards with one empty spreadsheet row between them, which may be a row of one board."""
    if len(blocks) == 2:
        between = range(blocks[0].lines[-1].number + 1, blocks[1].lines[0].number)
        for line in text.lines:
            if len(between) == 1 and line.number in between and not line.text.strip(EMPTY_ROW):
                fault = f"line {line.number}: this row is empty, and zeros do not fit there"
                lead = f"{fault}: fill it in or, if it holds 2 boards,"
                raise OptionNeeded("board", f"{lead} pick one with {{}}", without=f"{lead} give just one")


def _to_document(block: TextBlock, candidate: BoardCandidate) -> Document:
    """Return the chosen reading as a document, with a note on each guess."""
    grid, reading, facts, _ = candidate
    notes = [*filter(None, [reading.note]), *grid.notes]
    if reading.is_layout:
        _refuse_ambiguous_top_row(grid)
        document = _layout_document(block, layout_of(reading.rows))
        if wrong := wrong_number(reading.rows):
            cell, right = wrong
            notes.append(
                f"read as a layout, but the {reading.rows[cell.row][cell.column]} at {cell} does not fit its"
                f" mines, which give {right}: if it is a position, give its total"
            )
        return replace(document, notes=tuple(notes))
    notes += notes_on_position(block, grid, reading, facts)
    total = facts.total
    if total is not None and not facts.open_edges:
        check_total(reading.rows, total, facts.total_line.number if facts.total_line else None)
    elif not facts.is_position:
        _refuse_if_no_position(reading)
    document = Document.of_position("text", reading.rows, total, reading.marked, facts.open_edges)
    return replace(document, notes=tuple(notes))


def _refuse_if_no_position(reading: SignReading) -> None:
    """Refuse a board with no total that lacks numbers or covered cells, as it is likely some other text."""
    cells = set("".join(reading.rows))
    if cells.isdisjoint(DIGITS) or cells.isdisjoint(COVERED + FLAG):
        advice = "this position needs its mine count: add a line like 'mines: 10'"
        raise OptionNeeded("mines", f"{advice}, or give {{}}", without=advice)


def _refuse_ambiguous_top_row(grid: SignGrid) -> None:
    """Refuse a number above rows of dots, which may be a title, unless its digits count the mines below."""
    rows = grid.rows
    top = rows[0]
    rest = "".join(rows[1:])
    if not top.isdigit() or not top.strip("0") or set(rest) != {MINE, "."}:
        return
    counts = (block_around(rows, (0, column)).count(MINE) for column in range(len(top)))
    if top != "".join(map(str, counts)):
        raise grid.lines[0].error(
            f"{quoted(top)} could be a title or a row: add a word to it, or write it as dots"
        )


def _layout_document(block: TextBlock, layout: Layout) -> Document:
    given = block.value("mines")
    total = stated_total(block)
    if given and total not in (None, layout.mines):
        raise given.error(f"the mine count is {total}, but the layout has {layout.mines}")
    line = block.value("start")
    start = _parse_start(line, layout.grid) if line else None
    if line and start and layout.is_mine(start):
        raise line.error(f"the start, {start}, is a mine")
    return Document.of_layout("text", layout, start)


def _parse_start(line: Line, grid: Grid) -> Cell:
    with line.blamed():
        start = Cell.parse(line.text)
    if not grid.contains(start):
        raise line.error(f"the start, {quoted(line.text)}, is off the board, which runs from {grid.extent}")
    return start
