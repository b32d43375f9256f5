"""Reviewing the games that a report waits for, on every core."""

import signal
from functools import partial
from pathlib import Path
from time import monotonic

from app.cli.signals import exit_on_signal, handling
from app.cli.stderr import progress_line
from app.cli.workers import shared_out
from app.play.past_reviews import figures_of
from app.play.reporting import Reporting
from app.store.cores import core_count
from app.store.disk import data_folder
from core.coach.report.figures import GameFigures
from core.solver.budget import Budget

_SAVE_SECONDS = 5
_GAMES_A_WORKER = 4  # fewer are done sooner than a process starts


def review_waiting(reporting: Reporting) -> None:
    """Whatever stops the work, nearly all that was done is kept."""
    waiting = {game.game_id: game for game in reporting.waiting}
    jobs = min(core_count(), 1 + len(waiting) // _GAMES_A_WORKER)
    saved_at = monotonic()
    try:
        with (
            shared_out(partial(_review, data_folder()), list(waiting), jobs) as results,
            handling(exit_on_signal, signal.SIGTERM),
            progress_line() as show,
        ):
            for done, (game_id, figures) in enumerate(results, 1):
                reporting.add(waiting[game_id], figures)
                show(f"Reviewing games: {done:,} of {len(waiting):,} (Ctrl+C stops, and keeps these)")
                if monotonic() - saved_at > _SAVE_SECONDS:
                    reporting.save()
                    saved_at = monotonic()
    finally:
        reporting.save()


def _review(folder: Path, game_id: str) -> tuple[str, GameFigures | None]:
    return game_id, figures_of(folder, game_id, Budget())
