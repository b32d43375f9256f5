"""What there is to say when a game ends. It may take a while, so the screen asks from its job thread."""

from collections import deque
from collections.abc import Callable

from app.daily import daily_of
from app.store.history import History
from app.wording import review as words
from app.wording.game import counted
from app.wording.hints import HintStep
from app.wording.history import celebration
from core.judgement import judge
from core.moves import Chord, Reveal
from core.record import Record
from core.solver.budget import Budget


def loss_verdict(record: Record, budget: Budget) -> HintStep | None:
    """Luck or a mistake. A game that was lost by its given start has no move to judge."""
    changes = (step for step in record.steps() if step.after.rows is not step.before.rows)
    for (_, move), before, _ in deque(changes, maxlen=1):
        if isinstance(move, Reveal | Chord):
            return words.loss_verdict(judge(before, move, budget=budget), before, budget=budget)
    return None


def good_news(record: Record, game_id: str, warn: Callable[[str], None]) -> str:
    """A new best or a daily streak, if this game has made one."""
    if record.origin == "fresh":
        return celebration(History(warn).new_bests(game_id))
    if record.origin == "daily" and (daily := daily_of(record)):
        streak = History(warn).daily_streak(*daily)
        return f"Daily board cleared! Your streak is {counted(streak, 'day')}." if streak else ""
    return ""
