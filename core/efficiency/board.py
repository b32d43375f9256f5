"""A layout in the shape that counting clicks needs.

A lone number touches no zero. A unit is an opening or a lone number, and 3BV counts the units.
"""

from collections.abc import Iterable

from core.efficiency.watching import unwatched, watched
from core.errors import Watch
from core.geometry import Run, block_sums, erase_group, neighbour_steps
from core.grid import Cell
from core.layout import Layout
from core.masks import byte_table, places_of
from core.symbols import MINE, NONZERO_DIGITS

_EDGE = " "


class Board:
    """A cell is known by its place: its index in column order, on the board with an empty edge round it.

    Thanks to the edge, the neighbours of every place lie at the same `offsets` from it.
    """

    def __init__(self, layout: Layout, watch: Watch = unwatched) -> None:
        self.grid = layout.grid
        self.height = height = self.grid.rows + 2
        self.offsets = neighbour_steps(height)
        text, width = "".join(layout.numbers), self.grid.columns
        columns = (_EDGE + text[column::width] + _EDGE for column in watched(range(width), watch))
        self.symbols = "".join([_EDGE * height, *columns, _EDGE * height]).encode()
        self.is_mine = self.symbols.translate(byte_table(MINE))
        self.is_number = self.symbols.translate(byte_table(NONZERO_DIGITS))
        self.is_zero = self.symbols.translate(byte_table("0"))
        self.is_lone = bytearray(self.is_number)
        # An opening is known by the place of its first zero.
        self.borders: dict[int, tuple[int, ...]] = {}
        self.openings_beside: dict[int, tuple[int, ...]] = {}
        self._find_openings(watch)
        self.three_bv = len(self.borders) + self.is_lone.count(1)

    def cell(self, place: int) -> Cell:
        column, row = divmod(place, self.height)
        return Cell(row - 1, column - 1)

    def place(self, cell: Cell) -> int:
        return (cell.column + 1) * self.height + cell.row + 1

    def around(self, place: int, marks: bytes | bytearray) -> list[int]:
        """Return those neighbours of a place that are marked."""
        return [place + offset for offset in self.offsets if marks[place + offset]]

    def block_counts(self, marks: bytes | bytearray, watch: Watch) -> bytes:
        """Count for each place the marks on it and on its neighbours."""
        height = self.height
        counts = []
        for start in watched(range(0, len(marks), height), watch, every=32):
            near = bytes(marks[max(start - height, 0) : start + 2 * height])
            columns = [near[low : low + height] for low in range(0, len(near), height)]
            counts.append(block_sums(columns, own_weight=1)[1 if start else 0])
        return b"".join(counts)

    def _find_openings(self, watch: Watch) -> None:
        height = self.height
        left = [bytearray(self.is_zero[low : low + height]) for low in range(0, len(self.symbols), height)]
        for column, zeros in enumerate(left):
            while (row := zeros.find(1)) >= 0:
                runs = erase_group(left, (column, row))
                self._add_opening(column * height + row, runs, watch)

    def _add_opening(self, opening: int, runs: Iterable[Run], watch: Watch) -> None:
        height = self.height
        border: set[int] = set()
        for column, low, high in watched(runs, watch, every=16):
            start, end = column * height + low, column * height + high
            for shift in (-height, 0, height):
                border.update(places_of(1, self.is_number, start + shift - 1, end + shift + 1))
        self.borders[opening] = tuple(border)
        alone = (opening,)
        for place in watched(border, watch, every=1024):
            self.is_lone[place] = 0
            self.openings_beside[place] = self.openings_beside.get(place, ()) + alone
