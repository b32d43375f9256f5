"""Games added up: all that pass a filter, or those of each day."""

import sqlite3
from datetime import date
from typing import NamedTuple

from app.store.history.filters import GameFilter, condition
from app.store.history.listing import Order
from app.store.history.rows import BoardKind


class GameTally(NamedTuple):
    """`games` and `wins` are of counted games. The best and the means take in imported wins too."""

    games: int
    wins: int
    practice_and_daily: int
    imported: int
    played_ms: int
    best_time_ms: int | None
    best_was_paused: bool
    mean_time_ms: float | None
    mean_speed: float | None


class Day(NamedTuple):
    """One day's games on one board."""

    day: date
    board: BoardKind
    tally: GameTally


# The best is found as twice its time plus its pause, so that one minimum gives both.
_FIGURES = """count(*) FILTER (WHERE origin = 'fresh') AS games,
    count(*) FILTER (WHERE origin = 'fresh' AND clean_win) AS wins,
    count(*) FILTER (WHERE origin IN ('practice', 'daily')) AS practice_and_daily,
    count(*) FILTER (WHERE origin = 'imported') AS imported,
    coalesce(sum(time_ms), 0) AS played_ms,
    min(2 * time_ms + paused) FILTER (WHERE rates_time) / 2 AS best_time_ms,
    min(2 * time_ms + paused) FILTER (WHERE rates_time) % 2 AS best_was_paused,
    avg(time_ms) FILTER (WHERE rates_time) AS mean_time_ms,
    avg(speed) FILTER (WHERE rates_time) AS mean_speed"""
_DAY = """CASE WHEN zoned THEN date(date / 1000000, 'unixepoch', 'localtime')
    ELSE date(date / 1000000, 'unixepoch') END"""
_SORTS = {"date": "day", "board": "kind"} | {name: name for name in GameTally._fields}


def tally(database: sqlite3.Connection, wanted: GameFilter) -> GameTally:
    where, values = condition(wanted)
    query = f"SELECT {_FIGURES} FROM everyones_games WHERE {where}"
    return _tally(database.execute(query, values).fetchone())


def days(
    database: sqlite3.Connection, wanted: GameFilter, order: Order, limit: int, offset: int
) -> tuple[list[Day], int]:
    """Return a part of the list of days, and the whole list's length."""
    where, values = condition(wanted)
    kind = ":board" if wanted.board else "board"  # a board takes in the imported games that are ranked on it
    way = "DESC" if order.descending else "ASC"
    query = f"""SELECT {_DAY} AS day, {kind} AS kind, {_FIGURES}, count(*) OVER () AS total
        FROM everyones_games WHERE {where} GROUP BY day, kind HAVING day >= '0001'
        ORDER BY {_SORTS[order.key]} {way} NULLS LAST, day DESC, kind LIMIT :limit OFFSET :offset"""
    rows = database.execute(query, values | {"limit": limit, "offset": offset}).fetchall()
    found = [
        Day(date.fromisoformat(row["day"]), BoardKind.from_key(row["kind"]), _tally(row)) for row in rows
    ]
    return found, rows[0]["total"] if rows else 0


def _tally(row: sqlite3.Row) -> GameTally:
    figures = GameTally(*(row[name] for name in GameTally._fields))
    return figures._replace(best_was_paused=bool(figures.best_was_paused))
