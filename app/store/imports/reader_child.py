"""A process that turns files into records, one after another, until its input ends.

It is given `(data, extension, as_me)`, and answers with a `Converted` or a `SapperError`. Before it calls
ms_toollib it sends the format's name, so that its parent can say what it died of.
"""

import faulthandler
import os
import pickle
import signal
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from app.store.sources import toollib, toollib_child
from app.store.sources.encoding import decode_file
from core.errors import SapperError
from core.formats import detect, sapper
from core.formats.replay import Replay
from core.records.identity import Identity, identity_of, layout_digest

READY = "ready"


class Converted(NamedTuple):
    identity: Identity
    layout_digest: str
    text: bytes


def main(seconds: float) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    toollib_child.limit_damage()
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # the library prints lines of its own

    def send(answer: object) -> None:
        pickle.dump(answer, answers)
        answers.flush()

    def read_binary(format: str, data: bytes) -> Replay:
        send(format)
        # This timer runs outside Python, so it ends a process that is stuck in the library.
        faulthandler.dump_traceback_later(seconds, exit=True)
        try:
            parsed = toollib_child.parse(format, data)
        except toollib_child.NoLibrary as error:
            raise toollib.no_library(format, str(error)) from None
        finally:
            faulthandler.cancel_dump_traceback_later()
        return toollib.replay_of(format, data, parsed)

    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):  # the parent is gone
        send(READY)
        while True:
            data, extension, as_me = pickle.load(sys.stdin.buffer)
            try:
                send(_convert(data, extension, as_me, read_binary))
            except SapperError as error:
                send(SapperError(str(error)))
    _remove_working_folder()


def _remove_working_folder() -> None:
    """A parent that was killed cannot remove the temporary folder that it made for its readers."""
    with suppress(OSError):
        folder = Path.cwd()
        os.chdir(folder.parent)  # Windows cannot remove a folder that a process is in
        (folder / "crash.log").unlink(missing_ok=True)
        folder.rmdir()


def _convert(data: bytes, extension: str, as_me: bool, read_binary: detect.BinaryReader) -> Converted:
    document = detect.read(data, extension, read_binary, decode_file)
    record = document.record
    if record is None:
        raise SapperError(f"it holds a {document.kind}, not a game")
    if document.notes and document.is_unfinished:
        raise SapperError(f"{document.how_read}, so the game's end may be missing")
    identity = identity_of(record)
    if identity is None or record.layout is None:
        raise SapperError("nothing was revealed in this game")
    imported = replace(record, origin="imported", as_me=as_me, known_board=record.is_practice)
    return Converted(identity, layout_digest(record.layout.rows), sapper.write(imported).encode())
