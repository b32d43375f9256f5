"""Times at equal 3BV, and how far they scatter by chance: from game to game, and from day to day."""

from array import array
from collections.abc import Sequence
from itertools import groupby, pairwise
from math import fsum, log
from typing import NamedTuple

from core.coach.report.played import PlayedGame

_NEIGHBOURS = 4  # on each side of a game, to tell whether it is an outlier
_OUTLIER_DEVIATIONS = 3
_MIN_DEVIATION = 0.01
_MEDIAN_GAP_IN_DEVIATIONS = 0.954  # between two draws from a normal distribution
# Until there are days enough to measure it, form is taken to vary half as much as single games do.
_ASSUMED_FORM_VARIANCE = 0.25
_ASSUMED_DAYS = 4


class Scatter(NamedTuple):
    """The variance of the logarithm of a time: that of one game, and that of a day's form."""

    game: float
    day: float

    def weight(self, games: int) -> float:
        """Return one over the variance of the mean of a day with this many games."""
        return 1 / (self.day + self.game / games)

    def with_assumed_form(self) -> "Scatter":
        """Return the scatter with no less form than is assumed, since runs within a day cannot show it."""
        return self._replace(day=max(self.day, _ASSUMED_FORM_VARIANCE * self.game))

    def of_mean(self, day_sizes: Sequence[int]) -> float:
        """Return the variance of the mean of all the games of days with these numbers of games."""
        return fsum(size**2 / self.weight(size) for size in day_sizes) / sum(day_sizes) ** 2


def mean(values: Sequence[float]) -> float:
    """Return the mean. The `statistics` module would take longer to import than a report takes to make."""
    return fsum(values) / len(values)


def variance_of_mean(values: Sequence[float]) -> float:
    """Return the square of the standard error of the mean of two or more values."""
    centre = mean(values)
    return fsum((value - centre) ** 2 for value in values) / (len(values) - 1) / len(values)


def times_at_equal_3bv(wins: Sequence[PlayedGame]) -> Sequence[float]:
    """Return the time that each win would have taken on a board of the mean 3BV of them all.

    Time grows as a power of 3BV. The power is fitted to the differences between one win and the next,
    which the player's progress hardly touches.
    """
    spread = 0.0
    covariance = 0.0
    for earlier, later in pairwise(wins):
        growth = log(later.three_bv / earlier.three_bv)
        spread += growth**2
        covariance += growth * log(later.time_ms / earlier.time_ms)
    power = min(max(covariance / spread, 0), 1) if spread else 0
    usual = mean([win.three_bv for win in wins])
    return array("d", (win.time_ms * (usual / win.three_bv) ** power for win in wins))


def clipped_logs(times: Sequence[float]) -> Sequence[float]:
    """Return the logarithm of each of two or more times, with outliers pulled in towards their neighbours."""
    logs = array("d", map(log, times))
    gaps = sorted(abs(later - earlier) for earlier, later in pairwise(logs))
    deviation = max(gaps[len(gaps) // 2] / _MEDIAN_GAP_IN_DEVIATIONS, _MIN_DEVIATION)
    limit = _OUTLIER_DEVIATIONS * deviation
    clipped = array("d")
    for index, value in enumerate(logs):
        nearby = sorted(logs[max(index - _NEIGHBOURS, 0) : index + _NEIGHBOURS + 1])
        median = nearby[len(nearby) // 2]
        clipped.append(min(max(value, median - limit), median + limit))
    return clipped


def day_sizes(wins: Sequence[PlayedGame]) -> list[int]:
    """Return the number of wins on each day that has any."""
    return [len(list(day)) for _, day in groupby(wins, lambda win: win.date.date())]


def measure_scatter(days: Sequence[Sequence[float]]) -> Scatter:
    """Return the scatter of values that are grouped by day. Comparing neighbours leaves trends out."""
    within = [(later - earlier) ** 2 / 2 for day in days for earlier, later in pairwise(day)]
    between = [(mean(later) - mean(earlier)) ** 2 / 2 for earlier, later in pairwise(days)]
    if len(within) < len(between) / 4:  # about one game a day, so form and luck cannot be told apart
        within = between
    game = max(mean(within), _MIN_DEVIATION**2)
    luck = [game * (1 / len(earlier) + 1 / len(later)) / 2 for earlier, later in pairwise(days)]
    # The largest gap may be the very change that is being looked for.
    form = sorted(gap - by_luck for gap, by_luck in zip(between, luck, strict=True))[:-1]
    assumed = [_ASSUMED_FORM_VARIANCE * game] * _ASSUMED_DAYS
    return Scatter(game, max(mean(form + assumed), 0))
