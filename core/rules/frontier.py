"""The covered cells that lie beside a number."""

from core.grid import Cell
from core.masks import mask
from core.snapshot import Snapshot
from core.symbols import DIGITS, UNOPENED


def next_frontier_cell(seen: Snapshot, after: Cell, *, backwards: bool = False) -> Cell | None:
    """Return the next unflagged frontier cell in reading order, going round at the end."""
    height, width = seen.grid
    for distance in range(height + 1):
        row = (after.row + (-distance if backwards else distance)) % height
        frontier = frontier_row(seen, row)
        if backwards:
            column = frontier.rfind(1, 0, width if distance else after.column)
        else:
            column = frontier.find(1, 0 if distance else after.column + 1)
        if column >= 0:
            return Cell(row, column)
    return None


def frontier_row(seen: Snapshot, row: int) -> bytes:
    """Return a byte for each cell: 1 where it is covered, unflagged and beside a number."""
    return (mask(seen.rows[row], UNOPENED) & _near_numbers(seen, row)).to_bytes(seen.grid.columns)


def remote_cell(seen: Snapshot) -> Cell | None:
    """A covered cell beside no number. All of those have the same chance of a mine."""
    for row, symbols in enumerate(seen.rows):
        if remote := mask(symbols, UNOPENED) & ~_near_numbers(seen, row):
            return Cell(row, remote.to_bytes(len(symbols)).find(1))
    return None


def _near_numbers(seen: Snapshot, row: int) -> int:
    numbers = 0
    for beside in seen.rows[max(row - 1, 0) : row + 2]:
        numbers |= mask(beside, DIGITS)
    return numbers | numbers << 8 | numbers >> 8
