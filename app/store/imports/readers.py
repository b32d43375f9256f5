"""Reading many files on all cores, in processes that a bad file may end."""

import os
import pickle
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from pathlib import Path
from queue import SimpleQueue
from tempfile import TemporaryDirectory
from threading import Lock
from time import monotonic
from typing import Any

from app.store.disk import cause
from app.store.imports import reader_child
from app.store.imports.finding import Refusal, SourceFile
from app.store.imports.reader_child import Converted
from app.store.sources import toollib
from app.store.sources.loading import read_bytes
from core.errors import Cancelled, SapperError

AHEAD = 4  # files in hand for each process, which bounds the memory however many there are
_WATCH_SECONDS = 0.1
_GONE = (EOFError, OSError, pickle.UnpicklingError)


@contextmanager
def reading(
    sources: Iterable[str], as_me: bool, processes: int, watch: Callable[[], None]
) -> Iterator[Iterator[tuple[SourceFile, Converted | Refusal]]]:
    """Yield what each source gives, in their order. Leaving the block ends every process."""
    idle: SimpleQueue[_Reader] = SimpleQueue()

    def convert(source: str, data: bytes | Refusal) -> Converted | Refusal:
        if isinstance(data, Refusal):
            return data
        reader = idle.get()
        try:
            return reader.convert(source, data, as_me)
        finally:
            idle.put(reader)

    def results() -> Iterator[tuple[SourceFile, Converted | Refusal]]:
        in_hand: deque[tuple[SourceFile, Future[Converted | Refusal]]] = deque()
        for source in sources:
            # The file is read on this thread, where Ctrl+C can end a wait for a pipe.
            in_hand.append((SourceFile.of(source), threads.submit(convert, source, _contents(source))))
            if len(in_hand) >= AHEAD * processes:
                yield _awaited(*in_hand.popleft(), watch)
        while in_hand:
            yield _awaited(*in_hand.popleft(), watch)

    # The library leaves a crash.log in the working folder, so the processes get one of their own.
    with TemporaryDirectory(prefix="sapper-", ignore_cleanup_errors=True) as folder:
        readers = [_Reader(folder) for _ in range(processes)]
        for reader in readers:
            idle.put(reader)
        threads = ThreadPoolExecutor(processes, "import")
        try:
            yield results()
        finally:
            threads.shutdown(wait=False, cancel_futures=True)
            for reader in readers:
                reader.stop()
            threads.shutdown()
            for reader in readers:
                reader.reap()


def _contents(source: str) -> bytes | Refusal:
    try:
        return read_bytes(source)
    except (OSError, SapperError, UnicodeEncodeError) as error:
        return Refusal(source, cause(error))


def _awaited(
    file: SourceFile, future: Future[Converted | Refusal], watch: Callable[[], None]
) -> tuple[SourceFile, Converted | Refusal]:
    while not wait([future], _WATCH_SECONDS).done:
        watch()
    return file, future.result()


class _Reader:
    """One process, started when it is needed and again after a file has ended it."""

    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._process: subprocess.Popen[bytes] | None = None
        self._starting = Lock()
        self._stopped = False

    def convert(self, source: str, data: bytes, as_me: bool) -> Converted | Refusal:
        if self._process is None:
            self._start()
        answer = self._ask(data, Path(source).suffix.lower(), as_me)
        return answer if isinstance(answer, Converted) else Refusal(source, str(answer))

    def stop(self) -> None:
        """Any thread may call this. It makes a `convert` in progress return at once."""
        with self._starting:
            self._stopped = True
            if process := self._process:
                process.kill()

    def reap(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(OSError), process:  # closing the pipe to a dead process may fail
                process.kill()
            process.wait()

    def _start(self) -> None:
        program = f"from {reader_child.__name__} import main; main({toollib.SECONDS})"
        search_path = os.pathsep.join(str(Path(entry).absolute()) for entry in sys.path if entry)
        with self._starting:
            if self._stopped:
                raise Cancelled
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", program],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                cwd=self._folder,
                env={**os.environ, "PYTHONPATH": search_path},
                start_new_session=True,  # so that Ctrl+C reaches only this process, which tidies up
            )
        with suppress(*_GONE):
            if self._receive() == reader_child.READY:
                return
        self.reap()
        raise SapperError("the process that reads the files did not start")

    def _ask(self, *question: object) -> Converted | SapperError:
        assert self._process and self._process.stdin
        format, started = None, monotonic()
        with suppress(*_GONE):
            pickle.dump(question, self._process.stdin)
            self._process.stdin.flush()
            while isinstance(answer := self._receive(), str):
                format = answer
            assert isinstance(answer, Converted | SapperError)
            return answer
        self.reap()
        if format is None:
            return SapperError("the process that was reading it was stopped")
        return (
            toollib.too_slow(format) if monotonic() - started >= toollib.SECONDS else toollib.damaged(format)
        )

    def _receive(self) -> Any:
        assert self._process and self._process.stdout
        return pickle.load(self._process.stdout)
