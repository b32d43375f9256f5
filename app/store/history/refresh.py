"""Updates the index from the record files that have changed.

A stamp is a fingerprint of a file's or folder's metadata. Adding, deleting or renaming a file changes its
folder's stamp, so unchanged folders are skipped. Appending to a file does not, so the open games, the newest
games and the unreadable files are also checked one by one.
"""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from stat import S_ISDIR
from time import time_ns
from typing import Any

from app.store.disk import cause
from app.store.game_ids import SUFFIX, escaped, unescaped
from app.store.games.claims import Claims
from app.store.games.game_files import GameFiles
from app.store.history.database import CachedDatabase
from app.store.history.index import index_columns
from app.store.history.rows import BoardKind, GameRow, from_microseconds
from app.store.sources.names import name_of
from core.coach.opening_hunt import is_in_opening_hunt
from core.errors import Malformed
from core.formats.sapper import TruncatedRecord
from core.game import Game
from core.metrics import measure
from core.moves import Flag, FlagAround
from core.records.path import comparable_path
from core.records.record import Note, Record, Result
from core.records.scorecard import EffectiveEvents, is_no_flag
from core.settings import Level

_BATCH = 500  # a long rebuild is saved after each batch, so it keeps its work if it is stopped
_WATCH_EVERY = 20  # records
_UNSURE = ""  # the stamp of a folder that must be listed again
_NEWEST = 50  # how many files are checked one by one
_SECOND_NS = 10**9
# How long a folder's time can stand still: for a tick of the system's clock, or for two seconds on FAT.
_FINE_TICK_NS = _SECOND_NS // 50
_COARSE_TICK_NS = 2 * _SECOND_NS


@dataclass
class _Changes:
    """How the files differ from the index."""

    games: set[str] = field(default_factory=set)  # the ids of those added, changed or deleted
    folders: dict[str, str | None] = field(default_factory=dict)  # each new stamp; None for one that is gone
    unreadable: dict[str, str] = field(default_factory=dict)  # each such folder, and the cause


def refresh(
    index: CachedDatabase,
    data_folder: Path,
    explain_wait: Callable[[str], None],
    watch: Callable[[int, int], object],
) -> tuple[sqlite3.Connection, list[str]]:
    """Return the up-to-date database, and a line for each file or folder that cannot be read."""
    database = index.open()
    files = GameFiles(data_folder)
    claimed = Claims(data_folder).ids()  # before the folders, since dropping a claim touches its folder first
    changes = _find_changes(database, files, claimed)
    total = len(changes.games)
    is_long = total > _BATCH
    if is_long:
        explain_wait(f"bringing the history up to date with {total:,} records, which takes a while")
    try:
        for done, game_id in enumerate(sorted(changes.games), 1):
            columns = _read_columns(files, game_id, claimed)
            _replace(database, game_id, columns)
            if done % _BATCH == 0:
                index.save()
            if is_long and done % _WATCH_EVERY == 0:
                watch(done, total)
    finally:
        if is_long:
            watch(total, total)  # so that no progress stays on show
    if changes.games or changes.folders:
        with database:  # last, since a folder's stamp says that all of its files have been read
            database.executemany("INSERT OR REPLACE INTO folders VALUES (?, ?)", changes.folders.items())
            database.execute("DELETE FROM folders WHERE stamp IS NULL")
        index.save()
    damaged = database.execute(
        "SELECT game_id, problem FROM files WHERE problem IS NOT NULL ORDER BY game_id"
    )
    problems = list(_folder_problems(files, changes.unreadable))
    problems += [files.problem(game_id, reason) for game_id, reason in damaged]
    return database, problems


def add_game(index: CachedDatabase, data_folder: Path, path: Path, game: GameRow) -> None:
    """Index a game whose record has just been written, so that the next refresh need not read it."""
    files = GameFiles(data_folder)
    game_id = escaped(path.relative_to(files.folder).as_posix().removesuffix(SUFFIX))
    if status := files.status(game_id):
        _replace(index.open(), game_id, index_columns(game) | _file_columns(game_id, status))


def _folder_problems(files: GameFiles, causes: dict[str, str]) -> Iterator[str]:
    """Yield a message for each unreadable folder, except those inside another unreadable one."""
    for folder, reason in sorted(causes.items()):
        if not any(folder.startswith(outer) for outer in causes if outer != folder):
            name = name_of(files.folder / unescaped(folder))
            yield f"cannot read the folder {name}: {reason}. Its games may be left out"


def _read_columns(files: GameFiles, game_id: str, claimed: list[str]) -> dict[str, Any]:
    """Read a record, and return its columns for the index. Return an empty dict if the file is gone."""
    status = files.status(game_id)  # first, so that a move made during the reading shows as a change
    if status is None:
        return {}
    columns = _file_columns(game_id, status)
    try:
        record = _load(files, game_id)
    except (OSError, Malformed) as error:
        just_begun = isinstance(error, TruncatedRecord) and (game_id in claimed or status.st_size == 0)
        if not just_begun:
            columns["problem"] = cause(error)
        return columns
    game = summarise_game(game_id, record, fallback_date=from_microseconds(columns["written"]))
    if game:
        columns |= index_columns(game)
    return columns


def _load(files: GameFiles, game_id: str) -> Record:
    """Return the record. A game whose track is damaged still counts, with no path."""
    try:
        return files.load(game_id).record
    except Malformed:
        return files.load(game_id, track=False).record


def _file_columns(game_id: str, status: os.stat_result) -> dict[str, Any]:
    written = int(status.st_mtime * 10**6)
    folder = game_id[: game_id.rfind("/") + 1]
    return {"game_id": game_id, "folder": folder, "stamp": _file_stamp(status), "written": written}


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
    database.execute("INSERT OR IGNORE INTO folders VALUES (?, ?)", (columns["folder"], _UNSURE))


def summarise_game(game_id: str, record: Record, fallback_date: datetime | None = None) -> GameRow | None:
    """Play a record through, and return its row, or None if no cell was ever revealed.

    `fallback_date` is the date to use for a game that was played here and has none.
    """
    if record.layout is None:
        return None
    game = Game(record.settings, record.layout)
    ending = game.snapshot
    before_ending = ending
    event_count = 0
    effective = EffectiveEvents()
    for step in record.steps(game):
        if not ending.over:  # the first ending decides, whatever is undone or asked afterwards
            before_ending = step.before
            ending = step.after
            effective.add(step, game.layout)
            event_count = step.event_index + 1
    if ending.state == "ready":
        return None
    result: Result = "unfinished" if ending.state == "playing" else ending.state
    counted = record.truncated(event_count)
    metrics = measure(counted.last_layout or record.layout, ending)
    board = BoardKind.of(counted)
    date = record.local_date or record.date
    imported = record.origin == "imported"
    if imported:
        board = board.for_imports
    elif date is None:
        date = fallback_date
    if result == "unfinished" and not imported:
        # Any flag counts while the game can go on, or the history would tell which flags are on mines.
        flagless = not any(isinstance(action, Flag | FlagAround) for _, action in counted.events)
    else:
        flagless = is_no_flag(counted)
    return GameRow(
        game_id=game_id,
        date=date,
        board=board,
        origin=record.origin,
        player=record.player,
        is_own=record.is_own,
        is_practice=record.is_practice,
        result=result,
        over=game.snapshot.over,
        helped=counted.helped if result == "won" else record.helped,
        recovered=any(action is Note.RECOVER for _, action in counted.events),
        paused=any(action is Note.PAUSE for _, action in counted.events),
        no_flag=flagless,
        lost_in_hunt=result == "lost" and is_in_opening_hunt(before_ending),
        time_ms=metrics.time_ms,
        three_bv=metrics.three_bv,
        solved_3bv=metrics.solved_3bv,
        clicks=metrics.clicks.total,
        effective_clicks=len(effective.indexes),
        left_clicks=metrics.clicks.left,
        right_clicks=metrics.clicks.right,
        chords=metrics.clicks.chord,
        speed=metrics.speed,
        efficiency=metrics.efficiency,
        stnb=metrics.stnb(Level(board.rows, board.columns, board.mines)),
        path=counted.track.path,
        path_cells=comparable_path(counted),
    )


def _find_changes(database: sqlite3.Connection, files: GameFiles, claimed: list[str]) -> _Changes:
    """Compare the files with the index, and return the differences. `claimed` has the open games' ids.

    A folder is named by the prefix of its games' ids: "" or "2026-03-14/".
    """
    changes = _Changes()
    known = dict(database.execute("SELECT folder, stamp FROM folders"))
    pending = list({"", *known})
    root = f"{files.folder}/"
    while pending:
        folder = pending.pop()
        path = root + unescaped(folder)
        try:
            stamp = _folder_stamp(path)
            if stamp == known.get(folder) and stamp != _UNSURE:
                continue
            games, subfolders = _list_folder(path, folder) if stamp is not None else ({}, [])
        except OSError as error:
            changes.folders[folder] = _UNSURE
            changes.unreadable[folder] = cause(error)
            continue
        indexed = database.execute("SELECT game_id, stamp FROM files WHERE folder = ?", (folder,))
        differences = games.items() ^ dict(indexed).items()
        changes.games.update(game_id for game_id, _ in differences)
        if stamp != known.get(folder):
            changes.folders[folder] = stamp
        pending.extend(name for name in subfolders if name not in known)
    for game_id, known_stamp in _stamps_to_recheck(database, claimed).items():
        if _file_stamp(files.status(game_id)) != known_stamp:
            changes.games.add(game_id)
    return changes


def _file_stamp(status: os.stat_result | None) -> int | None:
    """Return a file's stamp, or None if it is gone. The mode counts, so a file made readable is retried."""
    return hash((status.st_size, status.st_mtime_ns, status.st_mode)) if status else None


def _stamps_to_recheck(database: sqlite3.Connection, claimed: list[str]) -> dict[str, int | None]:
    """Return the indexed stamp of each file that may have changed without changing its folder's."""
    stamps: dict[str, int | None] = dict.fromkeys(claimed)
    for game_id in claimed:
        stamps.update(database.execute("SELECT game_id, stamp FROM files WHERE game_id = ?", (game_id,)))
    for which in ("ORDER BY written DESC", "WHERE problem IS NOT NULL"):
        stamps.update(database.execute(f"SELECT game_id, stamp FROM files {which} LIMIT {_NEWEST}"))
    return stamps


def _folder_stamp(path: str) -> str | None:
    """Return a folder's stamp, or None if it is gone.

    The stamp is `_UNSURE` if the folder changed so recently that another change could get the same time.
    """
    try:
        status = os.stat(path.rstrip("/"))  # noqa: PTH116 (with a folder a day, a Path would cost too much)
    except (FileNotFoundError, NotADirectoryError):
        return None
    if not S_ISDIR(status.st_mode):  # a file in its place holds no games
        return None
    tick = _FINE_TICK_NS if status.st_mtime_ns % _SECOND_NS else _COARSE_TICK_NS
    if abs(time_ns() - max(status.st_mtime_ns, status.st_ctime_ns)) < tick:
        return _UNSURE
    return f"{status.st_mtime_ns} {status.st_ctime_ns}"


def _list_folder(path: str, folder: str) -> tuple[dict[str, int | None], list[str]]:
    """Return the stamp of each record in the folder, and its subfolders."""
    games = {}
    subfolders = []
    with os.scandir(path) as entries:
        for entry in entries:
            if entry.name.startswith("."):  # such as the `._` companions that macOS leaves
                continue
            if entry.is_dir(follow_symlinks=False):
                subfolders.append(f"{folder}{escaped(entry.name)}/")
            elif entry.name.endswith(SUFFIX):
                # It may have been deleted this instant, or be a link to nowhere.
                with suppress(OSError if entry.is_symlink() else FileNotFoundError):
                    if entry.is_file():
                        games[folder + escaped(entry.name.removesuffix(SUFFIX))] = _file_stamp(entry.stat())
    return games, subfolders
