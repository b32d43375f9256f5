"""Making a report: which games still need a review, and keeping each one that is done."""

from pathlib import Path

from app.store.history.filters import GameFilter
from app.store.history.history import History
from app.store.history.kept_figures import Finished, KeptFigures
from app.store.history.rows import BoardKind
from core.coach.report.figures import GameFigures
from core.coach.report.report import Report, build_report

LARGEST_REVIEWED = 10_000  # cells; a larger game is reviewed only when it is asked for by name


class Reporting:
    """It is for one thread at a time. The caller makes the reviews, with `past_reviews.figures_of`."""

    def __init__(
        self, data_folder: Path, history: History, wanted: GameFilter, unreadable: set[str] | None = None
    ) -> None:
        """`unreadable` gathers the ids of games that could not be read, so that they are not tried again."""
        finished = history.finished(wanted)
        boards = {game.board for game in finished}
        small = {key for key in boards if BoardKind.from_key(key).area <= LARGEST_REVIEWED}
        self.games = [game for game in finished if game.board in small]
        self.too_large = len(finished) - len(self.games)
        self._kept = KeptFigures(data_folder)
        self._figures = self._kept.of(self.games)
        self._unreadable = set() if unreadable is None else unreadable
        self._unsaved: list[tuple[Finished, GameFigures]] = []

    @property
    def waiting(self) -> list[Finished]:
        """The games that have yet to be reviewed, newest first."""
        settled = self._figures.keys() | self._unreadable
        return [game for game in reversed(self.games) if game.game_id not in settled]

    def add(self, game: Finished, figures: GameFigures | None) -> None:
        """A game with no figures was damaged or deleted just now, and the history will say so."""
        if figures is None:
            self._unreadable.add(game.game_id)
        else:
            self._figures[game.game_id] = figures
            self._unsaved.append((game, figures))

    def save(self) -> None:
        self._kept.keep(self._unsaved)
        self._unsaved = []

    def report(self) -> Report:
        known = self._figures
        return build_report(game.played(known[game.game_id]) for game in self.games if game.game_id in known)
