"""Any number of games, brought down to what a chart can show."""

from collections.abc import Sequence
from datetime import datetime
from itertools import accumulate, pairwise
from typing import NamedTuple

from app.store.history.progress import ProgressSeries

_MOST_POINTS = 240
_MOST_COMPARED = 100
_FEWEST_COMPARED = 3
_FEWEST_FOR_A_RATE = 20


class Unit(NamedTuple):
    factor: float  # from the stored figure to the one shown
    sign: str
    most: float | None = None  # where the scale must end


class FirstAndLastMeans(NamedTuple):
    """The means of the first and the last `games` games."""

    games: int
    first: float
    last: float


class Series(NamedTuple):
    """A point is one game, or the mean of a run of them where there are many. The oldest comes first."""

    caption: str
    unit: Unit
    noun: str
    games: int
    dots: Sequence[float]  # empty for a rate, where a game is only 0 or 1
    trend: Sequence[float]
    dates: Sequence[datetime]
    change: FirstAndLastMeans | None


def summarised(
    progress: ProgressSeries, caption: str, unit: Unit, noun: str, *, is_rate: bool = False
) -> Series:
    """The trend at a point is the mean of the fifth of all games that lie nearest to it."""
    games = len(progress.values)
    sums = [0, *accumulate(progress.values)]

    def mean(start: int, end: int) -> float:
        start, end = max(start, 0), min(end, games)
        return unit.factor * (sums[end] - sums[start]) / (end - start)

    points = min(games, _MOST_POINTS)
    runs = list(pairwise(games * point // points for point in range(points + 1)))
    reach = max(games // 10, _FEWEST_FOR_A_RATE // 2 if is_rate else 1)
    compared = min(games // 2, _MOST_COMPARED)
    change = None
    if compared >= _FEWEST_COMPARED:
        change = FirstAndLastMeans(compared, mean(0, compared), mean(games - compared, games))
    return Series(
        caption,
        unit,
        noun,
        games,
        dots=[] if is_rate else [mean(start, end) for start, end in runs],
        trend=[mean(start - reach, end + reach) for start, end in runs],
        dates=[progress.when(start) for start, _ in runs[:-1]] + [progress.when(games - 1)],
        change=change,
    )
