"""Finds the record files that differ from the index, without looking at each one.

A stamp is a fingerprint of a file's or folder's metadata. Adding, deleting or renaming a file changes its
folder's stamp, so unchanged folders are skipped. Appending to a file does not, so the open games, the newest
games and the unreadable files are also checked one by one.
"""

import os
import sqlite3
from contextlib import suppress
from dataclasses import dataclass, field
from stat import S_ISDIR
from time import time_ns

from app.store.disk import cause
from app.store.game_ids import SUFFIX, escaped, unescaped
from app.store.games.game_files import GameFiles

UNSURE = ""  # the stamp of a folder that must be listed again
_NEWEST = 50  # how many files are checked one by one
_SECOND_NS = 10**9
# How long a folder's time can stand still: for a tick of the system's clock, or for two seconds on FAT.
_FINE_TICK_NS = _SECOND_NS // 50
_COARSE_TICK_NS = 2 * _SECOND_NS


@dataclass
class Changes:
    """How the files differ from the index."""

    games: set[str] = field(default_factory=set)  # the ids of those added, changed or deleted
    folders: dict[str, str | None] = field(default_factory=dict)  # each new stamp; None for one that is gone
    unreadable: dict[str, str] = field(default_factory=dict)  # each such folder, and the cause


def find_changes(database: sqlite3.Connection, files: GameFiles, claimed: list[str]) -> Changes:
    """Compare the files with the index, and return the differences. `claimed` has the open games' ids.

    A folder is named by the prefix of its games' ids: "" or "2026-03-14/".
    """
    changes = Changes()
    known = dict(database.execute("SELECT folder, stamp FROM folders"))
    pending = list({"", *known})
    root = f"{files.folder}/"
    while pending:
        folder = pending.pop()
        path = root + unescaped(folder)
        try:
            stamp = _folder_stamp(path)
            if stamp == known.get(folder) and stamp != UNSURE:
                continue
            games, subfolders = _list_folder(path, folder) if stamp is not None else ({}, [])
        except OSError as error:
            changes.folders[folder] = UNSURE
            changes.unreadable[folder] = cause(error)
            continue
        indexed = database.execute("SELECT game_id, stamp FROM files WHERE folder = ?", (folder,))
        differences = games.items() ^ dict(indexed).items()
        changes.games.update(game_id for game_id, _ in differences)
        if stamp != known.get(folder):
            changes.folders[folder] = stamp
        pending.extend(name for name in subfolders if name not in known)
    for game_id, known_stamp in _stamps_to_recheck(database, claimed).items():
        if file_stamp(files.status(game_id)) != known_stamp:
            changes.games.add(game_id)
    return changes


def file_stamp(status: os.stat_result | None) -> int | None:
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

    The stamp is `UNSURE` if the folder changed so recently that another change could get the same time.
    """
    try:
        status = os.stat(path.rstrip("/"))  # noqa: PTH116 (with a folder a day, a Path would cost too much)
    except (FileNotFoundError, NotADirectoryError):
        return None
    if not S_ISDIR(status.st_mode):  # a file in its place holds no games
        return None
    tick = _FINE_TICK_NS if status.st_mtime_ns % _SECOND_NS else _COARSE_TICK_NS
    if abs(time_ns() - max(status.st_mtime_ns, status.st_ctime_ns)) < tick:
        return UNSURE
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
                        games[folder + escaped(entry.name.removesuffix(SUFFIX))] = file_stamp(entry.stat())
    return games, subfolders
