"""One run of an import, from searching the folders to saving each new game."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal

from app.store.cores import core_count
from app.store.history.history import History
from app.store.imports.batches import Batches, BatchWriter
from app.store.imports.corrections import Corrections
from app.store.imports.finding import Refusal, find
from app.store.imports.known import KnownGames
from app.store.imports.readers import read_in_parallel

Stage = Literal["searching", "reading", "indexing", "done"]


class ImportRun:
    """One run of an import. Its counts are right at every moment, so another thread may show them."""

    def __init__(self, data_folder: Path, sources: Sequence[str], *, as_me: bool) -> None:
        self._data_folder = data_folder
        self._sources = sources
        self.as_me = as_me
        self._batches = Batches(data_folder)
        self.stage: Stage = "searching"
        self.found = 0
        self.read = 0  # files
        self.to_index = 0  # records, if the history's index has to be rebuilt
        self.indexed = 0
        self.imported = 0
        self.duplicates = 0
        self.corrected = 0  # games that release 1.1.0 had imported wrongly
        self.replaced_in: Path | None = None  # the folder that has their old records
        self.other_files = 0  # those in a folder that are no replays
        self.refused: list[Refusal] = []
        self.number: int | None = None  # of the batch, once it has a game

    def run(self, history: History, watch: Callable[[], None]) -> None:
        """Import every new game. `watch` is called often and may raise to stop; saved games stay."""
        with self._batches.locked():
            files = self._search(watch)
            whole_paths = [os.path.realpath(os.path.expanduser(path)) for path in self._sources]  # noqa: PTH111
            batch = self._batches.batch_for(whole_paths, self.as_me)
            self.number = batch.number if batch.games else None
            writer = BatchWriter(batch)
            if files:
                self._read(files, writer, batch.number, history, watch)
            writer.finish()
        if self.number or self.corrected:
            self._index(history, watch)
        self.stage = "done"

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

    def _search(self, watch: Callable[[], None]) -> list[str]:
        """Return the files to read, and count the others."""
        files = []
        for found in find(self._sources):
            if found is None:
                self.other_files += 1
            elif isinstance(found, Refusal):
                self.refused.append(found)
            else:
                files.append(found)
                self.found += 1
            watch()
        return files

    def _read(
        self, files: list[str], writer: BatchWriter, number: int, history: History, watch: Callable[[], None]
    ) -> None:
        """Read the files, and save, correct or skip each game in them."""
        known = KnownGames(self._data_folder, watch)
        corrections = Corrections(self._data_folder, known, watch)
        self.stage = "reading"
        with read_in_parallel(files, self.as_me, core_count(), watch) as results:
            for file, game, ends_file in results:
                if isinstance(game, Refusal):
                    self.refused.append(game)
                elif corrections.correct(game):
                    writer.skip(file, game.identity)
                    self.corrected += 1
                    self.replaced_in = corrections.aside
                elif known.has(game.identity, game.layout_digest):
                    writer.skip(file, game.identity)
                    self.duplicates += 1
                else:
                    path = writer.add(file, game.identity, game.text)
                    if game.row:
                        history.add(path, game.row)
                    known.add(game.identity)
                    self.imported += 1
                    self.number = number
                if ends_file:
                    self.read += 1
                watch()
