"""Rows as big integers with a byte a cell, so that one operation treats a whole row at once."""

from collections.abc import Iterable, Iterator
from functools import cache

WHOLE_BYTE = 255  # a mask times this has every bit of its cells set, so `&` picks out their symbols


def mask(row: str, symbols: str) -> int:
    """Return the row with a 1 in the byte of each cell that shows one of `symbols`."""
    return int.from_bytes(row.encode().translate(byte_table(symbols)))


@cache
def byte_table(symbols: str, yes: int = 1, no: int = 0) -> bytes:
    """Return a table for `bytes.translate` that turns these symbols into `yes`, and all others into `no`."""
    return bytes(yes if chr(code) in symbols else no for code in range(256))


def places_of(symbol: str, text: str, start: int = 0, end: int | None = None) -> Iterator[int]:
    """Yield each index at which the symbol stands. `find` skips what lies between at the speed of C."""
    place = text.find(symbol, start, end)
    while place >= 0:
        yield place
        place = text.find(symbol, place + 1, end)


def wrong_digit(rows: Iterable[str], numbers: Iterable[str]) -> tuple[int, int] | None:
    """Return the row and the column of the first digit in `rows` that is not what `numbers` has there."""
    for index, (row, right) in enumerate(zip(rows, numbers, strict=True)):
        differences = int.from_bytes(row.encode()) ^ int.from_bytes(right.encode())
        if wrong := differences & mask(row, "0123456789") * WHOLE_BYTE:
            return index, len(row) - (wrong.bit_length() + 7) // 8
    return None


def block_sums(rows: list[bytes], own_weight: int) -> list[bytes]:
    """Given rows of 0 and 1, return the sum of each cell's neighbours, plus `own_weight` times its own value.

    No byte overflows into the next, and the spare byte at each end takes what would wrap round.
    """
    width = len(rows[0])
    own = [int.from_bytes(row) << 8 for row in rows]
    across = [0, *(row + (row << 8) + (row >> 8) for row in own), 0]
    sums = (sum(across[index : index + 3]) + row * (own_weight - 1) for index, row in enumerate(own))
    return [row.to_bytes(width + 2)[1:-1] for row in sums]
