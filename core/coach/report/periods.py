"""The periods of a career on one board: steady gains, plateaus, sudden steps and changes of style.

All times are at equal 3BV. docs/coach.md explains the method.
"""

from array import array
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from itertools import accumulate, pairwise
from math import ceil, exp, sqrt
from typing import Literal, NamedTuple

from core.coach.report.played import PlayedGame
from core.coach.report.scatter import clipped_logs, day_sizes, mean, measure_scatter, times_at_equal_3bv
from core.coach.report.segments import MIN_OBSERVATIONS, FittedLine, Series, WeightedPoint, segment
from core.coach.report.style import FigureChange, changed_figures, flag_switches, no_flag_share

Trend = Literal["level", "gain", "decline"]
Event = Literal["took up flags", "dropped flags", "moved to Sapper", "gap"]

_STANDARD_ERRORS = 3
_MIN_CHANGE = 0.02  # a smaller share of the time is not worth telling
_DATE_TOLERANCE = 6  # in chi-squared: how much better another date may fit a step than its cause's date
_NEARBY_WINS = 5  # an event this close to a step went with it
_MIN_GAP = timedelta(days=30)
# A slope's ends are told by the mean of as many wins as it takes to move by this share, within limits.
_END_DRIFT = 0.03
_MAX_END_WINS = 100
_MIN_DAYS = 8  # a career of fewer days is cut into runs of wins as well
_RUNS = 12


class PeriodStep(NamedTuple):
    """A clear difference between the end of one period and the start of the next."""

    ms: float  # above 0 for a setback
    is_explained: bool  # whether it came just when the style changed, and nothing else did
    went_with: list[FigureChange]


class Period(NamedTuple):
    """A run of wins whose times stayed level, or changed steadily from `start_ms` to `end_ms`."""

    wins: Sequence[PlayedGame]
    time_ms: float  # the mean
    start_ms: float
    end_ms: float
    sample_size: int  # how many wins `start_ms` and `end_ms` are each the mean of
    events: Sequence[Event] = ()  # what happened as it began
    step: PeriodStep | None = None
    wins_back: datetime | None = None  # the date of the setback that has been made good by its end

    @property
    def trend(self) -> Trend:
        if self.start_ms == self.end_ms:
            return "level"
        return "gain" if self.end_ms < self.start_ms else "decline"

    @property
    def no_flag_share(self) -> float:
        return no_flag_share(self.wins)

    @property
    def went_with(self) -> list[FigureChange]:
        """The figures that differ between the first and the last third of a gain or a decline."""
        if self.trend == "level":
            return []
        third = ceil(len(self.wins) / 3)
        return changed_figures(self.wins[:third], self.wins[-third:])


def find_periods(wins: Sequence[PlayedGame]) -> list[Period]:
    """Return the periods of `ranked_wins`, oldest first. With too few wins there are none."""
    if len(wins) < MIN_OBSERVATIONS:
        return []
    career = _Career(wins)
    periods = [career.period(start, end) for start, end in pairwise(career.edges)]
    for index in range(1, len(periods)):
        periods[index] = career.with_opening(periods[index - 1], periods[index], index)
    return list(career.split_at_recoveries(periods))


class _Career:
    """A career's times, divided into segments. An edge is the index of a day, and an offset that of a win."""

    def __init__(self, wins: Sequence[PlayedGame]) -> None:
        self._wins = wins
        logs = clipped_logs(times_at_equal_3bv(wins))
        self._times = array("d", map(exp, logs))
        self._switches = flag_switches(wins)
        # A day is one point, since its games share the player's form.
        sizes = day_sizes(wins)
        offsets = {0, *accumulate(sizes), *self._switches}
        if len(sizes) < _MIN_DAYS:
            offsets.update(range(0, len(wins), ceil(len(wins) / _RUNS)))
        starts = sorted(offsets)
        days = [logs[start:end] for start, end in pairwise(starts)]
        scatter = measure_scatter(days)
        if len(sizes) < _MIN_DAYS:
            scatter = scatter.with_assumed_form()
        points = [
            WeightedPoint(start + len(day) / 2, mean(day), scatter.weight(len(day)), len(day))
            for start, day in zip(starts, days, strict=False)
        ]
        self._series, self.edges = segment(points, [starts.index(switch) for switch in self._switches])

    def period(self, start: int, end: int) -> Period:
        """Return the period between two edges, as yet with no word on how it began."""
        first = self._series.offsets[start]
        last = self._series.offsets[end]
        line = self._series.fit(start, end)
        wins = self._wins[first:last]
        times = self._times[first:last]
        time_ms = mean(times)
        if line.slope:
            count = max(min(round(_END_DRIFT / abs(line.slope)), _MAX_END_WINS), MIN_OBSERVATIONS)
            count = min(count, ceil(len(wins) / 3))
            start_ms = mean(times[:count])
            end_ms = mean(times[-count:])
            if (end_ms - start_ms) * line.slope > 0 and abs(end_ms - start_ms) >= _MIN_CHANGE * time_ms:
                return Period(wins, time_ms, start_ms, end_ms, count)
        return Period(wins, time_ms, time_ms, time_ms, len(wins))

    def with_opening(self, previous: Period, period: Period, index: int) -> Period:
        """Return the period at this index with the events and the step that it began with."""
        start, cut, end = self.edges[index - 1 : index + 2]
        series = self._series
        offset = series.offsets[cut]
        events = self._events_at(offset)
        step_ms = period.start_ms - previous.end_ms
        is_clear = _is_clear_step(series.fit(start, cut), series.fit(cut, end), offset, step_ms)
        if not is_clear or abs(step_ms) < _MIN_CHANGE * previous.end_ms:
            return period._replace(events=events)
        is_explained = offset in self._switches and len(events) == 1
        is_explained = is_explained and _is_step_dated_here(series, start, cut, end, step_ms)
        before = previous.wins[-ceil(len(previous.wins) / 3) :]
        after = period.wins[: ceil(len(period.wins) / 3)]
        return period._replace(
            events=events, step=PeriodStep(step_ms, is_explained, changed_figures(before, after))
        )

    def split_at_recoveries(self, periods: Sequence[Period]) -> Iterator[Period]:
        """Yield the periods, marking each that wins back a setback, and ending a gain where it does."""
        old_ms = 0.0
        setback = None
        for period, (start, end) in zip(periods, pairwise(self.edges), strict=True):
            if period.step and period.step.ms > 0 and setback is None:
                old_ms = period.start_ms - period.step.ms
                setback = period.wins[0].date
            if setback is None or period.end_ms > old_ms * (1 + _MIN_CHANGE / 2):
                yield period
            else:
                yield from self._split_at_level(period._replace(wins_back=setback), start, end, old_ms)
                setback = None

    def _split_at_level(self, period: Period, start: int, end: int, level_ms: float) -> list[Period]:
        """Return a gain as the periods before and after it passes a level, or whole if either is slight."""
        if not period.end_ms * (1 + _MIN_CHANGE) < level_ms < period.start_ms:
            return [period]
        first = self._series.offsets[start]
        times = self._times[first : first + len(period.wins)]
        line = self._series.fit(start, end)
        cut = sum(exp(line.at(first + index)) > level_ms for index in range(len(times)))
        if min(cut, len(times) - cut) < MIN_OBSERVATIONS:
            return [period]
        return [
            period._replace(wins=period.wins[:cut], time_ms=mean(times[:cut]), end_ms=level_ms),
            Period(period.wins[cut:], mean(times[cut:]), level_ms, period.end_ms, period.sample_size),
        ]

    def _events_at(self, offset: int) -> list[Event]:
        """Return what happened at this win, or within a few of it."""
        events: list[Event] = []
        if offset in self._switches:
            events.append("dropped flags" if self._wins[offset].no_flag else "took up flags")
        nearby = self._wins[max(offset - _NEARBY_WINS, 0) : offset + _NEARBY_WINS]
        imported = [win.imported for win in nearby]
        if imported[0] and not imported[-1] and imported == sorted(imported, reverse=True):
            events.append("moved to Sapper")
        if any(later.date - earlier.date >= _MIN_GAP for earlier, later in pairwise(nearby)):
            events.append("gap")
        return events


def _is_clear_step(before: FittedLine, after: FittedLine, offset: int, direction: float) -> bool:
    """Return whether two lines are further apart at `offset` than chance allows, and in this direction."""
    gap = after.at(offset) - before.at(offset)
    noise = sqrt(before.variance_at(offset) + after.variance_at(offset))
    return gap * direction > 0 and abs(gap) > _STANDARD_ERRORS * noise


def _is_step_dated_here(series: Series, start: int, cut: int, end: int, direction: float) -> bool:
    """Return whether neither a steady trend nor a step on another day would do instead of a step at `cut`."""
    _, before = series.fits(start, cut)
    _, after = series.fits(cut, end)
    if not _is_clear_step(before, after, series.offsets[cut], direction):
        return False
    costs = {edge: series.cost(start, edge) + series.cost(edge, end) for edge in range(start + 1, end)}
    return costs[cut] <= min(costs.values()) + _DATE_TOLERANCE
