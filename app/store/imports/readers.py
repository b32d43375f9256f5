"""Reading many files on all cores, in processes that a bad file may end."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from pathlib import Path
from queue import SimpleQueue
from typing import NamedTuple

from app.store.disk import cause
from app.store.imports.converting import ConvertedGame, convert
from app.store.imports.finding import Refusal, SourceFile
from app.store.sources.encoding import decode_file
from app.store.sources.loading import read_bytes
from app.store.sources.pictures import is_picture
from app.store.sources.worker import NotStarted, Worker
from core.errors import SapperError
from core.formats import binary_replays

GAMES_AHEAD = 4  # games queued for each process, which bounds the memory however many there are
_GAMES_A_WORKER = 4  # a process takes about as long to start as to convert so many
_WATCH_SECONDS = 0.1


class ReadResult(NamedTuple):
    """One game of a file, or the reason why it was refused."""

    source: str
    file: SourceFile
    game: ConvertedGame | Refusal
    ends_file: bool  # false for all but the last game of a set


class _Task(NamedTuple):
    """One game to convert: the `number`th, from 1, of the `games` in its file."""

    source: str
    file: SourceFile
    data: bytes | Refusal
    number: int = 1
    games: int = 1
    text: str = ""  # the data decoded, unless it is a binary replay


@contextmanager
def read_in_parallel(
    sources: Mapping[str, bool], processes: int, watch: Callable[[], None]
) -> Iterator[Iterator[ReadResult]]:
    """Yield a result for each game of the sources, in their order. Leaving the block ends every process.

    `sources` says of each whether its games are the player's own. A few games get fewer than `processes`.
    """
    workers = [Worker() for _ in range(processes)]
    idle: SimpleQueue[Worker] = SimpleQueue()
    threads = ThreadPoolExecutor(processes, "import")

    def run(task: _Task) -> ReadResult:
        worker = idle.get()
        try:
            game = _convert_task(task, worker, sources[task.source])
            return ReadResult(task.source, task.file, game, ends_file=task.number == task.games)
        finally:
            idle.put(worker)

    def results() -> Iterator[ReadResult]:
        pending: deque[Future[ReadResult]] = deque()
        unused = list(workers)
        # Each file is read on this thread, where Ctrl+C can end a wait for a pipe.
        for number, task in enumerate(task for source in sources for task in _tasks(source)):
            if unused and number % _GAMES_A_WORKER == 0:
                idle.put(unused.pop())
            pending.append(threads.submit(run, task))
            if len(pending) >= GAMES_AHEAD * processes:
                yield _wait_for(pending.popleft(), watch)
        while pending:
            yield _wait_for(pending.popleft(), watch)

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
    """Read a source, and return a task for each game in it."""
    file = SourceFile.of(source)
    try:
        data = read_bytes(source)
    except (OSError, SapperError, UnicodeEncodeError) as error:
        return [_Task(source, file, Refusal(source, cause(error)))]
    if is_picture(data):
        return [_Task(source, file, Refusal(source, "it is a picture, not a game"))]
    games = binary_replays.games_of_set(data) or [data]
    return [
        _Task(
            source, file, game, number, len(games), "" if binary_replays.identify(game) else decode_file(game)
        )
        for number, game in enumerate(games, 1)
    ]


def _convert_task(task: _Task, worker: Worker, as_me: bool) -> ConvertedGame | Refusal:
    """Return the game as the worker converts it, or why it cannot. Raises `NotStarted`."""
    if isinstance(task.data, Refusal):
        return task.data
    extension = ".evf" if task.games > 1 else Path(task.source).suffix.lower()
    try:
        answer = worker.run(convert, task.data, task.text, extension, as_me)
    except NotStarted:
        raise
    except SapperError as error:
        answer = str(error)
    if isinstance(answer, ConvertedGame):
        return answer
    if task.games > 1:
        return Refusal(task.source, f"game {task.number}: {answer}")
    return Refusal(task.source, answer)


def _wait_for(future: Future[ReadResult], watch: Callable[[], None]) -> ReadResult:
    """Return the future's result, calling `watch` meanwhile so that the import can be stopped."""
    while not wait([future], _WATCH_SECONDS).done:
        watch()
    return future.result()
