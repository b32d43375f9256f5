"""Queries that sum games up: totals for a filter or for each day, and series for the charts."""

import sqlite3
from collections.abc import Sequence
from datetime import date, datetime
from typing import Literal, NamedTuple

from app.store.history.filters import GameFilter, where_clause
from app.store.history.listing import SortOrder
from app.store.history.rows import BoardKind, from_microseconds, to_local_time, to_microseconds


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


class DayTally(NamedTuple):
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
    min(2 * time_ms + paused) FILTER (WHERE counts_for_time) / 2 AS best_time_ms,
    min(2 * time_ms + paused) FILTER (WHERE counts_for_time) % 2 AS best_was_paused,
    avg(time_ms) FILTER (WHERE counts_for_time) AS mean_time_ms,
    avg(speed) FILTER (WHERE counts_for_time) AS mean_speed"""
_DAY = """CASE WHEN zoned THEN date(date / 1000000, 'unixepoch', 'localtime')
    ELSE date(date / 1000000, 'unixepoch') END"""
_SORT_COLUMNS = {"date": "day", "board": "kind"} | {name: name for name in GameTally._fields}


def tally(database: sqlite3.Connection, game_filter: GameFilter) -> GameTally:
    """Return the totals of the matching games."""
    where, values = where_clause(game_filter)
    query = f"SELECT {_TALLY_COLUMNS} FROM everyones_games WHERE {where}"
    return _tally_from_row(database.execute(query, values).fetchone())


def days(
    database: sqlite3.Connection, game_filter: GameFilter, order: SortOrder, limit: int, offset: int
) -> tuple[list[DayTally], int]:
    """Return one page of totals by day and board, and the number of rows on all pages."""
    where, values = where_clause(game_filter)
    kind = ":board" if game_filter.board else "board"  # group a board with its imported games
    direction = "DESC" if order.descending else "ASC"
    query = f"""SELECT {_DAY} AS day, {kind} AS kind, {_TALLY_COLUMNS}, count(*) OVER () AS total
        FROM everyones_games WHERE {where} GROUP BY day, kind HAVING day >= '0001'
        ORDER BY {_SORT_COLUMNS[order.key]} {direction} NULLS LAST, day DESC, kind
        LIMIT :limit OFFSET :offset"""
    rows = database.execute(query, values | {"limit": limit, "offset": offset}).fetchall()
    if not rows:
        return [], 0
    page = [
        DayTally(date.fromisoformat(row["day"]), BoardKind.from_key(row["kind"]), _tally_from_row(row))
        for row in rows
    ]
    return page, rows[0]["total"]


def _tally_from_row(row: sqlite3.Row) -> GameTally:
    figures = GameTally(*(row[name] for name in GameTally._fields))
    return figures._replace(best_was_paused=bool(figures.best_was_paused))


Measure = Literal["time", "speed", "efficiency", "win_rate"]

# Each measure's column, and the SQL condition for the games that have it.
_MEASURES: dict[Measure, tuple[str, str]] = {
    "time": ("time_ms", "counts_for_bests AND counts_for_time"),
    "speed": ("speed", "counts_for_bests AND counts_for_time"),
    "efficiency": ("efficiency", "counts_for_bests AND efficiency IS NOT NULL"),
    "win_rate": ("clean_win", "origin = 'fresh'"),
}


class ProgressSeries(NamedTuple):
    """One value for each game, oldest first, with its date.

    Dates stay encoded until `when` is called, since a chart labels few of them.
    """

    values: Sequence[float]
    microseconds: Sequence[int]
    zoned: Sequence[bool]

    @classmethod
    def of(cls, points: Sequence[tuple[datetime | None, float]]) -> "ProgressSeries":
        """Return the series of those points that have a date."""
        dated = [(date, value) for date, value in points if date]
        return cls(
            [value for _, value in dated],
            [to_microseconds(date) for date, _ in dated],
            [date.tzinfo is not None for date, _ in dated],
        )

    def when(self, index: int) -> datetime:
        """Return the local time of the game at this index."""
        return to_local_time(from_microseconds(self.microseconds[index], zoned=self.zoned[index]))


def progress(database: sqlite3.Connection, game_filter: GameFilter, measure: Measure) -> ProgressSeries:
    """Return one measure of each matching game that has it. A game with no date is left out."""
    where, values = where_clause(game_filter)
    column, has_measure = _MEASURES[measure]
    query = f"""SELECT {column}, date, zoned FROM everyones_games
        WHERE {where} AND {has_measure} AND date IS NOT NULL ORDER BY date, game_id"""
    rows = database.execute(query, values).fetchall()
    if not rows:
        return ProgressSeries((), (), ())
    return ProgressSeries(*zip(*rows, strict=True))
