"""Bringing the index up to date with the records."""

import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from app.store.disk import cause
from app.store.games.claims import Claims
from app.store.games.game_files import GameFiles
from app.store.history import totals
from app.store.history.changes import UNSURE, file_stamp, find_changes, known_stamp
from app.store.history.index import add_game, writing
from app.store.history.rows import GameRow, from_microseconds, to_microseconds
from app.store.history.scoring import score
from core.errors import Malformed
from core.formats.sapper import CutShort

_BATCH = 500  # a long rebuild lets other processes in between batches, and keeps its work if it is stopped


class _Reading(NamedTuple):
    stamp: str | None  # None for a file that is gone
    written: int = 0
    game: GameRow | None = None
    problem: str | None = None


def refresh(
    database: sqlite3.Connection,
    home: Path,
    unreadable: Callable[[str, str], None],
    slow: Callable[[int], None],
) -> None:
    """`unreadable` gets the id and the fault of each file newly found so; `slow`, the size of a long job."""
    files = GameFiles(home)
    claimed = Claims(home).ids()  # before the folders, since a claim that is dropped touches its folder first
    changes = find_changes(database, files, claimed)
    changed = sorted(changes.games)
    if len(changed) > _BATCH:
        slow(len(changed))
    for start in range(0, len(changed), _BATCH):
        readings = {
            game_id: _read(files, game_id, claimed)
            for game_id in changed[start : start + _BATCH]
            if file_stamp(files.status(game_id)) != known_stamp(database, game_id)  # unless another has since
        }
        with writing(database):
            for game_id, reading in readings.items():
                if reading.stamp != file_stamp(files.status(game_id)):
                    readings[game_id] = _read(files, game_id, claimed)  # never put old news over newer
            _store(database, readings)
        for game_id, reading in readings.items():
            if reading.problem:
                unreadable(game_id, reading.problem)
    if changes.folders:
        with writing(database):
            database.executemany("INSERT OR REPLACE INTO folders VALUES (?, ?)", changes.folders.items())
            database.execute("DELETE FROM folders WHERE stamp IS NULL")


def _read(files: GameFiles, game_id: str, claimed: list[str]) -> _Reading:
    status = files.status(game_id)  # first, so that a move made during the reading shows as a change
    if status is None:
        return _Reading(None)
    reading = _Reading(file_stamp(status), int(status.st_mtime * 10**6))
    try:
        record, _ = files.load(game_id)
    except (OSError, Malformed) as error:
        just_begun = isinstance(error, CutShort) and (game_id in claimed or status.st_size == 0)
        return reading if just_begun else reading._replace(problem=cause(error))
    return reading._replace(game=score(game_id, record, undated=from_microseconds(reading.written)))


def _store(database: sqlite3.Connection, readings: dict[str, _Reading]) -> None:
    touched: list[tuple[str, int]] = []
    for game_id, (stamp, written, game, problem) in readings.items():
        if stamp == known_stamp(database, game_id):
            continue
        touched += map(tuple, database.execute("SELECT board, date FROM games WHERE game_id = ?", (game_id,)))
        database.execute("DELETE FROM games WHERE game_id = ?", (game_id,))
        database.execute("DELETE FROM files WHERE game_id = ?", (game_id,))
        if stamp is not None:
            folder = game_id[: game_id.rfind("/") + 1]
            values = (game_id, folder, stamp, written, problem)
            database.execute("INSERT INTO files VALUES (?, ?, ?, ?, ?)", values)
            database.execute("INSERT OR IGNORE INTO folders VALUES (?, ?)", (folder, UNSURE))
        if game is not None:
            add_game(database, game)
            touched.append((game.board.key, to_microseconds(game.date)))
    for board, earliest in dict(sorted(touched, reverse=True)).items():
        totals.add_up(database, board, earliest)
