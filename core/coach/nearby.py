"""What the numbers near a cell prove, at a cost that does not grow with the board."""

from core.grid import Cell
from core.position import Position
from core.snapshot import Snapshot
from core.solver.budget import Budget
from core.solver.probability import analyse
from core.symbols import COVERED, FLAG, MARK

_NO_OPINIONS = str.maketrans(FLAG + MARK, COVERED * 2)


def safe_near(seen: Snapshot, cell: Cell, reach: int, budget: Budget) -> set[Cell]:
    """The cells that the numbers within `reach` of this one prove safe. They must not span the board.

    Those numbers are set in a field of covered cells, so wide and so mined that its total rules
    nothing out. What is safe there is then safe whatever the rest of the real board holds.
    """
    height, width = seen.grid
    top, bottom = max(cell.row - reach, 0), min(cell.row + reach + 1, height)
    left, right = max(cell.column - reach, 0), min(cell.column + reach + 1, width)
    depth = 2 * reach + 5
    above, below = depth * (top > 0), depth * (bottom < height)
    before, after = COVERED * depth * (left > 0), COVERED * depth * (right < width)
    rows = [before + row[left:right].translate(_NO_OPINIONS) + after for row in seen.rows[top:bottom]]
    blank = COVERED * len(rows[0])
    mines = min(bottom - top + 2, above + len(rows) + below) * min(right - left + 2, len(blank))
    field = Position([blank] * above + rows + [blank] * below, mines)
    safe = analyse(field, budget=budget).safe
    cells = (Cell(row - above + top, column - len(before) + left) for row, column in safe)
    return {other for other in cells if not seen[other].isdigit()}
