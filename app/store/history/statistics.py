"""Queries for a board's statistics and best games, and for the bests and rank that one game achieves."""

import sqlite3
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from app.store.history.filters import GameFilter, where_clause
from app.store.history.index import game_from_row
from app.store.history.rows import BestTime, BoardKind, BoardStats, GameRow, NewBest, Ranking
from core.settings import VARIANTS

_BEST_TIMES = 5
_RECENT_WINS = 20
_SHORTEST_BEST_STREAK = 3

_FASTEST_FIRST = "time_ms, date, game_id"
_OWN_GAME = "SELECT * FROM games WHERE game_id = ?"
_FRESH_GAMES = "FROM games WHERE board = ? AND origin = 'fresh'"
_LATEST_FRESH_GAMES = f"SELECT * {_FRESH_GAMES} ORDER BY date DESC, game_id DESC LIMIT ?"
_ELIGIBLE_WINS = """FROM games WHERE counts_for_bests
    AND board IN (:board, :imports) AND (board = :board OR origin = 'imported')"""
_TIMED_WINS = f"{_ELIGIBLE_WINS} AND counts_for_time"
_FIGURES_OF_WINS = f"""SELECT
    min(time_ms) FILTER (WHERE counts_for_time) AS best_time,
    min(time_ms) FILTER (WHERE counts_for_time AND no_flag) AS best_no_flag_time,
    max(speed) FILTER (WHERE counts_for_time) AS best_speed,
    avg(speed) FILTER (WHERE counts_for_time) AS mean_speed,
    max(efficiency) AS best_efficiency,
    avg(efficiency) AS mean_efficiency
    {_ELIGIBLE_WINS}"""


def boards(database: sqlite3.Connection, in_play: list[str]) -> list[BoardStats]:
    """Return the statistics of every board that the player has played, most played first."""
    keys = database.execute("SELECT DISTINCT board FROM games")
    all_stats = [board_stats(database, key, in_play) for (key,) in keys]
    return sorted(all_stats, key=_most_played_first)


def _most_played_first(stats: BoardStats) -> tuple[object, ...]:
    board = stats.board
    rules = [board.value(name) for name in ("first_click", "win", "no_guess")]
    rules += [board.value(option.name) for option in VARIANTS]
    rules += [board.flag_from_number, board.value("logic") or "", board.mode or ""]
    return -stats.games, board.rows, board.columns, board.mines, rules, board.key


def new_bests(database: sqlite3.Connection, game_id: str) -> list[NewBest]:
    """Return the personal bests that a game sets, measured against all other games on its board."""
    row = database.execute(_OWN_GAME, (game_id,)).fetchone()
    if row is None:
        return []
    game = game_from_row(row)
    if not game.counts_as_win:
        return []
    values = _board_parameters(game.board) | {"game_id": game_id}
    others = database.execute(f"{_FIGURES_OF_WINS} AND game_id != :game_id", values).fetchone()
    return [*_figures_beaten(game, others), *_streak_beaten(database, row)]


def _figures_beaten(game: GameRow, others: sqlite3.Row) -> Iterator[NewBest]:
    """Yield each best of the other games that this game beats. `others` has the `_FIGURES_OF_WINS`."""
    time = others["best_time"]
    no_flag_time = others["best_no_flag_time"]
    speed = others["best_speed"]
    efficiency = others["best_efficiency"]
    if game.counts_for_time:
        if time is None or game.time_ms < time:
            yield NewBest("time", game.time_ms, time, game.paused)
        elif game.no_flag and no_flag_time is not None and game.time_ms < no_flag_time:
            yield NewBest("no_flag_time", game.time_ms, no_flag_time, game.paused)
        if game.speed and (speed is None or game.speed > speed):
            yield NewBest("speed", game.speed, speed, game.paused)
    if game.counts_for_bests and game.efficiency and (efficiency is None or game.efficiency > efficiency):
        yield NewBest("efficiency", game.efficiency, efficiency)


def _streak_beaten(database: sqlite3.Connection, row: sqlite3.Row) -> Iterator[NewBest]:
    """Yield the streak that ends with this game, if it is a new best.

    The game may be an old one that was won only now, so streaks after it must be beaten too.
    """
    query = f"SELECT count(*) {_FRESH_GAMES} AND (date, game_id) < (?, ?)"
    [earlier_games] = database.execute(query, (row["board"], row["date"], row["game_id"])).fetchone()
    results = _win_digits(database, row["board"])
    streak = _last_streak(results[: earlier_games + 1])
    longest_before = _best_streak(results[:earlier_games])
    if streak == _best_streak(results) and streak > longest_before and streak >= _SHORTEST_BEST_STREAK:
        yield NewBest("streak", streak, longest_before)


def ranking(database: sqlite3.Connection, game_id: str) -> Ranking | None:
    """Return a game's rank among the player's wins, or None if it is not the player's own game."""
    row = database.execute(_OWN_GAME, (game_id,)).fetchone()
    if row is None:
        return None
    game = game_from_row(row)
    others = f"{_TIMED_WINS} AND game_id != :game_id"
    values = _board_parameters(game.board) | {"game_id": game_id, "time_ms": game.time_ms}
    query = f"SELECT count(*), count(*) FILTER (WHERE time_ms < :time_ms), min(time_ms) {others}"
    wins, faster, best = database.execute(query, values).fetchone()
    latest = f"SELECT time_ms {others} ORDER BY date DESC, game_id DESC LIMIT {_RECENT_WINS}"
    mean, recent = database.execute(f"SELECT avg(time_ms), count(*) FROM ({latest})", values).fetchone()
    if game.counts_for_time:
        return Ranking(faster + 1, wins + 1, best, mean, recent)
    return Ranking(None, wins, best, mean, recent)


def _board_parameters(board: BoardKind) -> dict[str, str]:
    """Return the SQL parameters that select a board together with its imported games."""
    return {"board": board.key, "imports": board.for_imports.key}


def _best_times(
    database: sqlite3.Connection, board: BoardKind, limit: int, requirement: str = "TRUE"
) -> list[BestTime]:
    """Return the player's best times on a board, among the games that meet an SQL condition."""
    # With one board named, SQLite reads the index in order of time and stops early.
    one_board = "board = :board" if board == board.for_imports else "TRUE"
    query = (
        f"SELECT * {_TIMED_WINS} AND {one_board} AND {requirement} ORDER BY {_FASTEST_FIRST} LIMIT {limit}"
    )
    games = map(game_from_row, database.execute(query, _board_parameters(board)))
    return [BestTime(game.time_ms, game.game_id, game.date, game.paused) for game in games]


def board_stats(database: sqlite3.Connection, board: str, in_play: list[str]) -> BoardStats:
    """Return the statistics of the board with this key. `in_play` has the ids of the open games."""
    results = _win_digits(database, board)
    decided = results[: len(results) - _count_undecided(database, board, in_play)]
    kind = BoardKind.from_key(board)
    figures = database.execute(_FIGURES_OF_WINS, _board_parameters(kind)).fetchone()
    practice_games, practice_wins = _games_and_wins(database, board, "practice")
    daily_games, daily_wins = _games_and_wins(database, board, "daily")
    return BoardStats(
        board=kind,
        games=len(results),
        wins=results.count("1"),
        streak=_last_streak(decided),
        best_streak=_best_streak(results),
        best_times=tuple(_best_times(database, kind, _BEST_TIMES)),
        best_no_flag_time=next(iter(_best_times(database, kind, 1, requirement="no_flag")), None),
        best_speed=figures["best_speed"],
        mean_speed=figures["mean_speed"],
        best_efficiency=figures["best_efficiency"],
        mean_efficiency=figures["mean_efficiency"],
        practice_games=practice_games,
        practice_wins=practice_wins,
        daily_games=daily_games,
        daily_wins=daily_wins,
        imported_games=_games_and_wins(database, board, "imported")[0],
    )


def _win_digits(database: sqlite3.Connection, board: str) -> str:
    """Return a digit for each game on a fresh board, oldest first: 1 for a win, and 0 for anything else.

    One string is several times quicker to fetch than a row for each game.
    """
    query = (
        f"SELECT group_concat(clean_win, '') FROM (SELECT clean_win {_FRESH_GAMES} ORDER BY date, game_id)"
    )
    return database.execute(query, (board,)).fetchone()[0] or ""


def _last_streak(results: str) -> int:
    return len(results.rpartition("0")[2])


def _best_streak(results: str) -> int:
    return max(map(len, results.split("0")))


def _count_undecided(database: sqlite3.Connection, board: str, in_play: list[str]) -> int:
    """Count the latest games that are open and can still be won, and so have not broken the streak."""
    count = 0
    for game in map(game_from_row, database.execute(_LATEST_FRESH_GAMES, (board, len(in_play)))):
        if game.game_id not in in_play or game.result != "unfinished" or game.helped:
            break
        count += 1
    return count


def _games_and_wins(database: sqlite3.Connection, board: str, origin: str) -> tuple[int, int]:
    query = "SELECT count(*), count(*) FILTER (WHERE clean_win) FROM games WHERE board = ? AND origin = ?"
    games, wins = database.execute(query, (board, origin)).fetchone()
    return games, wins


class BestGames(NamedTuple):
    """The games that hold each best. Each list has the best first, and may be empty."""

    times: list[GameRow]
    no_flag_times: list[GameRow]
    speed: list[GameRow]
    no_flag_speed: list[GameRow]
    efficiency: list[GameRow]
    for_each_3bv: list[GameRow]  # the best time, from the lowest 3BV up


def bests(database: sqlite3.Connection, game_filter: GameFilter) -> BestGames:
    """Return the matching games that hold each kind of best."""
    top = partial(_top_games, database, game_filter)
    return BestGames(
        times=top("counts_for_time", _FASTEST_FIRST, _BEST_TIMES),
        no_flag_times=top("counts_for_time AND no_flag", _FASTEST_FIRST, _BEST_TIMES),
        speed=top("counts_for_time", "speed DESC, date"),
        no_flag_speed=top("counts_for_time AND no_flag", "speed DESC, date"),
        efficiency=top("efficiency IS NOT NULL", "efficiency DESC, date"),
        for_each_3bv=_fastest_of_each_3bv(database, game_filter),
    )


def fastest(database: sqlite3.Connection, game_filter: GameFilter) -> GameRow | None:
    """Return the matching game with the best time, or None if no game has set one."""
    return next(iter(_top_games(database, game_filter, "counts_for_time", _FASTEST_FIRST)), None)


def _top_games(
    database: sqlite3.Connection, game_filter: GameFilter, requirement: str, order: str, limit: int = 1
) -> list[GameRow]:
    """Return the first matching games in `order`, among those that can set a best and meet `requirement`."""
    where, values = where_clause(game_filter)
    query = f"""SELECT * FROM everyones_games WHERE {where} AND counts_for_bests AND {requirement}
        ORDER BY {order} LIMIT {limit}"""
    return [game_from_row(row) for row in database.execute(query, values)]


def _fastest_of_each_3bv(database: sqlite3.Connection, game_filter: GameFilter) -> list[GameRow]:
    """Return the fastest matching game for each 3BV, from the lowest 3BV up."""
    where, values = where_clause(game_filter)
    ranked = f"""SELECT game_id, row_number() OVER (PARTITION BY three_bv ORDER BY {_FASTEST_FIRST}) AS rank
        FROM everyones_games WHERE {where} AND counts_for_bests AND counts_for_time"""
    query = f"SELECT * FROM files WHERE game_id IN (SELECT game_id FROM ({ranked}) WHERE rank = 1)"
    return [game_from_row(row) for row in database.execute(f"{query} ORDER BY three_bv", values)]
