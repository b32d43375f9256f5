"""Playing on from a position with safe moves alone, to see how far logic would have led."""

from collections.abc import Iterator, Sequence

from core.budget import Budget
from core.grid import Cell
from core.layout import Layout
from core.position import Position
from core.solver.probability import Analysis, analyse
from core.symbols import COVERED


def play_safe_moves(position: Position, layout: Layout, budget: Budget) -> Iterator[Analysis]:
    """Yield the analysis of this position, and of each that follows from opening all its safe cells."""
    while True:
        budget.check()
        analysis = analyse(position, budget=budget.copy())
        yield analysis
        if not analysis.safe:
            return
        position = _with_open_cells(position, layout, analysis.safe)


def logic_settles(position: Position, layout: Layout, cells: Sequence[Cell], budget: Budget) -> bool:
    """Return whether safe moves alone would have shown, for each of these cells, if it is a mine."""
    for analysis in play_safe_moves(position, layout, budget):
        if not any(is_unknown(analysis, cell) for cell in cells):
            return True
    return False


def is_unknown(analysis: Analysis, cell: Cell) -> bool:
    """Return whether the cell is covered, and proven neither safe nor a mine."""
    return 0 < (analysis.chance(cell) or 0) < 1


def _with_open_cells(position: Position, layout: Layout, cells: Sequence[Cell]) -> Position:
    """Return the position with these safe cells open, and the openings that they lead to."""
    rows = [list(row) for row in position.rows]
    waiting = list(cells)
    while waiting:
        cell = waiting.pop()
        if rows[cell.row][cell.column] == COVERED:
            number = layout.numbers[cell.row][cell.column]
            rows[cell.row][cell.column] = number
            if number == "0":
                waiting += position.grid.around(cell)
    return Position(["".join(row) for row in rows], position.mines)
