"""Where preferences and games are kept, and what all reading and writing of files shares."""

import errno
import os
import shutil
from contextlib import suppress
from pathlib import Path

import platformdirs

MAX_BYTES = 64 * 2**20
TOO_LARGE = f"it is larger than the limit of {MAX_BYTES // 2**20} MB"


def config_folder() -> Path:
    """Return the folder of the preferences: `SAPPER_HOME`, or else the platform's usual one."""
    return _sapper_home() or platformdirs.user_config_path("sapper", appauthor=False)


def data_folder() -> Path:
    """Return the folder of the games: `SAPPER_HOME`, or else the platform's usual one."""
    return _sapper_home() or platformdirs.user_data_path("sapper", appauthor=False)


def _sapper_home() -> Path | None:
    home = os.environ.get("SAPPER_HOME")
    return Path(home).expanduser() if home else None


def cause(error: Exception) -> str:
    """Return an error's reason, worded so that it can follow a colon in a message."""
    if isinstance(error, FileNotFoundError):  # Windows has several wordings for it
        return "no such file or directory"
    if isinstance(error, OSError) and error.errno == errno.EINVAL and set(str(error.filename)) & set("*?"):
        return "no such file or directory"  # Windows calls a wildcard that matched nothing an invalid name
    if isinstance(error, OSError) and error.strerror:
        return error.strerror[0].lower() + error.strerror[1:]
    return str(error)


class FileChanged(OSError):
    """Another program wrote to a file between its being read and its being replaced."""


def replace_file(path: Path, *parts: bytes, durable: bool = True, expected: bytes | None = None) -> None:
    """Write a whole file so that no reader, and no crash, ever finds half of it.

    A `durable` file survives a power cut too, at the price of waiting for the disk.
    Raises `FileChanged` if by then the old file no longer holds what is `expected`.
    """
    path = Path(os.path.realpath(path))  # a link, as to a folder of dotfiles, must stay a link
    path.parent.mkdir(parents=True, exist_ok=True)
    short_name = os.fsencode(path.name)[:100].decode(errors="ignore")  # the whole may leave no room
    draft = path.with_name(f".{short_name}.{int.from_bytes(os.urandom(4))}.draft")
    try:
        with draft.open("wb") as file:
            file.writelines(parts)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            shutil.copymode(path, draft)
        if expected is not None and path.exists() and path.read_bytes() != expected:
            raise FileChanged("another program has just changed it")
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
