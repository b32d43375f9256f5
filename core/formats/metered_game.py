"""A game that refuses a record whose undos take back too much.

Without undos, all of a game's floods together cross the board once. With them, a record can have the same
winding opening flooded again and again, and only playing it can tell.
"""

from itertools import compress
from operator import is_not

from core.errors import Malformed
from core.game import Game
from core.masks import byte_table
from core.moves import Move, Undo
from core.rules.ruling import Ruling
from core.snapshot import Snapshot

_MOST_STEPS = 1_000_000
_STEPS_A_ROW = 4


class MeteredGame(Game):
    is_metered = True  # until the record has been read, since play may then go on in this game
    _steps = 0

    def apply(self, move: Move, at_ms: int | None = None, *, ruling: Ruling | None = None) -> Snapshot:
        before = self.snapshot
        after = super().apply(move, at_ms, ruling=ruling)
        if self.is_metered and isinstance(move, Undo) and after.rows is not before.rows:
            self._steps += _steps_taken_back(before, after)
            if self._steps > _MOST_STEPS:
                raise Malformed(f"its undos take back more than {_MOST_STEPS:,} steps, which is the limit")
        return after


def _steps_taken_back(before: Snapshot, after: Snapshot) -> int:
    """Count the rows that the move had worked on, which for a loss are all, and the runs of zeros in them."""
    changed = list(compress(range(len(after.rows)), map(is_not, before.rows, after.rows)))
    runs = sum(_runs_of_zeros(before.rows[row]) - _runs_of_zeros(after.rows[row]) for row in changed)
    return _STEPS_A_ROW * len(before.rows if before.over else changed) + max(runs, 0)


def _runs_of_zeros(row: str) -> int:
    return f" {row}".encode().translate(byte_table("0")).count(b"\0\1")
