"""The query that loads a career from the index, for the report and the charts' periods."""

import sqlite3
from sys import intern

from app.store.history.filters import GameFilter, where_clause
from app.store.history.rows import from_microseconds, to_local_time
from core.coach.report.played import PlayedGame

# After the date, these are in the order of `PlayedGame`.
_SELECT = """SELECT game_id, board, date, zoned, is_practice, origin = 'imported', result = 'won', helped,
    counts_for_time, time_ms, three_bv, solved_3bv, clicks, effective_clicks, right_clicks, chords, no_flag,
    path_cells FROM everyones_games WHERE result != 'unfinished' AND NOT lost_in_hunt"""


def played_games(index: sqlite3.Connection, game_filter: GameFilter) -> list[PlayedGame]:
    """Return the finished games that pass a filter, oldest first, but for those lost before an opening."""
    where, values = where_clause(game_filter)
    rows = index.execute(f"{_SELECT} AND {where} ORDER BY date, game_id", values)
    games = []
    for game_id, board, microseconds, zoned, *figures in rows:
        when = None
        if microseconds is not None:
            when = to_local_time(from_microseconds(microseconds, zoned=zoned))
        games.append(PlayedGame(game_id, intern(board), when, *figures))
    return games
