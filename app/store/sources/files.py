"""Opening what the player names: a file, standard input or a game ID."""

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from core.errors import SapperError

if TYPE_CHECKING:
    from core.formats.document import Document

MAX_BYTES = 64 * 2**20
PIPE_SECONDS = 5

_TOO_LARGE = f"it is larger than the limit of {MAX_BYTES // 2**20} MB"


def load(source: str, *, board: int | None = None, mines: int | None = None) -> "Document":
    """`board` picks one of several, from 1, and `mines` is a position's total.

    Every failure is a `SapperError` that names the source and the cause.
    """
    with blaming(source):
        document = _load(source, board, mines)
        if mines not in (None, document.mines):
            raise SapperError(f"--mines is {mines}, but this {document.kind} has {document.mines}")
    return document


@contextmanager
def blaming(source: str) -> Iterator[None]:
    """Turns a failure into a `SapperError` that names the source."""
    try:
        yield
    except OSError as error:
        cause = error.strerror or str(error)
        raise SapperError(f"{name_of(source)}: {cause[:1].lower()}{cause[1:]}") from None
    except UnicodeEncodeError:
        raise SapperError(f"{name_of(source)}: the system's encoding cannot spell that name") from None
    except SapperError as error:
        raise SapperError(f"{name_of(source)}: {error}") from None


def name_of(source: str) -> str:
    """The source as it can stand in a one-line message."""
    if source == "-":
        return "standard input"
    name = source if len(source) <= 200 else f"{source[:30]}...{source[-30:]}"
    return "".join(character if character.isprintable() else "?" for character in name) or "''"


def path_of(source: str) -> Path:
    if not source or "\0" in source:
        raise SapperError("that is not a file name")
    return Path(os.path.expanduser(source))  # noqa: PTH111 (Path's own raises for an unknown user)


def _load(source: str, board: int | None, mines: int | None) -> "Document":
    # The readers are imported here, since the playing screen imports this module and seldom opens a file.
    from app.store.sources import toollib
    from core.formats import detect, tatham
    from core.formats.document import pick

    if tatham.is_id(source) and not os.path.exists(source):  # noqa: PTH110 (Path's raises for a long ID)
        return pick([tatham.read_id(source)], board)
    return detect.read(*_read(source), toollib.read_replay, board=board, mines=mines)


def _read(source: str) -> tuple[bytes, str]:
    """The content and the extension."""
    data = _read_input() if source == "-" else _read_path(path_of(source))
    if len(data) > MAX_BYTES:
        raise SapperError(_TOO_LARGE)
    return data, Path(source).suffix.lower()


def _read_input() -> bytes:
    import threading

    stream = getattr(sys.stdin, "buffer", None)
    if stream is None or stream.closed:
        raise SapperError("it is closed")
    if stream.isatty() and threading.current_thread() is not threading.main_thread():
        raise SapperError("it is the keyboard, which the screen is using")
    data: bytes = stream.read(MAX_BYTES + 1)
    return data


def _read_path(path: Path) -> bytes:
    status = path.stat()
    if stat.S_ISDIR(status.st_mode):
        raise SapperError("it is a folder, not a file")
    if stat.S_ISFIFO(status.st_mode) and os.name == "posix":
        return _read_pipe(path)
    if not stat.S_ISREG(status.st_mode):
        raise SapperError("it is a device or a socket, not a file")
    if status.st_size > MAX_BYTES:
        raise SapperError(_TOO_LARGE)
    with path.open("rb") as file:
        return file.read(MAX_BYTES + 1)


def _read_pipe(path: Path) -> bytes:
    """For the shell's `<(command)`. A pipe that nobody writes to, or closes, must not hang the program."""
    import select
    import time

    deadline = time.monotonic() + PIPE_SECONDS
    data = bytearray()
    with os.fdopen(os.open(path, os.O_RDONLY | getattr(os, "O_NONBLOCK", 0)), "rb", buffering=0) as pipe:
        while len(data) <= MAX_BYTES:
            left = deadline - time.monotonic()
            if left <= 0 or not select.select([pipe], [], [], left)[0]:
                raise SapperError(f"the pipe did not end in {PIPE_SECONDS} seconds: give a slow one as -")
            chunk = pipe.read(2**20)
            if chunk == b"":
                break
            data += chunk or b""
    return bytes(data)
