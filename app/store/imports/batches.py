"""The imports in a data folder: listing them, adding to one, and taking one back.

An import keeps its records in a numbered folder, which it may come to share with another machine's import
or with the player's own files. Only its logs say which records are its own. Release 1.1.0 kept no log, but
just an `import.json`.
"""

import json
import os
import re
import shutil
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from app.store.disk import cause, replace_file
from app.store.game_ids import GAMES_FOLDER, SUFFIX
from app.store.games.locks import Lock
from app.store.imports.logs import LogWriter, checksum, import_id_in, new_import_id, new_log_name, read_log
from app.store.imports.numbers import ImportNumbers
from app.store.imports.seen import SeenWriter
from app.store.sources.names import name_of
from core.errors import SapperError
from core.records.identity import DIGEST_LENGTH, GameIdentity

_OLD_LABEL = "import.json"
_NUMBER = re.compile(r"[1-9][0-9]{0,8}")
_GAME_NAME = re.compile(rf"([0-9a-f]{{{DIGEST_LENGTH}}})-([0-9]{{1,16}}){re.escape(SUFFIX)}")
_DRAFT_NAME = re.compile(rf"\.{_GAME_NAME.pattern}\.[0-9]+\.draft")
_NO_DATE = datetime.min.replace(tzinfo=UTC)


@dataclass(frozen=True, kw_only=True)
class Batch:
    """One import. `checksums` has the name of each of its records that is still there."""

    id: str = ""  # empty for an import that has no log
    number: int
    folder: Path
    checksums: dict[str, set[str]] = field(default_factory=dict)
    date: datetime | None = None
    sources: tuple[str, ...] = ()
    as_me: bool = False
    is_update: bool = False  # it was given no path, and took the folders of earlier imports
    finished: bool = True
    logs: tuple[Path, ...] = ()

    @property
    def key(self) -> str:
        """What tells this import from every other, even from a copy of it in another folder."""
        return f"{self.folder.name}/{self.id}"

    @property
    def games(self) -> int:
        return len(self.checksums)

    @property
    def named_sources(self) -> tuple[str, ...]:
        """The sources that the player named for this import."""
        return () if self.is_update else self.sources

    def unlogged_start_ns(self) -> int | None:
        """Return when a finished import of release 1.1.0 began, or None for any other import."""
        if self.logs or not self.finished or self.date is None:
            return None
        latest_ns = (int(self.date.timestamp()) + 1) * 10**9  # the date is cut to whole seconds
        try:
            return min(latest_ns, (self.folder / _OLD_LABEL).stat().st_mtime_ns)
        except OSError:
            return latest_ns


class UndoneImport(NamedTuple):
    """What taking an import back did. `moved_to` is set if its records were moved and not deleted."""

    batch: Batch
    kept: int = 0  # records that have changed since, or that another import added too
    moved_to: Path | None = None

    @property
    def games(self) -> int:
        return self.batch.games - self.kept


class Batches:
    """The imports of one data folder."""

    def __init__(self, data_folder: Path) -> None:
        self._data_folder = data_folder
        self._numbers = ImportNumbers(data_folder)
        self.folder = data_folder / GAMES_FOLDER / "imported"

    def listed(self) -> list[Batch]:
        """Return the imports that hold any game, in the order of their numbers."""
        found = [
            batch
            for name in _names_in(self.folder)
            if _NUMBER.fullmatch(name)
            for batch in _batches_in(self.folder / name)
            if batch.games
        ]
        found.sort(key=lambda batch: (batch.date or _NO_DATE, batch.key))
        numbers = self._numbers.assign({batch.key: batch.number for batch in found})
        numbered = [replace(batch, number=numbers[batch.key]) for batch in found]
        return sorted(numbered, key=lambda batch: batch.number)

    def take_back(self, number: int | None = None) -> UndoneImport:
        """Take the games of one import, by default the last, out of the history.

        After a crash the import is still listed, with the games that are left.
        """
        with self.locked():
            batches = self.listed()
            batch = _choose(batches, number)
            games = filter(None, map(identity_in_name, batch.checksums))
            SeenWriter(self._data_folder).add_undo(batch.named_sources, games)
            undone = _delete(batch, batches) if batch.logs else self._set_aside(batch)
            with suppress(OSError):  # it stays if anything else is in it
                batch.folder.rmdir()
            return undone

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Hold the import lock, since two imports at once could each add the same game.

        Raises `SapperError` if another import has the lock, or the folder cannot be written.
        """
        try:
            self._data_folder.mkdir(parents=True, exist_ok=True)
            lock = Lock.acquire(self._data_folder / "import.lock", create=True)
            if lock is None:
                raise SapperError("another import is running: try again when it has finished")
            try:
                self._delete_drafts()
                yield
            finally:
                lock.remove()
        except BrokenPipeError:
            raise
        except OSError as error:
            raise SapperError(f"cannot write to {name_of(self._data_folder)}: {cause(error)}") from None

    def batch_for(self, sources: Sequence[str], as_me: bool, *, is_update: bool = False) -> Batch:
        """Return the batch for an import: a new one, unless the same import was stopped part-way."""
        batches = self.listed()
        for batch in batches:
            is_same = (batch.sources, batch.as_me, batch.is_update) == (tuple(sources), as_me, is_update)
            if is_same and batch.logs and not batch.finished:
                return batch
        number = max((batch.number for batch in batches), default=0) + 1
        while os.path.lexists(self.folder / str(number)):
            number += 1
        batch = Batch(
            id=new_import_id(),
            number=number,
            folder=self.folder / str(number),
            date=datetime.now(UTC).replace(microsecond=0),
            sources=tuple(sources),
            as_me=as_me,
            is_update=is_update,
            finished=False,
        )
        self._numbers.add(batch.key, number)
        return batch

    def _set_aside(self, batch: Batch) -> UndoneImport:
        """Move the records out of the history: with no log, some of them may be another import's."""
        aside = new_aside_folder(self._data_folder, f"import-{batch.number}")
        for name in (*batch.checksums, _OLD_LABEL):
            shutil.move(batch.folder / name, aside / name)
        return UndoneImport(batch, moved_to=aside)

    def _delete_drafts(self) -> None:
        """Delete the half-written records that a killed import left."""
        for draft in self.folder.glob("*/.*.draft"):
            if _DRAFT_NAME.fullmatch(draft.name):
                draft.unlink()


class BatchWriter:
    """Adds the games of one run to an import."""

    def __init__(self, batch: Batch) -> None:
        self.number = batch.number
        self._folder = batch.folder
        self._has_games = batch.games > 0
        self._log = LogWriter(batch.folder / new_log_name(batch.id))
        date = batch.date and batch.date.isoformat()
        label = {"date": date, "paths": batch.sources, "as_me": batch.as_me, "update": batch.is_update}
        # A run that adds no game to a new import leaves no log.
        self._unwritten: list[dict[str, Any]] = [label]

    def add(self, identity: GameIdentity, text: bytes) -> Path:
        """Save a record, whole or not at all, under a name that says which game it is. Return its path."""
        name = record_name(identity)
        self._write({"name": name, "checksum": checksum(text)})  # first, so that it can always be taken back
        replace_file(self._folder / name, text)
        self._has_games = True
        return self._folder / name

    def finish(self) -> None:
        """Log that the run came to its end, so that the next import does not continue it."""
        if self._has_games:
            self._write({"finished": True})

    def _write(self, entry: dict[str, Any]) -> None:
        self._log.write(*self._unwritten, entry)
        self._unwritten.clear()


def record_name(identity: GameIdentity) -> str:
    """Return the file name of an imported game, which `identity_in_name` reads back."""
    return f"{identity.digest}-{identity.time_ms}{SUFFIX}"


def identity_in_name(name: str) -> GameIdentity | None:
    """Return the identity that an imported game's file name spells, or None for any other name."""
    found = _GAME_NAME.fullmatch(name)
    return GameIdentity(found[1], int(found[2])) if found else None


def new_aside_folder(data_folder: Path, name: str) -> Path:
    """Make and return an empty folder outside the history, for records that are not safe to delete."""
    folder = data_folder / "set-aside" / name
    suffixes = count(2)
    while os.path.lexists(folder):
        folder = folder.with_name(f"{name}-{next(suffixes)}")
    folder.mkdir(parents=True)
    return folder


def _choose(batches: list[Batch], number: int | None) -> Batch:
    """Return the import of this number, or the player's last one for None. Raises `SapperError`."""
    if not batches:
        raise SapperError("there is no import to take back")
    if number is None:
        # An import that had to be given another number was made elsewhere, so it is not the player's last.
        return max(batches, key=lambda batch: (batch.folder.name == str(batch.number), batch.number))
    for batch in batches:
        if batch.number == number:
            return batch
    raise SapperError(f"there is no import {number}: sapper import --list shows them")


def _delete(batch: Batch, batches: list[Batch]) -> UndoneImport:
    """Delete the records that are this import's alone and are still as it wrote them, and then its logs."""
    neighbours = [other for other in batches if other.folder == batch.folder and other is not batch]
    kept = 0
    for name, written in batch.checksums.items():
        path = batch.folder / name
        is_shared = any(name in other.checksums for other in neighbours)
        if not is_shared and path.is_file() and checksum(path.read_bytes()) in written:
            path.unlink()
        else:
            kept += 1
    for log in batch.logs:
        log.unlink()
    return UndoneImport(batch, kept)


def _batches_in(folder: Path) -> list[Batch]:
    """Return the imports that have a log or a label in a folder, each with the folder's number."""
    names = _names_in(folder)
    records = {name for name in names if _GAME_NAME.fullmatch(name)}
    logs_by_id = defaultdict(list)
    for name in names:
        if import_id := import_id_in(name):
            logs_by_id[import_id].append(folder / name)
    batches = [_read_logs(import_id, logs, records) for import_id, logs in logs_by_id.items()]
    if _OLD_LABEL in names:
        unlogged = records.difference(*(batch.checksums for batch in batches))
        batches.append(_read_old_label(folder, unlogged))
    return batches


def _read_logs(import_id: str, logs: list[Path], records: set[str]) -> Batch:
    """Return an import as its logs describe it, with only those of its records that are still there."""
    folder = logs[0].parent
    checksums = defaultdict(set)
    label: dict[str, Any] = {"finished": False}
    for log in logs:
        for entry in read_log(log):
            if "name" not in entry:
                label |= entry
            elif str(entry["name"]) in records:
                checksums[entry["name"]].add(str(entry.get("checksum")))
    batch = Batch(
        id=import_id,
        number=int(folder.name),
        folder=folder,
        checksums=dict(checksums),
        logs=tuple(logs),
    )
    return _with_label(batch, label)


def _read_old_label(folder: Path, records: set[str]) -> Batch:
    """Return an import of release 1.1.0, whose records have no checksums."""
    checksums: dict[str, set[str]] = {name: set() for name in records}
    batch = Batch(number=int(folder.name), folder=folder, checksums=checksums)
    try:
        return _with_label(batch, json.loads((folder / _OLD_LABEL).read_bytes()))
    except (OSError, ValueError):
        return batch


def _with_label(batch: Batch, label: Any) -> Batch:
    """Return the batch with its date and sources. With a damaged label it can still be taken back."""
    try:
        return replace(
            batch,
            date=datetime.fromisoformat(label["date"]).astimezone(UTC),
            sources=tuple(map(str, label["paths"])),
            as_me=bool(label["as_me"]),
            is_update=bool(label.get("update")),
            finished=bool(label["finished"]),
        )
    except (ValueError, LookupError, TypeError, OverflowError):
        return batch


def _names_in(folder: Path) -> list[str]:
    try:
        return os.listdir(folder)  # noqa: PTH208 (a Path for each of thousands of games would be slow)
    except OSError:
        return []
