"""Slow work, off the screen's thread.

There is one thread for it all: each busy thread takes turns at the interpreter with the screen,
and Textual cannot stop a thread worker. Work stops itself instead, by calling `job.check`.
"""

from collections.abc import Callable
from queue import SimpleQueue
from threading import Thread
from time import monotonic
from typing import TypeVar

from core.errors import Cancelled, SapperError
from core.solver.budget import Budget

Value = TypeVar("Value")


class Job:
    def __init__(self) -> None:
        self.cancelled = False
        self.progress = 0.0

    def cancel(self) -> None:
        """Stop the work at its next check. Its result is never delivered, even if it is ready."""
        self.cancelled = True

    def check(self) -> None:
        if self.cancelled:
            raise Cancelled

    def watch(self, progress: float) -> None:
        self.progress = progress
        self.check()

    def budget(self) -> Budget:
        return Budget(watch=self.check)


class Jobs:
    """`deliver` hands a function to the screen's thread. With `inline`, work is done on the spot."""

    def __init__(
        self,
        deliver: Callable[[Callable[[], None]], object],
        report: Callable[[SapperError], None],
        *,
        inline: bool = False,
    ) -> None:
        self.inline = inline
        self._deliver, self._report = deliver, report
        self._queue: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._thread: Thread | None = None

    def start(
        self,
        work: Callable[[Job], Value],
        done: Callable[[Value], object],
        failed: Callable[[SapperError], object] | None = None,
    ) -> Job:
        """Queue some work. `done` gets its result on the screen's thread, or `failed` its error."""
        job = Job()

        def run() -> None:
            try:
                job.check()
                result = work(job)
            except Cancelled:
                pass
            except SapperError as error:
                self._finish(job, failed or self._report, error)
            except Exception as fault:
                self._finish(Job(), _raise, fault)  # a fault must not die unseen on this thread
            else:
                self._finish(job, done, result)

        if self.inline:
            run()
            return job
        if self._thread is None:
            self._thread = Thread(target=self._serve, name="jobs", daemon=True)
            self._thread.start()
        self._queue.put(run)
        return job

    def give_way(self) -> None:
        """Run the work that is waiting. A long job that nobody waits for calls this at each check."""
        while not self._queue.empty():
            self._queue.get()()

    def _finish(self, job: Job, callback: Callable[[Value], object], value: Value) -> None:
        def unless_cancelled() -> None:
            if not job.cancelled:
                callback(value)

        self._deliver(unless_cancelled)

    def _serve(self) -> None:
        while True:
            self._queue.get()()


class Latest:
    """A slot for one job: starting another cancels it, so a stale answer is never shown."""

    def __init__(self, jobs: Jobs) -> None:
        self._jobs = jobs
        self._job = Job()

    @property
    def progress(self) -> float:
        return self._job.progress

    def start(
        self,
        work: Callable[[Job], Value],
        done: Callable[[Value], object],
        failed: Callable[[SapperError], object] | None = None,
    ) -> None:
        self.cancel()
        self._job = self._jobs.start(work, done, failed)

    def cancel(self) -> None:
        self._job.cancel()


def giving_up_after(seconds: float) -> Callable[..., None]:
    """Return a watch for work that is first tried on the screen's thread. It raises `Cancelled` when late."""
    deadline = monotonic() + seconds

    def watch(*_progress: float) -> None:
        if monotonic() > deadline:
            raise Cancelled

    return watch


def _raise(fault: Exception) -> None:
    raise fault
