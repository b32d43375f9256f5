"""How long the hand needed for each click, as against the head."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from math import log2
from typing import NamedTuple

from core.grid import Cell
from core.records.track import UNITS, Track

_ENOUGH = 5  # clicks of one kind, to take a player's own pace from
_USUAL_BEAT_MS, _SLOWEST_BEAT_MS = 250, 400
_USUAL_DOUBLING_MS, _SLOWEST_DOUBLING_MS = 100, 300
_REST_MS = 150  # a pointer that stays on one cell for longer has stopped
_OVERSHOOT = 1  # cells past the target, which still belong to the run
_FAR = 3  # cells; shorter trips say too little of how travel grows with distance


class Trip(NamedTuple):
    """The way from one click to the next, on the clock of the record's events."""

    start_ms: int
    end_ms: int
    origin: Cell | None
    target: Cell | None  # None for a click that was on no cell

    @property
    def ms(self) -> int:
        return self.end_ms - self.start_ms

    @property
    def cells(self) -> int:
        return _cells_apart(self.origin, self.target) if self.origin and self.target else 0


def _cells_apart(one: Cell, other: Cell) -> int:
    """Count the steps between two cells, where a step may be diagonal."""
    return max(abs(one.row - other.row), abs(one.column - other.column))


class Hand:
    """A player's hand in one game, learnt from that game's quick clicks, which had little thought in them.

    The beat is the time for a click on a neighbouring cell. A longer trip adds the pointer's run to the
    cell. Without a track, it adds a fixed time for each doubling of the distance, as Fitts's law has it.
    """

    def __init__(self, effective_trips: Sequence[Trip], track: Track) -> None:
        near = [trip.ms for trip in effective_trips if trip.cells <= 1]
        self._beat_ms = _quick(near, _USUAL_BEAT_MS, _SLOWEST_BEAT_MS)
        far = [(trip.ms - self._beat_ms) / log2(trip.cells) for trip in effective_trips if trip.cells >= _FAR]
        self._doubling_ms = _quick(far, _USUAL_DOUBLING_MS, _SLOWEST_DOUBLING_MS)
        self._entered_ms, self._entered = _cells_entered(track)

    def needs_ms(self, trip: Trip) -> int:
        """Return the part of a trip that went on moving and clicking."""
        run_ms = self._tracked_run_ms(trip)
        if run_ms is None:
            run_ms = self._doubling_ms * log2(max(trip.cells, 1))
        return min(round(self._beat_ms + run_ms), trip.ms)

    def _tracked_run_ms(self, trip: Trip) -> float | None:
        """Time the last unbroken run towards the target. None means that the pointer did not go there."""
        times, cells, target = self._entered_ms, self._entered, trip.target
        first, last = bisect_left(times, trip.start_ms), bisect_right(times, trip.end_ms) - 1
        if last < first or target is None or cells[last] != target:
            return None
        start = last
        while start > first and times[start] - times[start - 1] <= _REST_MS:
            distance = _cells_apart(cells[start], target)
            was_moving_away = _cells_apart(cells[start - 1], target) < distance
            if was_moving_away and distance > _OVERSHOOT:
                break
            start -= 1
        return times[last] - times[start]


def _quick(times: Sequence[float], usual: float, slowest: float) -> float:
    """Return the lower quartile. A player who thinks before every click is held to `slowest`."""
    if len(times) < _ENOUGH:
        return usual
    return min(max(sorted(times)[len(times) // 4], 0), slowest)


def _cells_entered(track: Track) -> tuple[list[int], list[Cell]]:
    """Reduce a track to when it entered each cell, so that a terminal's and a desktop's read alike."""
    times: list[int] = []
    cells: list[Cell] = []
    for at_ms, x, y in track.points:
        cell = Cell(int(y // UNITS), int(x // UNITS))
        if not cells or cell != cells[-1]:
            times.append(at_ms)
            cells.append(cell)
    return times, cells
