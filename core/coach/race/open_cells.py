"""How quickly one player opened a board."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import compress, count
from operator import is_not

from core.snapshot import Snapshot, count_open_cells, count_open_in_row


class OpenCellHistory:
    """The most cells that had been open by each moment of a game.

    It counts open cells, which the player can see. A count of 3BV would rise only for a number that touches
    no zero, and so would tell the player which numbers have an opening beside them.
    """

    def __init__(self, start: Snapshot) -> None:
        self._last = start
        self._open_now = count_open_cells(start)
        self._times_ms = [0]
        self._peaks = [self._open_now]  # each new highest count, reached at the time in `_times_ms`

    @property
    def most_open(self) -> int:
        """The most cells that have been open so far."""
        return self._peaks[-1]

    def follow(self, snapshot: Snapshot) -> None:
        """Record the game's next snapshot. Only the rows that have changed are counted again."""
        for row in changed_rows(self._last, snapshot):
            self._open_now += count_open_in_row(snapshot.rows[row]) - count_open_in_row(self._last.rows[row])
        self._last = snapshot
        if self._open_now > self.most_open:
            self._times_ms.append(snapshot.time_ms)
            self._peaks.append(self._open_now)

    def cells_at(self, time_ms: int) -> int:
        """Return the most cells that had been open by this time."""
        return self._peaks[bisect_right(self._times_ms, time_ms) - 1]

    def reached_ms(self, cells: int) -> int | None:
        """Return when so many cells were first open, or None if they never were."""
        index = bisect_left(self._peaks, cells)
        return self._times_ms[index] if index < len(self._peaks) else None


def changed_rows(before: Snapshot, after: Snapshot) -> Iterator[int]:
    """Yield the index of each row that differs. Snapshots share unchanged rows, so identity is enough."""
    return compress(count(), map(is_not, before.rows, after.rows))
