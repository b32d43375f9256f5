"""Work on many games, shared out among processes."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from multiprocessing.connection import Connection, wait
from typing import Any, TypeVar

from app.cli.signals import handling
from core.errors import SapperError

Item = TypeVar("Item")
Result = TypeVar("Result")

_MOST_ON_WINDOWS = 60  # it cannot wait on more pipes than that


@contextmanager
def shared_out(
    work: Callable[[Item], Result], items: Sequence[Item], jobs: int
) -> Iterator[Iterator[Result]]:
    """Yield the result for each item, in the order that they end. Leaving the block ends every worker.

    The standard pools will not do: one cannot stop a game in progress, and the other waits for ever
    on a worker that was killed.
    """
    jobs = min(jobs, len(items))
    if sys.platform == "win32":
        jobs = min(jobs, _MOST_ON_WINDOWS)
    if jobs == 1:
        yield map(work, items)
        return
    workers = []
    owed: dict[Any, int] = {}  # how many results each pipe has yet to give
    try:
        # Ctrl+C reaches every process. The workers start out ignoring it, so only this one tidies up.
        with handling(signal.SIG_IGN, signal.SIGINT):
            for first in range(jobs):
                share = items[first::jobs]
                ours, theirs = multiprocessing.Pipe(duplex=False)
                owed[ours] = len(share)
                with theirs:
                    worker = multiprocessing.Process(target=_work, args=(work, share, theirs))
                    worker.start()
                workers.append(worker)
        yield _gather(dict(owed))
    finally:
        for worker in workers:
            worker.kill()
        for worker in workers:
            worker.join()
        for pipe in owed:
            pipe.close()


def _gather(owed: dict[Any, int]) -> Iterator[Any]:
    while owed:
        ready: list[Any] = wait(list(owed))
        for pipe in ready:
            try:
                result = pipe.recv()
            except EOFError:
                raise SapperError("a worker was stopped before its games were over") from None
            if isinstance(result, SapperError):
                raise result
            owed[pipe] -= 1
            if not owed[pipe]:
                del owed[pipe]
            yield result


def _work(work: Callable[[Item], object], items: Sequence[Item], pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    try:
        for item in items:
            pipe.send(work(item))
    except SapperError as error:
        pipe.send(error)
    except BrokenPipeError:
        pass  # the parent has just gone


def _end_with_parent() -> None:
    """A parent that is killed outright cannot end its workers."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
