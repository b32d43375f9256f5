"""How far a board has been cleared: in all, and part by part."""

from itertools import compress, count, pairwise
from math import ceil
from operator import is_not, sub

from core.grid import Cell, Grid
from core.snapshot import Snapshot
from core.symbols import DIGITS

_OPEN_AS_ONE = bytes(chr(code) in DIGITS for code in range(256))


def mines_to_find(snapshot: Snapshot) -> int:
    """Return what the counter shows. A win has found every mine, with flags or without."""
    return 0 if snapshot.state == "won" else snapshot.mines_left


class OpenCellCounts:
    """Counts the open cells in each part of a board. A new snapshot costs only its changed rows."""

    def __init__(self, snapshot: Snapshot, max_parts: Grid) -> None:
        grid = snapshot.grid
        self.grid = grid
        self.parts = Grid(min(max_parts.rows, grid.rows), min(max_parts.columns, grid.columns))
        self._heights = [end - start for start, end in _spans(grid.rows, self.parts.rows)]
        self._column_spans = _spans(grid.columns, self.parts.columns)
        self._opened = [[0] * self.parts.columns for _ in range(self.parts.rows)]
        self._opened_by_row = [[0] * self.parts.columns] * grid.rows
        self._rows: tuple[str, ...] = ("",) * grid.rows
        self._all_opened = 0
        self._all_safe = 0
        self._changed_parts: set[Cell] = set()
        self.follow(snapshot)

    @property
    def cleared(self) -> float:
        """The share of the safe cells that are open."""
        return self._all_opened / self._all_safe

    def follow(self, snapshot: Snapshot) -> None:
        """Update the counts to a new snapshot of the same board."""
        safe = max(self.grid.area - snapshot.mines, 1)
        if safe != self._all_safe:
            self._all_safe = safe
            self._changed_parts = {
                Cell(row, column) for row in range(self.parts.rows) for column in range(self.parts.columns)
            }
        if snapshot.rows is not self._rows:
            # Snapshots share their unchanged rows, so identity finds the changed ones without reading any.
            is_changed = map(is_not, snapshot.rows, self._rows)
            for row in compress(count(), is_changed):
                self._recount_row(row, snapshot.rows[row])
            self._rows = snapshot.rows

    def part_of(self, cell: Cell) -> Cell:
        """Return the row and column, in `parts`, of the part that holds a cell."""
        return Cell(
            cell.row * self.parts.rows // self.grid.rows,
            cell.column * self.parts.columns // self.grid.columns,
        )

    def cleared_in(self, part: Cell) -> float:
        """Return the open share of a part's safe cells, taking its mines to be as dense as the board's."""
        start, end = self._column_spans[part.column]
        safe = self._heights[part.row] * (end - start) * self._all_safe / self.grid.area
        return min(self._opened[part.row][part.column] / safe, 1)

    def pop_changed_parts(self) -> set[Cell]:
        """Return the parts whose share has changed since this was last asked: at first, all of them."""
        changed = self._changed_parts
        self._changed_parts = set()
        return changed

    def _recount_row(self, row: int, symbols: str) -> None:
        ones = symbols.encode().translate(_OPEN_AS_ONE)
        before = self._opened_by_row[row]
        if 1 not in ones and not any(before):
            return
        now = [ones.count(1, start, end) for start, end in self._column_spans]
        self._opened_by_row[row] = now
        part_row = row * self.parts.rows // self.grid.rows
        for column, difference in enumerate(map(sub, now, before)):
            if difference:
                self._opened[part_row][column] += difference
                self._all_opened += difference
                self._changed_parts.add(Cell(part_row, column))


def _spans(length: int, parts: int) -> list[tuple[int, int]]:
    """Return the start and end of each of so many nearly equal pieces of a length."""
    return list(pairwise(ceil(part * length / parts) for part in range(parts + 1)))
