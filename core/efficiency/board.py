"""A layout as flat arrays, for counting clicks.

A lone number is one that touches no zero. A unit is an opening or a lone number, and 3BV counts the units.
"""

from collections.abc import Iterable

from core.errors import Watch, cancellable, never_cancel
from core.geometry import Run, block_sums, erase_group, neighbour_steps
from core.grid import Cell
from core.layout import Layout
from core.masks import byte_table, find_all
from core.symbols import MINE, NONZERO_DIGITS

_PADDING = " "


class FlatBoard:
    """A layout as arrays with a byte a cell, in column order, and with a ring of padding round the board.

    Thanks to the padding, the neighbours of every index lie at the same `steps` from it. An opening is
    identified by the index of its first zero.
    """

    def __init__(self, layout: Layout, watch: Watch = never_cancel) -> None:
        self.grid = layout.grid
        self.stride = self.grid.rows + 2  # from one column to the next
        self.steps = neighbour_steps(self.stride)
        text = "".join(layout.numbers)
        width = self.grid.columns
        columns = (_PADDING + text[column::width] + _PADDING for column in cancellable(range(width), watch))
        empty_column = _PADDING * self.stride
        self.symbols = "".join([empty_column, *columns, empty_column]).encode()
        self.is_mine = self.symbols.translate(byte_table(MINE))
        self.is_number = self.symbols.translate(byte_table(NONZERO_DIGITS))
        self.is_zero = self.symbols.translate(byte_table("0"))
        self.is_lone = bytearray(self.is_number)
        self.borders: dict[int, tuple[int, ...]] = {}  # the numbers round each opening
        self.openings_beside: dict[int, tuple[int, ...]] = {}  # the openings that each number borders
        self._find_openings(watch)
        self.three_bv = len(self.borders) + self.is_lone.count(1)

    def cell(self, index: int) -> Cell:
        """Return the cell at an index of the arrays."""
        column, row = divmod(index, self.stride)
        return Cell(row - 1, column - 1)

    def neighbours(self, index: int, marks: bytes | bytearray) -> list[int]:
        """Return the indices of the neighbours whose byte in `marks` is not 0."""
        return [index + step for step in self.steps if marks[index + step]]

    def block_counts(self, marks: bytes | bytearray, watch: Watch) -> bytes:
        """Return for each index how many of `marks` are set on it and on its neighbours."""
        stride = self.stride
        counts = []
        for start in cancellable(range(0, len(marks), stride), watch, every=32):
            near = bytes(marks[max(start - stride, 0) : start + 2 * stride])  # this column and those beside
            columns = [near[low : low + stride] for low in range(0, len(near), stride)]
            own_column = 1 if start else 0
            counts.append(block_sums(columns, own_weight=1)[own_column])
        return b"".join(counts)

    def _find_openings(self, watch: Watch) -> None:
        """Fill in `borders` and `openings_beside`, and clear `is_lone` for each number on a border."""
        stride = self.stride
        columns = [bytearray(self.is_zero[low : low + stride]) for low in range(0, len(self.symbols), stride)]
        for column, zeros in enumerate(columns):
            for row in find_all(1, zeros):
                runs = erase_group(columns, (column, row))
                self._add_opening(column * stride + row, runs, watch)

    def _add_opening(self, opening: int, runs: Iterable[Run], watch: Watch) -> None:
        """Record the border of one opening, given its zeros as runs down the columns."""
        stride = self.stride
        border: set[int] = set()
        for column, first_row, end_row in cancellable(runs, watch, every=16):
            above = column * stride + first_row - 1
            below = column * stride + end_row
            for sideways in (-stride, 0, stride):
                border.update(find_all(1, self.is_number, above + sideways, below + sideways + 1))
        self.borders[opening] = tuple(border)
        just_this = (opening,)  # one tuple, shared by all the numbers that border no other opening
        for number in cancellable(border, watch, every=1024):
            self.is_lone[number] = 0
            self.openings_beside[number] = self.openings_beside.get(number, ()) + just_this
