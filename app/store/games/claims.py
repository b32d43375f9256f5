"""Which games are in play, or were left in play.

Each has an empty file in `playing/`. A running Sapper holds a lock on it; after a quit or a crash the
file is still there, unlocked. Taking up a game clears away those left before, so the folder stays tiny.
"""

import os
from contextlib import suppress
from pathlib import Path

from app.store.game_ids import is_id
from app.store.games.game_files import GameFiles
from app.store.games.locks import Lock

_SLASH = "+"  # stands for the `/` of an id, in which a real plus sign is escaped
_SUFFIX = ".lock"


class Claims:
    def __init__(self, data_folder: Path) -> None:
        self._folder = data_folder / "playing"
        self._files = GameFiles(data_folder)

    def ids(self) -> list[str]:
        try:
            names = [path.name for path in self._folder.iterdir()]
        except OSError:
            return []
        ids = (name.removesuffix(_SUFFIX).replace(_SLASH, "/") for name in names if name.endswith(_SUFFIX))
        return [game_id for game_id in ids if is_id(game_id)]

    def latest(self) -> str | None:
        """Return the claimed game whose record was last written to."""
        statuses = {game_id: self._files.status(game_id) for game_id in self.ids()}
        # A full disk, or a crash, can leave a file that was made but never written to.
        written = [
            (status.st_mtime_ns, name) for name, status in statuses.items() if status and status.st_size
        ]
        return max(written)[1] if written else None

    def take(self, game_id: str) -> Lock | None:
        """Claim a game. Return None if a running Sapper has it."""
        self._folder.mkdir(parents=True, exist_ok=True)
        return Lock.take(self._path(game_id), create=True)

    def take_left(self, game_id: str) -> Lock | None:
        """Claim a game only if it was left in play."""
        try:
            return Lock.take(self._path(game_id), create=False)
        except OSError:
            return None

    def drop(self, game_id: str, lock: Lock) -> None:
        # Appending leaves a folder's time alone. The index watches claimed games one by one, and
        # this tells it to take a last look at one that it is about to stop watching.
        with suppress(OSError):
            os.utime(self._files.path(game_id).parent)
        lock.remove()

    def drop_left(self) -> None:
        """Drop the claims of the games that were left in play. They stay in the history."""
        for game_id in self.ids():
            if lock := self.take_left(game_id):
                self.drop(game_id, lock)

    def _path(self, game_id: str) -> Path:
        return self._folder / (game_id.replace("/", _SLASH) + _SUFFIX)
