"""Where each record lives, and reading one."""

import os
import stat
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from app.store.game_ids import GAMES_FOLDER, SUFFIX, escaped, file_name, is_id
from app.store.sources.encoding import own_file_text
from app.store.sources.names import name_of
from app.store.sources.stored_games import read_stored_game
from core.errors import Malformed, SapperError, quoted
from core.formats import sapper
from core.records.record import Record

BINARY: int = getattr(os, "O_BINARY", 0)  # or Windows would turn each LF into CRLF
_HEAD_BYTES = 400


class LoadedGame(NamedTuple):
    """A saved game's record, and the bytes that it was parsed from."""

    record: Record
    data: bytes  # what its file held


class GameFiles:
    """The record files below `games/`, addressed by game id."""

    def __init__(self, data_folder: Path) -> None:
        self.folder = data_folder / GAMES_FOLDER

    def path(self, game_id: str) -> Path:
        """Return the path of a game's file. Raises `SapperError` if the id is not valid."""
        if not is_id(game_id):
            raise SapperError(f"{quoted(game_id)} is not a game of the history")
        return self.folder / file_name(game_id)

    def id_of(self, path: Path) -> str | None:
        """Return the id of the game at this path, or None if the path is not in the history."""
        real = Path(os.path.realpath(path))
        folder = os.path.realpath(self.folder)
        if not real.name.endswith(SUFFIX) or not real.is_relative_to(folder):
            return None
        return escaped(real.relative_to(folder).as_posix().removesuffix(SUFFIX))

    def load(self, game_id: str, *, track: bool = True) -> LoadedGame:
        """Return the record and the file's bytes. It is quicker without the `track`.

        Raises `OSError` or `Malformed`.
        """
        data = read_stored_game(self.path(game_id))
        return LoadedGame(parse_record(data, track=track), data)

    def holds(self, game_id: str, data: bytes) -> bool:
        """Return whether the game's file can be read and has exactly these bytes."""
        try:
            return self.path(game_id).read_bytes() == data
        except OSError:
            return False

    def status(self, game_id: str) -> os.stat_result | None:
        """Return the `stat` of an ordinary file, or else None: a named pipe would block a read."""
        try:
            status = self.path(game_id).stat()
        except OSError:
            return None
        return status if stat.S_ISREG(status.st_mode) else None

    def has_daily_try(self, record: Record) -> bool:
        """Return whether a first try at this daily board is saved."""
        header_lines = (b"\norigin: daily\n", f"\nseed: {record.settings.seed}\n".encode())
        with suppress(OSError):
            for path in self.path(new_id(record.date)).parent.glob(f"*{SUFFIX}"):
                with suppress(OSError):
                    head = _head(path) if path.is_file() else b""
                    if all(line in head for line in header_lines):
                        return True
        return False

    def problem(self, game_id: str, reason: str) -> str:
        """Return the message that says why a game's file cannot be read."""
        return f"cannot read {name_of(self.path(game_id))}: {reason}"


def parse_record(data: bytes, *, track: bool) -> Record:
    """Return the record in a stored game's bytes. Raises `Malformed`."""
    text = own_file_text(data)
    if text is None and data.strip(b"\0"):
        raise Malformed("it is not text")
    return sapper.read(text or "", track=track, own=True)


def new_id(date: datetime | None) -> str:
    """Return an unused id, such as `2025-03-14/091500-1a2b3c4d`.

    A folder a day keeps each one small, so that the index can look through just those that changed.
    """
    return f"{date or datetime.now(UTC):%Y-%m-%d/%H%M%S}-{os.urandom(4).hex()}"


def _head(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_HEAD_BYTES)
