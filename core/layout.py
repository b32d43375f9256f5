"""Where the mines are."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from core.errors import Malformed
from core.grid import Cell, Grid
from core.settings import check_grid

_MINE_TO_ONE = bytes(int(code == ord("*")) for code in range(256))
_COUNT_TO_SYMBOL = (b"012345678".ljust(16) + b"*" * 10).ljust(256)


@dataclass(frozen=True, init=False)
class Layout:
    """Rows of `*` for a mine and `.` for a safe cell.

    >>> Layout(["*..", "..."]).numbers
    ('*10', '110')
    """

    rows: tuple[str, ...]

    def __init__(self, rows: Iterable[str]) -> None:
        object.__setattr__(self, "rows", tuple(rows))
        width = len(self.rows[0]) if self.rows else 0
        check_grid(len(self.rows), width)
        for number, row in enumerate(self.rows, 1):
            if len(row) != width or not row.isascii() or row.encode().translate(None, b"*."):
                raise Malformed(f"row {number} of the layout must be {width} cells, each * or .")

    @classmethod
    def from_indices(cls, grid: Grid, mines: Iterable[int]) -> "Layout":
        """Mines are given by their place in reading order."""
        cells = bytearray(b"." * grid.area)
        for index in mines:
            cells[index] = 42  # "*"
        text = cells.decode()
        return cls(text[start : start + grid.columns] for start in range(0, grid.area, grid.columns))

    @property
    def grid(self) -> Grid:
        return Grid(len(self.rows), len(self.rows[0]))

    @cached_property
    def mines(self) -> int:
        return sum(row.count("*") for row in self.rows)

    @cached_property
    def numbers(self) -> tuple[str, ...]:
        """The board with every cell open."""
        mines = [row.encode().translate(_MINE_TO_ONE) for row in self.rows]
        return tuple(row.translate(_COUNT_TO_SYMBOL).decode() for row in block_sums(mines, own_weight=16))

    def is_mine(self, cell: Cell) -> bool:
        return self.rows[cell.row][cell.column] == "*"


def block_sums(rows: list[bytes], own_weight: int) -> list[bytes]:
    """For rows of 0 and 1: the sum of each cell's neighbours, plus `own_weight` times its own value.

    A row is one big integer with a byte a cell, so adding shifted rows adds all its cells at once.
    No byte overflows into the next, and the spare byte at each end takes what would wrap round.
    """
    width = len(rows[0])
    own = [int.from_bytes(row) << 8 for row in rows]
    across = [0, *(row + (row << 8) + (row >> 8) for row in own), 0]
    return [
        (across[index] + across[index + 1] + across[index + 2] + row * (own_weight - 1)).to_bytes(width + 2)[
            1:-1
        ]
        for index, row in enumerate(own)
    ]
