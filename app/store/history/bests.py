"""The games that hold a best, among those that pass a filter."""

import sqlite3
from functools import partial
from typing import NamedTuple

from app.store.history.filters import GameFilter, condition
from app.store.history.index import game_row
from app.store.history.rows import GameRow

_FASTEST = "time_ms, date, game_id"
_MOST_TIMES = 5


class Bests(NamedTuple):
    """Each list has the best first, and is empty if no game has set that best."""

    times: list[GameRow]
    no_flag_times: list[GameRow]
    speed: list[GameRow]
    no_flag_speed: list[GameRow]
    efficiency: list[GameRow]
    for_each_3bv: list[GameRow]  # the best time, from the lowest 3BV up


def bests(database: sqlite3.Connection, wanted: GameFilter) -> Bests:
    best = partial(_best, database, wanted)
    return Bests(
        times=best("rates_time", _FASTEST, _MOST_TIMES),
        no_flag_times=best("rates_time AND no_flag", _FASTEST, _MOST_TIMES),
        speed=best("rates_time", "speed DESC, date"),
        no_flag_speed=best("rates_time AND no_flag", "speed DESC, date"),
        efficiency=best("efficiency IS NOT NULL", "efficiency DESC, date"),
        for_each_3bv=_fastest_of_each_3bv(database, wanted),
    )


def fastest(database: sqlite3.Connection, wanted: GameFilter) -> GameRow | None:
    return next(iter(_best(database, wanted, "rates_time", _FASTEST)), None)


def _best(
    database: sqlite3.Connection, wanted: GameFilter, only: str, order: str, most: int = 1
) -> list[GameRow]:
    where, values = condition(wanted)
    query = f"""SELECT * FROM everyones_games WHERE {where} AND rates_efficiency AND {only}
        ORDER BY {order} LIMIT {most}"""
    return [game_row(row) for row in database.execute(query, values)]


def _fastest_of_each_3bv(database: sqlite3.Connection, wanted: GameFilter) -> list[GameRow]:
    where, values = condition(wanted)
    places = f"""SELECT game_id, row_number() OVER (PARTITION BY three_bv ORDER BY {_FASTEST}) AS place
        FROM everyones_games WHERE {where} AND rates_efficiency AND rates_time"""
    query = f"SELECT * FROM files WHERE game_id IN (SELECT game_id FROM ({places}) WHERE place = 1)"
    return [game_row(row) for row in database.execute(f"{query} ORDER BY three_bv", values)]
