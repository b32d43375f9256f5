"""A large board is made a section at a time, outwards from the start, so the work grows with the area.

A section is cleared without the numbers that touch sections still to come, so nothing later can undo it.
"""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise, product
from typing import NamedTuple

from core.dealing.no_guess.logic import CellMask
from core.grid import Cell, Grid

# A board within both of these limits is one section.
_WHOLE_AREA = 1600
_WHOLE_SIDE = 100
_THIN = 2  # on a board this narrow, only the count of the whole gets past a mine
_SECTION_SIDE = 28

# A board that is being made has one of these bytes for each cell: first as drawn, and then once it is final.
SAFE = ord(".")
MINE = ord("*")
FINAL_SAFE = ord("0")
FINAL_MINE = ord("1")


class Section(NamedTuple):
    """A rectangle of cells."""

    rows: range
    columns: range

    def grown(self, margin: int, grid: Grid) -> "Section":
        """Return the section with `margin` more cells on every side, as far as the grid allows."""

        def widened(span: range, end: int) -> range:
            return range(max(span.start - margin, 0), min(span.stop + margin, end))

        return Section(widened(self.rows, grid.rows), widened(self.columns, grid.columns))

    def sides(self) -> list["Section"]:
        """Return the four edges without the corners, whose numbers touch more sections than one."""
        rows, columns = self
        across = [Section(edge, columns[1:-1]) for edge in (rows[:1], rows[-1:])]
        return across + [Section(rows[1:-1], edge) for edge in (columns[:1], columns[-1:])]


def split_into_sections(grid: Grid, first: Cell) -> list[Section]:
    """Return the sections: first the one round the start, and then each beside one that comes earlier."""
    if (grid.area <= _WHOLE_AREA and max(grid) <= _WHOLE_SIDE) or min(grid) <= _THIN:
        return [Section(range(grid.rows), range(grid.columns))]
    pairs = product(_spans(grid.rows, first.row), _spans(grid.columns, first.column))
    return [Section(rows, columns) for rows, columns in pairs]


def _spans(length: int, start: int) -> list[range]:
    """Return a side cut into spans, none very short: the one at `start`, then backwards, then forwards."""
    half = _SECTION_SIDE // 2
    low = start - half if start >= _SECTION_SIDE else 0
    high = start + half if start + _SECTION_SIDE <= length else length
    return [range(low, high), *reversed(_even_spans(0, low)), *_even_spans(high, length)]


def _even_spans(low: int, high: int) -> list[range]:
    """Return `range(low, high)` cut into the fewest near-equal spans of at most `_SECTION_SIDE`."""
    count = (high - low + _SECTION_SIDE - 1) // _SECTION_SIDE  # rounded up
    cuts = [low + (high - low) * part // count for part in range(count)]
    return [range(*ends) for ends in pairwise([*cuts, high])]


class Window:
    """Converts a part of the board between a byte a cell and bit masks, whose rows lie `stride` bits apart.

    The first cell is the lowest bit, and each row ends with a spare bit.

    >>> window = Window(Grid(2, 3), Section(range(2), range(3)))
    >>> f"{window.read(bytearray(b'*....*'), MINE):09_b}"
    '0100_0001'
    """

    def __init__(self, grid: Grid, part: Section) -> None:
        self._width = grid.columns
        self._part = part
        self.stride = len(part.columns) + 1

    def bit(self, cell: Cell) -> CellMask:
        """Return the mask of one cell."""
        return 1 << self._bit_index(*cell)

    def mask(self, section: Section) -> CellMask:
        """Return the mask of all the cells in a section."""
        row = (1 << len(section.columns)) - 1
        return sum(row << self._bit_index(index, section.columns.start) for index in section.rows)

    def read(self, cells: bytearray, *kinds: int) -> CellMask:
        """Return the mask of the window's cells whose byte in `cells` is one of `kinds`."""
        text = b" ".join([cells[row] for row in self._slices(self._part)])
        return int(text.translate(_binary_digit_table(kinds))[::-1], 2)

    def finish(self, cells: bytearray, section: Section, mines: CellMask) -> None:
        """Write the section into `cells`, with these mines, as `FINAL_SAFE` and `FINAL_MINE`."""
        digits = f"{mines:0{self.stride * len(self._part.rows)}b}"[::-1].encode()
        for index, row in zip(section.rows, self._slices(section), strict=True):
            start = self._bit_index(index, section.columns.start)
            cells[row] = digits[start : start + len(section.columns)]

    def _bit_index(self, row: int, column: int) -> int:
        return (row - self._part.rows.start) * self.stride + column - self._part.columns.start

    def _slices(self, section: Section) -> Iterator[slice]:
        """Yield where each row of the section lies in the whole board's bytes."""
        for row in section.rows:
            yield slice(row * self._width + section.columns.start, row * self._width + section.columns.stop)


@cache
def _binary_digit_table(kinds: tuple[int, ...]) -> bytes:
    """Return a table for `translate` that turns these bytes into the digit 1, and all others into 0."""
    return bytes(b"01"[code in kinds] for code in range(256))
