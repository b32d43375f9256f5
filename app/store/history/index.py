"""The schema of the history's index, and conversion between its rows and `GameRow`.

The index is a cache: all of it can be rebuilt from the records.
"""

import sqlite3
from dataclasses import fields
from datetime import datetime
from typing import Any

from app.store.history.rows import BoardKind, GameRow, from_microseconds, player_key, to_microseconds

# Raise this with any change to the tables, to scoring or to the record format. It is part of the
# files' names, so two releases that share a folder each keep an index of their own.
VERSION = 6

INDEX_FILE = f"index-{VERSION}.cache"
INDEX_TABLES = """
    CREATE TABLE folders (folder TEXT PRIMARY KEY, stamp TEXT);
    CREATE TABLE files (
        game_id TEXT PRIMARY KEY, folder TEXT, stamp INTEGER, written INTEGER, problem TEXT,
        -- `stamp` changes with the file, `written` is its mtime, and `problem` says why it cannot be read.
        -- The rest is NULL for a file that holds no game of the history.
        date INTEGER, zoned INTEGER, board TEXT, origin TEXT,
        player TEXT, player_key TEXT, is_own INTEGER, is_practice INTEGER,
        result TEXT, over INTEGER, helped INTEGER, recovered INTEGER, paused INTEGER, no_flag INTEGER,
        time_ms INTEGER, three_bv INTEGER, solved_3bv INTEGER, clicks INTEGER, speed REAL, efficiency REAL,
        left_clicks INTEGER, right_clicks INTEGER, chords INTEGER, stnb REAL, path REAL, path_cells REAL,
        effective_clicks INTEGER, lost_in_hunt INTEGER,
        clean_win INTEGER, counts_for_time INTEGER, counts_for_bests INTEGER
    );
    CREATE VIEW everyones_games AS SELECT * FROM files WHERE board IS NOT NULL;
    CREATE VIEW games AS SELECT * FROM files WHERE is_own;
    CREATE INDEX by_folder ON files (folder);
    CREATE INDEX by_writing ON files (written);
    CREATE INDEX by_date ON files (date);
    CREATE INDEX by_board ON files (board, origin, date, game_id, clean_win, is_own) WHERE is_own;
    CREATE INDEX rated ON files (
        board, time_ms, date, speed, efficiency, counts_for_time, counts_for_bests, no_flag, is_own, origin
    ) WHERE counts_for_bests AND is_own;
    CREATE INDEX by_other_player ON files (player_key, player) WHERE NOT is_own;
    CREATE INDEX unreadable ON files (game_id) WHERE problem IS NOT NULL;
"""

# The opposite of `GameRow.hides_3bv`. Sorting or filtering by a hidden figure would give it away too.
SHOWS_3BV = "(result != 'unfinished' OR origin = 'imported')"

_FIELDS = [field.name for field in fields(GameRow)]
_BOOLEANS = [field.name for field in fields(GameRow) if field.type is bool]


def index_columns(game: GameRow) -> dict[str, Any]:
    """Return the values to store for a game, by column name."""
    return {name: getattr(game, name) for name in _FIELDS} | {
        "date": game.date and to_microseconds(game.date),
        "zoned": bool(game.date and game.date.tzinfo),
        "board": game.board.key,
        "player_key": player_key(game.player),
        "clean_win": game.clean_win,
        "counts_for_time": game.counts_for_time,
        "counts_for_bests": game.counts_for_bests,
    }


def date_of(row: sqlite3.Row) -> datetime | None:
    """Return the date of the game in a row of the index, or None if it has none."""
    return None if row["date"] is None else from_microseconds(row["date"], zoned=row["zoned"])


def game_from_row(row: sqlite3.Row) -> GameRow:
    """Return the game in a row of the index."""
    values: dict[str, Any] = {name: row[name] for name in _FIELDS}
    values.update({name: bool(row[name]) for name in _BOOLEANS})
    values.update(date=date_of(row), board=BoardKind.from_key(row["board"]))
    return GameRow(**values)
