"""Choosing the next stretch. Cutting one from a game is slow work, for the job thread."""

from collections import Counter, deque
from dataclasses import replace

from app.play.games_in_play import GamesInPlay
from app.store.drill_log import DrillLog
from app.store.history.filters import OWN_GAMES
from app.store.history.review_cache import FinishedGame
from app.store.history.rows import BoardKind
from core.budget import Budget
from core.coach.stretches.cutting import cut_stretches
from core.coach.stretches.kind import StretchKind
from core.coach.stretches.stretch import Stretch
from core.errors import SapperError

_SEARCHED_GAMES = 50  # the latest wins on the main board, and as many of the latest games of any kind

_RECENT_WINS = 200  # in which the main board is the one with the most cells played
_REPEAT_GAP = 2  # other stretches before one that is not yet beaten comes back


class StretchQueue:
    """The stretches of one kind: those that are still to be beaten, and new ones from the latest games."""

    def __init__(self, in_play: GamesInPlay, log: DrillLog, kind: StretchKind) -> None:
        self._history = in_play.history
        self._saves = in_play.saves
        self._log = log
        self._kind = kind
        self._waiting: deque[Stretch] = deque()
        self._unsearched: deque[FinishedGame] | None = None  # None until the first stretch is asked for
        self._known: set[Stretch] = set()

    def next(self, to_repeat: Stretch | None, budget: Budget) -> Stretch | None:
        """Return the next stretch, or None if there are no more. `to_repeat` goes to the back."""
        if self._unsearched is None:
            self._log.catch_up()
            self._unsearched = deque(self._games())
            self._waiting.extend(self._log.stretches.of_kind(self._kind, beaten=False))
            self._known.update(self._waiting, self._log.stretches.of_kind(self._kind, beaten=True))
        while self._unsearched and len(self._waiting) < (_REPEAT_GAP if to_repeat else 1):
            self._search(self._unsearched[0], budget)
            self._unsearched.popleft()
        if to_repeat:
            self._waiting.append(to_repeat)
        return self._waiting.popleft() if self._waiting else None

    def _games(self) -> list[FinishedGame]:
        """Return the games to cut from, newest first: the wins that a report rests on, and then the rest."""
        wins = self._history.finished_games(replace(OWN_GAMES, result="won"), limit=_RECENT_WINS)
        cells_played: Counter[str] = Counter()
        for game in wins:
            cells_played[game.board] += 0 if game.too_large else BoardKind.from_key(game.board).area
        main_board = max(cells_played, key=cells_played.__getitem__, default=None)
        main_wins = [game for game in wins if game.board == main_board][-_SEARCHED_GAMES:]
        games = [*reversed(main_wins), *reversed(self._history.finished_games(limit=_SEARCHED_GAMES))]
        # A stretch of a game that can still go on would give some of it away.
        return [game for game in dict.fromkeys(games) if game.over and not game.too_large]

    def _search(self, game: FinishedGame, budget: Budget) -> None:
        """Add a game's new stretches to the queue."""
        review = self._history.reviews.get([game]).get(game)
        risky_events = review.risky_events if review else None
        try:
            found = cut_stretches(self._saves.read(game.game_id), self._kind, budget, risky_events)
        except SapperError:
            return  # it was damaged or deleted just now, and the history will say so
        self._waiting.extend(stretch for stretch in found if stretch not in self._known)
        self._known.update(found)
