"""A piece of a large board that can be solved alone, at a cost that does not grow with the board."""

from collections.abc import Callable

from core.grid import Cell, Grid
from core.position import Position
from core.symbols import COVERED


def surroundings(
    grid: Grid, cell: Cell, reach: int, part: Callable[[int, slice], str]
) -> tuple[Position, Cell]:
    """Return the cells within `reach` as a position, and where on the board its corner lies.

    `part` gives some columns of a row. They are set in a field of covered cells, so wide and so mined that
    its total rules nothing out. What is proved there then holds whatever the rest of the real board does.
    The reach must not span the board.
    """
    top, bottom = max(cell.row - reach, 0), min(cell.row + reach + 1, grid.rows)
    left, right = max(cell.column - reach, 0), min(cell.column + reach + 1, grid.columns)
    depth = 2 * reach + 5
    above = depth if top > 0 else 0
    below = depth if bottom < grid.rows else 0
    before = COVERED * depth if left > 0 else ""
    after = COVERED * depth if right < grid.columns else ""
    rows = [before + part(row, slice(left, right)) + after for row in range(top, bottom)]
    blank = COVERED * len(rows[0])
    mines = min(bottom - top + 2, above + len(rows) + below) * min(right - left + 2, len(blank))
    return Position([blank] * above + rows + [blank] * below, mines), Cell(top - above, left - len(before))
