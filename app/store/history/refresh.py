"""Bringing the index up to date with the records."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from itertools import starmap
from pathlib import Path
from typing import Any

from app.store.disk import cause
from app.store.game_ids import unescaped
from app.store.games.claims import Claims
from app.store.games.game_files import GameFiles
from app.store.history.changes import UNSURE, file_stamp, find_changes
from app.store.history.database import CachedDatabase
from app.store.history.index import index_columns
from app.store.history.rows import GameRow, from_microseconds
from app.store.history.scoring import score
from app.store.sources.names import name_of
from core.errors import Malformed
from core.formats.sapper import TruncatedRecord
from core.records.record import Record

_BATCH = 500  # a long rebuild is saved after each batch, so it keeps its work if it is stopped


def refresh(
    index: CachedDatabase, data_folder: Path, explain_wait: Callable[[str], None]
) -> tuple[sqlite3.Connection, list[str]]:
    """Return the up-to-date database, and a line for each file or folder that cannot be read."""
    database, files = index.open(), GameFiles(data_folder)
    claimed = Claims(data_folder).ids()  # before the folders, since dropping a claim touches its folder first
    changes = find_changes(database, files, claimed)
    if len(changes.games) > _BATCH:
        explain_wait(
            f"bringing the history up to date with {len(changes.games):,} records, which takes a while"
        )
    for done, game_id in enumerate(sorted(changes.games), 1):
        columns = _read(files, game_id, claimed)
        _replace(database, game_id, columns)
        if done % _BATCH == 0:
            index.save()
    if changes.games or changes.folders:
        with database:  # last, since a folder's stamp says that all of its files have been read
            database.executemany("INSERT OR REPLACE INTO folders VALUES (?, ?)", changes.folders.items())
            database.execute("DELETE FROM folders WHERE stamp IS NULL")
        index.save()
    damaged = database.execute(
        "SELECT game_id, problem FROM files WHERE problem IS NOT NULL ORDER BY game_id"
    )
    return database, [*_folder_problems(files, changes.unreadable), *starmap(files.problem, damaged)]


def add_game(index: CachedDatabase, data_folder: Path, game: GameRow) -> None:
    """Index a game whose record has just been written, so that the next refresh need not read it."""
    status = GameFiles(data_folder).status(game.game_id)
    if status is not None:
        _replace(index.open(), game.game_id, _file_columns(game.game_id, status) | index_columns(game))


def _folder_problems(files: GameFiles, causes: dict[str, str]) -> Iterator[str]:
    """Name each folder that cannot be read, but not those inside it."""
    for folder, reason in sorted(causes.items()):
        if not any(folder.startswith(outer) for outer in causes if outer != folder):
            name = name_of(files.folder / unescaped(folder))
            yield f"cannot read the folder {name}: {reason}. Its games may be left out"


def _read(files: GameFiles, game_id: str, claimed: list[str]) -> dict[str, Any]:
    """Return the file's columns in the index, or none if the file is gone."""
    status = files.status(game_id)  # first, so that a move made during the reading shows as a change
    if status is None:
        return {}
    columns = _file_columns(game_id, status)
    try:
        record = _load(files, game_id)
    except (OSError, Malformed) as error:
        just_begun = isinstance(error, TruncatedRecord) and (game_id in claimed or status.st_size == 0)
        return columns if just_begun else columns | {"problem": cause(error)}
    game = score(game_id, record, undated=from_microseconds(columns["written"]))
    return columns | index_columns(game) if game else columns


def _load(files: GameFiles, game_id: str) -> Record:
    """Return the record. A game whose track is damaged still counts, with no path."""
    try:
        return files.load(game_id).record
    except Malformed:
        return files.load(game_id, track=False).record


def _file_columns(game_id: str, status: os.stat_result) -> dict[str, Any]:
    written = int(status.st_mtime * 10**6)
    folder = game_id[: game_id.rfind("/") + 1]
    return {"game_id": game_id, "folder": folder, "stamp": file_stamp(status), "written": written}


def _replace(database: sqlite3.Connection, game_id: str, columns: dict[str, Any]) -> None:
    """Replace the file's row with these columns, or delete it if there are none."""
    with database:
        database.execute("DELETE FROM files WHERE game_id = ?", (game_id,))
        if columns:
            _insert(database, columns)


def _insert(database: sqlite3.Connection, columns: dict[str, Any]) -> None:
    placeholders = ", ".join(f":{name}" for name in columns)
    database.execute(f"INSERT INTO files ({', '.join(columns)}) VALUES ({placeholders})", columns)
    # If the refresh stops early, the next one must still notice that this folder has been deleted.
    database.execute("INSERT OR IGNORE INTO folders VALUES (?, ?)", (columns["folder"], UNSURE))
