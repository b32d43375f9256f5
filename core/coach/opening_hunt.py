"""The first clicks of a game that began on a number: the hunt for an opening.

Speed players click about until one opens, and start again if they hit a mine, which costs next to nothing.
"""

from core.masks import byte_mask
from core.snapshot import Snapshot
from core.symbols import DIGITS

_MAX_OPEN_CELLS = 30  # with more open, the player is solving the board without an opening


def is_hunting_for_opening(snapshot: Snapshot) -> bool:
    """Return whether only a few numbers are open, and no opening yet."""
    if shows_opening(snapshot):
        return False
    open_cells = sum(byte_mask(row, DIGITS).bit_count() for row in snapshot.rows)
    return open_cells <= _MAX_OPEN_CELLS


def shows_opening(snapshot: Snapshot) -> bool:
    """Return whether any zero is open."""
    return any("0" in row for row in snapshot.rows)
