"""The openings and islands of a layout."""

from collections.abc import Iterator

from core.geometry import block_sums
from core.geometry import connected_groups as connected_groups
from core.layout import Layout
from core.masks import byte_table, mask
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
    """Return the rows as bytes, with 1 for each zero and 0 for every other cell."""
    return [row.encode().translate(byte_table("0")) for row in layout.numbers]


def island_masks(layout: Layout) -> Iterator[int]:
    """Yield for each row the byte mask of the numbers that touch no zero."""
    for numbers, zeros_near in zip(layout.numbers, block_sums(zeros(layout), own_weight=1), strict=True):
        yield mask(numbers, NONZERO_DIGITS) & mask(zeros_near.decode(), "\0")
