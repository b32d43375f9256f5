"""The unfinished numbers: those that have a neighbour left to reveal, or too many flags."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import compress, count
from math import dist

from core.geometry import block_sums
from core.grid import Cell
from core.masks import WHOLE_BYTE, byte_mask, byte_table
from core.snapshot import Snapshot
from core.symbols import DIGITS, FLAG, UNOPENED


class UnfinishedNumbers:
    """The cells of a snapshot's unfinished numbers, in a choice of orders.

    Whole rows are counted at once and cells are made lazily, so a huge board is quick.

    >>> numbers = UnfinishedNumbers(Snapshot(rows=("F##", "121"), mines=2))
    >>> len(numbers), [str(cell) for cell in numbers.tightest_first(Cell(1, 2))]
    (3, ['2A', '2C', '2B'])
    """

    def __init__(self, snapshot: Snapshot) -> None:
        covered = _neighbour_counts(snapshot, UNOPENED)
        flags = _neighbour_counts(snapshot, FLAG)
        self._rows = [_mark_unfinished(*row) for row in zip(snapshot.rows, covered, flags, strict=True)]

    def __len__(self) -> int:
        return sum(len(row) - row.count(0) for row in self._rows)

    def __iter__(self) -> Iterator[Cell]:
        """Yield the cells in reading order."""
        for row, marks in enumerate(self._rows):
            for column in _nonzero_columns(marks):
                yield Cell(row, column)

    def nearest_first(self, centre: Cell) -> Iterator[Cell]:
        """Yield the cells in order of their straight-line distance from `centre`."""
        return _nearest_first(self._rows, centre)

    def tightest_first(self, centre: Cell) -> Iterator[Cell]:
        """Yield the cells with the fewest covered neighbours first, and among equals the nearest."""
        for covered in range(9):
            table = byte_table(chr(covered + 1))
            yield from _nearest_first([row.translate(table) for row in self._rows], centre)


def _neighbour_counts(snapshot: Snapshot, symbols: str) -> list[bytes]:
    """Return rows of bytes that say how many of each cell's neighbours show one of `symbols`."""
    return block_sums([row.encode().translate(byte_table(symbols)) for row in snapshot.rows], own_weight=0)


def _mark_unfinished(row: str, covered: bytes, flags: bytes) -> bytes:
    """Return a byte a cell: for an unfinished number 1 more than its covered neighbours, and otherwise 0.

    `covered` and `flags` count each cell's neighbours. A byte mask keeps the counts of the numbers that have
    a covered neighbour, and adding that same mask adds the 1 to each.

    >>> list(_mark_unfinished("#11", covered=bytes([1, 2, 0]), flags=bytes([0, 0, 2])))
    [0, 3, 1]
    """
    has_covered = int.from_bytes(covered.translate(byte_table("\0", yes=0, no=1)))
    unfinished = byte_mask(row, DIGITS) & has_covered
    counts = int.from_bytes(covered) & (unfinished * WHOLE_BYTE)
    marks = bytearray((counts + unfinished).to_bytes(len(row)))
    for column in _nonzero_columns(flags):
        if row[column] in DIGITS and flags[column] > int(row[column]):
            marks[column] = covered[column] + 1
    return bytes(marks)


def _nonzero_columns(row: bytes) -> Iterator[int]:
    return compress(count(), row)


def _nearest_first(rows: list[bytes], centre: Cell) -> Iterator[Cell]:
    """Yield the cells whose byte is not 0, nearest to `centre` first.

    Rows are read outwards. Once all within `radius` are read, no unread cell can be as near as that.
    """
    heap: list[tuple[float, Cell]] = []
    for radius in range(len(rows)):
        for row in {centre.row - radius, centre.row + radius}:
            if 0 <= row < len(rows):
                for column in _nonzero_columns(rows[row]):
                    heappush(heap, (dist((row, column), centre), Cell(row, column)))
        while heap and heap[0][0] <= radius:
            yield heappop(heap)[1]
    yield from (cell for _, cell in sorted(heap))
