"""One figure of each game, oldest first, for a chart."""

import sqlite3
from collections.abc import Sequence
from datetime import datetime
from typing import Literal, NamedTuple

from app.store.history.filters import GameFilter, condition
from app.store.history.rows import from_microseconds, on_the_clock, to_microseconds

Measure = Literal["time", "speed", "efficiency", "win_rate"]

# Each measure's column, and the SQL condition for the games that have it.
_MEASURES: dict[Measure, tuple[str, str]] = {
    "time": ("time_ms", "rates_efficiency AND rates_time"),
    "speed": ("speed", "rates_efficiency AND rates_time"),
    "efficiency": ("efficiency", "rates_efficiency AND efficiency IS NOT NULL"),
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
        return on_the_clock(from_microseconds(self.microseconds[index], zoned=self.zoned[index]))


def progress(database: sqlite3.Connection, wanted: GameFilter, measure: Measure) -> ProgressSeries:
    """Return one measure of each matching game that has it. A game with no date is left out."""
    where, values = condition(wanted)
    column, has_measure = _MEASURES[measure]
    query = f"""SELECT {column}, date, zoned FROM everyones_games
        WHERE {where} AND {has_measure} AND date IS NOT NULL ORDER BY date, game_id"""
    rows = database.execute(query, values).fetchall()
    if not rows:
        return ProgressSeries((), (), ())
    return ProgressSeries(*zip(*rows, strict=True))
