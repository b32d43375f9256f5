"""What can be charted, and how any number of games is reduced to the points of a chart."""

from collections.abc import Sequence
from datetime import datetime
from itertools import accumulate, pairwise
from typing import NamedTuple

from app.store.history.filters import GameFilter
from app.store.history.history import History
from app.store.history.review_cache import FinishedGame
from app.store.history.tallies import Measure, ProgressSeries
from core.coach.judgement import MISTAKES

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
    return downsample(progress, topic.caption, topic.unit, noun, is_rate=is_rate)


def downsample(
    progress: ProgressSeries, caption: str, unit: ChartUnit, noun: str, *, is_rate: bool = False
) -> ChartSeries:
    """Return one figure for each game as a chart's points, with a moving average over a fifth of them all."""
    games = len(progress.values)
    running_sums = [0, *accumulate(progress.values)]

    def mean(start: int, end: int) -> float:
        """Return the mean of the games from `start` to just before `end`, in the chart's unit."""
        start = max(start, 0)
        end = min(end, games)
        return unit.factor * (running_sums[end] - running_sums[start]) / (end - start)

    points = min(games, _MAX_POINTS)
    boundaries = [games * point // points for point in range(points + 1)]
    runs = list(pairwise(boundaries))
    min_radius = _MIN_GAMES_FOR_A_RATE // 2 if is_rate else 1
    trend_radius = max(games // 10, min_radius)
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
        trend=[mean(start - trend_radius, end + trend_radius) for start, end in runs],
        dates=dates,
        change=change,
    )
