"""Exporting a game to a file."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from app.store.disk import replace_file
from app.store.sources.names import plain_path
from app.store.sources.writing import writable_path
from core.errors import SapperError
from core.formats import binary_replays
from core.formats.conversion import WRITERS, ConvertedFile
from core.formats.document import Document
from core.records.record import Event, Note, Record


class Export:
    """`count_as_help` is given for an unfinished game of the player's own, whose mines a file would show."""

    def __init__(self, record: Record, count_as_help: Callable[[], None] | None = None) -> None:
        self._count_as_help = count_as_help
        if count_as_help:  # the copy is marked too, as it could be finished and brought back
            last_ms = record.events[-1].at_ms if record.events else 0
            record = replace(record, events=(*record.events, Event(last_ms, Note.HINT)))
        self._record = record

    @property
    def counts_as_help(self) -> bool:
        return self._count_as_help is not None

    @property
    def stem(self) -> str:
        """A name for the file. It holds no text from the record, which may have come from anywhere."""
        settings, when = self._record.settings, self._record.when
        board = settings.level or f"{settings.rows}x{settings.columns}"
        return f"{board}-{when:%Y-%m-%d-%H%M%S}" if when else board

    def converted(self, extension: str) -> ConvertedFile:
        """Return the game in this format. It is slow on a large board, and any thread may call it."""
        return WRITERS[extension](self._document)

    def path_for(self, name: str, extension: str) -> Path:
        """Return the path that a typed name stands for. A folder gets a name, and a name its extension."""
        path = plain_path(name)
        if name.endswith(("/", os.sep)) or os.path.isdir(path):  # noqa: PTH112 (Path's raises for a long name)
            return path / f"{self.stem}{extension}"
        typed = path.suffix.lower()
        if typed.removeprefix(".") in binary_replays.FORMATS:
            raise SapperError(f"Sapper cannot write {typed} files: RAWVF is the replay that others read")
        return path if typed == extension else path.with_name(path.name + extension)

    def write(self, path: Path, data: bytes, *, overwrite: bool) -> None:
        """The help is counted once the file is known to be writable, and before it shows any mine."""
        path = writable_path(path, overwrite=overwrite)
        if self._count_as_help:
            self._count_as_help()
        replace_file(path, data)

    @cached_property
    def _document(self) -> Document:
        return Document.of_game("sapper", self._record)
