"""A parallel map over worker processes, which can be stopped at any moment."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from multiprocessing.connection import Connection, wait
from typing import Any, TypeVar

from app.cli.signals import signal_handler
from core.errors import SapperError

Item = TypeVar("Item")
Result = TypeVar("Result")

_MAX_JOBS_ON_WINDOWS = 60  # it cannot wait on more pipes than that


@contextmanager
def parallel_map(
    work: Callable[[Item], Result], items: Sequence[Item], jobs: int
) -> Iterator[Iterator[Result]]:
    """Yield an iterator of `work(item)` for each item, in the order that the results are ready.

    The work is split among `jobs` processes. Leaving the block kills them all.

    The standard pools will not do: one cannot stop a game in progress, and the other waits for ever
    on a worker that was killed.
    """
    jobs = min(jobs, len(items))
    if sys.platform == "win32":
        jobs = min(jobs, _MAX_JOBS_ON_WINDOWS)
    if jobs == 1:
        yield map(work, items)
        return
    workers = []
    pending: dict[Any, int] = {}  # how many results each pipe has yet to give
    try:
        # Ctrl+C reaches every process. The workers start out ignoring it, so only this one tidies up.
        with signal_handler(signal.SIG_IGN, signal.SIGINT):
            for first in range(jobs):
                share = items[first::jobs]
                receiver, sender = multiprocessing.Pipe(duplex=False)
                pending[receiver] = len(share)
                with sender:
                    worker = multiprocessing.Process(target=_run_worker, args=(work, share, sender))
                    worker.start()
                workers.append(worker)
        yield _receive_results(dict(pending))
    finally:
        for worker in workers:
            worker.kill()
        for worker in workers:
            worker.join()
        for pipe in pending:
            pipe.close()


def _receive_results(pending: dict[Any, int]) -> Iterator[Any]:
    """Yield results from the pipes until none is pending. Raise any error that a worker sends."""
    while pending:
        ready: list[Any] = wait(list(pending))
        for pipe in ready:
            try:
                result = pipe.recv()
            except EOFError:
                raise SapperError("a worker was stopped before its games were over") from None
            if isinstance(result, SapperError):
                raise result
            pending[pipe] -= 1
            if not pending[pipe]:
                del pending[pipe]
            yield result


def _run_worker(work: Callable[[Item], object], items: Sequence[Item], pipe: Connection) -> None:
    """Send the result for each item down the pipe. This is a worker's main function."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    try:
        for item in items:
            pipe.send(work(item))
    except SapperError as error:
        pipe.send(error)
    except BrokenPipeError:
        pass  # the parent has just gone


def _exit_with_parent() -> None:
    """Exit this worker when its parent has gone, since a parent that is killed cannot stop it."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
