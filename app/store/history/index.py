"""The SQLite file behind the history. It holds nothing that cannot be made again from the records."""

import json
import os
import sqlite3
import threading
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar

from app.store.history.rows import BoardKind, GameRow, from_microseconds, to_microseconds
from app.store.history.scoring import rates_efficiency, rates_time

T = TypeVar("T")

# Raise this with any change to the tables, to scoring or to the record format. It is part of the
# file's name, so two releases that share a folder each keep an index of their own.
SCHEMA = 1
FILE_NAME = f"index-{SCHEMA}.sqlite3"
_PATIENCE_SECONDS = 5
_SECOND_NS = 10**9

_TABLES = (
    "CREATE TABLE folders (folder TEXT PRIMARY KEY, stamp TEXT) WITHOUT ROWID",
    """CREATE TABLE files (
        game_id TEXT PRIMARY KEY, folder TEXT, stamp TEXT, written INTEGER, problem TEXT
    ) WITHOUT ROWID""",
    "CREATE INDEX files_by_folder ON files (folder, stamp)",
    "CREATE INDEX files_by_writing ON files (written)",
    "CREATE INDEX unreadable_files ON files (game_id) WHERE problem IS NOT NULL",
    """CREATE TABLE games (
        game_id TEXT PRIMARY KEY, date INTEGER, board TEXT, origin TEXT, result TEXT, over INTEGER,
        helped INTEGER, recovered INTEGER, time_ms INTEGER, three_bv INTEGER, solved_3bv INTEGER,
        clicks INTEGER, speed REAL, efficiency REAL, seal INTEGER,
        rates_time INTEGER, rates_efficiency INTEGER, totals TEXT, review TEXT
    ) WITHOUT ROWID""",
    "CREATE INDEX games_by_date ON games (date)",
    "CREATE INDEX games_by_board ON games (board, date)",
    "CREATE INDEX counted_games ON games (board, date) WHERE origin = 'fresh'",
    "CREATE INDEX daily_games ON games (date) WHERE origin = 'daily'",
    "CREATE INDEX best_times ON games (board, time_ms, date) WHERE rates_time",
    "CREATE INDEX best_speeds ON games (board, speed) WHERE rates_time",
    "CREATE INDEX best_efficiencies ON games (board, efficiency) WHERE rates_efficiency",
)
_FIELDS = [field.name for field in fields(GameRow)]
_SWITCHES = ("over", "helped", "recovered")
_FAULTS = (sqlite3.Error, ValueError, TypeError, AttributeError, IndexError)  # all can come of a damaged file


class Index:
    """It replaces a damaged file, and works in memory where the file cannot be written."""

    def __init__(self, home: Path) -> None:
        self._path = home / FILE_NAME
        self._memory: sqlite3.Connection | None = None
        self._turn = threading.Lock()

    def use(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """`work` may be run again from the start."""
        with self._turn:
            if self._memory is not None:
                return work(self._memory)
            if not self._path.parent.is_dir():  # keep nothing, since the first game may yet make the folder
                with closing(_connect(":memory:")) as database:
                    return work(_prepared(database))
            for _ in range(2):
                try:
                    return self._use_file(work)
                except _FAULTS as error:
                    if not _is_damage(error):
                        with suppress(*_FAULTS):
                            return work(self._copy_to_memory())
                        break
                    self._delete()
            self._memory = _prepared(_connect(":memory:"))
            return work(self._memory)

    def _use_file(self, work: Callable[[sqlite3.Connection], T]) -> T:
        # A full check grows with the games, so it is kept for a file that something else has written to.
        # That shows in its time, which is always left on a whole second here.
        with closing(_connect(self._path)) as database:
            if (
                self._written_ns() % _SECOND_NS
                and database.execute("PRAGMA integrity_check").fetchone()[0] != "ok"
            ):
                raise sqlite3.DatabaseError("the index is damaged")
            answer = work(_prepared(database))
        written = self._written_ns()
        if written % _SECOND_NS:
            with suppress(OSError):
                os.utime(self._path, (written // _SECOND_NS,) * 2)
        return answer

    def _written_ns(self) -> int:
        try:
            return self._path.stat().st_mtime_ns
        except OSError:
            return 0

    def _copy_to_memory(self) -> sqlite3.Connection:
        """What the file knows already need not be worked out again."""
        self._memory = _connect(":memory:")
        with closing(_connect(self._path.absolute().as_uri() + "?mode=ro", uri=True, wait=False)) as source:
            source.execute("BEGIN")
            source.execute("PRAGMA user_version")  # fails if the file is locked, where a backup would wait
            source.backup(self._memory)
        return _prepared(self._memory)

    def _delete(self) -> None:
        for path in (self._path.with_name(f"{FILE_NAME}-journal"), self._path):
            with suppress(OSError):
                path.unlink()


@contextmanager
def writing(database: sqlite3.Connection) -> Iterator[None]:
    """A transaction. It takes the write lock first, so two processes queue up and never deadlock."""
    database.execute("BEGIN IMMEDIATE")
    with database:
        yield


def add_game(database: sqlite3.Connection, game: GameRow) -> None:
    values = {name: getattr(game, name) for name in _FIELDS}
    values.update({name: int(values[name]) for name in _SWITCHES})
    values.update(date=to_microseconds(game.date), board=game.board.key)
    values.update(seal=_seal(values), rates_time=rates_time(game), rates_efficiency=rates_efficiency(game))
    database.execute(f"INSERT INTO games ({', '.join(values)}) VALUES (:{', :'.join(values)})", values)


def game_row(row: sqlite3.Row) -> GameRow:
    values: dict[str, Any] = {name: row[name] for name in _FIELDS}
    _check(values, row["seal"])
    values.update({name: bool(row[name]) for name in _SWITCHES})
    values.update(date=from_microseconds(row["date"]), board=BoardKind.from_key(row["board"]))
    return GameRow(**values)


def sealed(value: object) -> str:
    text = json.dumps(value)
    return f"{_seal(text)} {text}"


def unsealed(stored: str) -> Any:
    seal, _, text = stored.partition(" ")
    _check(text, int(seal))
    return json.loads(text)


def _seal(value: object) -> int:
    """SQLite notices a broken page, but would pass on a changed byte as a wrong figure."""
    return zlib.crc32(repr(value).encode())


def _check(value: object, seal: int) -> None:
    if _seal(value) != seal:
        raise sqlite3.DatabaseError("a row of the index is damaged")


def _connect(where: Path | str, *, uri: bool = False, wait: bool = True) -> sqlite3.Connection:
    timeout = _PATIENCE_SECONDS if wait else 0
    database = sqlite3.connect(where, timeout=timeout, isolation_level=None, check_same_thread=False, uri=uri)
    database.row_factory = sqlite3.Row
    return database


def _prepared(database: sqlite3.Connection) -> sqlite3.Connection:
    if _schema(database) == 0:
        with writing(database):
            if _schema(database) == 0:  # unless another process was quicker
                for statement in (*_TABLES, f"PRAGMA user_version = {SCHEMA}"):
                    database.execute(statement)
    if _schema(database) != SCHEMA:
        raise sqlite3.DatabaseError("the index has another schema than its name says")
    return database


def _schema(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def _is_damage(error: Exception) -> bool:
    """A file that is busy, read-only or on a failing disk is sound. Values of the wrong kind are not."""
    sound = ("BUSY", "LOCKED", "READONLY", "IOERR", "FULL", "CANTOPEN", "PERM", "PROTOCOL", "NOMEM")
    return not getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_").startswith(sound)
