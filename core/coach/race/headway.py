"""How quickly one player opened a board."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import compress, count
from operator import is_not

from core.masks import mask
from core.snapshot import Snapshot
from core.symbols import DIGITS


class Headway:
    """The most cells that had been open by each moment of a game.

    It counts open cells, which the player can see. A count of 3BV would rise only for a number that touches
    no zero, and so would tell the player which numbers have an opening beside them.
    """

    def __init__(self, start: Snapshot) -> None:
        self._last = start
        self._open = cells_open(start)
        self._times_ms, self._cells = [0], [self._open]

    @property
    def cells(self) -> int:
        return self._cells[-1]

    def follow(self, snapshot: Snapshot) -> None:
        """Take the game's next snapshot. It costs only the rows that have changed."""
        for row in changed_rows(self._last, snapshot):
            self._open += _open_cells(snapshot.rows[row]) - _open_cells(self._last.rows[row])
        self._last = snapshot
        if self._open > self.cells:
            self._times_ms.append(snapshot.time_ms)
            self._cells.append(self._open)

    def cells_at(self, time_ms: int) -> int:
        return self._cells[bisect_right(self._times_ms, time_ms) - 1]

    def reached_ms(self, cells: int) -> int | None:
        """Return when so many cells were first open, or None if they never were."""
        place = bisect_left(self._cells, cells)
        return self._times_ms[place] if place < len(self._cells) else None


def cells_open(snapshot: Snapshot) -> int:
    return sum(map(_open_cells, snapshot.rows))


def changed_rows(before: Snapshot, after: Snapshot) -> Iterator[int]:
    """Snapshots share the rows that a move leaves alone, so a row that is another object has changed."""
    return compress(count(), map(is_not, before.rows, after.rows))


def _open_cells(row: str) -> int:
    return mask(row, DIGITS).bit_count()
