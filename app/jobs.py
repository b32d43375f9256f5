"""Slow work, off the screen's thread.

There is one thread for it all: each busy thread takes turns at the interpreter with the screen,
and Textual cannot stop a thread worker. Work stops itself instead, by calling `Job.check`.
"""

from collections.abc import Callable
from queue import SimpleQueue
from threading import Thread
from time import monotonic
from typing import TypeVar

from core.budget import Budget
from core.errors import Cancelled, SapperError

Value = TypeVar("Value")


class Job:
    """A handle on one piece of work, through which it is cancelled and reports its progress."""

    def __init__(self) -> None:
        self.cancelled = False
        self.progress = 0.0

    def cancel(self) -> None:
        """Stop the work at its next check. Its result is never delivered, even if it is ready."""
        self.cancelled = True

    def check(self) -> None:
        """Raise `Cancelled` if the job has been cancelled."""
        if self.cancelled:
            raise Cancelled

    def watch(self, progress: float) -> None:
        """Record the progress, from 0 to 1, and raise `Cancelled` if the job has been cancelled."""
        self.progress = progress
        self.check()

    def budget(self) -> Budget:
        """Return a budget for the solver that also stops it when the job is cancelled."""
        return Budget(watch=self.check)


class Jobs:
    """A queue of jobs, run one at a time on a worker thread."""

    def __init__(
        self,
        call_on_screen: Callable[[Callable[[], None]], object],
        report_error: Callable[[SapperError], None],
        *,
        inline: bool = False,
    ) -> None:
        """`call_on_screen` runs a function on the screen's thread. With `inline`, there is no worker."""
        self.inline = inline
        self._call_on_screen = call_on_screen
        self._report_error = report_error
        self._queue: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._thread: Thread | None = None

    def start(
        self,
        work: Callable[[Job], Value],
        done: Callable[[Value], object],
        failed: Callable[[SapperError], object] | None = None,
    ) -> Job:
        """Queue work, and return its job.

        On the screen's thread, `done` is then called with the result, or `failed` with a `SapperError`.
        """
        job = Job()

        def run() -> None:
            try:
                job.check()
                result = work(job)
            except Cancelled:
                pass
            except SapperError as error:
                self._deliver(job, failed or self._report_error, error)
            except Exception as bug:
                self._deliver(Job(), _raise, bug)  # a bug must not die unseen on this thread
            else:
                self._deliver(job, done, result)

        if self.inline:
            run()
            return job
        if self._thread is None:
            self._thread = Thread(target=self._run_forever, name="jobs", daemon=True)
            self._thread.start()
        self._queue.put(run)
        return job

    def run_pending(self) -> None:
        """Run the queued jobs now. A long job that nobody waits for calls this at each check."""
        while not self._queue.empty():
            self._run_next()

    def _deliver(self, job: Job, callback: Callable[[Value], object], value: Value) -> None:
        def unless_cancelled() -> None:
            if not job.cancelled:
                callback(value)

        self._call_on_screen(unless_cancelled)

    def _run_forever(self) -> None:
        while True:
            self._run_next()

    def _run_next(self) -> None:
        run = self._queue.get()
        run()


class JobSlot:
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
        """Cancel the job in the slot, and queue this work as `Jobs.start` does."""
        self.cancel()
        self._job = self._jobs.start(work, done, failed)

    def cancel(self) -> None:
        self._job.cancel()


def cancel_after(seconds: float) -> Callable[..., None]:
    """Return a progress callback that raises `Cancelled` once so many seconds have passed."""
    deadline = monotonic() + seconds

    def watch(*_progress: float) -> None:
        if monotonic() > deadline:
            raise Cancelled

    return watch


def _raise(bug: Exception) -> None:
    raise bug
