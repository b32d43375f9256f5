"""Loads a report from the history, for the command and for the screen."""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, time
from pathlib import Path

from app.store.experience import DRILL_LOG
from app.store.history.filters import OWN_GAMES, GameFilter
from app.store.history.history import History
from app.store.history.review_cache import FinishedGame, is_too_large
from app.store.history.rows import BoardKind
from core.coach.drills.drill import Grade
from core.coach.report.plan import ReportPlan
from core.coach.report.practice import PractisedDrill
from core.coach.report.report import Report, build_report
from core.coach.stretches.kind import StretchKind

_MAX_DRILLS = 3  # besides stretches; each can need a hundred more games reviewed
_MIN_ANSWERS = 10  # for a drill to count as practised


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


def practice_dates(data_folder: Path, wanted: GameFilter = OWN_GAMES) -> dict[PractisedDrill, datetime]:
    """Return when practice began, on the player's clock, for each kind of stretch and the most used drills.

    There are none if the filter asks for another player's games.
    """
    if wanted.player is not None:
        return {}
    dates: dict[PractisedDrill, datetime] = {}
    answers: Counter[PractisedDrill] = Counter()
    for drill, when in _dated_practice(data_folder):
        dates[drill] = min(when, dates.get(drill, when))
        if not isinstance(drill, StretchKind):
            answers[drill] += 1
    most_used = [drill for drill, count in answers.most_common(_MAX_DRILLS) if count >= _MIN_ANSWERS]
    return {drill: when for drill, when in dates.items() if drill not in answers or drill in most_used}


def _dated_practice(data_folder: Path) -> Iterator[tuple[PractisedDrill, datetime]]:
    """Yield the drill and the time of each try and dated answer. Damaged lines are passed over.

    The log is read here and not by `DrillLog`, which would import the solver.
    """
    with suppress(OSError), (data_folder / DRILL_LOG).open("rb") as lines:
        for line in lines:
            if b'"date"' not in line:
                continue
            with suppress(ValueError, TypeError, KeyError, OverflowError, RecursionError):
                fields = json.loads(line)
                if "stretch" in fields:
                    when = datetime.fromisoformat(fields["date"]).astimezone().replace(tzinfo=None)
                    yield StretchKind(fields["drill"]), when
                elif fields["grade"] != Grade.RULES.value:
                    # An answer has only a day, whose games mostly came first and prompted the drill.
                    when = datetime.combine(date.fromisoformat(fields["date"]), time.max)
                    yield "own" if fields["source"] == "mistake" else Grade(fields["grade"]), when
