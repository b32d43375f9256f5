"""The verdict on a loss, and the summary of a win. Both can be slow, so the screen runs them as jobs."""

from typing import NamedTuple

from app.play.daily import daily_level_and_day
from app.store.history.history import History
from app.wording import review as words
from app.wording.explanation import Explanation
from app.wording.history import celebration
from app.wording.numbers import counted
from app.wording.placing import brief_placing_text, placing_text
from core.budget import Budget
from core.coach.first_reveal import first_click_rule
from core.coach.judgement import Judgement, RuleEffect, adjust_for_ruling, judge
from core.moves import Chord, Reveal
from core.records.record import Record
from core.snapshot import Snapshot


class LossVerdict(NamedTuple):
    """The judgement of the move that lost a game, with its explanation."""

    judgement: Judgement
    verdict: Explanation
    before: Snapshot  # the board that the verdict speaks of

    @property
    def is_punishment(self) -> bool:
        """Whether strict play ended the game for a needless guess."""
        return self.judgement.by_rule is RuleEffect.PUNISHED

    @property
    def brief_punishment(self) -> str:
        """One short line on why strict play ended the game."""
        if self.judgement.best_risk:
            return "Needless guess: one cell would do."
        return f"Needless guess: {self.judgement.best} was safe."


class WinSummary(NamedTuple):
    """The lines that compare a win with the player's others. Each may be empty."""

    good_news: str = ""  # a new best, or a daily streak
    standing: str = ""  # its rank, and its gaps to the best and the recent wins
    brief_standing: str = ""


def judge_loss(record: Record, budget: Budget) -> LossVerdict | None:
    """Return the verdict on the losing move, or None if the game was lost by its given start."""
    last_change = None
    for step in record.changes():  # only the last is kept, as each step holds two boards
        last_change = step
    if last_change is None:
        return None
    move = last_change.event.action
    if not isinstance(move, Reveal | Chord):
        return None
    before = last_change.before
    judgement = judge(before, move, first_click=first_click_rule(record), budget=budget)
    judgement = adjust_for_ruling(judgement, before, record.settings, budget)
    return LossVerdict(judgement, words.loss_verdict(judgement, before, budget=budget), before)


def summarise_win(
    history: History, record: Record, game_id: str, time_ms: int, *, plain: bool = False
) -> WinSummary:
    """Return how a win compares with the player's others. A win with help, or in no time, gets no rank.

    With `plain`, the bests that are made from 3BV go unmentioned.
    """
    if record.helped:
        return WinSummary()
    news = _good_news(history, record, game_id, plain)
    placing = history.ranking(game_id) if time_ms else None
    if placing is None:
        return WinSummary(news)
    return WinSummary(news, placing_text(placing, time_ms), brief_placing_text(placing, time_ms))


def _good_news(history: History, record: Record, game_id: str, plain: bool) -> str:
    """Return a line on a new best or a daily streak, if this game has made one."""
    if record.origin == "fresh":
        bests = history.new_bests(game_id)
        return celebration([best for best in bests if not plain or best.kind in ("time", "streak")])
    daily = daily_level_and_day(record)
    if record.origin == "daily" and daily:
        streak = history.daily_streak(*daily)
        if streak:
            return f"Daily board cleared! Your streak is {counted(streak, 'day')}."
    return ""
