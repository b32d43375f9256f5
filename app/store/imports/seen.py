"""What earlier imports have seen: their folders, each file that they read, and the games in it.

That spares a later import the unchanged files, and tells a new game from one that the player has removed.
These logs stand apart from the imports' own folders, so that they outlast a deletion or an undo.
docs/reference.md gives the format.
"""

import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from time import time_ns
from typing import Any, NamedTuple

from app.store.game_ids import GAMES_FOLDER
from app.store.imports.finding import SourceFile
from app.store.imports.logs import LogWriter, read_log
from core.records.identity import GameIdentity

_FOLDER = Path(GAMES_FOLDER, "imported", "seen")


class FileContents(NamedTuple):
    """What reading a file gave. A file that is no replay has neither games nor refusals."""

    games: tuple[GameIdentity, ...] = ()
    refusals: tuple[str, ...] = ()


class FolderEvent(NamedTuple):
    """A folder was imported, or with `as_me` None its import was taken back."""

    time_ns: int
    folder: str
    as_me: bool | None


class Seen:
    """All that the logs say. A file that was logged before `valid_since_ns` counts as not read yet."""

    def __init__(self, data_folder: Path, valid_since_ns: int = 0) -> None:
        self.files: dict[SourceFile, FileContents] = {}
        self.folder_events: list[FolderEvent] = []  # oldest first
        self._times_by_digest: defaultdict[str, list[int]] = defaultdict(list)
        for written_ns, log in _logs_oldest_first(data_folder):
            for entry in read_log(log):
                with suppress(LookupError, TypeError, ValueError, OverflowError):  # a damaged line
                    self._add(entry, is_valid=written_ns >= valid_since_ns)
        self.folder_events.sort(key=lambda event: event.time_ns)

    def has_game(self, identity: GameIdentity) -> bool:
        """Return whether an earlier import has met this game, whatever became of it."""
        return identity.matches_any_time(self._times_by_digest.get(identity.digest, ()))

    def _add(self, entry: dict[str, Any], *, is_valid: bool) -> None:
        games = tuple(GameIdentity(str(digest), int(time_ms)) for digest, time_ms in entry.get("games", ()))
        for game in games:
            self._times_by_digest[game.digest].append(game.time_ms)
        for folder in entry.get("folders", ()):
            as_me = None if entry.get("taken_back") else bool(entry["as_me"])
            self.folder_events.append(FolderEvent(int(entry["time_ns"]), str(folder), as_me))
        if entry.get("size") is not None and is_valid:  # standard input is never the same twice
            file = SourceFile(entry["path"], entry["size"], entry["mtime_ns"])
            self.files[file] = FileContents(games, tuple(map(str, entry["refusals"])))


class SeenWriter:
    """Logs what one run sees. A run that sees nothing new leaves no file."""

    def __init__(self, data_folder: Path) -> None:
        self._log = LogWriter(data_folder / _FOLDER / f"{os.urandom(8).hex()}.jsonl")

    def add_folders(self, folders: Sequence[str], *, as_me: bool) -> None:
        self._log.write({"time_ns": time_ns(), "folders": folders, "as_me": as_me})

    def add_file(self, file: SourceFile, contents: FileContents) -> None:
        """Log a file once all its games have been dealt with, so that after a crash it is read again."""
        self._log.write(file._asdict() | contents._asdict())

    def add_undo(self, folders: Sequence[str], games: Iterable[GameIdentity]) -> None:
        self._log.write({"time_ns": time_ns(), "folders": folders, "taken_back": True, "games": list(games)})


def _logs_oldest_first(data_folder: Path) -> list[tuple[int, Path]]:
    """Return each log with the time at which it was last written."""
    logs = []
    for log in (data_folder / _FOLDER).glob("*.jsonl"):
        with suppress(OSError):
            logs.append((log.stat().st_mtime_ns, log))
    return sorted(logs)
