"""The flags and covered cells round a number, as the aids count them. None of this needs the layout."""

from typing import NamedTuple

from core.geometry import block_around
from core.grid import Cell
from core.snapshot import Snapshot
from core.symbols import COVERED, FLAG, QUESTION_MARK


class NeighbourTally(NamedTuple):
    """What is left to do round one open number."""

    unflagged: int  # the number minus the flags beside it; below 0 where there are too many
    covered: int  # neighbours that are neither open nor flagged


def tally_neighbours(snapshot: Snapshot, cell: Cell) -> NeighbourTally:
    """Return how many flags an open number still needs, and how many covered neighbours could take them.

    >>> tally_neighbours(Snapshot(rows=("F#", "2?"), mines=2), Cell(1, 0))
    NeighbourTally(unflagged=1, covered=2)
    """
    block = block_around(snapshot.rows, cell)
    unflagged = int(snapshot[cell]) - block.count(FLAG)
    covered = block.count(COVERED) + block.count(QUESTION_MARK)
    return NeighbourTally(unflagged, covered)


def cells_to_flag(snapshot: Snapshot, cell: Cell) -> list[Cell]:
    """Return a number's covered neighbours if it needs a flag on every one of them, and otherwise none."""
    if not snapshot[cell].isdigit():
        return []
    unflagged, covered = tally_neighbours(snapshot, cell)
    return snapshot.unopened_around(cell) if unflagged == covered else []
