"""The frontier: the covered, unflagged cells that touch a number."""

from core.geometry import mask_near
from core.grid import Cell
from core.masks import byte_mask
from core.snapshot import Snapshot
from core.symbols import DIGITS, UNOPENED


def next_frontier_cell(snapshot: Snapshot, after: Cell, *, backwards: bool = False) -> Cell | None:
    """Return the next frontier cell in reading order, wrapping round at the end, or None if there is none."""
    height, width = snapshot.grid
    direction = -1 if backwards else 1
    # The starting row comes twice: first the part beyond `after`, and last the whole of it.
    for rows_moved in range(height + 1):
        row = (after.row + direction * rows_moved) % height
        frontier = frontier_row(snapshot, row)
        if backwards:
            column = frontier.rfind(1, 0, width if rows_moved else after.column)
        else:
            column = frontier.find(1, 0 if rows_moved else after.column + 1)
        if column >= 0:
            return Cell(row, column)
    return None


def frontier_row(snapshot: Snapshot, row: int) -> bytes:
    """Return a byte for each cell of a row: 1 on the frontier, and 0 elsewhere."""
    frontier = byte_mask(snapshot.rows[row], UNOPENED) & mask_near(snapshot.rows, row, DIGITS)
    return frontier.to_bytes(snapshot.grid.columns)


def interior_cell(snapshot: Snapshot) -> Cell | None:
    """Return the first covered cell that touches no number, or None. All such cells have the same risk."""
    for row, symbols in enumerate(snapshot.rows):
        interior = byte_mask(symbols, UNOPENED) & ~mask_near(snapshot.rows, row, DIGITS)
        if interior:
            return Cell(row, interior.to_bytes(len(symbols)).find(1))
    return None
