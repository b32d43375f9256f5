"""The verdict on a loss, and the summary of a win. Both can be slow, so the screen runs them as jobs."""

from typing import NamedTuple

from app.play.daily import daily_level_and_day
from app.store.history.history import History
from app.store.history.rows import Ranking
from app.wording import review as words
from app.wording.explanation import Explanation
from app.wording.grades import grade_name
from app.wording.history import celebration
from app.wording.numbers import counted, ordinal, seconds
from core.budget import Budget
from core.coach.drills.chapter_games import chapter_of_game
from core.coach.drills.drill import Grade
from core.coach.first_reveal import first_click_rule
from core.coach.judgement import (
    Judgement,
    RuleEffect,
    Verdict,
    adjust_for_ruling,
    judge,
    proof_of_best,
    proof_of_blunder,
)
from core.moves import Chord, Reveal
from core.records.record import Record
from core.snapshot import Snapshot


class LossVerdict(NamedTuple):
    """The judgement of the move that lost a game, with its explanation."""

    judgement: Judgement
    verdict: Explanation
    before: Snapshot  # the board that the verdict speaks of
    chapter: Grade | None  # of the course, if its idea would have prevented the loss

    @property
    def is_punishment(self) -> bool:
        """Whether strict play ended the game for a needless guess."""
        return self.judgement.by_rule is RuleEffect.PUNISHED

    @property
    def course_offer(self) -> str:
        """A label for the key that opens the chapter, or "" unless an overlooked pattern lost the game."""
        if self.chapter is None or self.chapter in (Grade.ONE_NUMBER, Grade.GUESS):
            return ""
        return f"Learn {grade_name(self.chapter).lower()}"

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
    ends_chapter: bool = False  # it is the game of one of the course's chapters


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
    chapter = _chapter_that_helps(judgement, before, budget)
    return LossVerdict(judgement, words.loss_verdict(judgement, before, budget=budget), before, chapter)


def _chapter_that_helps(judgement: Judgement, before: Snapshot, budget: Budget) -> Grade | None:
    """Return the chapter that teaches what a mistake overlooked, or None for bad luck."""
    if judgement.verdict is Verdict.POOR_GUESS:
        return Grade.GUESS
    if not judgement.is_mistake:
        return None
    proof = proof_of_blunder(judgement, before, budget) or proof_of_best(judgement, before, budget)
    return Grade[proof.pattern.name] if proof else None


def summarise_win(
    history: History, record: Record, game_id: str, time_ms: int, *, plain: bool = False
) -> WinSummary:
    """Return how a win compares with the player's others. A win with help, or in no time, gets no rank.

    With `plain`, the bests that are made from 3BV go unmentioned.
    """
    if record.helped:
        return WinSummary()
    if chapter := chapter_of_game(record.settings):
        return WinSummary(f"{grade_name(chapter)}: you won the chapter's game!", ends_chapter=True)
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


def placing_text(placing: Ranking, time_ms: int) -> str:
    """Return a win's rank and its gaps to other wins, or "" if there is no other win.

    >>> placing_text(Ranking(3, 41, 60_000, 63_510, 20), 62_310)
    '3rd of 41 wins: 2.31 s off your best, 1.20 s faster than your last 20.'
    """
    if placing.best_time_ms is None:
        return ""
    rank = "Not ranked" if placing.rank is None else f"{ordinal(placing.rank)} of {placing.wins:,} wins"
    gaps = [_gap_in_words(_gap(time_ms, placing.best_time_ms), "under", "off") + " your best"]
    if placing.recent_mean_ms is not None and placing.recent_wins > 1:
        recent = _gap_in_words(_gap(time_ms, placing.recent_mean_ms), "faster than", "slower than")
        gaps.append(f"{recent} your last {placing.recent_wins}")
    return f"{rank}: {', '.join(gaps)}."


def brief_placing_text(placing: Ranking, time_ms: int) -> str:
    """Return a win's rank and gaps in a few words, or "" if the win has no rank among others.

    >>> brief_placing_text(Ranking(3, 41, 60_000, 63_510, 20), 62_310)
    '3rd of 41  best +2.31  recent -1.20'
    """
    if placing.rank is None or placing.best_time_ms is None:
        return ""
    parts = [f"{ordinal(placing.rank)} of {placing.wins:,}"]
    parts.append(f"best {_signed(_gap(time_ms, placing.best_time_ms))}")
    if placing.recent_mean_ms is not None and placing.recent_wins > 1:
        parts.append(f"recent {_signed(_gap(time_ms, placing.recent_mean_ms))}")
    return "  ".join(parts)


def _gap(time_ms: int, other_ms: float) -> int:
    """Return the difference in ms between two times as they are shown, which is cut to hundredths."""
    return 10 * (time_ms // 10 - int(other_ms) // 10)


def _gap_in_words(gap_ms: int, ahead: str, behind: str) -> str:
    if gap_ms == 0:
        return "level with"
    return f"{seconds(abs(gap_ms))} s {ahead if gap_ms < 0 else behind}"


def _signed(gap_ms: int) -> str:
    return f"{'-' if gap_ms < 0 else '+'}{seconds(abs(gap_ms))}"
