"""The first clicks of a game that began on a number: the hunt for an opening.

Speed players click about until one opens, and start again if they hit a mine, which costs next to nothing.
"""

from core.snapshot import Snapshot, count_open_cells

_MAX_OPEN_CELLS = 30  # with more open, the player is solving the board without an opening
_MAX_OPEN_SHARE = 1 / 12  # the same, on a small board


def is_in_opening_hunt(snapshot: Snapshot) -> bool:
    """Return whether there is no opening yet, and too little of this board is open to be worth keeping."""
    most_open = _MAX_OPEN_SHARE * snapshot.grid.area
    return is_hunting_for_opening(snapshot) and count_open_cells(snapshot) <= most_open


def is_hunting_for_opening(snapshot: Snapshot) -> bool:
    """Return whether only a few numbers are open, and no opening yet."""
    return not shows_opening(snapshot) and count_open_cells(snapshot) <= _MAX_OPEN_CELLS


def shows_opening(snapshot: Snapshot) -> bool:
    """Return whether any zero is open."""
    return any("0" in row for row in snapshot.rows)
