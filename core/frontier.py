"""The covered cells that lie beside a number."""

from core.flood import mask
from core.grid import Cell
from core.snapshot import UNOPENED, Snapshot


def next_frontier_cell(seen: Snapshot, after: Cell, *, backwards: bool = False) -> Cell | None:
    """The next unflagged one in reading order, going round at the end."""
    height, width = seen.grid
    for distance in range(height + 1):
        row = (after.row + (-distance if backwards else distance)) % height
        frontier = _frontier_row(seen.rows, row)
        if backwards:
            column = frontier.rfind(1, 0, width if distance else after.column)
        else:
            column = frontier.find(1, 0 if distance else after.column + 1)
        if column >= 0:
            return Cell(row, column)
    return None


def _frontier_row(rows: tuple[str, ...], row: int) -> bytes:
    numbers = 0
    for beside in rows[max(row - 1, 0) : row + 2]:
        numbers |= mask(beside, "012345678")
    return (mask(rows[row], UNOPENED) & (numbers | numbers << 8 | numbers >> 8)).to_bytes(len(rows[row]))
