"""Setting each drill. This is slow work, for the job thread."""

from app.play.drills.round import Round
from app.play.games_in_play import GamesInPlay
from app.store.drill_log import DrillLog
from core.coach.drills.drill import TURNS, Drill, Grade
from core.coach.drills.from_games import drills_from_game
from core.coach.drills.progress import FoundDrills
from core.coach.drills.question import make_question
from core.coach.drills.schedule import Course, next_drill, next_timed_drill
from core.dealing.rng import Rng
from core.errors import SapperError
from core.solver.budget import Budget

_RECENT_GAMES = 50
_GAMES_AT_A_TIME = 3  # so that a long history does not hold up the first drill


class Coach:
    def __init__(self, in_play: GamesInPlay, seed: int) -> None:
        self.log = DrillLog(in_play.folder, in_play.warn)
        self.has_won = False
        self._history, self._saves = in_play.history, in_play.saves
        self._rng = Rng(seed)
        self._shown_as: dict[Drill, Drill] = {}

    def set_round(self, course: Course, last: Drill | None, most_rows: int, budget: Budget) -> Round:
        self.log.catch_up()
        self.has_won = self.has_won or any(
            board.wins or board.daily_wins or board.practice_wins for board in self._history.boards()
        )
        self._search_games(budget, until_found=course == "own")
        drill = next_drill(self.log.progress, course, self._rng, budget, has_won=self.has_won, last=last)
        return self._round_of(drill, most_rows, budget)

    def set_timed_round(
        self, grade: Grade | None, last: Drill | None, most_rows: int, budget: Budget
    ) -> Round:
        self.log.catch_up()
        drill = next_timed_drill(self.log.progress, grade, self._rng, budget, last=last)
        return self._round_of(drill, most_rows, budget)

    def _round_of(self, drill: Drill, most_rows: int, budget: Budget) -> Round:
        """Of the ways to turn the drill, those with more than `most_rows` are a last resort."""
        ways = [drill.turned(turn) for turn in self._rng.order(len(TURNS))]
        seen = self._shown_as.get(drill, drill if drill.is_own else None)
        shown = self._shown_as[drill] = min(
            ways, key=lambda way: (max(way.position.grid.rows, most_rows), way == seen)
        )
        card = self.log.progress.cards.get(drill)
        return Round(drill, make_question(shown, budget), again=bool(card and card.tried))

    def _search_games(self, budget: Budget, *, until_found: bool) -> None:
        """Add drills to the log from the reviews of recent games.

        Only games that are over count: a drill from one still in play would give some of it away.
        """
        newest_first = reversed(self._history.finished_games(limit=_RECENT_GAMES))
        waiting = [
            game
            for game in newest_first
            if game.over and not game.too_large and game.game_id not in self.log.searched
        ]
        for count, game in enumerate(waiting):
            has_some = any(drill.is_own for drill in self.log.progress.cards)
            if count >= _GAMES_AT_A_TIME and (has_some or not until_found):
                break
            try:
                drills = drills_from_game(self._saves.read(game.game_id), budget)
            except SapperError:
                continue  # it was damaged or deleted just now, and the history will say so
            self.log.add(FoundDrills(game.game_id, tuple(drills)))
