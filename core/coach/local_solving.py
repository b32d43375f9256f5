"""Solving only the area round one cell of a large board, at a cost that does not grow with the board."""

from collections.abc import Callable

from core.budget import Budget
from core.grid import Cell, Grid
from core.position import Position
from core.snapshot import Snapshot
from core.solver.probability import analyse
from core.symbols import COVERED, FLAG, QUESTION_MARK

MAX_AREA_SOLVED_WHOLE = 2500  # cells; a larger board is solved a piece at a time
_WITHOUT_FLAGS = str.maketrans(FLAG + QUESTION_MARK, COVERED * 2)


def local_position(
    grid: Grid, cell: Cell, radius: int, read_row: Callable[[int, slice], str]
) -> tuple[Position, Cell]:
    """Return the cells within `radius` of `cell` as a position, and the board cell at its top left corner.

    `read_row(row, columns)` returns the symbols of part of a row. Where the board goes on, the position is
    padded with covered cells, and has so many mines that its mine count rules nothing out. So whatever is
    proved in it also holds on the real board. The radius must not span the board.
    """
    top = max(cell.row - radius, 0)
    bottom = min(cell.row + radius + 1, grid.rows)
    left = max(cell.column - radius, 0)
    right = min(cell.column + radius + 1, grid.columns)
    padding = 2 * radius + 5
    rows_above = padding if top > 0 else 0
    rows_below = padding if bottom < grid.rows else 0
    left_padding = COVERED * padding if left > 0 else ""
    right_padding = COVERED * padding if right < grid.columns else ""
    rows = [left_padding + read_row(row, slice(left, right)) + right_padding for row in range(top, bottom)]
    covered_row = COVERED * len(rows[0])
    rows = [covered_row] * rows_above + rows + [covered_row] * rows_below
    # There is a mine for every cell that a number could touch, and the padding has room for them all.
    mines = min(bottom - top + 2, len(rows)) * min(right - left + 2, len(covered_row))
    return Position(rows, mines), Cell(top - rows_above, left - len(left_padding))


def safe_cells_near(snapshot: Snapshot, cell: Cell, radius: int, budget: Budget) -> set[Cell]:
    """Return the cells that the numbers within `radius` of `cell` prove safe.

    The radius must not span the board.
    """

    def read_row(row: int, columns: slice) -> str:
        return snapshot.rows[row][columns].translate(_WITHOUT_FLAGS)

    position, corner = local_position(snapshot.grid, cell, radius, read_row)
    safe = analyse(position, budget=budget).safe
    cells = (Cell(corner.row + row, corner.column + column) for row, column in safe)
    return {other for other in cells if not snapshot[other].isdigit()}
