"""Reviews the games that a report needs, on every core."""

import signal
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from app.cli.parallel import parallel_map
from app.cli.signals import exit_on_signal, signal_handler
from app.cli.stderr import progress_line
from app.play.past_reviews import review_game
from app.store.cores import core_count
from app.store.history.review_cache import CachedReview, FinishedGame, ReviewCache, ReviewResult
from app.wording.time_left import TimeLeft

_GAMES_A_WORKER = 4  # fewer are done sooner than a process starts


def review_in_parallel(cache: ReviewCache, games: Sequence[FinishedGame]) -> None:
    """Cache these games' reviews with their figures, and show the progress."""
    cached = cache.get(games)
    tasks = [(game, cached.get(game)) for game in games]
    jobs = min(core_count(), 1 + len(tasks) // _GAMES_A_WORKER)
    with (
        parallel_map(partial(_review, cache.data_folder), tasks, jobs) as results,
        signal_handler(exit_on_signal, signal.SIGTERM),
        progress_line() as show,
    ):
        cache.fill(_with_progress(results, len(tasks), show))


def _review(data_folder: Path, task: tuple[FinishedGame, CachedReview | None]) -> ReviewResult:
    game, cached = task
    return game, review_game(data_folder, game, cached, with_figures=True)


def _with_progress(
    results: Iterable[ReviewResult], total: int, show: Callable[[str], None]
) -> Iterator[ReviewResult]:
    time_left = TimeLeft()
    for done, result in enumerate(results, 1):
        yield result
        show(time_left.progress("Reviewing", done, total, "game") + " (Ctrl+C keeps these)")
