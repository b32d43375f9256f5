"""One run of an import, from searching the folders to saving each new game."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from time import time_ns
from typing import Literal

from app.store.cores import core_count
from app.store.disk import cause
from app.store.history.history import History
from app.store.imports.batches import Batch, Batches, BatchWriter
from app.store.imports.converting import ConvertedGame
from app.store.imports.corrections import Corrections, old_records_changed_ns
from app.store.imports.finding import FoundFile, Refusal, SourceFile, find, is_worth_reading
from app.store.imports.folders import UnloggedImports, followed_folders, is_present
from app.store.imports.known import KnownGames
from app.store.imports.readers import read_in_parallel
from app.store.imports.seen import FileContents, Seen, SeenWriter
from core.errors import SapperError
from core.records.identity import GameIdentity

Stage = Literal["searching", "reading", "indexing", "done"]

_STILL_WRITTEN_NS = 60 * 10**9  # how long after a change a file may still be growing


class NoEarlierImport(SapperError):
    """An import with no path has no folder to look in."""


class ImportRun:
    """One run of an import. Its counts are right at every moment, so another thread may show them.

    With no `sources` it is an update: it adds what is new in the folders of earlier imports, each as whose
    games they were, and leaves out the games that the player has removed.
    """

    def __init__(self, data_folder: Path, sources: Sequence[str] = (), *, as_me: bool = False) -> None:
        self._data_folder = data_folder
        self._owners = dict.fromkeys(sources, as_me)  # whether each source holds the player's own games
        self._batches = Batches(data_folder)
        self._seen_log = SeenWriter(data_folder)
        self.is_update = not sources
        self.as_me = as_me
        self.stage: Stage = "searching"
        self.folders: list[str] = []  # those that an update looks in
        self.missing_folders: list[str] = []
        self.found = 0
        self.to_read = 0  # the files that are new or changed
        self.read = 0
        self.to_index = 0  # records, if the history's index has to be rebuilt
        self.indexed = 0
        self.imported = 0
        self.imported_as_me = 0
        self.offers_arbiter_setup = False  # the player named a source with games of their own from Arbiter
        self.duplicates = 0
        self.removed = 0  # games that an update has read and left out, as they were deleted or taken back
        self.corrected = 0  # games that release 1.1.0 had imported wrongly
        self.replaced_in: Path | None = None  # the folder that has their old records
        self.other_files = 0  # those in a folder that are no replays
        self.unfinished_files = 0  # those that an update leaves for later, as they may still be growing
        self.refused: list[Refusal] = []
        self.refused_before = 0  # files that an update still cannot read, and does not name again
        self.number: int | None = None  # of the batch, once it has a game

    def run(self, history: History, watch: Callable[[], None]) -> None:
        """Import every new game. `watch` is called often and may raise to stop; saved games stay.

        Raises `NoEarlierImport` for an update with no folder to look in.
        """
        with self._batches.locked():
            self._earlier = self._batches.listed()
            self._seen = Seen(self._data_folder, old_records_changed_ns(self._earlier))
            batch = self._start_update() if self.is_update else self._start_named_import()
            self.number = batch.number if batch.games else None
            self._known = KnownGames(self._data_folder, watch)
            files = self._search(watch)
            writer = BatchWriter(batch)
            if files:
                self._read(files, writer, history, watch)
            writer.finish()
        if self.number or self.corrected:
            self._index(history, watch)
        self.stage = "done"

    def _start_update(self) -> Batch:
        """Take the earlier imports' folders as the sources, and return the batch to add to."""
        followed = followed_folders(self._earlier, self._seen)
        if not followed:
            raise NoEarlierImport("no folder has been imported yet")
        self._owners = {folder: as_me for folder, as_me in followed.items() if is_present(folder)}
        self.folders = sorted(self._owners)
        self.missing_folders = sorted(followed.keys() - self._owners.keys())
        self.as_me = all(self._owners.values())
        return self._batches.batch_for(self.folders, self.as_me, is_update=True)

    def _start_named_import(self) -> Batch:
        """Remember the folders among the sources for later updates, and return the batch to add to."""
        whole_paths = [os.path.realpath(os.path.expanduser(path)) for path in self._owners]  # noqa: PTH111
        if folders := [path for path in whole_paths if is_present(path)]:
            self._seen_log.add_folders(folders, as_me=self.as_me)
        return self._batches.batch_for(whole_paths, self.as_me)

    def _search(self, watch: Callable[[], None]) -> dict[str, bool]:
        """Return the files to read, each with whether it is the player's own, and count the others."""
        files = {}
        visited: set[str] = set()
        for source, as_me in self._owners.items():
            for found in find(source, visited):
                if isinstance(found, Refusal):
                    self.refused.append(found)
                elif self._needs_reading(found):
                    files[found.source] = as_me
                watch()
        self.to_read = len(files)
        return files

    def _needs_reading(self, found: FoundFile) -> bool:
        """Return whether a file has to be read. If not, count what it holds."""
        file = SourceFile.of(found.source)
        contents = self._seen.files.get(file)
        if not found.is_named and not self._is_replay(found.source, file, contents):
            return False
        self.found += 1
        if contents is None or contents.refusals or not contents.games:
            return True  # what made it unreadable may have passed, as a missing library does
        present = sum(self._known.has(game) for game in contents.games)
        if present < len(contents.games) and not self.is_update:
            return True  # to name a file is to ask for its games, even those that were removed
        self.duplicates += present
        return False

    def _is_replay(self, source: str, file: SourceFile, contents: FileContents | None) -> bool:
        """Return whether a file in a folder seems to hold games. If not, count it."""
        try:
            if is_worth_reading(Path(source), is_known_other=contents == FileContents()):
                return True
        except OSError as error:
            self.refused.append(Refusal(source, cause(error)))
            return False
        self.other_files += 1
        if contents is None:
            self._seen_log.add_file(file, FileContents())
        return False

    def _read(
        self, files: dict[str, bool], writer: BatchWriter, history: History, watch: Callable[[], None]
    ) -> None:
        """Read the files, and save, correct or skip each game in them."""
        corrections = Corrections(self._data_folder, self._known, watch)
        unlogged = UnloggedImports(self._earlier if self.is_update else [], list(files))
        self.stage = "reading"
        with read_in_parallel(files, core_count(), watch) as results:
            of_file: list[GameIdentity | Refusal] = []
            for source, file, game, ends_file in results:
                of_file.append(game if isinstance(game, Refusal) else game.identity)
                if isinstance(game, Refusal):
                    pass  # it is named once its file has ended
                elif corrections.correct(game):
                    self.corrected += 1
                    self.replaced_in = corrections.aside
                elif self._known.has(game.identity, game.layout_digest):
                    self.duplicates += 1
                elif self.is_update and (self._seen.has_game(game.identity) or unlogged.have_read(source)):
                    self.removed += 1
                elif self.is_update and ends_file and _may_be_cut_off(game, file):
                    self.unfinished_files += 1
                    of_file.clear()
                else:
                    self._save(game, writer, history)
                if ends_file:
                    self._finish_file(file, of_file)
                    of_file.clear()
                watch()

    def _save(self, game: ConvertedGame, writer: BatchWriter, history: History) -> None:
        path = writer.add(game.identity, game.text)
        if game.row:
            history.add(path, game.row)
        self._known.add(game.identity)
        self.imported += 1
        self.imported_as_me += game.as_me
        if game.as_me and "arbiter" in game.program.lower() and not self.is_update:
            self.offers_arbiter_setup = True
        self.number = writer.number

    def _finish_file(self, file: SourceFile, results: list[GameIdentity | Refusal]) -> None:
        """Count a file as read, and log its results if it has any that are not logged yet."""
        games = tuple(result for result in results if not isinstance(result, Refusal))
        refusals = [result for result in results if isinstance(result, Refusal)]
        contents = FileContents(games, tuple(refusal.reason for refusal in refusals))
        is_known = self._seen.files.get(file) == contents
        if self.is_update and is_known and refusals:
            self.refused_before += 1
        else:
            self.refused += refusals
        if results and not is_known:
            self._seen_log.add_file(file, contents)
        self.read += 1

    def _index(self, history: History, watch: Callable[[], None]) -> None:
        """Bring the history's index up to date, which would otherwise delay the next win."""

        def watch_rebuild(done: int, total: int) -> None:
            self.indexed = done
            self.to_index = total
            watch()

        self.stage = "indexing"
        watch()
        with history.watching_rebuild(watch_rebuild):
            history.last_finished()  # any query will do


def _may_be_cut_off(game: ConvertedGame, file: SourceFile) -> bool:
    """Return whether a game has no ending and its file has only just changed."""
    has_ending = game.row is not None and game.row.result != "unfinished"
    return not has_ending and abs(time_ns() - (file.mtime_ns or 0)) < _STILL_WRITTEN_NS
