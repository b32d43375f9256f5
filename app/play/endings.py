"""What there is to say when a game ends. It may take a while, so the screen asks from its job thread."""

from collections import deque
from typing import NamedTuple

from app.play.daily import daily_of
from app.store.history.history import History
from app.wording import review as words
from app.wording.explanation import Explanation
from app.wording.history import celebration
from app.wording.numbers import counted
from core.coach.first_reveal import first_click_of
from core.coach.judgement import Judgement, judge
from core.moves import Chord, Reveal
from core.records.record import Record
from core.solver.budget import Budget


class Loss(NamedTuple):
    """The judgement of the move that lost a game, and its words."""

    judgement: Judgement
    verdict: Explanation


def judge_loss(record: Record, budget: Budget) -> Loss | None:
    """A game that was lost by its given start has no move to judge."""
    for _, (_, move), before, _ in deque(record.changes(), maxlen=1):
        if isinstance(move, Reveal | Chord):
            judgement = judge(before, move, first_click=first_click_of(record), budget=budget)
            return Loss(judgement, words.loss_verdict(judgement, before, budget=budget))
    return None


def good_news(history: History, record: Record, game_id: str) -> str:
    """A new best or a daily streak, if this game has made one."""
    if record.origin == "fresh":
        return celebration(history.new_bests(game_id))
    if record.origin == "daily" and (daily := daily_of(record)):
        streak = history.daily_streak(*daily)
        return f"Daily board cleared! Your streak is {counted(streak, 'day')}." if streak else ""
    return ""
