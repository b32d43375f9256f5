"""The first clicks of a game that began on a number: the hunt for an opening.

Speed players click about until one opens, and start again if they hit a mine, which costs next to nothing.
"""

from core.masks import mask
from core.snapshot import Snapshot
from core.symbols import DIGITS

_MOST_CELLS = 30  # with more open, the player is solving the board without an opening


def is_hunting(seen: Snapshot) -> bool:
    """Say whether only a few numbers are open, and no opening yet."""
    return not shows_opening(seen) and sum(mask(row, DIGITS).bit_count() for row in seen.rows) <= _MOST_CELLS


def shows_opening(seen: Snapshot) -> bool:
    return any("0" in row for row in seen.rows)
