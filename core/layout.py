"""A layout: where the mines are, and the numbers that follow from them."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from core.geometry import block_sums
from core.grid import Cell, Grid
from core.masks import byte_table
from core.settings import check_rows
from core.symbols import DIGITS, MINE, SAFE

# A safe cell's block sums to 0 to 8 and a mine's to 16 or more, so one table turns every sum into its symbol.
_MINE_WEIGHT = 16
_SUM_TO_SYMBOL = DIGITS.ljust(_MINE_WEIGHT).ljust(256, MINE).encode()


@dataclass(frozen=True, init=False)
class Layout:
    """Where the mines are, as rows of `*` for a mine and `.` for a safe cell.

    >>> Layout(["*..", "..."]).numbers
    ('*10', '110')
    """

    rows: tuple[str, ...]

    def __init__(self, rows: Iterable[str]) -> None:
        object.__setattr__(self, "rows", tuple(rows))
        check_rows("layout", self.rows, MINE + SAFE, expected="* or .")

    @classmethod
    def from_indices(cls, grid: Grid, mines: Iterable[int]) -> "Layout":
        """Return the layout with a mine at each of these indices, counted from 0 in reading order."""
        cells = bytearray(SAFE * grid.area, "ascii")
        mine = ord(MINE)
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
        """The rows as they would look with every cell open: a digit, or `*` for a mine."""
        mines = [row.encode().translate(byte_table(MINE)) for row in self.rows]
        return tuple(row.translate(_SUM_TO_SYMBOL).decode() for row in block_sums(mines, _MINE_WEIGHT))

    def is_mine(self, cell: Cell) -> bool:
        return self.rows[cell.row][cell.column] == MINE
