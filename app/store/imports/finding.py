"""Searching folders for the files that are worth reading."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from app.store.disk import cause
from app.store.sources.encoding import decode
from app.store.sources.names import path_of, plain_path
from core.errors import SapperError
from core.formats import detect

# They may hold replays, so the player should hear of them.
_ARCHIVES = (".zip", ".rar", ".7z", ".tar", ".tgz", ".gz", ".bz2", ".xz", ".zst")


class Refusal(NamedTuple):
    """A file that could not be imported, and why."""

    path: str
    reason: str


class SourceFile(NamedTuple):
    """A file as it was just before it was read. Standard input has no size or time."""

    path: str
    size: int | None = None
    mtime_ns: int | None = None

    @classmethod
    def of(cls, source: str) -> "SourceFile":
        """Return the file's real path, size and time, or just the name if those cannot be had."""
        if source != "-":
            with suppress(SapperError, OSError, UnicodeEncodeError):
                path = path_of(source)
                status = path.stat()
                return cls(os.path.realpath(path), status.st_size, status.st_mtime_ns)
        return cls(source)


class FoundFile(NamedTuple):
    """A file that the player named, or else one that is in a folder."""

    source: str
    is_named: bool


def find(source: str, visited: set[str]) -> Iterator[FoundFile | Refusal]:
    """Yield the source, or for a folder each file below it, in order of name.

    A folder whose real path is in `visited` is left out, and each that is searched is added to it.
    """
    if folder := _as_folder(source):
        yield from _search(folder, visited)
    else:
        yield FoundFile(source, is_named=True)


def _as_folder(source: str) -> Path | None:
    with suppress(SapperError, OSError):
        if source != "-" and (path := plain_path(source)).is_dir():
            return path
    return None


def _search(top: Path, visited: set[str]) -> Iterator[FoundFile | Refusal]:
    """Yield as `find` does for everything below a folder, depth first, leaving out hidden names."""
    pending = [top]
    while pending:
        folder = pending.pop()
        real = os.path.realpath(folder)
        if real in visited:  # a link may lead back
            continue
        visited.add(real)
        try:
            names = sorted(path.name for path in folder.iterdir() if not path.name.startswith("."))
        except OSError as error:
            yield Refusal(str(folder), cause(error))
            continue
        subfolders = []
        for name in names:
            path = folder / name
            try:
                if path.is_dir():
                    subfolders.append(path)
                else:
                    yield FoundFile(_as_source(path), is_named=False)
            except OSError as error:
                yield Refusal(str(path), cause(error))
        pending += reversed(subfolders)


def _as_source(path: Path) -> str:
    """Return the path as text, with a leading `./` if it would else mean standard input or a home folder."""
    if str(path).startswith(("-", "~")):
        return f".{os.sep}{path}"
    return str(path)


def is_worth_reading(path: Path, *, is_known_other: bool) -> bool:
    """Return whether a file may hold games. One that is known to be of another kind is not opened."""
    if path.suffix.lower() in (*detect.GAME_EXTENSIONS, *_ARCHIVES):
        return True
    if is_known_other or not path.is_file():  # opening a named pipe would never return
        return False
    with path.open("rb") as file:
        return detect.looks_like_game(file.read(detect.HEAD_BYTES), decode)
