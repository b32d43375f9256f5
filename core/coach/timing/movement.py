"""How much of the time before each click went on moving the pointer and clicking, and not on thinking."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from math import log2
from typing import NamedTuple

from core.geometry import distance
from core.grid import Cell
from core.records.path import cells_entered
from core.records.track import PointerTrack

_MIN_SAMPLES = 5  # clicks of one kind, to take a player's own pace from
_DEFAULT_CLICK_MS = 250
_MAX_CLICK_MS = 400
_DEFAULT_DOUBLING_MS = 100
_MAX_DOUBLING_MS = 300
REST_MS = 150  # a pointer that stays on one cell for longer has stopped
_OVERSHOOT = 1  # cells past the target, which still belong to the run
_FAR = 3  # cells; shorter trips say too little of how travel grows with distance


class PointerTrip(NamedTuple):
    """The pointer's trip from one click to the next, on the clock of the record's events."""

    start_ms: int
    end_ms: int
    origin: Cell | None
    target: Cell | None  # None for a click that was on no cell

    @property
    def ms(self) -> int:
        return self.end_ms - self.start_ms

    @property
    def cells(self) -> int:
        """The distance in cells, or 0 if either end is on no cell."""
        return distance(self.origin, self.target) if self.origin and self.target else 0


class MovementModel:
    """Estimates a player's time to move and click, from their quickest clicks in the game.

    A click on a neighbouring cell takes a fixed time. A longer trip adds the pointer's travel, from its
    track. With no track, it adds a fixed time for each doubling of the distance (Fitts's law).
    """

    def __init__(self, effective_trips: Sequence[PointerTrip], track: PointerTrack) -> None:
        near = [trip.ms for trip in effective_trips if trip.cells <= 1]
        self._click_ms = _lower_quartile(near, _DEFAULT_CLICK_MS, _MAX_CLICK_MS)
        far = [
            (trip.ms - self._click_ms) / log2(trip.cells) for trip in effective_trips if trip.cells >= _FAR
        ]
        self._doubling_ms = _lower_quartile(far, _DEFAULT_DOUBLING_MS, _MAX_DOUBLING_MS)
        self._entered_ms, self._entered_cells = cells_entered(track)

    def movement_ms(self, trip: PointerTrip) -> int:
        """Return the part of a trip that went on moving and clicking."""
        travel_ms = self._tracked_travel_ms(trip)
        if travel_ms is None:
            travel_ms = self._doubling_ms * log2(max(trip.cells, 1))
        return min(round(self._click_ms + travel_ms), trip.ms)

    def _tracked_travel_ms(self, trip: PointerTrip) -> float | None:
        """Return the time of the pointer's last unbroken run to the target, or None if not tracked."""
        times = self._entered_ms
        cells = self._entered_cells
        target = trip.target
        first = bisect_left(times, trip.start_ms)
        last = bisect_right(times, trip.end_ms) - 1
        if last < first or target is None or cells[last] != target:
            return None
        start = last
        while start > first and times[start] - times[start - 1] <= REST_MS:
            cells_away = distance(cells[start], target)
            was_moving_away = distance(cells[start - 1], target) < cells_away
            if was_moving_away and cells_away > _OVERSHOOT:
                break
            start -= 1
        return times[last] - times[start]


def _lower_quartile(times: Sequence[float], default: float, maximum: float) -> float:
    """Return the lower quartile of the times, at most `maximum`, or `default` if there are too few."""
    if len(times) < _MIN_SAMPLES:
        return default
    return min(max(sorted(times)[len(times) // 4], 0), maximum)
