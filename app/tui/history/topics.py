"""What can be charted."""

from typing import NamedTuple

from app.store.history.filters import GameFilter
from app.store.history.history import History
from app.store.history.progress import Measure, ProgressSeries
from app.store.history.review_cache import FinishedGame
from app.tui.history.series import Series, Unit, summarised
from core.coach.judgement import MISTAKES

_CHARTED_REVIEWS = 300
_SECONDS, _PERCENT, _PLAIN = Unit(0.001, " s"), Unit(100, "%"), Unit(1, "")
_CHANCE = _PERCENT._replace(most=100)


class Topic(NamedTuple):
    name: str
    caption: str
    unit: Unit
    measure: Measure | None = None  # a figure of the index, or else
    review_keys: tuple[str, ...] = ()  # the figures of a review's summary to add up


TIME = Topic("Time", "Time of a win", _SECONDS, "time")
TOPICS = (
    TIME,
    Topic("Speed", "3BV a second", _PLAIN, "speed"),
    Topic("Efficiency", "3BV a click", _PERCENT, "efficiency"),
    Topic("Win rate", "Share of games won", _CHANCE, "win_rate"),
    Topic("Mistakes", "Mistakes a game", _PLAIN, review_keys=tuple(each.value for each in MISTAKES)),
    Topic("Survival", "Chance of surviving", _CHANCE, review_keys=("survival",)),
    Topic("Waits", "Longest wait", _SECONDS, review_keys=("longest_pause_ms",)),
    Topic("Wasted clicks", "Wasted clicks a game", _PLAIN, review_keys=("wasted_clicks",)),
)


def charted_games(history: History, wanted: GameFilter) -> list[FinishedGame]:
    """Return the games whose reviews are charted, oldest first."""
    return history.finished_games(wanted, limit=_CHARTED_REVIEWS)


def series_of(history: History, wanted: GameFilter, topic: Topic) -> Series | None:
    """Return None where there is nothing to chart."""
    if topic.measure is None:
        points = []
        for game, review in history.reviews.get(charted_games(history, wanted)).items():
            value = sum(review.summary.get(key, 0) for key in topic.review_keys)
            points.append((game.date, value))
        progress = ProgressSeries.of(points)
    elif wanted.is_one_size:
        progress = history.progress(wanted, topic.measure)
    else:
        return None
    if not progress.values:
        return None
    is_rate = topic.measure == "win_rate"
    noun = "game" if is_rate or topic.measure is None else "win"
    return summarised(progress, topic.caption, topic.unit, noun, is_rate=is_rate)


def why_empty(wanted: GameFilter, topic: Topic) -> str:
    if topic.measure is None:
        return "No finished game to chart yet."
    if not wanted.is_one_size:
        return "Choose one board with ← →."
    if topic.measure == "win_rate":
        return "Only fresh boards played in Sapper enter the win rate."
    return "No win to chart yet."
