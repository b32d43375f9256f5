"""A large board is made a section at a time, outwards from the start, so the work grows with the area.

A section is cleared without the numbers that touch sections still to come, so nothing later can undo it.
"""

from itertools import pairwise, product
from typing import NamedTuple

from core.grid import Cell, Grid

_WHOLE_AREA, _WHOLE_SIDE = 1600, 100  # a board within both is one section
_THIN = 2  # on a board this narrow, only the count of the whole gets past a mine
_SIDE = 28


class Section(NamedTuple):
    rows: range
    columns: range

    def grown(self, margin: int, grid: Grid) -> "Section":
        def widened(span: range, end: int) -> range:
            return range(max(span.start - margin, 0), min(span.stop + margin, end))

        return Section(widened(self.rows, grid.rows), widened(self.columns, grid.columns))

    def sides(self) -> list["Section"]:
        """Return the four edges without the corners, whose numbers touch more sections than one."""
        rows, columns = self
        across = [Section(edge, columns[1:-1]) for edge in (rows[:1], rows[-1:])]
        return across + [Section(rows[1:-1], edge) for edge in (columns[:1], columns[-1:])]


def cut_up(grid: Grid, first: Cell) -> list[Section]:
    """The first section lies round the start, and each of the others shares a side with an earlier one."""
    if (grid.area <= _WHOLE_AREA and max(grid) <= _WHOLE_SIDE) or min(grid) <= _THIN:
        return [Section(range(grid.rows), range(grid.columns))]
    pairs = product(_spans(grid.rows, first.row), _spans(grid.columns, first.column))
    return [Section(rows, columns) for rows, columns in pairs]


def _spans(length: int, start: int) -> list[range]:
    """Cut a side into spans with no sliver: first the one at `start`, then backwards, then forwards."""
    half = _SIDE // 2
    low = start - half if start >= _SIDE else 0
    high = start + half if start + _SIDE <= length else length
    return [range(low, high), *reversed(_evenly(0, low)), *_evenly(high, length)]


def _evenly(low: int, high: int) -> list[range]:
    count = (high - low + _SIDE - 1) // _SIDE  # rounded up
    cuts = [low + (high - low) * part // count for part in range(count)]
    return [range(*ends) for ends in pairwise([*cuts, high])]
