"""What the aids read from a number and the flags round it. None of it needs the layout."""

from typing import NamedTuple

from core.grid import Cell
from core.snapshot import Snapshot
from core.symbols import COVERED, FLAG, MARK


class Tally(NamedTuple):
    unflagged: int  # the number less the flags beside it; below 0 where there are too many
    covered: int  # neighbours that are neither open nor flagged


def tally(seen: Snapshot, cell: Cell) -> Tally:
    """Count round an open number.

    >>> tally(Snapshot(rows=("F#", "2?"), mines=2), Cell(1, 0))
    Tally(unflagged=1, covered=2)
    """
    row, column = cell
    left = max(column - 1, 0)
    block = "".join([line[left : column + 2] for line in seen.rows[max(row - 1, 0) : row + 2]])
    return Tally(int(seen[cell]) - block.count(FLAG), block.count(COVERED) + block.count(MARK))


def cells_to_flag(seen: Snapshot, cell: Cell) -> list[Cell]:
    """Return the unflagged neighbours of a number that has just as many covered ones, flagged or not."""
    if not seen[cell].isdigit():
        return []
    unflagged, covered = tally(seen, cell)
    return seen.unopened_around(cell) if unflagged == covered else []
