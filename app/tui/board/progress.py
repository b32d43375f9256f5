"""How far a board has been cleared: in all, and part by part."""

from itertools import compress, count, pairwise, product, starmap
from operator import is_not, sub

from core.grid import Cell, Grid
from core.snapshot import Snapshot
from core.symbols import DIGITS

_OPEN_AS_ONE = bytes(chr(code) in DIGITS for code in range(256))


def mines_to_find(snapshot: Snapshot) -> int:
    """Return what the counter shows. A win has found every mine, with flags or without."""
    return 0 if snapshot.state == "won" else snapshot.mines_left


class OpenCellCounts:
    """It counts the open cells in each part of a board. A new snapshot costs only its changed rows."""

    def __init__(self, snapshot: Snapshot, most_parts: Grid) -> None:
        self.grid = grid = snapshot.grid
        self.parts = Grid(min(most_parts.rows, grid.rows), min(most_parts.columns, grid.columns))
        self._heights = [end - start for start, end in _spans(grid.rows, self.parts.rows)]
        self._column_spans = _spans(grid.columns, self.parts.columns)
        self._opened = [[0] * self.parts.columns for _ in range(self.parts.rows)]
        self._opened_by_row = [[0] * self.parts.columns] * grid.rows
        self._rows: tuple[str, ...] = ("",) * grid.rows
        self._all_opened = self._all_safe = 0
        self._changed_parts: set[Cell] = set()
        self.follow(snapshot)

    @property
    def cleared(self) -> float:
        """The share of the safe cells that are open."""
        return self._all_opened / self._all_safe

    def follow(self, snapshot: Snapshot) -> None:
        if (safe := max(self.grid.area - snapshot.mines, 1)) != self._all_safe:
            self._all_safe = safe
            self._changed_parts = set(starmap(Cell, product(*map(range, self.parts))))
        if snapshot.rows is not self._rows:
            for row in compress(count(), map(is_not, snapshot.rows, self._rows)):
                self._count_again(row, snapshot.rows[row])
            self._rows = snapshot.rows

    def part_of(self, cell: Cell) -> Cell:
        return Cell(
            cell.row * self.parts.rows // self.grid.rows,
            cell.column * self.parts.columns // self.grid.columns,
        )

    def cleared_in(self, part: Cell) -> float:
        """The player does not know how many of a part's cells are safe, so this takes the board's average."""
        start, end = self._column_spans[part.column]
        safe = self._heights[part.row] * (end - start) * self._all_safe / self.grid.area
        return min(self._opened[part.row][part.column] / safe, 1)

    def take_changed_parts(self) -> set[Cell]:
        """Return the parts whose share has changed since this was last asked: at first, all of them."""
        changed, self._changed_parts = self._changed_parts, set()
        return changed

    def _count_again(self, row: int, symbols: str) -> None:
        ones, before = symbols.encode().translate(_OPEN_AS_ONE), self._opened_by_row[row]
        if 1 not in ones and not any(before):
            return
        now = self._opened_by_row[row] = [ones.count(1, start, end) for start, end in self._column_spans]
        part_row = row * self.parts.rows // self.grid.rows
        for column, more in enumerate(map(sub, now, before)):
            if more:
                self._opened[part_row][column] += more
                self._all_opened += more
                self._changed_parts.add(Cell(part_row, column))


def _spans(length: int, parts: int) -> list[tuple[int, int]]:
    return list(pairwise(-(-part * length // parts) for part in range(parts + 1)))
