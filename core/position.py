"""What the solver may know: the numbers and the mine count."""

from collections.abc import Iterable
from dataclasses import dataclass

from core.errors import Malformed, quoted
from core.grid import Cell, Grid
from core.settings import check_grid

_SYMBOLS = b"012345678#*"


@dataclass(frozen=True, init=False)
class Position:
    """Rows of digits for open cells, `#` for covered ones and `*` for known mines.

    It holds no layout, seed or flags, so what is given only a position cannot cheat.
    `mines` is the total, known mines included.
    """

    rows: tuple[str, ...]
    mines: int

    def __init__(self, rows: Iterable[str], mines: int) -> None:
        object.__setattr__(self, "rows", tuple(rows))
        object.__setattr__(self, "mines", mines)
        width = len(self.rows[0]) if self.rows else 0
        check_grid(len(self.rows), width)
        for number, row in enumerate(self.rows, 1):
            if len(row) != width or not row.isascii() or row.encode().translate(None, _SYMBOLS):
                raise Malformed(f"row {number} of the position must be {width} cells, each 0 to 8, # or *")
        if type(mines) is not int or mines < 0:
            raise Malformed(f"the mine count must be a whole number from 0, not {quoted(mines)}")

    def __getitem__(self, cell: Cell) -> str:
        return self.rows[cell.row][cell.column]

    @property
    def grid(self) -> Grid:
        return Grid(len(self.rows), len(self.rows[0]))
