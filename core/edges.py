"""The edges of a piece of a board. Each is a wall, or is open: the board may go on beyond it."""

from collections.abc import Iterable, Sequence
from typing import Literal, Self, get_args

from core.grid import Cell, Grid
from core.symbols import COVERED

Edge = Literal["top", "bottom", "left", "right"]
EDGES: tuple[Edge, ...] = get_args(Edge)


class CellBeyond(Cell):
    """A cell just past an open edge. It has no name of its own, so it goes by the nearest cell's."""

    _name: str

    @classmethod
    def of(cls, grid: Grid, row: int, column: int) -> Self:
        nearest = Cell(min(max(row, 0), grid.rows - 1), min(max(column, 0), grid.columns - 1))
        sides = {
            "above": row < nearest.row,
            "below": row > nearest.row,
            "left of": column < nearest.column,
            "right of": column > nearest.column,
        }
        cell = cls(row, column)
        cell._name = f"the cell {' and '.join(side for side, holds in sides.items() if holds)} {nearest}"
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
        opened = cls(*grid)
        opened.open_edges = frozenset(open_edges)
        return opened

    def cell_at(self, row: int, column: int) -> Cell:
        cell = Cell(row, column)
        return cell if self.holds(cell) else CellBeyond.of(self, row, column)

    def around(self, cell: Cell) -> list[Cell]:
        top, bottom, left, right = margins(self.open_edges)
        return [
            self.cell_at(row, column)
            for row in range(max(cell.row - 1, -top), min(cell.row + 2, self.rows + bottom))
            for column in range(max(cell.column - 1, -left), min(cell.column + 2, self.columns + right))
            if (row, column) != cell
        ]


def margins(open_edges: frozenset[Edge]) -> list[int]:
    """Return how many unseen cells lie past each of `EDGES` within reach of a number: one, or none."""
    return [int(edge in open_edges) for edge in EDGES]


def with_cells_beyond(rows: Sequence[str], open_edges: frozenset[Edge]) -> list[str]:
    """Return the rows with a line of covered cells added along each open edge."""
    top, bottom, left, right = margins(open_edges)
    wider = [COVERED * left + row + COVERED * right for row in rows]
    unseen = [COVERED * len(wider[0])]
    return unseen * top + wider + unseen * bottom
