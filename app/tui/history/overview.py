"""What the history screen shows for one size and rule set."""

from collections.abc import Callable, Sequence
from math import ceil
from statistics import fmean
from typing import NamedTuple

from app.play.past_reviews import REVIEWED_GAMES
from app.store.history.filters import GameFilter
from app.store.history.history import History
from app.store.history.progress import Measure
from app.store.history.rows import BoardKind, BoardStats, GameRow
from app.wording import history as words
from core.coach.judgement import MISTAKES

_BARS = 60


class Series(NamedTuple):
    name: str
    caption: str
    values: Sequence[float | None]
    spell: Callable[[float], str]


class Overview(NamedTuple):
    boards: list[BoardStats]
    board: BoardKind | None  # None for all of them together
    games: list[GameRow]
    charts: list[Series]

    @property
    def stats(self) -> BoardStats | None:
        return next((stats for stats in self.boards if stats.board == self.board), None)


def overview(history: History, board: BoardKind | None, games: int) -> Overview:
    boards = history.boards()
    if all(stats.board != board for stats in boards):
        board = None
    wanted = GameFilter(board=board)
    summaries = [summary for _, summary in reversed(history.reviews(wanted, limit=REVIEWED_GAMES))]

    def in_runs(values: Sequence[float]) -> list[float]:
        size = ceil(len(values) / _BARS) or 1
        return [fmean(values[start : start + size]) for start in range(0, len(values), size)]

    def averaged(*keys: str) -> list[float]:
        return in_runs([sum(summary.get(key, 0) for key in keys) for summary in summaries])

    def measured(measure: Measure) -> list[float]:
        return in_runs(history.progress(wanted, measure).values)

    results = [
        Series("Time", "Seconds a win took", measured("time"), words.seconds),
        Series("3BV/s", "3BV a second in wins", measured("speed"), words.speed),
        Series("Eff.", "Efficiency in wins", measured("efficiency"), words.percent),
        Series("Wins", "Recent win rate", measured("win_rate"), words.percent),
    ]
    reviews = [
        Series("Mistakes", "Mistakes a game", averaged(*(each.value for each in MISTAKES)), _tenths),
        Series("Odds", "Chance of surviving", averaged("survival"), words.percent),
        Series("Pause", "Longest pause, seconds", averaged("longest_pause_ms"), words.seconds),
        Series("Waste", "Wasted clicks a game", averaged("wasted_clicks"), _tenths),
    ]
    return Overview(boards, board, history.games(board, limit=games), results + reviews if board else reviews)


def _tenths(value: float) -> str:
    return f"{value:.1f}"
