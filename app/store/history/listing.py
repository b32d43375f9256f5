"""Queries that list games, boards and players from the index."""

import json
import sqlite3
from functools import cache
from typing import NamedTuple

from app.store.history.filters import GameFilter, where_clause
from app.store.history.index import SHOWS_3BV, game_from_row
from app.store.history.rows import RULE_NAMES, BoardKind, GameRow

# The SQL expression for each sort key. The keys of a game in JSON are all among them.
_SORT_EXPRESSIONS = {
    "id": "game_id",
    "date": "date",
    "player": "nullif(player_key, '')",
    "origin": "origin",
    **{part: f"board_value(board, '{part}')" for part in ("level", "rows", "columns", "mines", *RULE_NAMES)},
    "board": "board_sort_key(board)",
    "result": "result",
    "time_ms": "time_ms",
    "3bv": f"CASE WHEN {SHOWS_3BV} THEN three_bv END",
    "solved_3bv": f"CASE WHEN {SHOWS_3BV} THEN solved_3bv END",
    "3bv_per_second": f"CASE WHEN {SHOWS_3BV} THEN speed END",
    "efficiency": f"CASE WHEN {SHOWS_3BV} THEN efficiency END",
    "clicks": "clicks",
    "no_flag": "no_flag",
    "helped": "helped",
    "paused": "paused",
    "practice": "is_practice",
    "own": "is_own",
    "stnb": f"CASE WHEN {SHOWS_3BV} THEN stnb END",
    "path": "path",
    "left": "left_clicks",
    "right": "right_clicks",
    "chord": "chords",
}

# A game that was lost or left within five seconds, with less than a quarter of its 3BV solved.
_QUICK_RESTART = """(result != 'won' AND time_ms < 5000 AND 4 * solved_3bv < three_bv
    AND game_id NOT IN (SELECT value FROM json_each(:in_play)))"""


class SortOrder(NamedTuple):
    """How to sort games. Those with no value for the key come last, in either direction."""

    key: str
    descending: bool = False
    wins_first: bool = False  # unhelped wins come before all other games


NEWEST_FIRST = SortOrder("date", descending=True)


class GameList(NamedTuple):
    """One page of the games that match a filter."""

    games: list[GameRow]  # this page
    total: int  # on all pages
    quick_restarts: int  # among the matching games, whether hidden or not


def find(
    database: sqlite3.Connection,
    game_filter: GameFilter,
    order: SortOrder,
    *,
    limit: int | None,
    offset: int,
    fold_restarts: bool,
    in_play: list[str],
) -> GameList:
    """Return a page of the matching games.

    `fold_restarts` leaves out quick restarts. `in_play` has the ids of the open games, which never are such.
    """
    where, values = where_clause(game_filter)
    values |= {"in_play": json.dumps(in_play), "limit": -1 if limit is None else limit, "offset": offset}
    counts = f"SELECT count(*), count(*) FILTER (WHERE {_QUICK_RESTART}) FROM everyones_games WHERE {where}"
    total, restarts = database.execute(counts, values).fetchone()
    if fold_restarts and restarts:
        where += f" AND NOT {_QUICK_RESTART}"
        total -= restarts
    database.create_function("board_value", 2, _board_value, deterministic=True)
    database.create_function("board_sort_key", 1, _board_sort_key, deterministic=True)
    # Only the ids are sorted, since carrying whole rows through the sort takes several times as long.
    ids = f"SELECT game_id FROM everyones_games WHERE {where} {_order_by(order)} LIMIT :limit OFFSET :offset"
    query = f"SELECT * FROM everyones_games WHERE game_id IN ({ids}) {_order_by(order)}"
    return GameList([game_from_row(row) for row in database.execute(query, values)], total, restarts)


def boards_of(database: sqlite3.Connection, game_filter: GameFilter) -> list[BoardKind]:
    """Return the boards of the matching games, the one with the most wins first."""
    where, values = where_clause(game_filter)
    query = f"""SELECT board FROM everyones_games WHERE {where}
        GROUP BY board ORDER BY sum(clean_win) DESC, count(*) DESC, board"""
    return [BoardKind.from_key(key) for (key,) in database.execute(query, values)]


def other_players(database: sqlite3.Connection) -> list[str]:
    """Return the names in other people's imported games, with one spelling of each."""
    query = "SELECT min(player) FROM files WHERE NOT is_own GROUP BY player_key ORDER BY player_key"
    return [name for (name,) in database.execute(query)]


def _order_by(order: SortOrder) -> str:
    """Return the ORDER BY clause. Ties go by date and then by id, so that pages never overlap."""
    direction = "DESC" if order.descending else "ASC"
    terms = ["clean_win DESC"] if order.wins_first else []
    terms.append(f"{_SORT_EXPRESSIONS[order.key]} {direction} NULLS LAST")
    if order.key != "date":
        terms.append(f"date {direction}")
    return f"ORDER BY {', '.join(terms)}, game_id {direction}"


@cache
def _board_value(key: str, name: str) -> int | str | None:
    value: int | str | None = BoardKind.from_key(key).value(name)
    return value


@cache
def _board_sort_key(key: str) -> str:
    """Return text that sorts boards from small to large."""
    board = BoardKind.from_key(key)
    return f"{board.area:07} {board.mines:07} {key}"
