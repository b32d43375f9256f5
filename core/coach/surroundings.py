"""A piece of a large board that can be solved alone, at a cost that does not grow with the board."""

from collections.abc import Callable

from core.grid import Cell, Grid
from core.position import Position
from core.snapshot import Snapshot
from core.solver.budget import Budget
from core.solver.probability import analyse
from core.symbols import COVERED, FLAG, MARK

LARGEST_SOLVED_WHOLE = 2500  # cells; a larger board is solved a piece at a time
_WITHOUT_FLAGS = str.maketrans(FLAG + MARK, COVERED * 2)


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


def safe_near(seen: Snapshot, cell: Cell, reach: int, budget: Budget) -> set[Cell]:
    """Return what the numbers within `reach` prove safe. The reach must not span the board."""

    def part(row: int, columns: slice) -> str:
        return seen.rows[row][columns].translate(_WITHOUT_FLAGS)

    field, corner = surroundings(seen.grid, cell, reach, part)
    safe = analyse(field, budget=budget).safe
    cells = (Cell(corner.row + row, corner.column + column) for row, column in safe)
    return {other for other in cells if not seen[other].isdigit()}
