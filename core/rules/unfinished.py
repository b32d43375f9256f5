"""The numbers that have a cell left to reveal, or too many flags."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import compress, count
from math import dist

from core.grid import Cell
from core.masks import WHOLE_BYTE, block_sums, byte_table, mask
from core.snapshot import Snapshot
from core.symbols import DIGITS, FLAG, UNOPENED


class Unfinished:
    """Whole rows are counted at once and cells are made as they are asked for, so a huge board is quick.

    >>> numbers = Unfinished(Snapshot(rows=("F##", "121"), mines=2))
    >>> len(numbers), [str(cell) for cell in numbers.tightest_first(Cell(1, 2))]
    (3, ['2A', '2C', '2B'])
    """

    def __init__(self, seen: Snapshot) -> None:
        covered, flags = (_neighbours_showing(seen, symbols) for symbols in (UNOPENED, FLAG))
        # A byte a cell: 0, or for an unfinished number 1 more than its covered neighbours.
        self._rows = [_marked(*row) for row in zip(seen.rows, covered, flags, strict=True)]

    def __len__(self) -> int:
        return sum(len(row) - row.count(0) for row in self._rows)

    def __iter__(self) -> Iterator[Cell]:
        """Yield them in reading order."""
        return (
            Cell(row, column) for row, marks in enumerate(self._rows) for column in compress(count(), marks)
        )

    def nearest_first(self, centre: Cell) -> Iterator[Cell]:
        return _outwards(self._rows, centre)

    def tightest_first(self, centre: Cell) -> Iterator[Cell]:
        """Yield those with the fewest covered neighbours first, and of those the nearest."""
        for covered in range(9):
            table = byte_table(chr(covered + 1))
            yield from _outwards([row.translate(table) for row in self._rows], centre)


def _neighbours_showing(seen: Snapshot, symbols: str) -> list[bytes]:
    return block_sums([row.encode().translate(byte_table(symbols)) for row in seen.rows], own_weight=0)


def _marked(symbols: str, covered: bytes, flags: bytes) -> bytes:
    width, numbers = len(symbols), mask(symbols, DIGITS)
    beside_covered = numbers & int.from_bytes(covered.translate(byte_table("\0", yes=0, no=1)))
    marks = bytearray(
        ((int.from_bytes(covered) & beside_covered * WHOLE_BYTE) + beside_covered).to_bytes(width)
    )
    for column in compress(count(), flags):
        if symbols[column] in DIGITS and flags[column] > int(symbols[column]):
            marks[column] = covered[column] + 1
    return bytes(marks)


def _outwards(rows: list[bytes], centre: Cell) -> Iterator[Cell]:
    """Once the rows within some reach are read, no other cell can be as near as that reach."""
    found: list[tuple[float, Cell]] = []
    for reach in range(len(rows)):
        for row in {centre.row - reach, centre.row + reach}:
            if 0 <= row < len(rows):
                for column in compress(count(), rows[row]):
                    heappush(found, (dist((row, column), centre), Cell(row, column)))
        while found and found[0][0] <= reach:
            yield heappop(found)[1]
    yield from (cell for _, cell in sorted(found))
