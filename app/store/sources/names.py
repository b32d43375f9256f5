"""A source's name: the path that it stands for, and how it reads in a message."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from app.store.disk import cause, data_folder
from app.store.game_ids import GAMES_FOLDER, file_name, is_id
from core.errors import SapperError


class SourceError(SapperError):
    """A failure whose message names the source. `error` is the failure without that name."""

    def __init__(self, source: str, error: Exception) -> None:
        super().__init__(source, error)
        self.source = source
        self.error = error

    def __str__(self) -> str:
        return f"{name_of(self.source)}: {cause(self.error)}"


def path_of(source: str) -> Path:
    """Return the file to read. Where there is none of that name, it may be a game's id in the history."""
    path = plain_path(source)
    if not os.path.lexists(path) and source.isascii() and is_id(source):
        record = data_folder() / GAMES_FOLDER / file_name(source)
        if os.path.lexists(record):
            return record
    return path


def plain_path(source: str) -> Path:
    """Return the source as a path, with `~` expanded. Raises `SapperError` if it cannot be a name."""
    if not source or "\0" in source:
        raise SapperError("that is not a file name")
    return Path(os.path.expanduser(source))  # noqa: PTH111 (Path's own raises for an unknown user)


def name_of(source: str | Path) -> str:
    """Return the source as it can stand in a one-line message."""
    name = str(source)
    if name == "-":
        return "standard input"
    if len(name) > 200:
        name = f"{name[:30]}...{name[-30:]}"
    return printable(name) or "''"


def printable(text: str) -> str:
    """Return the text with a `?` for each character that a terminal would not simply print."""
    return "".join(character if character.isprintable() else "?" for character in text)


@contextmanager
def naming_errors(source: str) -> Iterator[None]:
    """Turn a failure in the block into a `SourceError` that names the source."""
    try:
        yield
    except (OSError, SapperError) as error:
        raise SourceError(source, error) from None
    except UnicodeEncodeError:
        raise SourceError(source, SapperError("the system's encoding cannot spell that name")) from None
