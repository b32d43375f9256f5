"""Which games are in play, or were left in play.

Each has a file in `playing/`. A running Sapper holds a lock on it; after a quit or a crash the
file is still there, unlocked. Taking up a game clears away those left before, so the folder stays tiny.
"""

import os
import zlib
from contextlib import suppress
from pathlib import Path

from app.store.game_ids import is_id
from app.store.games.game_files import GameFiles
from app.store.games.locks import Lock, read_label

_SLASH = "+"  # stands for the `/` of an id, in which a real plus sign is escaped
_SUFFIX = ".lock"  # an empty file, named after the id
# Escaping makes an id up to nine times as long as its file's name. Such an id is written inside the file.
_LONG_SUFFIX = ".long-lock"
_LONGEST_NAME = 120


class Claims:
    """The lock files in `playing/`, one for each game that is in play or was left unfinished."""

    def __init__(self, data_folder: Path) -> None:
        self._folder = data_folder / "playing"
        self._files = GameFiles(data_folder)

    def ids(self) -> list[str]:
        """Return the id of every claimed game, whether a running Sapper has it or not."""
        try:
            paths = list(self._folder.iterdir())
        except OSError:
            return []
        return [game_id for game_id in map(_claimed_id, paths) if game_id and is_id(game_id)]

    def latest(self) -> str | None:
        """Return the id of the claimed game that was saved last, or None if there is none."""
        statuses = {game_id: self._files.status(game_id) for game_id in self.ids()}
        # A full disk, or a crash, can leave a file that was made but never written to.
        written = [
            (status.st_mtime_ns, name) for name, status in statuses.items() if status and status.st_size
        ]
        if not written:
            return None
        _, game_id = max(written)
        return game_id

    def acquire(self, game_id: str) -> Lock | None:
        """Claim a game and return its lock, or None if a running Sapper has it."""
        self._folder.mkdir(parents=True, exist_ok=True)
        path = self._path(game_id)
        lock = Lock.acquire(path, create=True)
        if lock and path.suffix == _LONG_SUFFIX:
            with suppress(OSError):  # the lock holds all the same, but the game will not be resumed
                lock.write_label(game_id)
        return lock

    def acquire_if_left(self, game_id: str) -> Lock | None:
        """Return the lock of a game that was left in play, or None if it has no claim or is locked."""
        try:
            return Lock.acquire(self._path(game_id), create=False)
        except OSError:
            return None

    def leave(self, game_id: str, lock: Lock) -> None:
        """Unlock a game and keep its claim, which is made again if a sync tool has deleted it."""
        with suppress(OSError):
            if not lock.is_in_place and (new_lock := self.acquire(game_id)):
                new_lock.release()
        lock.release()

    def drop(self, game_id: str, lock: Lock) -> None:
        """Unlock a game and delete its claim, so that it will not be resumed."""
        # Appending leaves a folder's time alone. The index watches claimed games one by one, and
        # this tells it to take a last look at one that it is about to stop watching.
        with suppress(OSError):
            os.utime(self._files.path(game_id).parent)
        lock.remove()

    def drop_left(self) -> None:
        """Drop the claims of the games that were left in play. They stay in the history."""
        for game_id in self.ids():
            if lock := self.acquire_if_left(game_id):
                self.drop(game_id, lock)

    def _path(self, game_id: str) -> Path:
        path = self._folder / (game_id.replace("/", _SLASH) + _SUFFIX)
        if len(path.name) <= _LONGEST_NAME or os.path.lexists(path):  # 1.1 used any name that fitted
            return path
        return self._folder / f"{zlib.crc32(game_id.encode()):08x}{_LONG_SUFFIX}"


def _claimed_id(path: Path) -> str | None:
    """Return the id that a file of `playing/` stands for, or None if the file is no claim."""
    with suppress(OSError):
        if path.suffix == _LONG_SUFFIX and path.is_file():
            return read_label(path)
        if path.suffix == _SUFFIX and path.stat().st_size == 0:
            return path.stem.replace(_SLASH, "/")
    return None
