"""The last seven days on one board, against the weeks before."""

from collections.abc import Sequence
from datetime import date, timedelta
from itertools import accumulate, pairwise
from math import sqrt
from typing import NamedTuple

from core.coach.report.change import PeriodMeans, change_in_mean
from core.coach.report.figures import ENOUGH_GAMES
from core.coach.report.played import PlayedGame, ranked_wins
from core.coach.report.scatter import clipped_logs, day_sizes, mean, measure_scatter, times_at_equal_3bv

_WEEK = timedelta(days=7)
_WEEKS_BEFORE = 4
_MIN_GAMES_BEFORE = 50  # with fewer in those weeks, the comparison reaches further back
_STANDARD_ERRORS = 2.5


class Week(NamedTuple):
    """This week's games. A comparison is None if either side has too few games."""

    board: str
    games: int
    wins: int
    earlier_wins: Sequence[PlayedGame]  # those that `time_ms` compares with
    time_ms: PeriodMeans | None  # at equal 3BV
    win_rate: PeriodMeans | None  # of games played here


def games_this_week(games: Sequence[PlayedGame], today: date) -> list[PlayedGame]:
    """Return the games of today and the six days before, but for practice."""
    start = today - _WEEK
    return [game for game in games if game.when and start < game.when.date() <= today and not game.practice]


def compare_week(board: str, games: Sequence[PlayedGame], today: date) -> Week:
    """Return this week against the weeks before, from all the games on a board."""
    recent = games_this_week(games, today)
    start = today - _WEEK
    earlier = [game for game in games if game.when and game.when.date() <= start and not game.practice]
    earlier_wins = _weeks_before(ranked_wins(earlier), start)
    played_before = _weeks_before([game for game in earlier if not game.imported], start)
    played_now = [game for game in recent if not game.imported]
    win_rate = None
    if min(len(played_before), len(played_now)) >= ENOUGH_GAMES:
        win_rate = change_in_mean(played_before, played_now, lambda game: game.won and not game.helped)
    wins = sum(game.won for game in recent)
    return Week(
        board, len(recent), wins, earlier_wins, _time_change(earlier_wins, ranked_wins(recent)), win_rate
    )


def _weeks_before(games: Sequence[PlayedGame], end: date) -> Sequence[PlayedGame]:
    start = end - _WEEKS_BEFORE * _WEEK
    count = sum(game.date.date() > start for game in games)
    return games[-max(count, _MIN_GAMES_BEFORE) :]


def _time_change(before: Sequence[PlayedGame], now: Sequence[PlayedGame]) -> PeriodMeans | None:
    """Return the mean times, and whether they differ by more than luck and a few days' form explain."""
    if min(len(before), len(now)) < ENOUGH_GAMES:
        return None
    wins = [*before, *now]
    times = times_at_equal_3bv(wins)
    logs = clipped_logs(times)
    edges = [0, *accumulate(day_sizes(wins))]
    scatter = measure_scatter([logs[start:end] for start, end in pairwise(edges)])
    noise = sqrt(scatter.of_mean(day_sizes(before)) + scatter.of_mean(day_sizes(now)))
    cut = len(before)
    gap = mean(logs[cut:]) - mean(logs[:cut])
    then_ms = mean(times[:cut])
    now_ms = mean(times[cut:])
    is_clear = abs(gap) > _STANDARD_ERRORS * noise and gap * (now_ms - then_ms) > 0
    return PeriodMeans(then_ms, now_ms, is_clear)
