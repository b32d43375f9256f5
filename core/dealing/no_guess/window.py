"""Carries a part of the board between a byte a cell and a bit a cell."""

from collections.abc import Iterator
from functools import cache

from core.dealing.no_guess.tiles import Tile
from core.grid import Cell, Grid

# What a cell is while the board is being made: as drawn, and then in a finished tile.
SAFE, MINE, FINAL_SAFE, FINAL_MINE = b".*01"


class Window:
    def __init__(self, grid: Grid, part: Tile) -> None:
        self._width, self._part = grid.columns, part
        self.stride = len(part.columns) + 1

    def bit(self, cell: Cell) -> int:
        return 1 << self._place(*cell)

    def box(self, tile: Tile) -> int:
        row = (1 << len(tile.columns)) - 1
        return sum(row << self._place(index, tile.columns.start) for index in tile.rows)

    def read(self, cells: bytearray, *kinds: int) -> int:
        text = b" ".join([cells[row] for row in self._slices(self._part)])
        return int(text.translate(_ones_for(kinds))[::-1], 2)

    def finish(self, cells: bytearray, tile: Tile, mines: int) -> None:
        digits = f"{mines:0{self.stride * len(self._part.rows)}b}"[::-1].encode()
        for index, row in zip(tile.rows, self._slices(tile), strict=True):
            start = self._place(index, tile.columns.start)
            cells[row] = digits[start : start + len(tile.columns)]

    def _place(self, row: int, column: int) -> int:
        return (row - self._part.rows.start) * self.stride + column - self._part.columns.start

    def _slices(self, tile: Tile) -> Iterator[slice]:
        for row in tile.rows:
            yield slice(row * self._width + tile.columns.start, row * self._width + tile.columns.stop)


@cache
def _ones_for(kinds: tuple[int, ...]) -> bytes:
    return bytes(b"01"[code in kinds] for code in range(256))
