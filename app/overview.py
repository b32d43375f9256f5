"""What the history screen shows for one size and rule set."""

import re
from collections.abc import Callable, Sequence
from math import ceil
from statistics import fmean
from typing import NamedTuple

from app.jobs import Job
from app.looks.look import Span
from app.store.history import Board, BoardStats, GameRow, History
from app.store.saves import Saves
from app.widgets.panel import Paragraph
from app.wording import history as words
from core.errors import SapperError
from core.judgement import MISTAKES
from core.review import review

_BARS = 60
REVIEWED_GAMES = 300
_LARGEST_REVIEWED = 10_000  # cells; a larger game is reviewed only when it is asked for


class Series(NamedTuple):
    name: str
    caption: str
    values: Sequence[float | None]
    spell: Callable[[float], str]


class Overview(NamedTuple):
    boards: list[BoardStats]
    board: Board | None  # None for all of them together
    games: list[GameRow]
    charts: list[Series]

    @property
    def stats(self) -> BoardStats | None:
        return next((stats for stats in self.boards if stats.board == self.board), None)


def overview(history: History, board: Board | None, games: int) -> Overview:
    boards = history.boards()
    if all(stats.board != board for stats in boards):
        board = None
    points = history.progress(board, points=_BARS) if board else []
    summaries = [summary for _, summary in reversed(history.reviews(board, limit=REVIEWED_GAMES))]

    def averaged(*keys: str) -> list[float]:
        values = [sum(summary.get(key, 0) for key in keys) for summary in summaries]
        size = ceil(len(values) / _BARS) or 1
        return [fmean(values[start : start + size]) for start in range(0, len(values), size)]

    results = [
        Series("Time", "Seconds a win took", [point.time_ms for point in points], words.seconds),
        Series("3BV/s", "3BV a second in wins", [point.speed for point in points], words.speed),
        Series("Eff.", "Efficiency in wins", [point.efficiency for point in points], words.percent),
        Series("Wins", "Recent win rate", [point.win_rate for point in points], words.percent),
    ]
    reviews = [
        Series("Mistakes", "Mistakes a game", averaged(*(each.value for each in MISTAKES)), _tenths),
        Series("Odds", "Chance of surviving", averaged("survival"), words.percent),
        Series("Pause", "Longest pause, seconds", averaged("longest_pause_ms"), words.seconds),
        Series("Waste", "Wasted clicks a game", averaged("wasted_clicks"), _tenths),
    ]
    return Overview(boards, board, history.games(board, limit=games), results * bool(board) + reviews)


def review_some(history: History, saves: Saves, job: Job) -> bool:
    """Review a few recent games that have no summary yet. Returns whether there were any."""
    recent = {game.game_id: game.board for game in history.games(limit=REVIEWED_GAMES)}
    waiting = [
        game_id
        for game_id in history.unreviewed(REVIEWED_GAMES)
        if game_id in recent and recent[game_id].rows * recent[game_id].columns <= _LARGEST_REVIEWED
    ]
    done = False
    for game_id in waiting[:20]:
        try:
            history.save_review(game_id, review(saves.read(game_id), watch=job.watch).summary())
        except SapperError:
            continue
        done = True
    return done and history.unreviewed(REVIEWED_GAMES)[:1] != waiting[:1]  # an unwritable index keeps none


def headline(shown: Overview) -> list[Paragraph]:
    stats = shown.stats
    if stats is None:
        games, wins = (sum(getattr(each, name) for each in shown.boards) for name in ("games", "wins"))
        apart = sum(each.practice_games + each.daily_games for each in shown.boards)
        return [_pairs({"Games": f"{games:,}", "Won": f"{wins:,}", "Practice and daily": f"{apart:,}"})]
    results = {
        "Games": f"{stats.games:,}",
        "Won": f"{stats.wins:,} ({words.percent(stats.win_rate)})",
        "Streak": f"{stats.streak} (best {stats.best_streak})",
        "Practice": f"{stats.practice_games:,}",
    }
    skill = {
        "3BV/s": f"{words.speed(stats.mean_speed)} (best {words.speed(stats.best_speed)})",
        "Efficiency": f"{words.percent(stats.mean_efficiency)} (best {words.percent(stats.best_efficiency)})",
    }
    times = "  ".join(words.seconds(best.time_ms) for best in stats.best_times)
    return [_pairs(results), _pairs({"Best times": times or "-"}), _pairs(skill)]


def _pairs(figures: dict[str, str]) -> Paragraph:
    return [
        span
        for name, value in figures.items()
        for span in (
            Span(f"{name}\xa0", "muted"),
            Span(re.sub(r"(?<! ) (?! )", "\xa0", value) + "   ", "strong"),
        )
    ]


def _tenths(value: float) -> str:
    return f"{value:.1f}"
