"""Each import keeps its games in a numbered folder of its own, so that it can be taken back whole."""

import json
import os
import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

from app.store.disk import cause, replace_file
from app.store.game_ids import GAMES_FOLDER, SUFFIX
from app.store.games.locks import Lock
from app.store.sources.names import name_of
from core.errors import SapperError
from core.records.identity import DIGEST_LENGTH, Identity

_FOLDER, _LABEL, _LOCK = "imported", "import.json", "import.lock"
_NUMBER = re.compile(r"[1-9][0-9]{0,8}")
_GAME_NAME = re.compile(rf"([0-9a-f]{{{DIGEST_LENGTH}}})-([0-9]{{1,16}}){re.escape(SUFFIX)}")
_TAKEN_BACK = ".taken-back"  # the history passes over a name that begins with a dot


@dataclass(frozen=True)
class Batch:
    number: int
    games: int = 0
    date: datetime | None = None
    sources: tuple[str, ...] = ()
    as_me: bool = False
    finished: bool = True


class Batches:
    def __init__(self, data_folder: Path) -> None:
        self._data_folder = data_folder
        self.folder = data_folder / GAMES_FOLDER / _FOLDER

    def listed(self) -> list[Batch]:
        """Return the imports that hold any game, oldest first."""
        return [batch for batch in map(self._read, self._numbers()) if batch.games]

    def take_back(self, number: int | None = None) -> Batch:
        """Delete the games of one import, by default the last. A crash leaves all of them or none."""
        with self.changing():
            batches = {batch.number: batch for batch in self.listed()}
            if not batches:
                raise SapperError("there is no import to take back")
            number = number or max(batches)
            if number not in batches:
                raise SapperError(f"there is no import {number}: sapper import --list shows them")
            (self.folder / str(number)).rename(self.folder / _TAKEN_BACK)
            self._sweep()
            return batches[number]

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Keep other imports out, since two at once could each add the same game."""
        try:
            self._data_folder.mkdir(parents=True, exist_ok=True)
            lock = Lock.take(self._data_folder / _LOCK, create=True)
            if lock is None:
                raise SapperError("another import is running: try again when it has finished")
            try:
                self._sweep()
                yield
            finally:
                lock.remove()
        except BrokenPipeError:
            raise
        except OSError as error:
            raise SapperError(f"cannot write to {name_of(self._data_folder)}: {cause(error)}") from None

    def next_for(self, sources: Sequence[str], as_me: bool) -> Batch:
        """Return the batch for an import: a new one, unless the same import was stopped part-way."""
        numbers = self._numbers()
        for batch in map(self._read, numbers):
            if not batch.finished and (batch.sources, batch.as_me) == (tuple(sources), as_me):
                return batch
        now = datetime.now(UTC).replace(microsecond=0)
        return Batch(
            max(numbers, default=0) + 1, date=now, sources=tuple(sources), as_me=as_me, finished=False
        )

    def add(self, batch: Batch, identity: Identity, text: bytes) -> None:
        """A game is there whole or not at all, and its name says which game it is."""
        folder = self.folder / str(batch.number)
        if not (folder / _LABEL).exists():
            self._label(batch)
        replace_file(folder / f"{identity.digest}-{identity.time_ms}{SUFFIX}", text)

    def finish(self, batch: Batch) -> None:
        if (self.folder / str(batch.number)).exists():
            self._label(replace(batch, finished=True))

    def _label(self, batch: Batch) -> None:
        date = batch.date and batch.date.isoformat()
        label = {"date": date, "paths": batch.sources, "as_me": batch.as_me, "finished": batch.finished}
        replace_file(self.folder / str(batch.number) / _LABEL, json.dumps(label, indent=2).encode(), b"\n")

    def _numbers(self) -> list[int]:
        with suppress(OSError):
            return sorted(int(path.name) for path in self.folder.iterdir() if _NUMBER.fullmatch(path.name))
        return []

    def _read(self, number: int) -> Batch:
        """An import that has lost its label can still be listed and taken back."""
        folder = self.folder / str(number)
        batch = Batch(number)
        with suppress(OSError):
            names = os.listdir(folder)  # noqa: PTH208 (a Path for each of thousands of games would be slow)
            batch = Batch(number, sum(name.endswith(SUFFIX) for name in names))
        with suppress(OSError, ValueError, LookupError, TypeError, OverflowError):
            label = json.loads((folder / _LABEL).read_bytes())
            return replace(
                batch,
                date=datetime.fromisoformat(label["date"]).astimezone(UTC),
                sources=tuple(map(str, label["paths"])),
                as_me=bool(label["as_me"]),
                finished=bool(label["finished"]),
            )
        return batch

    def _sweep(self) -> None:
        """Delete what was taken back, and the drafts that a killed import left."""
        shutil.rmtree(self.folder / _TAKEN_BACK, ignore_errors=True)
        for draft in self.folder.glob("*/.*.draft"):
            draft.unlink()


def identity_in_name(name: str) -> Identity | None:
    found = _GAME_NAME.fullmatch(name)
    return Identity(found[1], int(found[2])) if found else None
