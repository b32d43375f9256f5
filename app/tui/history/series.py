"""What can be charted, and how any number of games is reduced to the points of a chart."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from app.store.history.filters import GameFilter
from app.store.history.history import History
from app.store.history.review_cache import FinishedGame
from app.store.history.tallies import Measure, ProgressSeries
from core.coach.judgement import MISTAKES
from core.coach.report.periods import find_periods
from core.coach.report.played import ranked_wins

_MAX_POINTS = 240
_MAX_REVIEWED_GAMES = 300
_MIN_GAMES_COMPARED = 3
_MAX_GAMES_COMPARED = 100
_MIN_GAMES_FOR_A_RATE = 20


class ChartUnit(NamedTuple):
    """How a stored figure is shown on a chart's axis."""

    factor: float  # what the stored figure is multiplied by
    suffix: str
    maximum: float | None = None  # where the axis must end


class ChartTopic(NamedTuple):
    """A figure that can be charted: a `measure` of the index, or else the sum of some `review_keys`."""

    name: str
    caption: str
    unit: ChartUnit
    measure: Measure | None = None
    review_keys: tuple[str, ...] = ()  # keys of a review's summary

    @property
    def needs_reviews(self) -> bool:
        return self.measure is None


class FirstAndLastMeans(NamedTuple):
    """The means of the first and the last `games` games."""

    games: int
    first: float
    last: float


class ChartPeriod(NamedTuple):
    """One of the report's periods, as a chart needs it."""

    began: datetime
    is_sudden: bool  # it began with a step or an event, which a trend must not smooth over
    start_ms: float
    end_ms: float


class ChartSeries(NamedTuple):
    """The points of a chart, oldest first. A point is one game, or the mean of a run of games."""

    caption: str
    unit: ChartUnit
    noun: str  # "game" or "win"
    games: int
    dots: Sequence[float]  # empty for a rate, where a game is only 0 or 1
    trend: Sequence[float]
    dates: Sequence[datetime]
    change: FirstAndLastMeans | None
    period_starts: Sequence[int] = ()  # the index of the first point of each period but the first


_SECONDS = ChartUnit(0.001, " s")
_PERCENT = ChartUnit(100, "%")
_CHANCE = ChartUnit(100, "%", maximum=100)
_PLAIN = ChartUnit(1, "")

WIN_TIME = ChartTopic("Time", "Time of a win", _SECONDS, "time")
CHART_TOPICS = (
    WIN_TIME,
    ChartTopic("Speed", "3BV a second", _PLAIN, "speed"),
    ChartTopic("Efficiency", "3BV a click", _PERCENT, "efficiency"),
    ChartTopic("Win rate", "Share of games won", _CHANCE, "win_rate"),
    ChartTopic("Mistakes", "Mistakes a game", _PLAIN, review_keys=tuple(kind.value for kind in MISTAKES)),
    ChartTopic("Survival", "Chance of surviving", _CHANCE, review_keys=("survival",)),
    ChartTopic("Waits", "Longest wait", _SECONDS, review_keys=("longest_pause_ms",)),
    ChartTopic("Wasted clicks", "Wasted clicks a game", _PLAIN, review_keys=("wasted_clicks",)),
)


def charted_games(history: History, game_filter: GameFilter) -> list[FinishedGame]:
    """Return the games whose reviews are charted, oldest first."""
    return history.finished_games(game_filter, limit=_MAX_REVIEWED_GAMES)


def load_series(history: History, game_filter: GameFilter, topic: ChartTopic) -> ChartSeries | None:
    """Return a topic's chart of the games that pass the filter, or None if there is nothing to chart."""
    if topic.measure is None:
        points = []
        for game, review in history.reviews.get(charted_games(history, game_filter)).items():
            value = sum(review.summary.get(key, 0) for key in topic.review_keys)
            points.append((game.date, value))
        progress = ProgressSeries.of(points)
    elif game_filter.is_one_size:
        progress = history.progress(game_filter, topic.measure)
    else:
        return None
    if not progress.values:
        return None
    is_rate = topic.measure == "win_rate"
    noun = "game" if is_rate or topic.needs_reviews else "win"
    periods: Sequence[ChartPeriod] = ()
    if game_filter.is_one_size:
        times = progress if topic is WIN_TIME else history.progress(game_filter, "time")
        if times.values:
            periods = _periods(history, replace(game_filter, result="won"), times)
    series = downsample(progress, topic.caption, topic.unit, noun, is_rate=is_rate, periods=periods)
    return with_period_lines(series, periods) if topic is WIN_TIME else series


@lru_cache(maxsize=1)
def _periods(history: History, game_filter: GameFilter, _times: ProgressSeries) -> list[ChartPeriod]:
    """Return the report's periods. They are cached until the times of the wins change."""
    return [
        ChartPeriod(period.wins[0].date, bool(period.step or period.events), period.start_ms, period.end_ms)
        for period in find_periods(ranked_wins(history.played_games(game_filter)))
    ]


def with_period_lines(series: ChartSeries, periods: Sequence[ChartPeriod]) -> ChartSeries:
    """Return a series of times whose trend is the report's: a straight line for each of several periods."""
    edges = [0, *series.period_starts, len(series.trend)]
    if len(periods) < 2 or len(periods) != len(edges) - 1:  # dates that run backwards can hide a start
        return series
    trend = []
    for period, (start, end) in zip(periods, pairwise(edges), strict=True):
        rise = (period.end_ms - period.start_ms) / max(end - start - 1, 1)
        trend += [series.unit.factor * (period.start_ms + rise * point) for point in range(end - start)]
    return series._replace(trend=trend)


def downsample(
    progress: ProgressSeries,
    caption: str,
    unit: ChartUnit,
    noun: str,
    *,
    is_rate: bool = False,
    periods: Sequence[ChartPeriod] = (),
) -> ChartSeries:
    """Return one figure for each game as a chart's points, with a moving average over a fifth of them all.

    The average never reaches across the sudden start of a period.
    """
    games = len(progress.values)
    running_sums = [0, *accumulate(progress.values)]

    def mean(start: int, end: int) -> float:
        """Return the mean of the games from `start` to just before `end`, in the chart's unit."""
        return unit.factor * (running_sums[end] - running_sums[start]) / (end - start)

    points = min(games, _MAX_POINTS)
    boundaries = [games * point // points for point in range(points + 1)]
    runs = list(pairwise(boundaries))
    min_radius = _MIN_GAMES_FOR_A_RATE // 2 if is_rate else 1
    trend_radius = max(games // 10, min_radius)
    firsts = {period: bisect_left(range(games), period.began, key=progress.when) for period in periods[1:]}
    firsts = {period: first for period, first in firsts.items() if 0 < first < games}
    walls = [0, *sorted(first for period, first in firsts.items() if period.is_sudden), games]

    def trend(start: int, end: int) -> float:
        """Return the moving average at a run of games. Its window stops at the walls."""
        index = bisect_right(walls, start)
        return mean(max(start - trend_radius, walls[index - 1]), min(end + trend_radius, walls[index]))

    compared = min(games // 2, _MAX_GAMES_COMPARED)
    change = None
    if compared >= _MIN_GAMES_COMPARED:
        change = FirstAndLastMeans(compared, mean(0, compared), mean(games - compared, games))
    dates = [progress.when(start) for start, _ in runs]
    dates[-1] = progress.when(games - 1)
    return ChartSeries(
        caption,
        unit,
        noun,
        games,
        dots=[] if is_rate else [mean(start, end) for start, end in runs],
        trend=[trend(start, end) for start, end in runs],
        dates=dates,
        change=change,
        period_starts=[bisect_left(boundaries, first) for first in firsts.values()],
    )
