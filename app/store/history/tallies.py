"""Queries that sum games up, for a filter or for each day."""

import sqlite3
from datetime import date
from typing import NamedTuple

from app.store.history.filters import GameFilter, condition
from app.store.history.listing import Order
from app.store.history.rows import BoardKind


class GameTally(NamedTuple):
    """Totals over some games. `games` and `wins` count fresh boards; best and means include imports."""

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
_TALLY_COLUMNS = """count(*) FILTER (WHERE origin = 'fresh') AS games,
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
_SORT_COLUMNS = {"date": "day", "board": "kind"} | {name: name for name in GameTally._fields}


def tally(database: sqlite3.Connection, wanted: GameFilter) -> GameTally:
    """Return the totals of the matching games."""
    where, values = condition(wanted)
    query = f"SELECT {_TALLY_COLUMNS} FROM everyones_games WHERE {where}"
    return _tally_from_row(database.execute(query, values).fetchone())


def days(
    database: sqlite3.Connection, wanted: GameFilter, order: Order, limit: int, offset: int
) -> tuple[list[Day], int]:
    """Return one page of totals by day and board, and the number of rows on all pages."""
    where, values = condition(wanted)
    kind = ":board" if wanted.board else "board"  # group a board with its imported games
    direction = "DESC" if order.descending else "ASC"
    query = f"""SELECT {_DAY} AS day, {kind} AS kind, {_TALLY_COLUMNS}, count(*) OVER () AS total
        FROM everyones_games WHERE {where} GROUP BY day, kind HAVING day >= '0001'
        ORDER BY {_SORT_COLUMNS[order.key]} {direction} NULLS LAST, day DESC, kind
        LIMIT :limit OFFSET :offset"""
    rows = database.execute(query, values | {"limit": limit, "offset": offset}).fetchall()
    if not rows:
        return [], 0
    page = [
        Day(date.fromisoformat(row["day"]), BoardKind.from_key(row["kind"]), _tally_from_row(row))
        for row in rows
    ]
    return page, rows[0]["total"]


def _tally_from_row(row: sqlite3.Row) -> GameTally:
    figures = GameTally(*(row[name] for name in GameTally._fields))
    return figures._replace(best_was_paused=bool(figures.best_was_paused))
