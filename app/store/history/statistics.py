"""A board's figures, its progress and its bests, from an index that is up to date."""

import sqlite3
from collections.abc import Iterator
from itertools import pairwise

from app.store.history import totals
from app.store.history.index import game_row
from app.store.history.rows import Best, BestTime, BoardKind, BoardStats, GameRow, Point
from app.store.history.scoring import is_win, rates_efficiency, rates_time
from app.store.history.totals import Totals

_BEST_TIMES = 5
_FORM_GAMES = 20  # a win rate over fewer would only jump about
_STREAK_WORTH_A_WORD = 3

_COUNTED = "SELECT * FROM games WHERE board = ? AND origin = 'fresh' ORDER BY date DESC, game_id DESC LIMIT ?"
_RANKINGS = {
    "time_ms": "rates_time ORDER BY time_ms, date",
    "speed": "rates_time ORDER BY speed DESC",
    "efficiency": "rates_efficiency ORDER BY efficiency DESC",
}


def boards(database: sqlite3.Connection, in_play: list[str]) -> list[BoardStats]:
    found = [_board_stats(database, key, in_play) for key in _board_keys(database)]
    return sorted(found, key=lambda stats: (-stats.games, stats.board))


def progress(database: sqlite3.Connection, board: BoardKind, games: int, points: int) -> list[Point]:
    rows = database.execute(_COUNTED, (board.key, games + _FORM_GAMES)).fetchall()
    played = [game_row(row) for row in reversed(rows)]
    shown = min(games, len(played))
    points = min(points, shown)
    edges = [len(played) - shown + shown * point // points for point in range(points + 1)] if points else []
    chart = []
    for low, high in pairwise(edges):
        run, form = played[low:high], played[max(0, min(low, high - _FORM_GAMES)) : high]
        timed = list(filter(rates_time, run))
        chart.append(
            Point(
                date=run[-1].date,
                games=len(run),
                win_rate=sum(map(is_win, form)) / len(form),
                time_ms=_mean([game.time_ms for game in timed]),
                speed=_mean([game.speed for game in timed]),
                efficiency=_mean([game.efficiency for game in filter(rates_efficiency, run)]),
            )
        )
    return chart


def new_bests(database: sqlite3.Connection, game_id: str) -> list[Best]:
    row = database.execute("SELECT * FROM games WHERE game_id = ?", (game_id,)).fetchone()
    if row is None or not is_win(game := game_row(row)):
        return []
    board, bests = row["board"], []
    time, speed, efficiency = (_best(database, board, name, but=game_id) for name in _RANKINGS)
    if rates_time(game) and (time is None or game.time_ms < time):
        bests.append(Best("time", game.time_ms, time))
    if rates_time(game) and game.speed and (speed is None or game.speed > speed):
        bests.append(Best("speed", game.speed, speed))
    if rates_efficiency(game) and game.efficiency and (efficiency is None or game.efficiency > efficiency):
        bests.append(Best("efficiency", game.efficiency, efficiency))
    streak = Totals.of(row).streak
    longest_before = totals.before(database, board, row["date"], game_id).best_streak
    if _STREAK_WORTH_A_WORD <= streak == totals.latest(database, board).best_streak > longest_before:
        bests.append(Best("streak", streak, longest_before))
    return bests


def _board_keys(database: sqlite3.Connection) -> Iterator[str]:
    """It hops from board to board, where SELECT DISTINCT would walk through every game."""
    key = ""
    while key := database.execute("SELECT min(board) FROM games WHERE board > ?", (key,)).fetchone()[0]:
        yield key


def _board_stats(database: sqlite3.Connection, key: str, in_play: list[str]) -> BoardStats:
    sums = totals.latest(database, key)
    fastest = _ranking(database, key, "time_ms", _BEST_TIMES)
    return BoardStats(
        board=BoardKind.from_key(key),
        games=sums.games,
        wins=sums.wins,
        streak=_streak(database, key, in_play),
        best_streak=sums.best_streak,
        best_times=tuple(BestTime(game.time_ms, game.game_id, game.date) for game in fastest),
        best_speed=_best(database, key, "speed"),
        mean_speed=sums.speed_sum / sums.speeds if sums.speeds else None,
        best_efficiency=_best(database, key, "efficiency"),
        mean_efficiency=sums.efficiency_sum / sums.efficiencies if sums.efficiencies else None,
        practice_games=sums.practice_games,
        practice_wins=sums.practice_wins,
        daily_games=sums.daily_games,
        daily_wins=sums.daily_wins,
    )


def _streak(database: sqlite3.Connection, key: str, in_play: list[str]) -> int:
    """A game in play that can still be a win has not broken the streak yet."""
    for row in database.execute(_COUNTED, (key, len(in_play) + 1)).fetchall():
        game = game_row(row)
        if game.game_id not in in_play or game.result != "unfinished" or game.helped:
            return Totals.of(row).streak
    return 0


def _best(database: sqlite3.Connection, board: str, column: str, but: str = "") -> float | None:
    others = (game for game in _ranking(database, board, column, 2) if game.game_id != but)
    return next((getattr(game, column) for game in others), None)


def _ranking(database: sqlite3.Connection, board: str, column: str, limit: int) -> list[GameRow]:
    query = f"SELECT * FROM games WHERE board = ? AND {_RANKINGS[column]} LIMIT ?"
    return [game_row(row) for row in database.execute(query, (board, limit))]


def _mean(values: list[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return sum(known) / len(known) if known else None
