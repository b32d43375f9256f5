"""Text boards: layouts and positions as people type them, and as line mode prints them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from core.errors import Malformed, quoted
from core.formats.decoding import Line
from core.formats.document import Document, Unrecognised, check_total, layout_of, pick
from core.formats.text_rows import SYMBOLS, check_remark, is_row, read_rows
from core.grid import MAX_SIDE, Cell, Grid
from core.layout import Layout
from core.position import Position
from core.rules.parsing import parse_whole
from core.settings import check_grid
from core.snapshot import Snapshot
from core.symbols import COVERED, FLAG, MARK, MINE

MAX_LINES = 200_000
MAX_CHARACTERS = 16_000_000

_KEY = re.compile(
    r'[\s"]*+(?:total )?(mines|start)\b"?\s*+(?:[:=]|(?=[\s,;"]*+[a-z]{0,3}[0-9]++[a-z]{0,3}[,;"]*+$))'
    r"(.[^#]*+|)",  # a comment may follow the value
    re.IGNORECASE,
)
_FOLDED_ROWS = rf"(?:[{SYMBOLS}]++|\s*+/\s*+)++"
_ONE_LINE = re.compile(rf"\s*([0-9]{{1,9}})\s+({_FOLDED_ROWS})\s*")
_NUMBERS = re.compile(r"[0-9/\s]*+")
_GRID_WITHIN = 10  # lines
_EMPTY_ROW = ' \t,;"'  # as a spreadsheet saves one
_AS_SEEN = str.maketrans("_?.!f", "0" + COVERED * 2 + FLAG * 2)


@dataclass
class _TextBoard:
    lines: list[Line]
    above: Line | None = None
    keys: list[tuple[str, Line]] = field(default_factory=list)  # each key's name, and its line's value

    def value(self, name: str) -> Line | None:
        values = [value for key, value in self.keys if key == name]
        for first, second in pairwise(values):
            if first.text.upper() != second.text.upper():
                raise second.error(f"{name} was given already, on line {first.number}")
        return values[0] if values else None


def read(lines: list[Line], *, board: int | None = None, mines: int | None = None) -> Document:
    """`board` picks one of several, from 1. `mines` is a position's total, in place of the file's own."""
    filled = [line for line in lines if line.text.strip(_EMPTY_ROW)]
    boards = _find_boards(filled) or _find_boards(_unfolded(filled))
    if not boards:
        for line, below in pairwise(lines[:_GRID_WITHIN]):
            if len(line.text) == len(below.text) and " " not in line.text.strip():  # a grid in other symbols
                check_remark(line, below)
        raise Unrecognised
    chosen = pick(boards, board)
    if len(chosen.lines) == 1 and (match := _one_line(chosen.lines[0], chosen.value("mines"))):
        chosen.keys.append(("mines", Line(chosen.lines[0].number, match[1])))
        return _position(chosen, _split_rows(match[2]), mines)
    rows = read_rows(chosen.lines, chosen.above)
    check_grid(len(rows), len(rows[0]))
    cells = "".join(rows)
    if MINE in cells and not any(symbol in cells for symbol in "#?F!"):
        _check_top_row(chosen.lines[0], rows)
        return _layout(chosen, layout_of(rows))
    return _position(chosen, rows, mines)


def read_position_line(line: str) -> Position:
    """A position on one line: its mine count, then its rows between slashes.

    >>> read_position_line("3 01##/01F#/12##/####").rows
    ('01##', '01##', '12##', '####')
    """
    match = _ONE_LINE.fullmatch(line.lstrip("\ufeff"))
    if not match or "9" in match[2]:
        raise Malformed(f"{quoted(line.strip())} is not a position like 3 01##/01##/12##/####")
    rows = (row.translate(_AS_SEEN).replace(FLAG, COVERED) for row in _split_rows(match[2]))
    return Position(rows, int(match[1]))


def write_layout(layout: Layout, start: Cell | None) -> str:
    """
    >>> print(write_layout(Layout(["*..", "..."]), Cell(1, 2)), end="")
    start: 2C
    *..
    ...
    """
    heading = "" if start is None else f"start: {start}\n"
    return heading + "\n".join(layout.rows) + "\n"


def write_position(view: Snapshot) -> str:
    return f"mines: {view.mines}\n{str(view).replace(MARK, COVERED)}\n"


def _find_boards(lines: list[Line]) -> list[_TextBoard]:
    boards: list[_TextBoard] = []
    keys: list[tuple[str, Line]] = []
    above: Line | None = None
    for is_board, group in groupby(lines, key=lambda line: is_row(line) or _has_slashes(line)):
        run = list(group)
        if is_board:
            if above and not _KEY.match(above.text):
                check_remark(above, run[0])
            for rows in _split_at_gaps(run):
                boards.append(_TextBoard(rows, above, keys))
                above, keys = None, []
            continue
        if boards and not _KEY.match(run[0].text):
            check_remark(run[0], boards[-1].lines[-1])
        matches = ((line.number, _KEY.match(line.text)) for line in run)
        keys = [(key[1].lower(), Line(number, key[2].strip(_EMPTY_ROW))) for number, key in matches if key]
        above = run[-1]
    if boards:
        boards[-1].keys += keys
    return boards


def _split_at_gaps(run: list[Line]) -> Iterator[list[Line]]:
    """A blank line ends a board. Where every row has one, only a much wider gap does."""
    gaps = [below.number - line.number - 1 for line, below in pairwise(run)]
    spacing = max(min(gaps, default=0), 0)  # unfolded rows share one line
    rows = [run[0]]
    for gap, (previous, line) in zip(gaps, pairwise(run), strict=True):
        if gap > 2 * spacing or _has_slashes(previous) or _has_slashes(line):
            is_title = rows == run[:1] and previous.text.isdigit() and len(previous.text) != len(line.text)
            if not is_title:
                yield rows
            rows = []
        rows.append(line)
    yield rows


def _has_slashes(line: Line) -> bool:
    """Whether it is a whole position of several rows. With nothing covered, it is more likely a date."""
    match = _ONE_LINE.fullmatch(line.text) if "/" in line.text else None
    return match is not None and not _NUMBERS.fullmatch(match[2])


def _unfolded(lines: list[Line]) -> list[Line]:
    """A lone `*../...` with no count becomes its rows. Beside another board it is only a title."""
    slashed = (line for line in lines if "/" in line.text and not _NUMBERS.fullmatch(line.text))
    folded = [line for line in slashed if re.fullmatch(_FOLDED_ROWS, line.text.strip())]
    if len(folded) != 1:
        return []
    at = lines.index(folded[0])
    rows = [Line(lines[at].number, row) for row in _split_rows(lines[at].text)]
    return lines[:at] + rows + lines[at + 1 :]


def _one_line(line: Line, total: Line | None) -> re.Match[str] | None:
    """A lone row such as `1 #1###` is a count and a position, unless it is numbered or spaced."""
    match = _ONE_LINE.fullmatch(line.text)
    if match and ("/" in match[2] or (total is None and len(match[2]) > 1 and not match[1].startswith("0"))):
        return match
    return None


def _split_rows(text: str) -> list[str]:
    text = "".join(text.upper().split()).removesuffix("/")
    check_grid(text.count("/") + 1, len(text.partition("/")[0]))
    rows = text.split("/")
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise Malformed(f"row {number} has {len(row)} cells, but row 1 has {len(rows[0])}")
    return rows


def _check_top_row(line: Line, rows: Sequence[str]) -> None:
    """A number over rows of dots is as likely a title, unless its digits count the mines below them."""
    top, rest = rows[0], "".join(rows[1:])
    if not top.isdigit() or not top.strip("0") or set(rest) != {MINE, "."}:
        return
    counts = (rows[1][max(column - 1, 0) : column + 2].count(MINE) for column in range(len(top)))
    if top != "".join(map(str, counts)):
        raise line.error(f"{quoted(top)} could be a title or a row: add a word to it, or write it as dots")


def _layout(board: _TextBoard, layout: Layout) -> Document:
    if (total := board.value("mines")) and _count(total) != layout.mines:
        raise total.error(f"the mine count is {_count(total)}, but the layout has {layout.mines}")
    line = board.value("start")
    start = _start(line, layout.grid) if line else None
    if line and start and layout.is_mine(start):
        raise line.error(f"the start, {start}, is a mine")
    return Document.of_layout("text", layout, start)


def _position(board: _TextBoard, rows: Sequence[str], mines: int | None) -> Document:
    for index, row in enumerate(rows):
        if "9" in row:
            raise board.lines[min(index, len(board.lines) - 1)].error("no cell can show a 9")
    where = "--mines"
    if mines is None:
        total = board.value("mines")
        if total is None:
            raise Malformed("a position needs its mine count: add a line like 'mines: 10', or give --mines")
        mines, where = _count(total), f"line {total.number}"
    rows = [row.translate(_AS_SEEN) for row in rows]
    check_total(rows, mines, where)
    return Document.of_position("text", rows, mines, placed=rows)


def _count(line: Line) -> int:
    with line.blamed():
        return parse_whole("mines", line.text, 0, MAX_SIDE**2)


def _start(line: Line, grid: Grid) -> Cell:
    with line.blamed():
        start = Cell.parse(line.text)
    if not grid.holds(start):
        raise line.error(f"the start, {quoted(line.text)}, is off the board, which runs from {grid.extent}")
    return start
