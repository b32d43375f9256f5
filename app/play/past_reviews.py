"""Reviews the finished games of the history, to fill the review cache."""

from collections.abc import Sequence
from pathlib import Path

from app.store.games.game_files import GameFiles
from app.store.history.review_cache import CachedReview, FinishedGame, ReviewCache
from core.budget import Budget
from core.coach.report.study import review_figures
from core.coach.review import review
from core.errors import SapperError, Watch, never_cancel

_BATCH_SECONDS = 2


def review_batch(
    cache: ReviewCache, games: Sequence[FinishedGame], watch: Watch, *, with_figures: bool = False
) -> bool:
    """Review the pending ones among `games` for a moment, last first. Return whether any was pending."""
    pending = cache.pending(games, with_figures=with_figures)
    cached = cache.get(pending)
    results = (
        (game, review_game(cache.data_folder, game, cached.get(game), with_figures=with_figures, watch=watch))
        for game in pending
    )
    cache.fill(results, seconds=_BATCH_SECONDS)
    return bool(pending)


def review_game(
    data_folder: Path,
    game: FinishedGame,
    cached: CachedReview | None,
    *,
    with_figures: bool,
    watch: Watch = never_cancel,
) -> CachedReview | None:
    """Return a game's review, doing only the work that `cached` lacks.

    The result is None if the record was damaged or deleted just now, which the history will report.
    """
    try:
        record = GameFiles(data_folder).load(game.game_id, track=with_figures).record
        if cached is None:
            judged = review(record, watch=lambda _progress: watch())
            cached = CachedReview(judged.summary(), judged.risky_events)
        if not with_figures:
            return cached
        figures = review_figures(record, Budget(watch=watch), cached.risky_events)
    except (OSError, SapperError):
        return None
    return cached._replace(figures=figures) if figures else None
