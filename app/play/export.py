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


class GameExport:
    """Converts one game to a chosen format, and writes the file.

    Give `count_as_help` for an unfinished game of the player's own. The file shows its mines, so the function
    is called before the file is written.
    """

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
        """The default file name, without an extension. It holds none of the record's untrusted text."""
        settings = self._record.settings
        when = self._record.when
        board = settings.level or f"{settings.rows}x{settings.columns}"
        return f"{board}-{when:%Y-%m-%d-%H%M%S}" if when else board

    def convert(self, extension: str) -> ConvertedFile:
        """Return the game in this format. This is slow on a large board, and is thread-safe."""
        return WRITERS[extension](self._document)

    def path_for(self, name: str, extension: str) -> Path:
        """Return the path for a typed name, adding a file name to a folder and a missing extension."""
        path = plain_path(name)
        if name.endswith(("/", os.sep)) or os.path.isdir(path):  # noqa: PTH112 (Path's raises for a long name)
            return path / f"{self.stem}{extension}"
        typed_extension = path.suffix.lower()
        if typed_extension.removeprefix(".") in binary_replays.FORMATS:
            raise SapperError(
                f"Sapper cannot write {typed_extension} files: RAWVF is the replay that others read"
            )
        if typed_extension == extension:
            return path
        return path.with_name(path.name + extension)

    def write(self, path: Path, data: bytes, *, overwrite: bool) -> None:
        """Write the file. Help is counted first, once the path is known to be writable."""
        path = writable_path(path, overwrite=overwrite)
        if self._count_as_help:
            self._count_as_help()
        replace_file(path, data)

    @cached_property
    def _document(self) -> Document:
        return Document.of_game("sapper", self._record)
