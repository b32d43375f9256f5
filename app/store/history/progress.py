"""One figure of each game, oldest first, for a chart."""

import sqlite3
from collections.abc import Sequence
from datetime import datetime
from typing import Literal, NamedTuple

from app.store.history.filters import GameFilter, condition
from app.store.history.rows import from_microseconds, on_the_clock, to_microseconds

Measure = Literal["time", "speed", "efficiency", "win_rate"]

# Each measure's column, and the games that have it.
_MEASURES: dict[Measure, tuple[str, str]] = {
    "time": ("time_ms", "rates_efficiency AND rates_time"),
    "speed": ("speed", "rates_efficiency AND rates_time"),
    "efficiency": ("efficiency", "rates_efficiency AND efficiency IS NOT NULL"),
    "win_rate": ("clean_win", "origin = 'fresh'"),
}


class ProgressSeries(NamedTuple):
    """Dates stay as the index has them until they are asked for, since a chart shows few of them."""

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

    def when(self, place: int) -> datetime:
        return on_the_clock(from_microseconds(self.microseconds[place], zoned=self.zoned[place]))


def progress(database: sqlite3.Connection, wanted: GameFilter, measure: Measure) -> ProgressSeries:
    """A game with no date is left out."""
    where, values = condition(wanted)
    column, only = _MEASURES[measure]
    query = f"""SELECT {column}, date, zoned FROM everyones_games
        WHERE {where} AND {only} AND date IS NOT NULL ORDER BY date, game_id"""
    rows = database.execute(query, values).fetchall()
    return ProgressSeries(*zip(*rows, strict=True)) if rows else ProgressSeries((), (), ())
