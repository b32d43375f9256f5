"""JSMinesweeper's `.mine` positions: a line `WIDTHxHEIGHTxMINES`, then the rows."""

import re

from core.errors import Malformed, quoted
from core.formats.decoding import Line
from core.formats.document import Document, check_total, pick
from core.grid import MAX_SIDE
from core.settings import check_grid
from core.snapshot import Snapshot
from core.symbols import COVERED, FLAG, MINE, QUESTION_MARK

_HEADER = re.compile(r"\s*([0-9]{1,12}) *[x×] *([0-9]{1,12}) *[x×] *([0-9]{1,12})", re.IGNORECASE)
_ROW = re.compile(r"[0-8HFM?]+")
_STRANGER = re.compile(r"[^0-8HFM?]")
_TEXT_BOARD_ROW = re.compile(r"[0-9F?\s\[\]]*+[*.#_!][0-9F?*.#_!\s\[\]]*+")

# Here ? is a mine that a loss has shown, and M is a mine that is still covered.
_AS_SEEN = str.maketrans("HM?", COVERED * 2 + MINE)
_AS_PLACED = str.maketrans("FM?", MINE * 3)
_AS_WRITTEN = str.maketrans(COVERED + QUESTION_MARK + MINE + FLAG, "HH?F")


def is_position(lines: list[Line]) -> bool:
    """The same header over a text board is only its title, and among rows of its length it is a row."""
    first = next((index for index, line in enumerate(lines) if _HEADER.fullmatch(line.text)), None)
    if first is None:
        return False
    header = lines[first].text.strip().lower()
    beside = [
        line.text.strip() for line in (*lines[first + 1 : first + 2], *lines[max(first - 1, 0) : first])
    ]
    if beside and len(header) == len(beside[0]) != int(re.split("[x×]", header)[0]):
        return False
    below = [line.text.upper() for line in lines[first + 1 : first + 1 + MAX_SIDE]]
    covered = any("H" in row and _ROW.fullmatch(row.strip()) for row in below)
    return covered or not any(_TEXT_BOARD_ROW.fullmatch(row) for row in below)


def read(lines: list[Line], *, board: int | None = None, mines: int | None = None) -> Document:
    """`board` picks one of several, from 1. `mines` is the total, in place of the file's own."""
    headers = [(index, match) for index, line in enumerate(lines) if (match := _HEADER.fullmatch(line.text))]
    if not headers:
        raise Malformed("a .mine position starts with a line like 30x16x99")
    index, match = pick(headers, board)
    header = lines[index]
    width, height, total = map(int, match.groups())
    with header.blamed():
        check_grid(height, width)
    rows = [_row(line, width, header) for line in lines[index + 1 : index + 1 + height]]
    if len(rows) < height:
        raise header.error(f"it promises {height} rows, but the file is cut off after {len(rows)}")
    for line in lines[index + 1 + height : index + 2 + height]:
        if len(_packed(line)) == width and _ROW.fullmatch(_packed(line)):
            raise line.error(f"this is one row more than the {height} that line {header.number} promises")
    seen = [row.translate(_AS_SEEN) for row in rows]
    given_on = header.number if mines is None else None
    mines = total if mines is None else mines
    check_total(seen, mines, given_on)
    return Document.of_position("mine", seen, mines, [row.translate(_AS_PLACED) for row in rows])


def write(view: Snapshot) -> str:
    rows, columns = view.grid
    return f"{columns}x{rows}x{view.mines}\n{str(view).translate(_AS_WRITTEN)}\n"


def _packed(line: Line) -> str:
    return "".join(line.text.upper().split())


def _row(line: Line, width: int, header: Line) -> str:
    row = _packed(line)
    if stranger := _STRANGER.search(row):
        raise line.error(f"{quoted(stranger[0])} is not a cell: use 0 to 8, H, F, M or ?")
    if len(row) != width:
        raise line.error(f"the row has {len(row)} cells, but line {header.number} promises {width}")
    return row
