"""Beginning, resuming and reopening saved games. Nothing here grows with their number."""

from collections.abc import Callable
from pathlib import Path

from app.store.disk import cause
from app.store.games.claims import Claims
from app.store.games.game_files import GameFiles, LoadedGame, new_id
from app.store.games.journal import Journal
from app.store.games.locks import Lock
from app.store.sources.names import name_of
from core.errors import Malformed, SapperError
from core.formats.sapper import TruncatedRecord
from core.game import Game
from core.records.record import Record


class Saves:
    """Opens saved games, and gives each a `Journal`. `warn` is given any line that the player should read."""

    def __init__(self, folder: Path, warn: Callable[[str], None]) -> None:
        self._warn = warn
        self._folder = folder
        self._files = GameFiles(folder)
        self._claims = Claims(folder)
        self._has_warned = False

    def begin(self, record: Record) -> Journal:
        """Return a journal for a new game. Nothing is written until its first event."""
        return self._journal(record, new_id(record.date))

    def resume(self) -> tuple[Record, Journal, Game] | None:
        """Return the game played last, or None if it is finished or another Sapper has it."""
        game_id = self._claims.latest()
        if game_id is None:
            return None
        lock = self._claims.acquire_if_left(game_id)
        if lock is None:
            return None
        try:
            record, found = self._files.load(game_id)
        except (OSError, Malformed) as error:
            self._warn(self._files.problem(game_id, cause(error)))
            if isinstance(
                error, TruncatedRecord
            ):  # it holds no move, so it never took the place of the game before
                self._claims.drop(game_id, lock)
                if self._claims.latest() == game_id:  # the claim could not be deleted
                    return None
                return self.resume()
        else:
            game = record.play()
            if not game.snapshot.over:
                return record, self._journal(record, game_id, found, lock), game
        # Dropping the claims spares the next start this reading, and the player a second warning.
        self._claims.drop(game_id, lock)
        self._claims.drop_left()
        return None

    def reopen(self, game_id: str, loaded: LoadedGame | None = None) -> tuple[Record, Journal]:
        """Return the record and a journal of any saved game, to go on with it or to undo its loss.

        What was `loaded` earlier spares reading the game again, unless its file has changed since. Raises
        `SapperError` if the game is unreadable, imported or in play elsewhere.
        """
        self._files.path(game_id)  # refuses what is no id
        lock: Lock | None = None
        try:
            lock = self._claims.acquire(game_id)
        except OSError as error:
            self._warn_of_failure_once(error)
        else:
            if lock is None:
                raise SapperError("that game is being played in another Sapper")
        try:
            if loaded is None or not self._files.holds(game_id, loaded.data):
                loaded = self.load(game_id)
            record, found = loaded
            if record.origin == "imported":
                raise SapperError("that game was imported, so it can be watched but not continued")
        except SapperError:
            if lock:
                self._claims.drop(game_id, lock)
            raise
        return record, self._journal(record, game_id, found, lock)

    def read(self, game_id: str) -> Record:
        return self.load(game_id).record

    def id_of(self, path: Path) -> str | None:
        """Return the game's id, if this file is one of the history's."""
        return self._files.id_of(path)

    def load(self, game_id: str) -> LoadedGame:
        """Return a game's record and bytes. Raises `SapperError` if its file cannot be read."""
        try:
            return self._files.load(game_id)
        except (OSError, Malformed) as error:
            raise SapperError(self._files.problem(game_id, cause(error))) from None

    def _journal(self, record: Record, game_id: str, found: bytes = b"", lock: Lock | None = None) -> Journal:
        return Journal(
            self._folder, self._warn_of_failure_once, self._warn, record, game_id, found=found, lock=lock
        )

    def _warn_of_failure_once(self, error: OSError) -> None:
        if not self._has_warned:
            self._has_warned = True
            folder = name_of(self._folder)
            self._warn(f"cannot save games in {folder}: {cause(error)}. Play goes on unsaved")
