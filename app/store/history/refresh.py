"""Bringing the index up to date with the records."""

import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import Any

from app.store.disk import cause
from app.store.games.claims import Claims
from app.store.games.game_files import GameFiles
from app.store.history.changes import UNSURE, file_stamp, find_changes
from app.store.history.database import CachedDatabase
from app.store.history.index import game_columns
from app.store.history.rows import from_microseconds
from app.store.history.scoring import score
from core.errors import Malformed
from core.formats.sapper import CutShort

_BATCH = 500  # a long rebuild is saved after each batch, so it keeps its work if it is stopped


def refresh(
    index: CachedDatabase, data_folder: Path, explain_wait: Callable[[str], None]
) -> tuple[sqlite3.Connection, list[str]]:
    """Return the up-to-date database, and a line for each file that was newly found to be unreadable."""
    database, files = index.open(), GameFiles(data_folder)
    claimed = Claims(data_folder).ids()  # before the folders, since dropping a claim touches its folder first
    changes = find_changes(database, files, claimed)
    if len(changes.games) > _BATCH:
        explain_wait(
            f"bringing the history up to date with {len(changes.games):,} records, which takes a while"
        )
    problems = []
    for done, game_id in enumerate(sorted(changes.games), 1):
        columns = _read(files, game_id, claimed)
        with database:
            database.execute("DELETE FROM files WHERE game_id = ?", (game_id,))
            if columns:
                _insert(database, columns)
        if "problem" in columns:
            problems.append(files.problem(game_id, columns["problem"]))
        if done % _BATCH == 0:
            index.save()
    if changes.games or changes.folders:
        with database:  # last, since a folder's stamp says that all of its files have been read
            database.executemany("INSERT OR REPLACE INTO folders VALUES (?, ?)", changes.folders.items())
            database.execute("DELETE FROM folders WHERE stamp IS NULL")
        index.save()
    return database, problems


def _read(files: GameFiles, game_id: str, claimed: list[str]) -> dict[str, Any]:
    """Return the file's columns in the index, or none if the file is gone."""
    status = files.status(game_id)  # first, so that a move made during the reading shows as a change
    if status is None:
        return {}
    written = int(status.st_mtime * 10**6)
    folder = game_id[: game_id.rfind("/") + 1]
    columns = {"game_id": game_id, "folder": folder, "stamp": file_stamp(status), "written": written}
    try:
        record, _ = files.load(game_id, track=False)
    except (OSError, Malformed) as error:
        just_begun = isinstance(error, CutShort) and (game_id in claimed or status.st_size == 0)
        return columns if just_begun else columns | {"problem": cause(error)}
    game = score(game_id, record, undated=from_microseconds(written))
    return columns | game_columns(game) if game else columns


def _insert(database: sqlite3.Connection, columns: dict[str, Any]) -> None:
    placeholders = ", ".join(f":{name}" for name in columns)
    database.execute(f"INSERT INTO files ({', '.join(columns)}) VALUES ({placeholders})", columns)
    # If the refresh stops early, the next one must still notice that this folder has been deleted.
    database.execute("INSERT OR IGNORE INTO folders VALUES (?, ?)", (columns["folder"], UNSURE))
