"""The worker process, which runs ms_toollib. `worker.py` is the parent's end.

The process is sent pickled jobs until its input ends, and answers with pairs of a kind and a value. It
imports nothing more of Sapper than a job needs, so that it starts quickly.
"""

import faulthandler
import os
import pickle
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

READY = "ready"
PARSING = "parsing"  # with the format, so that the parent can say what the process died of
NO_LIBRARY = "no library"
RESULT = "result"

Parser = Callable[[str, bytes], dict[str, Any]]

_MAX_MEMORY = 2 * 2**30


class NoLibrary(Exception):
    """ms_toollib cannot be had. Holds the format, and why it failed to load or "" if it is not installed."""


def main(seconds: float, temporary_folder: str) -> None:
    """Answer the parent's jobs until its pipe closes. A parse that takes `seconds` ends the process."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _limit_resources()
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # the library prints lines of its own

    def send(kind: str, value: object = None) -> None:
        pickle.dump((kind, value), answers)
        answers.flush()

    def timed_parse(format: str, data: bytes) -> dict[str, Any]:
        send(PARSING, format)
        # This timer runs outside Python, so it ends a process that is stuck in the library.
        faulthandler.dump_traceback_later(seconds, exit=True)
        try:
            return parse(format, data)
        finally:
            faulthandler.cancel_dump_traceback_later()

    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):  # the parent is gone
        send(READY)
        while True:
            job, arguments = pickle.load(sys.stdin.buffer)
            try:
                send(RESULT, job(timed_parse, *arguments))
            except NoLibrary as error:
                send(NO_LIBRARY, error.args)
    if temporary_folder:
        _remove(Path(temporary_folder))


def _remove(folder: Path) -> None:
    """Remove the working folder, which a parent that was killed cannot do."""
    with suppress(OSError):
        os.chdir(folder.parent)  # Windows cannot remove a folder that a process is in
        (folder / "crash.log").unlink(missing_ok=True)
        folder.rmdir()


def parse(format: str, data: bytes) -> dict[str, Any]:
    """Return a replay's board, events and header as plain data. A bad file ends the calling process."""
    try:
        import ms_toollib
    except Exception as error:
        is_missing = isinstance(error, ModuleNotFoundError) and error.name == "ms_toollib"
        raise NoLibrary(format, "" if is_missing else f"{type(error).__name__}: {error}") from None

    video = getattr(ms_toollib, f"{format.title()}Video")(raw_data=data)
    video.parse()
    samples: list[tuple[int, int, int]] = []
    buttons = []  # each code, with the index of its sample
    for timed in video.events:
        event = timed.event
        if event.is_mouse():
            mouse = event.unwrap_mouse()
            code = mouse.mouse
            if code != "mv":  # anything but a move of the pointer
                buttons.append((code, len(samples)))
            samples.append((round(1000 * timed.time), mouse.x, mouse.y))
    return {
        "rows": ["".join("*" if cell == -1 else "." for cell in row) for row in video.board],
        "mines": video.mine_num,
        "cell_size": video.pix_size,
        "samples": samples,
        "buttons": buttons,
        "player": video.player_identifier,
        "program": video.software,
        "started_us": video.start_time,
        "mode": video.mode,
        "won": video.is_completed if format == "evf" else None,
        # Only a file with a checksum is from the program that saw the game, and so can tell of help.
        "helped": format == "evf" and video.is_completed and not video.is_fair and any(video.checksum),
    }


def _limit_resources() -> None:
    """Cap the memory, and let an abort, which is routine here, leave no core dump or crash report."""
    if sys.platform == "win32":
        return
    import resource

    for limit, most in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_AS, _MAX_MEMORY)):
        with suppress(OSError, ValueError):
            resource.setrlimit(limit, (most, most))
    with suppress(ImportError, OSError, AttributeError):
        import ctypes

        # A crash reporter ignores the limit above. Python's own handlers would run too late.
        libc = ctypes.CDLL(None)
        libc.signal(signal.SIGABRT, libc._exit)
