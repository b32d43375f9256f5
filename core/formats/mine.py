"""JSMinesweeper's `.mine` positions: a line `WIDTHxHEIGHTxMINES`, then the rows."""

import re

from core.errors import Malformed, quoted
from core.formats.document import Document, check_total, pick
from core.formats.lines import Line
from core.grid import MAX_SIDE
from core.settings import check_grid
from core.snapshot import Snapshot
from core.symbols import COVERED, FLAG, MINE, QUESTION_MARK

_HEADER = re.compile(r"\s*([0-9]{1,12}) *[x×] *([0-9]{1,12}) *[x×] *([0-9]{1,12})", re.IGNORECASE)
_ROW = re.compile(r"[0-8HFM?]+")
_INVALID_SYMBOL = re.compile(r"[^0-8HFM?]")
_TEXT_BOARD_ROW = re.compile(r"[0-9F?\s\[\]]*+[*.#_!][0-9F?*.#_!\s\[\]]*+")

# Here ? is a mine that a loss has shown, and M is a mine that is still covered.
_TO_VISIBLE = str.maketrans("HM?", COVERED * 2 + MINE)
_TO_LAYOUT = str.maketrans("FM?", MINE * 3)
_TO_FILE = str.maketrans(COVERED + QUESTION_MARK + MINE + FLAG, "HH?F")


def is_position(lines: list[Line]) -> bool:
    """Return whether the lines hold a `.mine` position."""
    first = next((index for index, line in enumerate(lines) if _HEADER.fullmatch(line.text)), None)
    if first is None:
        return False
    header = lines[first].text.strip().lower()
    beside = [
        line.text.strip() for line in (*lines[first + 1 : first + 2], *lines[max(first - 1, 0) : first])
    ]
    # Among rows of its own length, what looks like a header is a row.
    if beside and len(header) == len(beside[0]) != int(re.split("[x×]", header)[0]):
        return False
    below = [line.text.upper() for line in lines[first + 1 : first + 1 + MAX_SIDE]]
    covered = any("H" in row and _ROW.fullmatch(row.strip()) for row in below)
    # Over a text board, the same header is only a title.
    return covered or not any(_TEXT_BOARD_ROW.fullmatch(row) for row in below)


def read(lines: list[Line], *, board: int | None = None, mines: int | None = None) -> Document:
    """Return the position. `board` picks one of several, from 1, and `mines` overrides the file's total."""
    headers = [(index, match) for index, line in enumerate(lines) if (match := _HEADER.fullmatch(line.text))]
    if not headers:
        raise Malformed("a .mine position starts with a line like 30x16x99")
    index, match = pick(headers, board)
    header = lines[index]
    width, height, total = map(int, match.groups())
    with header.blamed():
        check_grid(height, width)
    rows = [_parse_row(line, width, header) for line in lines[index + 1 : index + 1 + height]]
    if len(rows) < height:
        raise header.error(f"it promises {height} rows, but the file is cut off after {len(rows)}")
    for line in lines[index + 1 + height : index + 2 + height]:
        if len(_without_spaces(line)) == width and _ROW.fullmatch(_without_spaces(line)):
            raise line.error(f"this is one row more than the {height} that line {header.number} promises")
    visible_rows = [row.translate(_TO_VISIBLE) for row in rows]
    total_line = header.number if mines is None else None
    mines = total if mines is None else mines
    check_total(visible_rows, mines, total_line)
    return Document.of_position("mine", visible_rows, mines, [row.translate(_TO_LAYOUT) for row in rows])


def write(snapshot: Snapshot) -> str:
    """Return a snapshot as the text of a `.mine` file."""
    rows, columns = snapshot.grid
    return f"{columns}x{rows}x{snapshot.mines}\n{str(snapshot).translate(_TO_FILE)}\n"


def _without_spaces(line: Line) -> str:
    """Return a line in upper case, without spaces."""
    return "".join(line.text.upper().split())


def _parse_row(line: Line, width: int, header: Line) -> str:
    """Return a line's cells. Raises `Malformed` for an unknown symbol or a wrong width."""
    row = _without_spaces(line)
    if invalid := _INVALID_SYMBOL.search(row):
        raise line.error(f"{quoted(invalid[0])} is not a cell: use 0 to 8, H, F, M or ?")
    if len(row) != width:
        raise line.error(f"the row has {len(row)} cells, but line {header.number} promises {width}")
    return row
