"""What there is to say when a game ends. It may take a while, so the screen asks from its job thread."""

from typing import NamedTuple

from app.play.daily import daily_of
from app.store.history.history import History
from app.wording import review as words
from app.wording.explanation import Explanation
from app.wording.history import celebration
from app.wording.numbers import counted
from app.wording.placing import brief_standing, standing
from core.coach.first_reveal import first_click_rule
from core.coach.judgement import Judgement, RuleEffect, adjust_for_ruling, judge
from core.moves import Chord, Reveal
from core.records.record import Record
from core.snapshot import Snapshot
from core.solver.budget import Budget


class Loss(NamedTuple):
    """The judgement of the move that lost a game, and its words."""

    judgement: Judgement
    verdict: Explanation
    before: Snapshot  # the board that the verdict speaks of

    @property
    def is_punishment(self) -> bool:
        return self.judgement.by_rule is RuleEffect.PUNISHED

    @property
    def brief_punishment(self) -> str:
        """Say in one short line why strict play ended the game."""
        if self.judgement.best_risk:
            return "Needless guess: one cell would do."
        return f"Needless guess: {self.judgement.best} was safe."


class Win(NamedTuple):
    """What there is to say of a win. Each line may be empty."""

    good_news: str = ""
    standing: str = ""  # its rank, and its gaps to the best and the recent wins
    brief_standing: str = ""


def judge_loss(record: Record, budget: Budget) -> Loss | None:
    """Judge the move that lost. A game that was lost by its given start has no move to judge."""
    last_change = None
    for step in record.changes():  # only the last is kept, as each step holds two boards
        last_change = step
    if last_change is None or not isinstance(move := last_change.event.action, Reveal | Chord):
        return None
    before = last_change.before
    judgement = judge(before, move, first_click=first_click_rule(record), budget=budget)
    judgement = adjust_for_ruling(judgement, before, record.settings, budget)
    return Loss(judgement, words.loss_verdict(judgement, before, budget=budget), before)


def judge_win(history: History, record: Record, game_id: str, time_ms: int, *, plain: bool = False) -> Win:
    """Set a win beside the player's others. With help, or at the first click, its time means nothing.

    With `plain`, the bests that are made from 3BV go unmentioned.
    """
    if record.helped:
        return Win()
    news = _good_news(history, record, game_id, plain)
    placing = history.placing(game_id) if time_ms else None
    if placing is None:
        return Win(news)
    return Win(news, standing(placing, time_ms), brief_standing(placing, time_ms))


def _good_news(history: History, record: Record, game_id: str, plain: bool) -> str:
    """Return a line on a new best or a daily streak, if this game has made one."""
    if record.origin == "fresh":
        bests = history.new_bests(game_id)
        return celebration([best for best in bests if not plain or best.kind in ("time", "streak")])
    if record.origin == "daily" and (daily := daily_of(record)):
        streak = history.daily_streak(*daily)
        return f"Daily board cleared! Your streak is {counted(streak, 'day')}." if streak else ""
    return ""
