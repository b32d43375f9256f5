"""Loads a report from the history, for the command and for the screen."""

import json
from contextlib import suppress
from datetime import date, datetime
from pathlib import Path

from app.store.experience import DRILL_LOG
from app.store.history.filters import OWN_GAMES, GameFilter
from app.store.history.history import History
from app.store.history.review_cache import FinishedGame, is_too_large
from app.store.history.rows import BoardKind
from core.coach.report.plan import ReportPlan
from core.coach.report.report import Report, build_report
from core.coach.stretches.kind import StretchKind


class ReportLoader:
    """The games that pass a filter, as the history now stands, and the few that need a review."""

    def __init__(self, history: History, game_filter: GameFilter) -> None:
        self._reviews = history.reviews
        played = history.played_games(game_filter)
        games = [game for game in played if not is_too_large(game.board)]
        self.too_large = len(played) - len(games)  # how many games are left out for their size
        self._plan = ReportPlan(games, practice_dates(self._reviews.data_folder, game_filter), _imports_for)
        self.to_review = history.finished_games_among(self._plan.ids_to_review())

    def pending(self) -> list[FinishedGame]:
        """Return the games of `to_review` that have yet to be reviewed, newest first."""
        return self._reviews.pending(self.to_review, with_figures=True)

    def report(self) -> Report:
        """Return the report, which is complete once nothing is pending. Other cached reviews play no part."""
        return build_report(self._plan, self._reviews.figures(self.to_review), date.today())


def _imports_for(board: str) -> str:
    return BoardKind.from_key(board).for_imports.key


def practice_dates(data_folder: Path, wanted: GameFilter = OWN_GAMES) -> dict[StretchKind, datetime]:
    """Return the time of the first try of each kind, on the player's clock. Damaged lines are passed over.

    There are none if the filter asks for another player's games. The log is read here and not by `DrillLog`,
    which would import the solver.
    """
    dates: dict[StretchKind, datetime] = {}
    if wanted.player is not None:
        return dates
    with suppress(OSError), (data_folder / DRILL_LOG).open("rb") as lines:
        for line in lines:
            if b'"stretch"' in line:
                with suppress(ValueError, TypeError, KeyError, OverflowError, RecursionError):
                    fields = json.loads(line)
                    kind = StretchKind(fields["drill"])
                    date = datetime.fromisoformat(fields["date"]).astimezone().replace(tzinfo=None)
                    dates[kind] = min(date, dates.get(kind, date))
    return dates
