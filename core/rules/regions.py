"""The openings and islands of a layout."""

from collections.abc import Callable, Iterator

from core.grid import Cell
from core.layout import Layout
from core.masks import block_sums, byte_table, mask
from core.symbols import NONZERO_DIGITS


def count_openings(layout: Layout) -> int:
    """Count the connected groups of zeros."""
    return sum(1 for _ in connected_groups(zeros(layout)))


def count_islands(layout: Layout) -> int:
    """Count the connected groups of the numbers that touch no zero.

    >>> count_islands(Layout([".*...*.", ".*...*."]))
    2
    """
    width = layout.grid.columns
    return sum(1 for _ in connected_groups([row.to_bytes(width) for row in island_masks(layout)]))


def zeros(layout: Layout) -> list[bytes]:
    return [row.encode().translate(byte_table("0")) for row in layout.numbers]


def island_masks(layout: Layout) -> Iterator[int]:
    """Yield for each row the mask of the numbers that touch no zero."""
    for numbers, zeros_near in zip(layout.numbers, block_sums(zeros(layout), own_weight=1), strict=True):
        yield mask(numbers, NONZERO_DIGITS) & mask(zeros_near.decode(), "\0")


def connected_groups(rows: list[bytes]) -> Iterator[list[tuple[int, int, int]]]:
    """Yield each connected group of 1s, as the runs that `take_region` gives."""
    left = [bytearray(row) for row in rows]
    for index, row in enumerate(left):
        while (column := row.find(1)) >= 0:
            yield list(take_region(left.__getitem__, len(left), Cell(index, column)))


def take_region(
    row_of: Callable[[int], bytearray], height: int, start: Cell
) -> Iterator[tuple[int, int, int]]:
    """Clear the connected group of 1s at `start`, and yield each of its runs as (row, first, past the last).

    `find` crosses a run at the speed of C, so the work grows with the runs and not with the cells.
    """
    pending: list[tuple[int, int]] = [start]
    while pending:
        index, column = pending.pop()
        row = row_of(index)
        if not row[column]:
            continue
        low, high = row.rfind(0, 0, column) + 1, row.find(0, column)
        if high < 0:
            high = len(row)
        row[low:high] = bytes(high - low)
        yield index, low, high
        for other in (index - 1, index + 1):
            if 0 <= other < height:
                beside = row_of(other)
                found = beside.find(1, low - 1 if low else 0, high + 1)
                while found >= 0:
                    pending.append((other, found))
                    found = beside.find(0, found, high + 1)
                    if found >= 0:
                        found = beside.find(1, found, high + 1)
