"""The edges of a fragment of a board. An edge is a wall, or is open: the board may go on beyond it."""

from collections.abc import Iterable, Sequence
from typing import Literal, Self, get_args

from core.geometry import NEIGHBOUR_OFFSETS
from core.grid import Cell, Grid
from core.symbols import COVERED

Edge = Literal["top", "bottom", "left", "right"]
EDGES: tuple[Edge, ...] = get_args(Edge)


class CellBeyond(Cell):
    """A cell just past an open edge, named after the nearest real cell, as in "the cell left of 1A"."""

    _name: str

    @classmethod
    def of(cls, grid: Grid, row: int, column: int) -> Self:
        """Return the cell at a row and column that lie outside `grid`."""
        nearest = Cell(min(max(row, 0), grid.rows - 1), min(max(column, 0), grid.columns - 1))
        sides = {
            "above": row < nearest.row,
            "below": row > nearest.row,
            "left of": column < nearest.column,
            "right of": column > nearest.column,
        }
        direction = " and ".join(side for side, applies in sides.items() if applies)
        cell = cls(row, column)
        cell._name = f"the cell {direction} {nearest}"
        return cell

    def __str__(self) -> str:
        return self._name


class OpenGrid(Grid):
    """A grid where a cell on an open edge has neighbours beyond it.

    >>> [str(cell) for cell in OpenGrid.of(Grid(1, 2), ["left"]).around(Cell(0, 0))]
    ['the cell left of 1A', '1B']
    """

    open_edges: frozenset[Edge]

    @classmethod
    def of(cls, grid: Grid, open_edges: Iterable[Edge]) -> Self:
        """Return a grid of the same size with these edges open."""
        open_grid = cls(*grid)
        open_grid.open_edges = frozenset(open_edges)
        return open_grid

    def cell_at(self, row: int, column: int) -> Cell:
        """Return a `Cell`, or a `CellBeyond` if the row and column are off the board."""
        cell = Cell(row, column)
        return cell if self.contains(cell) else CellBeyond.of(self, row, column)

    def around(self, cell: Cell) -> list[Cell]:
        """Return the neighbours of a cell in reading order, with those just beyond an open edge."""
        top, bottom, left, right = margins(self.open_edges)
        rows = range(-top, self.rows + bottom)
        columns = range(-left, self.columns + right)
        return [
            self.cell_at(cell.row + row_step, cell.column + column_step)
            for row_step, column_step in NEIGHBOUR_OFFSETS
            if cell.row + row_step in rows and cell.column + column_step in columns
        ]


def margins(open_edges: frozenset[Edge]) -> list[int]:
    """Return the lines of cells to add at the top, bottom, left and right: 1 at an open edge, 0 at a wall."""
    return [int(edge in open_edges) for edge in EDGES]


def with_cells_beyond(rows: Sequence[str], open_edges: frozenset[Edge]) -> list[str]:
    """Return the rows with a line of covered cells added along each open edge."""
    top, bottom, left, right = margins(open_edges)
    wider = [COVERED * left + row + COVERED * right for row in rows]
    covered_row = [COVERED * len(wider[0])]
    return covered_row * top + wider + covered_row * bottom
