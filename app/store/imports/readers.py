"""Reading many files on all cores, in processes that a bad file may end."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from pathlib import Path
from queue import SimpleQueue
from typing import NamedTuple

from app.store.disk import cause
from app.store.imports.converting import Converted, convert
from app.store.imports.finding import Refusal, SourceFile
from app.store.sources.loading import read_bytes
from app.store.sources.worker import NotStarted, Worker
from core.errors import SapperError
from core.formats import binary_replays

AHEAD = 4  # games in hand for each process, which bounds the memory however many there are
_WATCH_SECONDS = 0.1


class Result(NamedTuple):
    file: SourceFile
    game: Converted | Refusal
    ends_file: bool  # false for all but the last game of a set


class _Task(NamedTuple):
    source: str
    file: SourceFile
    data: bytes | Refusal
    number: int = 1
    games: int = 1


@contextmanager
def reading(
    sources: Iterable[str], as_me: bool, processes: int, watch: Callable[[], None]
) -> Iterator[Iterator[Result]]:
    """Yield a result for each game of the sources, in their order. Leaving the block ends every process."""
    workers = [Worker() for _ in range(processes)]
    idle: SimpleQueue[Worker] = SimpleQueue()
    for worker in workers:
        idle.put(worker)
    threads = ThreadPoolExecutor(processes, "import")

    def run(task: _Task) -> Result:
        worker = idle.get()
        try:
            return Result(task.file, _game(task, worker, as_me), ends_file=task.number == task.games)
        finally:
            idle.put(worker)

    def results() -> Iterator[Result]:
        in_hand: deque[Future[Result]] = deque()
        for source in sources:
            # The file is read on this thread, where Ctrl+C can end a wait for a pipe.
            for task in _tasks(source):
                in_hand.append(threads.submit(run, task))
                if len(in_hand) >= AHEAD * processes:
                    yield _awaited(in_hand.popleft(), watch)
        while in_hand:
            yield _awaited(in_hand.popleft(), watch)

    try:
        yield results()
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        for worker in workers:
            worker.stop()
        threads.shutdown()
        for worker in workers:
            worker.close()


def _tasks(source: str) -> list[_Task]:
    file = SourceFile.of(source)
    try:
        data = read_bytes(source)
    except (OSError, SapperError, UnicodeEncodeError) as error:
        return [_Task(source, file, Refusal(source, cause(error)))]
    games = binary_replays.games_of_set(data) or [data]
    return [_Task(source, file, game, number, len(games)) for number, game in enumerate(games, 1)]


def _game(task: _Task, worker: Worker, as_me: bool) -> Converted | Refusal:
    if isinstance(task.data, Refusal):
        return task.data
    extension = ".evf" if task.games > 1 else Path(task.source).suffix.lower()
    try:
        answer = worker.run(convert, task.data, extension, as_me)
    except NotStarted:
        raise
    except SapperError as error:
        answer = str(error)
    if isinstance(answer, Converted):
        return answer
    return Refusal(task.source, f"game {task.number}: {answer}" if task.games > 1 else answer)


def _awaited(future: Future[Result], watch: Callable[[], None]) -> Result:
    while not wait([future], _WATCH_SECONDS).done:
        watch()
    return future.result()
