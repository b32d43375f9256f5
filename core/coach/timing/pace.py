"""How far a game had come at each moment, how fast it was going, and where it was slowest."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from core.budget import Budget
from core.geometry import connected_groups
from core.layout import Layout
from core.masks import byte_mask
from core.metrics import Metrics, island_masks, zero_rows
from core.records.record import Record
from core.records.timeline import Timeline
from core.snapshot import Clicks
from core.symbols import NONZERO_DIGITS

_WINDOWS_PER_GAME = 20
_SHORTEST_WINDOW_MS = 1000
_MAX_SLOW_SPOTS = 10
_SLOW_FACTOR = 2


class Pace:
    """A game's figures at each moment. The pace is the 3BV per second in a short window round that moment."""

    def __init__(self, record: Record, budget: Budget | None = None) -> None:
        budget = budget or Budget()
        end = record.play()
        self.time_ms = end.snapshot.time_ms
        self._times = [0]
        self._solved = [0]
        self._clicks = [Clicks()]
        counter = _Solved3BVCounter(end.layout) if end.layout else None
        self.three_bv = counter.three_bv if counter else 0
        for step in record.steps():
            budget.check()
            if counter and step.event_index == 0:
                self._solved[0] = counter.solved_in(step.before.rows)
            self._times.append(step.after.time_ms)
            self._solved.append(counter.solved_in(step.after.rows) if counter else 0)
            self._clicks.append(step.after.clicks)

    def metrics_at(self, time_ms: int, *, events: int | None = None) -> Metrics:
        """Return the figures so far. Where several moves share a time, `events` says how many are made."""
        made = self._events_by(time_ms) if events is None else min(self._events_by(time_ms), events)
        return Metrics(
            three_bv=self.three_bv, solved_3bv=self._solved[made], time_ms=time_ms, clicks=self._clicks[made]
        )

    def at(self, time_ms: float) -> float:
        """Return the pace at a moment. A game that took no time has a pace of 0."""
        half = max(self.time_ms / _WINDOWS_PER_GAME, _SHORTEST_WINDOW_MS) / 2
        start = max(time_ms - half, 0)
        end = min(time_ms + half, self.time_ms)
        if end <= start:
            return 0.0
        gained = self._solved[self._events_by(end)] - self._solved[self._events_by(start)]
        return max(1000 * gained / (end - start), 0.0)  # an undo gives 3BV back

    def _events_by(self, time_ms: float) -> int:
        """Return how many of the record's events had happened by this time."""
        return bisect_right(self._times, time_ms) - 1


class _Solved3BVCounter:
    """Counts solved 3BV as `metrics.measure` does, but looks only at the rows that have changed."""

    def __init__(self, layout: Layout) -> None:
        self._islands = list(island_masks(layout))
        self._zeros_in_row: dict[int, list[tuple[int, int, int]]] = defaultdict(list)
        self._zeros_left: list[int] = []  # by opening
        for opening, runs in enumerate(connected_groups(zero_rows(layout))):
            self._zeros_left.append(sum(high - low for _, low, high in runs))
            for row, low, high in runs:
                self._zeros_in_row[row].append((opening, low, high))
        self.three_bv = len(self._zeros_left) + sum(row.bit_count() for row in self._islands)
        self._rows: Sequence[str] = ("#" * layout.grid.columns,) * layout.grid.rows
        self._solved = 0

    def solved_in(self, rows: Sequence[str]) -> int:
        """Return the 3BV that is solved on the board with these rows."""
        if rows is not self._rows:
            for row, (old, new) in enumerate(zip(self._rows, rows, strict=True)):
                if old is not new:
                    self._update_row(row, old, new)
            self._rows = rows
        return self._solved

    def _update_row(self, row: int, old: str, new: str) -> None:
        """Adjust the count for one changed row. An opening is solved once all its zeros are open."""
        islands = self._islands[row]
        self._solved += (islands & byte_mask(new, NONZERO_DIGITS)).bit_count()
        self._solved -= (islands & byte_mask(old, NONZERO_DIGITS)).bit_count()
        for opening, low, high in self._zeros_in_row[row]:
            opened = new.count("0", low, high) - old.count("0", low, high)
            if opened:
                was_solved = self._zeros_left[opening] == 0
                self._zeros_left[opening] -= opened
                is_solved = self._zeros_left[opening] == 0
                self._solved += is_solved - was_solved


def slow_spots(timeline: Timeline) -> list[int]:
    """Return the places in the timeline at which the longest unusual pauses began, in the game's order."""
    times = [0, *(change.after.time_ms for change in timeline.changes)]
    waits = {place: end - start for place, (start, end) in enumerate(pairwise(times)) if end > start}
    usual = median(waits.values()) if waits else 0
    slow = [place for place, ms in waits.items() if ms >= _SLOW_FACTOR * usual]
    slow.sort(key=lambda place: -waits[place])
    return sorted(slow[:_MAX_SLOW_SPOTS])
