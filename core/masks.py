"""Byte masks: a row as one big integer with a byte a cell, so that one operation treats every cell at once.

The first column is in the highest byte, so `to_bytes(width)` gives the cells from left to right.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache

WHOLE_BYTE = 255  # a mask times this has every bit of its cells set, so `&` picks out their symbols


def byte_mask(row: str, symbols: str) -> int:
    """Return a row's byte mask: 1 in the byte of each cell that shows one of `symbols`, and 0 elsewhere.

    >>> list(byte_mask("#F?1", "#?").to_bytes(4))
    [1, 0, 1, 0]
    """
    return int.from_bytes(row.encode().translate(byte_table(symbols)))


def replace_cells(row: str, source: str, cells: int) -> str:
    """Return the row with the cells of a byte mask taken from `source`, which is just as long.

    XOR with the difference of the two rows turns one into the other, so the difference is masked first.

    >>> replace_cells("#F##", "1234", byte_mask("#F##", "#"))
    '1F34'
    """
    old = int.from_bytes(row.encode())
    difference = old ^ int.from_bytes(source.encode())
    return (old ^ (difference & (cells * WHOLE_BYTE))).to_bytes(len(row)).decode()


@cache
def byte_table(symbols: str, yes: int = 1, no: int = 0) -> bytes:
    """Return a table for `bytes.translate` that turns these symbols into `yes`, and all others into `no`."""
    return bytes(yes if chr(code) in symbols else no for code in range(256))


def find_all(
    wanted: str | int, items: str | bytes | bytearray, start: int = 0, end: int | None = None
) -> Iterator[int]:
    """Yield each index of a symbol in a string, or of a byte in bytes. `find` skips the rest at C's speed.

    The search is lazy, so it sees changes that are made to a bytearray ahead of it.

    >>> list(find_all("#", "#1#")), list(find_all(1, bytes([0, 1, 1])))
    ([0, 2], [1, 2])
    """
    find: Callable[..., int] = items.find
    index = find(wanted, start, end)
    while index >= 0:
        yield index
        index = find(wanted, index + 1, end)


def first_wrong_digit(rows: Iterable[str], numbers: Iterable[str]) -> tuple[int, int] | None:
    """Return the (row, column) of the first digit in `rows` that differs from `numbers`, or None.

    Two rows differ in just the bytes where their XOR is not 0, and the highest of those is the first column.

    >>> first_wrong_digit(["#2#"], ["*10"])
    (0, 1)
    """
    for index, (row, expected) in enumerate(zip(rows, numbers, strict=True)):
        differences = int.from_bytes(row.encode()) ^ int.from_bytes(expected.encode())
        wrong = differences & (byte_mask(row, "0123456789") * WHOLE_BYTE)
        if wrong:
            bytes_from_the_right = (wrong.bit_length() + 7) // 8
            return index, len(row) - bytes_from_the_right
    return None
