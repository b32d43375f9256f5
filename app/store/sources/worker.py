"""The parent's end of a worker: a process that reads replays, and that a bad file may end."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock
from time import monotonic
from typing import Any

from app.store.disk import cause
from app.store.sources import toollib_child
from app.store.sources.names import printable
from core.errors import Cancelled, Malformed, SapperError

SECONDS = 20

_LONGEST_FAILURE = 300
_PIPE_ERRORS = (EOFError, OSError, pickle.UnpicklingError)


class NotStarted(SapperError):
    """The process could not be started, which is no fault of any file."""


class Worker:
    """One process, started when it is needed and again after a file has ended it."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._folder: TemporaryDirectory[str] | None = None
        self._starting = Lock()
        self._stopped = False

    def run(self, job: Callable[..., Any], *arguments: object) -> Any:
        """Return `job(parse, *arguments)` as run in the process. `parse` is `toollib_child.parse`, timed.

        Raises a `SapperError` if the library is missing, hangs or ends the process.
        """
        if self._process is None:
            self._start()
        assert self._process and self._process.stdin
        format = None
        started = monotonic()
        with suppress(*_PIPE_ERRORS):
            pickle.dump((job, arguments), self._process.stdin)
            self._process.stdin.flush()
            kind, value = self._receive()
            while kind == toollib_child.PARSING:
                format = value
                kind, value = self._receive()
            if kind == toollib_child.NO_LIBRARY:
                raise _no_library(*value)
            return value
        self.close()
        if format is None:
            raise SapperError("the process that was reading it was stopped")
        if monotonic() - started >= SECONDS:
            raise Malformed(f"this {format.upper()} replay was not read within {SECONDS} seconds")
        raise damaged(format)

    def stop(self) -> None:
        """Make a `run` in progress end at once, and refuse any more. Any thread may call this."""
        with self._starting:
            self._stopped = True
            if process := self._process:
                process.kill()

    def close(self) -> None:
        """End the process, and remove its folder."""
        if process := self._process:
            self._process = None
            with suppress(OSError), process:  # closing the pipe to a dead process may fail
                process.kill()
            process.wait()
        if self._folder:
            self._folder.cleanup()
            self._folder = None

    def _start(self) -> None:
        with self._starting:
            if self._stopped:
                raise Cancelled
            try:
                self._process = self._spawn()
            except OSError as error:
                raise NotStarted(f"cannot start {printable(sys.executable)}: {cause(error)}") from None
        try:
            self._receive()  # it says that it is ready
        except _PIPE_ERRORS:
            self.close()
            raise NotStarted("the process that reads replays did not start") from None

    def _spawn(self) -> subprocess.Popen[bytes]:
        # An abort writes a crash.log in the working folder, which so must not be one of the player's.
        with suppress(OSError):  # a full disk has no room for a temporary folder, nor for that log
            self._folder = TemporaryDirectory(prefix="sapper-", ignore_cleanup_errors=True)
        folder = self._folder.name if self._folder else ""
        program = f"from {toollib_child.__name__} import main; main({SECONDS}, {folder!a})"
        search_path = os.pathsep.join(str(Path(entry).absolute()) for entry in sys.path if entry)
        # Every stream is set, as a running screen has replaced this process's own.
        return subprocess.Popen(
            [sys.executable, "-P", "-c", program],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=folder or Path(sys.executable).anchor,
            env={**os.environ, "PYTHONPATH": search_path},
            start_new_session=True,  # so that Ctrl+C reaches only this process, which tidies up
        )

    def _receive(self) -> Any:
        assert self._process and self._process.stdout
        return pickle.load(self._process.stdout)


def damaged(format: str) -> Malformed:
    """Return the error for a binary replay that the library cannot read."""
    return Malformed(f"it cannot be read as an {format.upper()} replay: it is cut off, damaged or too new")


def _no_library(format: str, failure: str) -> SapperError:
    """Return the error that says how to install ms_toollib or, given a `failure`, why it does not load."""
    if failure:
        reason = printable(" ".join(failure.split())[:_LONGEST_FAILURE])
        return SapperError(f"{format.upper()} replays need ms_toollib, which fails to load: {reason}")
    return SapperError(
        f"{format.upper()} replays need the extra ms_toollib: "
        f'run {_installer(Path(sys.prefix))} ".[replays]" in a copy of Sapper\'s repository'
    )


def _installer(environment: Path) -> str:
    """Return the install command of the tool that made this environment. Another would miss it."""
    if (environment / "uv-receipt.toml").exists():
        return "uv tool install"
    if (environment / "pipx_metadata.json").exists():
        return "pipx install --force"
    settings = environment / "pyvenv.cfg"
    if settings.exists() and b"\nuv = " in settings.read_bytes():  # it has no pip
        return "uv pip install -e"
    return "pip install"
