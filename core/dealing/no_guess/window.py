"""Carries a part of the board between a byte a cell and a bit a cell."""

from collections.abc import Iterator
from functools import cache

from core.dealing.no_guess.sections import Section
from core.grid import Cell, Grid

# What a cell is while the board is being made: as drawn, and then in a finished section.
SAFE, MINE, FINAL_SAFE, FINAL_MINE = b".*01"


class Window:
    """A part of the board, in which a set of cells is an integer whose rows lie `stride` bits apart."""

    def __init__(self, grid: Grid, part: Section) -> None:
        self._width, self._part = grid.columns, part
        self.stride = len(part.columns) + 1

    def bit(self, cell: Cell) -> int:
        return 1 << self._place(*cell)

    def box(self, section: Section) -> int:
        row = (1 << len(section.columns)) - 1
        return sum(row << self._place(index, section.columns.start) for index in section.rows)

    def read(self, cells: bytearray, *kinds: int) -> int:
        """Return the set of the window's cells that are of these kinds."""
        text = b" ".join([cells[row] for row in self._slices(self._part)])
        return int(text.translate(_ones_for(kinds))[::-1], 2)

    def finish(self, cells: bytearray, section: Section, mines: int) -> None:
        """Write the section into `cells`, with these mines, as `FINAL_SAFE` and `FINAL_MINE`."""
        digits = f"{mines:0{self.stride * len(self._part.rows)}b}"[::-1].encode()
        for index, row in zip(section.rows, self._slices(section), strict=True):
            start = self._place(index, section.columns.start)
            cells[row] = digits[start : start + len(section.columns)]

    def _place(self, row: int, column: int) -> int:
        return (row - self._part.rows.start) * self.stride + column - self._part.columns.start

    def _slices(self, section: Section) -> Iterator[slice]:
        for row in section.rows:
            yield slice(row * self._width + section.columns.start, row * self._width + section.columns.stop)


@cache
def _ones_for(kinds: tuple[int, ...]) -> bytes:
    return bytes(b"01"[code in kinds] for code in range(256))
