"""Writing a file that the player has named."""

import os
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile

from core.errors import SapperError

_LONGEST_NAME = 255


class AlreadyExists(SapperError):
    """There is a file of that name, and the player has not asked to overwrite it."""


def writable_path(path: Path, *, overwrite: bool) -> Path:
    """Return the path with its links followed, or raise the error that says why it cannot be written."""
    if os.path.lexists(path) and not overwrite:
        raise AlreadyExists("it exists already")
    path = Path(os.path.realpath(path))
    if os.path.lexists(path) and not path.is_file():
        raise SapperError("it is not an ordinary file")
    if not path.parent.is_dir():
        raise SapperError("its folder does not exist")
    if len(path.name) > _LONGEST_NAME:  # Windows would only say that there is no such file
        raise SapperError("file name too long")
    with suppress(FileNotFoundError):
        path.stat()  # refuses a name that is too long for this file system
    TemporaryFile(dir=path.parent).close()  # refuses a folder that takes no new file
    return path
