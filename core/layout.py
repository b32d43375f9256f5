"""Where the mines are."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from core.grid import Cell, Grid
from core.masks import block_sums, byte_table
from core.settings import check_rows
from core.symbols import DIGITS, MINE, SAFE

_MINE_WEIGHT = 16  # lifts a mine's own sum clear of every count of neighbours
_SUM_TO_SYMBOL = DIGITS.ljust(_MINE_WEIGHT).ljust(256, MINE).encode()


@dataclass(frozen=True, init=False)
class Layout:
    """Rows of `*` for a mine and `.` for a safe cell.

    >>> Layout(["*..", "..."]).numbers
    ('*10', '110')
    """

    rows: tuple[str, ...]

    def __init__(self, rows: Iterable[str]) -> None:
        object.__setattr__(self, "rows", tuple(rows))
        check_rows("layout", self.rows, MINE + SAFE, spelt="* or .")

    @classmethod
    def from_indices(cls, grid: Grid, mines: Iterable[int]) -> "Layout":
        """Mines are given by their place in reading order."""
        cells, mine = bytearray(SAFE * grid.area, "ascii"), ord(MINE)
        for index in mines:
            cells[index] = mine
        text = cells.decode()
        return cls(text[start : start + grid.columns] for start in range(0, grid.area, grid.columns))

    @property
    def grid(self) -> Grid:
        return Grid(len(self.rows), len(self.rows[0]))

    @cached_property
    def mines(self) -> int:
        return sum(row.count(MINE) for row in self.rows)

    @cached_property
    def numbers(self) -> tuple[str, ...]:
        """The board with every cell open."""
        mines = [row.encode().translate(byte_table(MINE)) for row in self.rows]
        return tuple(row.translate(_SUM_TO_SYMBOL).decode() for row in block_sums(mines, _MINE_WEIGHT))

    def is_mine(self, cell: Cell) -> bool:
        return self.rows[cell.row][cell.column] == MINE
