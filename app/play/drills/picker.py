"""Choosing the next drill. This can be slow, so the screen runs it as a job."""

from app.play import calendar
from app.play.drills.course import has_won_a_game
from app.play.drills.round import DrillRound
from app.play.games_in_play import GamesInPlay
from app.play.past_reviews import review_batch
from app.store.drill_log import DrillLog
from core.budget import Budget
from core.coach.drills.drill import TURNS, Drill, Grade
from core.coach.drills.from_games import drills_from_game
from core.coach.drills.progress import FoundDrills
from core.coach.drills.question import make_question
from core.coach.drills.schedule import Course, next_drill, next_timed_drill
from core.dealing.rng import Rng
from core.errors import SapperError

_RECENT_GAMES = 50
_GAMES_AT_A_TIME = 3  # so that a long history does not hold up the first drill


class DrillPicker:
    """Chooses each drill from the player's progress, and finds new drills in their recent games."""

    def __init__(self, in_play: GamesInPlay, seed: int) -> None:
        self.log = DrillLog(in_play.folder, in_play.warn)
        self.has_won = False
        self._history = in_play.history
        self._saves = in_play.saves
        self._rng = Rng(seed)
        self._shown_as: dict[Drill, Drill] = {}  # the orientation in which each drill was last shown

    def next_round(
        self, course: Course, last: Drill | None, max_rows: int, budget: Budget
    ) -> DrillRound | None:
        """Return the next round of a course, or None if it has no more today.

        It avoids the `last` drill, and boards over `max_rows` high.
        """
        self.log.catch_up()
        self.has_won = self.has_won or has_won_a_game(self._history)
        self._search_games(budget, until_found=course == "own")
        progress = self.log.progress
        today = calendar.today()
        drill = next_drill(progress, course, self._rng, budget, today=today, has_won=self.has_won, last=last)
        return self._make_round(drill, max_rows, budget) if drill else None

    def next_timed_round(
        self, grade: Grade | None, last: Drill | None, max_rows: int, budget: Budget
    ) -> DrillRound:
        """Return the next round of a sprint, on this grade or, with None, on a mix."""
        self.log.catch_up()
        drill = next_timed_drill(self.log.progress, grade, self._rng, budget, last=last)
        return self._make_round(drill, max_rows, budget)

    def _make_round(self, drill: Drill, max_rows: int, budget: Budget) -> DrillRound:
        """Return a round with the drill turned at random, preferring a turn that fits, then a new one."""
        orientations = [drill.turned(turn) for turn in self._rng.shuffled_range(len(TURNS))]
        familiar = self._shown_as.get(drill)
        if familiar is None and drill.is_own:
            familiar = drill  # as it stood in the player's game

        def drawbacks(turned: Drill) -> tuple[int, bool]:
            rows_too_many = max(turned.position.grid.rows - max_rows, 0)
            return rows_too_many, turned == familiar

        shown = min(orientations, key=drawbacks)
        self._shown_as[drill] = shown
        card = self.log.progress.cards.get(drill)
        return DrillRound(drill, make_question(shown, budget), is_repeat=bool(card and card.tried))

    def _search_games(self, budget: Budget, *, until_found: bool) -> None:
        """Log the drills in a few recent games or, with `until_found`, in as many as it takes to find one.

        Only finished games are searched: a drill from a game in play would give some of it away.
        """
        reviews = self._history.reviews
        newest_first = reversed(self._history.finished_games(limit=_RECENT_GAMES))
        unsearched = [
            game
            for game in newest_first
            if game.over and not game.too_large and game.game_id not in self.log.searched
        ]
        for count, game in enumerate(unsearched):
            has_own_drills = any(drill.is_own for drill in self.log.progress.due_on(calendar.today()))
            if count >= _GAMES_AT_A_TIME and (has_own_drills or not until_found):
                break
            review_batch(reviews, [game], budget.check)
            review = reviews.get([game]).get(game)
            if review is None:
                continue
            try:
                drills = drills_from_game(self._saves.read(game.game_id), budget, review.risky_events)
            except SapperError:
                continue  # it was damaged or deleted just now, and the history will say so
            self.log.add(FoundDrills(game.game_id, tuple(drills)))
