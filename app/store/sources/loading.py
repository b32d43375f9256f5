"""Opening what the player names: a file, standard input or a game ID."""

import os
import re
import select
import stat
import sys
import threading
import time
from pathlib import Path
from typing import IO

from app.store.disk import MAX_BYTES, TOO_LARGE
from app.store.sources import toollib
from app.store.sources.encoding import decode_file, own_file_text
from app.store.sources.names import naming_errors, path_of
from app.store.sources.pictures import MAX_PICTURE_BYTES, SIGNATURE_BYTES, is_picture
from app.store.sources.screenshots import PictureOptions, decode_picture, read_picture
from app.store.sources.stored_games import is_stored_game, read_stored_game
from core.errors import SapperError
from core.formats import detect, sapper, tatham
from core.formats.document import Document, OptionNeeded, pick
from core.records.record import Record

PIPE_SECONDS = 5
NOTHING_SAID = PictureOptions()
ONLY_A_POSITION = "it is a picture, with no moves or layout: sapper solve and sapper edit read its position"

# Rows between slashes or after a count, with a cell that a path is unlikely to hold; or a list of lists.
_BOARD_ON_A_LINE = re.compile(
    r"(?=.*[#?*]|\s*+[0-9]++ .*/|(?>.*?[0-9][xX.-])[^/]*+/.*[0-9][xX.-])"
    r"(?=.*[/ ])[0-9#?*._!FfxXMHh\-/ ]++"
    r"|\s*+\[\s*+[\[\"'].*\]\s*+"
)
# A game's id may hold nothing but digits, dashes, a slash and the f that also stands for a flag.
_DATED_ID = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}/[0-9]{6}-")


def load(
    source: str,
    *,
    board: int | None = None,
    mines: int | None = None,
    fragment: bool = False,
    picture: PictureOptions | None = NOTHING_SAID,
) -> Document:
    """Return the document that a source holds.

    The source is a file, `-`, a game ID or the text of a board. `board` picks one of several, from 1, and
    `mines` is a position's total. `fragment` says that a text board is a piece of a position. With None
    for `picture`, a picture is refused. Every failure is a `SapperError` that names the source and the cause.
    """
    with naming_errors(source):
        if tatham.is_id(source) and not os.path.exists(source):  # noqa: PTH110 (Path's raises for a long ID)
            document = pick([tatham.read_id(source)], board)
        elif is_board(source):
            document = _read_text(source, board, mines, fragment=fragment)
        elif source != "-" and (record := _stored_record(path_of(source))):
            document = pick([Document.of_game("sapper", record)], board)
        elif is_picture(data := read_bytes(source)):
            if picture is None:
                raise SapperError(ONLY_A_POSITION)
            if board not in (None, 1):
                raise SapperError("only one board is read from a picture: crop it to the one that you want")
            document = read_picture(decode_picture(data), mines, picture)
        else:
            document = detect.read(
                data,
                Path(source).suffix.lower(),
                toollib.read_replay,
                decode_file,
                board=board,
                mines=mines,
                fragment=fragment,
            )
        return _check_mine_count(document, mines)


def load_pasted(text: str, *, board: int | None = None, mines: int | None = None) -> Document:
    """Read text that the player has pasted, as if it were a file."""
    return _check_mine_count(_read_text(text, board, mines), mines)


def _read_text(text: str, board: int | None, mines: int | None, *, fragment: bool = False) -> Document:
    data = text.encode(errors="replace")
    if len(data) > MAX_BYTES:
        raise SapperError(TOO_LARGE)
    return detect.read(
        data, "", toollib.read_replay, bytes.decode, board=board, mines=mines, fragment=fragment
    )


def _stored_record(path: Path) -> Record | None:
    """Return the record if the path is a game of the history, which opens whatever its size."""
    if not is_stored_game(path):
        return None
    text = own_file_text(read_stored_game(path))
    if text is None or not sapper.is_record(text):
        return None
    return sapper.read(text, own=True)


def _check_mine_count(document: Document, mines: int | None) -> Document:
    """Return the document, unless its number of mines contradicts the one that was given."""
    if None not in (mines, document.mines) and mines != document.mines:
        raise OptionNeeded("mines", f"{{}} is {mines}, but this {document.kind} has {document.mines}")
    return document


def is_board(source: str) -> bool:
    """Say whether a name that no file has is itself a board, as in `3 01##/01##/12##/####`."""
    if os.path.lexists(source) or _DATED_ID.match(source):
        return False
    return "\n" in source.strip() or _BOARD_ON_A_LINE.fullmatch(source) is not None


def read_bytes(source: str) -> bytes:
    """Return the bytes of a file, or of standard input for `-`. Raises `SapperError` past the size limit."""
    data = _read_input() if source == "-" else _read_path(path_of(source))
    _check_size(len(data), data)
    return data


def _limit_for(head: bytes | bytearray) -> int:
    """Return the most bytes that a file which begins so may have."""
    return MAX_PICTURE_BYTES if is_picture(bytes(head[:SIGNATURE_BYTES])) else MAX_BYTES


def _check_size(size: int, head: bytes) -> None:
    limit = _limit_for(head)
    if size > limit:
        raise SapperError(f"it is larger than the limit of {limit // 2**20} MB")


def _read_to_limit(stream: IO[bytes]) -> bytes:
    """Return a stream's bytes, up to one more than its kind of file may have."""
    data = stream.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        data += stream.read(_limit_for(data) - MAX_BYTES)
    return data


def _read_input() -> bytes:
    stream = getattr(sys.stdin, "buffer", None)
    if stream is None or stream.closed:
        raise SapperError("it is closed")
    if stream.isatty() and threading.current_thread() is not threading.main_thread():
        raise SapperError("it is the keyboard, which the screen is using")
    return _read_to_limit(stream)


def _read_path(path: Path) -> bytes:
    status = path.stat()
    if stat.S_ISDIR(status.st_mode):
        raise SapperError("it is a folder, not a file")
    if stat.S_ISFIFO(status.st_mode) and os.name == "posix":
        return _read_pipe(path)
    if not stat.S_ISREG(status.st_mode):
        raise SapperError("it is a device or a socket, not a file")
    with path.open("rb") as file:
        _check_size(status.st_size, file.peek(SIGNATURE_BYTES))
        return _read_to_limit(file)


def _read_pipe(path: Path) -> bytes:
    """Read a pipe such as the shell's `<(command)`, and give up on one that is never closed."""
    deadline = time.monotonic() + PIPE_SECONDS
    data = bytearray()
    with os.fdopen(os.open(path, os.O_RDONLY | getattr(os, "O_NONBLOCK", 0)), "rb", buffering=0) as pipe:
        while len(data) <= _limit_for(data):
            left = deadline - time.monotonic()
            if left <= 0 or not select.select([pipe], [], [], left)[0]:
                raise SapperError(f"the pipe did not end in {PIPE_SECONDS} seconds: give a slow one as -")
            chunk = pipe.read(2**20)
            if chunk == b"":
                break
            data += chunk or b""
    return bytes(data)
