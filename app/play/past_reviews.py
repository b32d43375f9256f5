"""Reviewing past games in the background, for the history's charts and the report."""

from pathlib import Path
from time import monotonic

from app.jobs import Job
from app.play.reporting import LARGEST_REVIEWED, Reporting
from app.store.games.game_files import GameFiles
from app.store.games.saves import Saves
from app.store.history.filters import GameFilter
from app.store.history.history import History
from core.coach.report.figures import GameFigures
from core.coach.report.study import review_figures
from core.coach.review import review
from core.errors import Malformed, SapperError
from core.solver.budget import Budget

REVIEWED_GAMES = 300
_A_WHILE_SECONDS = 2


class ChartReviews:
    """The reviews behind the history's charts, of the latest games that pass a filter."""

    def __init__(self, history: History, saves: Saves) -> None:
        self._history, self._saves = history, saves
        self._failed: set[str] = set()

    def waiting(self, wanted: GameFilter) -> list[str]:
        """Return the ids of the games that are still to be reviewed."""
        games = self._history.latest_finished(wanted, limit=REVIEWED_GAMES)
        small = {game.game_id for game in games if game.board.area <= LARGEST_REVIEWED} - self._failed
        return [game_id for game_id in self._history.unreviewed(REVIEWED_GAMES, wanted) if game_id in small]

    def review_some(self, wanted: GameFilter, job: Job) -> bool:
        """Review for a moment, and return whether any game was waiting."""
        waiting, deadline = self.waiting(wanted), monotonic() + _A_WHILE_SECONDS
        for game_id in waiting:
            try:
                summary = review(self._saves.read(game_id), watch=job.watch).summary()
                self._history.save_review(game_id, summary)
            except SapperError:
                self._failed.add(game_id)
            if monotonic() >= deadline:
                break
        return bool(waiting)


def review_for_a_while(reporting: Reporting, data_folder: Path, job: Job) -> bool:
    """Review some of the games that a report waits for, and keep them. Return whether there were any."""
    waiting, deadline = reporting.waiting, monotonic() + _A_WHILE_SECONDS
    try:
        for game in waiting:
            reporting.add(game, figures_of(data_folder, game.game_id, job.budget()))
            if monotonic() >= deadline:
                break
    finally:
        reporting.save()
    return bool(waiting)


def figures_of(data_folder: Path, game_id: str, budget: Budget) -> GameFigures | None:
    """Review a game of the history for the report. One that can no longer be read has no figures."""
    try:
        record, _ = GameFiles(data_folder).load(game_id)
    except (OSError, Malformed):
        return None
    return review_figures(record, budget)
