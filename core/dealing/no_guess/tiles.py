"""A large board is made a tile at a time, outwards from the start, so that the work grows with the area.

A tile is cleared without the numbers that touch tiles still to come. So nothing done later can undo it.
"""

from itertools import pairwise, product
from typing import NamedTuple

from core.grid import Cell, Grid

_WHOLE_AREA, _WHOLE_SIDE = 1600, 100  # a board within both is one tile
_THIN = 2  # on a board this narrow, only the count of the whole gets past a mine
_SIDE = 28


class Tile(NamedTuple):
    rows: range
    columns: range

    def grown(self, margin: int, grid: Grid) -> "Tile":
        spans = zip(self, grid, strict=True)
        return Tile(
            *(range(max(span.start - margin, 0), min(span.stop + margin, end)) for span, end in spans)
        )

    def sides(self) -> list["Tile"]:
        """Without their corners, whose numbers touch more tiles than one."""
        rows, columns = self
        across = [Tile(edge, columns[1:-1]) for edge in (rows[:1], rows[-1:])]
        return across + [Tile(rows[1:-1], edge) for edge in (columns[:1], columns[-1:])]


def cut_up(grid: Grid, first: Cell) -> list[Tile]:
    """The first is round the start, and each of the others shares a side with an earlier one."""
    if (grid.area <= _WHOLE_AREA and max(grid) <= _WHOLE_SIDE) or min(grid) <= _THIN:
        return [Tile(range(grid.rows), range(grid.columns))]
    pairs = product(_spans(grid.rows, first.row), _spans(grid.columns, first.column))
    return [Tile(rows, columns) for rows, columns in pairs]


def _spans(length: int, start: int) -> list[range]:
    """The one that holds `start`, then those before it going back, then those after it. None is a sliver."""
    half = _SIDE // 2
    low = start - half if start >= _SIDE else 0
    high = start + half if start + _SIDE <= length else length
    return [range(low, high), *reversed(_evenly(0, low)), *_evenly(high, length)]


def _evenly(low: int, high: int) -> list[range]:
    count = -((low - high) // _SIDE)
    cuts = [low + (high - low) * part // count for part in range(count)]
    return [range(*ends) for ends in pairwise([*cuts, high])]
