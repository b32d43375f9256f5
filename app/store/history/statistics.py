"""A board's figures, and what a game adds to them, from an index that is up to date."""

import sqlite3
from collections.abc import Iterator

from app.store.history.index import game_row
from app.store.history.rows import Best, BestTime, BoardKind, BoardStats, GameRow, Placing
from app.store.history.scoring import is_win, rates_efficiency, rates_time
from core.settings import VARIANTS

_BEST_TIMES = 5
_RECENT_WINS = 20
_STREAK_WORTH_A_WORD = 3

_OWN_GAME = "SELECT * FROM games WHERE game_id = ?"
_COUNTED = "FROM games WHERE board = ? AND origin = 'fresh'"
_LATEST_COUNTED = f"SELECT * {_COUNTED} ORDER BY date DESC, game_id DESC LIMIT ?"
_RATED = """FROM games WHERE rates_efficiency
    AND board IN (:board, :imports) AND (board = :board OR origin = 'imported')"""
_TIMED = f"{_RATED} AND rates_time"
_FIGURES_OF_WINS = f"""SELECT
    min(time_ms) FILTER (WHERE rates_time) AS best_time,
    min(time_ms) FILTER (WHERE rates_time AND no_flag) AS best_no_flag_time,
    max(speed) FILTER (WHERE rates_time) AS best_speed,
    avg(speed) FILTER (WHERE rates_time) AS mean_speed,
    max(efficiency) AS best_efficiency,
    avg(efficiency) AS mean_efficiency
    {_RATED}"""


def boards(database: sqlite3.Connection, in_play: list[str]) -> list[BoardStats]:
    found = [
        board_stats(database, key, in_play) for (key,) in database.execute("SELECT DISTINCT board FROM games")
    ]
    return sorted(found, key=_most_played_first)


def _most_played_first(stats: BoardStats) -> tuple[object, ...]:
    board = stats.board
    rules = [board.value(name) for name in ("first_click", "win", "no_guess")]
    rules += [board.value(option.name) for option in VARIANTS]
    rules += [board.flag_from_number, board.value("logic") or "", board.mode or ""]
    return -stats.games, board.rows, board.columns, board.mines, rules, board.key


def new_bests(database: sqlite3.Connection, game_id: str) -> list[Best]:
    row = database.execute(_OWN_GAME, (game_id,)).fetchone()
    if row is None or not is_win(game := game_row(row)):
        return []
    rivals = _keys(game.board) | {"game_id": game_id}
    others = database.execute(f"{_FIGURES_OF_WINS} AND game_id != :game_id", rivals).fetchone()
    return [*_figures_beaten(game, others), *_streak_beaten(database, row)]


def _figures_beaten(game: GameRow, others: sqlite3.Row) -> Iterator[Best]:
    time, no_flag_time = others["best_time"], others["best_no_flag_time"]
    speed, efficiency = others["best_speed"], others["best_efficiency"]
    if rates_time(game):
        if time is None or game.time_ms < time:
            yield Best("time", game.time_ms, time, game.paused)
        elif game.no_flag and no_flag_time is not None and game.time_ms < no_flag_time:
            yield Best("no_flag_time", game.time_ms, no_flag_time, game.paused)
        if game.speed and (speed is None or game.speed > speed):
            yield Best("speed", game.speed, speed, game.paused)
    if rates_efficiency(game) and game.efficiency and (efficiency is None or game.efficiency > efficiency):
        yield Best("efficiency", game.efficiency, efficiency)


def _streak_beaten(database: sqlite3.Connection, row: sqlite3.Row) -> Iterator[Best]:
    """The game may be an old one that was won only now, so later games count against it too."""
    query = f"SELECT count(*) {_COUNTED} AND (date, game_id) < (?, ?)"
    [earlier_games] = database.execute(query, (row["board"], row["date"], row["game_id"])).fetchone()
    results = _results(database, row["board"])
    streak, longest_before = _last_streak(results[: earlier_games + 1]), _best_streak(results[:earlier_games])
    if streak == _best_streak(results) and streak > longest_before and streak >= _STREAK_WORTH_A_WORD:
        yield Best("streak", streak, longest_before)


def placing(database: sqlite3.Connection, game_id: str) -> Placing | None:
    row = database.execute(_OWN_GAME, (game_id,)).fetchone()
    if row is None:
        return None
    game = game_row(row)
    others = f"{_TIMED} AND game_id != :game_id"
    values = _keys(game.board) | {"game_id": game_id, "time_ms": game.time_ms}
    query = f"SELECT count(*), count(*) FILTER (WHERE time_ms < :time_ms), min(time_ms) {others}"
    wins, faster, best = database.execute(query, values).fetchone()
    latest = f"SELECT time_ms {others} ORDER BY date DESC, game_id DESC LIMIT {_RECENT_WINS}"
    mean, recent = database.execute(f"SELECT avg(time_ms), count(*) FROM ({latest})", values).fetchone()
    if rates_time(game):
        return Placing(faster + 1, wins + 1, best, mean, recent)
    return Placing(None, wins, best, mean, recent)


def _keys(board: BoardKind) -> dict[str, str]:
    return {"board": board.key, "imports": board.for_imports.key}


def _fastest(database: sqlite3.Connection, board: BoardKind, most: int, only: str = "TRUE") -> list[BestTime]:
    # With one board named, SQLite reads the index in order of time and stops early.
    one_board = "board = :board" if board == board.for_imports else "TRUE"
    query = f"SELECT * {_TIMED} AND {one_board} AND {only} ORDER BY time_ms, date, game_id LIMIT {most}"
    games = map(game_row, database.execute(query, _keys(board)))
    return [BestTime(game.time_ms, game.game_id, game.date, game.paused) for game in games]


def board_stats(database: sqlite3.Connection, board: str, in_play: list[str]) -> BoardStats:
    results = _results(database, board)
    decided = results[: len(results) - _undecided_games(database, board, in_play)]
    kind = BoardKind.from_key(board)
    figures = database.execute(_FIGURES_OF_WINS, _keys(kind)).fetchone()
    practice_games, practice_wins = _games_and_wins(database, board, "practice")
    daily_games, daily_wins = _games_and_wins(database, board, "daily")
    return BoardStats(
        board=kind,
        games=len(results),
        wins=results.count("1"),
        streak=_last_streak(decided),
        best_streak=_best_streak(results),
        best_times=tuple(_fastest(database, kind, _BEST_TIMES)),
        best_no_flag_time=next(iter(_fastest(database, kind, 1, only="no_flag")), None),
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


def _results(database: sqlite3.Connection, board: str) -> str:
    """Return a digit for each counted game, oldest first: 1 for a win, and 0 for anything else.

    One string is several times quicker to fetch than a row for each game.
    """
    query = f"SELECT group_concat(clean_win, '') FROM (SELECT clean_win {_COUNTED} ORDER BY date, game_id)"
    return database.execute(query, (board,)).fetchone()[0] or ""


def _last_streak(results: str) -> int:
    return len(results.rpartition("0")[2])


def _best_streak(results: str) -> int:
    return max(map(len, results.split("0")))


def _undecided_games(database: sqlite3.Connection, board: str, in_play: list[str]) -> int:
    """Count the latest games that are in play and can still be wins. They have not broken the streak yet."""
    count = 0
    for game in map(game_row, database.execute(_LATEST_COUNTED, (board, len(in_play)))):
        if game.game_id not in in_play or game.result != "unfinished" or game.helped:
            break
        count += 1
    return count


def _games_and_wins(database: sqlite3.Connection, board: str, origin: str) -> tuple[int, int]:
    query = "SELECT count(*), count(*) FILTER (WHERE clean_win) FROM games WHERE board = ? AND origin = ?"
    games, wins = database.execute(query, (board, origin)).fetchone()
    return games, wins
