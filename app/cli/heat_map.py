"""Each cell's chance of a mine, as text. It reads the same with colour and without."""

from collections.abc import Iterator
from math import ceil

from app.wording.numbers import whole_percent
from core.grid import Cell, column_name
from core.solver.probability import Analysis

_KEY = "Key: 01 to 99 is the % risk, ok safe, ** a mine, a lone digit or . an open cell."
_MOST_ROWS, _MOST_COLUMNS = 50, 100  # past these, only the part round the best move is shown
_PART_ROWS = 25

# Backgrounds from the terminal's 256 colours, all light enough for black text.
_SAFE, _MINE = 48, 203
_SHADES = ((0.1, 194), (0.2, 230), (0.35, 222), (0.5, 215), (1.0, 209))


def heat_map(analysis: Analysis, best: Cell | None, *, width: int, colour: bool) -> Iterator[str]:
    """Yield lines of at most `width`. A wider board is shown in bands of columns, one below another."""
    grid = analysis.position.grid
    margin, pitch = len(str(grid.rows)), max(len(column_name(grid.columns - 1)), 2) + 1
    fit = max((width - margin - 1) // pitch, 1)
    rows, columns = range(grid.rows), range(grid.columns)
    if grid.rows > _MOST_ROWS or grid.columns > _MOST_COLUMNS:
        middle = best or Cell(0, 0)
        rows, columns = _around(middle.row, _PART_ROWS, rows), _around(middle.column, fit, columns)
        corners = f"{Cell(rows[0], columns[0])} to {Cell(rows[-1], columns[-1])}"
        yield f"This is the part from {corners}. sapper solve --json gives every cell."
    bands = ceil(len(columns) / fit)
    for band in range(bands):
        shown = columns[len(columns) * band // bands : len(columns) * (band + 1) // bands]
        yield " " * (margin + 1) + "".join(column_name(column).rjust(pitch) for column in shown)
        for row in rows:
            cells = (_cell(analysis, Cell(row, column), best, pitch, colour) for column in shown)
            yield f"{row + 1:{margin}} {''.join(cells)}"
        yield ""
    yield _KEY
    if best:
        yield "The best move has > before it."


def _around(middle: int, size: int, whole: range) -> range:
    start = max(min(middle - size // 2, len(whole) - size), 0)
    return whole[start : start + size]


def _cell(analysis: Analysis, cell: Cell, best: Cell | None, pitch: int, colour: bool) -> str:
    chance = analysis.chance(cell)
    if chance is None:
        return analysis.position[cell].replace("0", ".").rjust(pitch)
    if chance in (0, 1):
        text, shade = ("**", _MINE) if chance else ("ok", _SAFE)
    else:
        text = f"{whole_percent(chance):02}"
        shade = next(shade for limit, shade in _SHADES if chance < limit)
    text = (f">{text}" if cell == best else text).rjust(pitch)
    return f"\x1b[38;5;16;48;5;{shade}m{text}\x1b[0m" if colour else text
