"""The openings and islands of a layout."""

from core.grid import Cell
from core.layout import Layout, block_sums
from core.rules.flood import mask, take_region


def count_openings(layout: Layout) -> int:
    """Connected groups of zeros."""
    return _count_groups(_zeros(layout))


def count_islands(layout: Layout) -> int:
    """Connected groups of the numbers that touch no zero.

    >>> count_islands(Layout([".*...*.", ".*...*."]))
    2
    """
    zeros_near = (row.decode() for row in block_sums(_zeros(layout), own_weight=1))
    pairs = zip(layout.numbers, zeros_near, strict=True)
    return _count_groups(
        [(mask(row, "12345678") & mask(near, "\0")).to_bytes(len(row)) for row, near in pairs]
    )


def _zeros(layout: Layout) -> list[bytes]:
    return [mask(row, "0").to_bytes(len(row)) for row in layout.numbers]


def _count_groups(rows: list[bytes]) -> int:
    left = [bytearray(row) for row in rows]
    count = 0
    for index, row in enumerate(left):
        while (column := row.find(1)) >= 0:
            count += 1
            for _ in take_region(left.__getitem__, len(left), Cell(index, column)):
                pass
    return count
