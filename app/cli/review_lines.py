"""The parts of a review that `sapper review` prints and `--spoken` says."""

from collections.abc import Iterator
from typing import NamedTuple

from app.store.disk import data_folder
from app.store.history.history import History
from app.store.history.review_cache import CachedReview
from app.store.plans import PlanCache
from app.wording.numbers import counted
from app.wording.proofs.telling import PAGE
from app.wording.review import comment, remark
from core.coach.clicks.review import ClickReview, review_clicks
from core.coach.judgement import Verdict
from core.coach.review import Review, review
from core.grid import Cell
from core.records.record import Record
from core.snapshot import Snapshot

FEWEST_CLICKS_WITHHELD = "The fewest clicks are not shown while another Sapper is playing this game."


class RiskyMove(NamedTuple):
    """A move that was not proved safe, with the review's verdict on it in words."""

    number: int  # among the reveals and chords, from 1
    time_ms: int
    cell: Cell
    before: Snapshot
    verdict: str
    is_forgiven: bool
    steps: list[str]  # of a proof that the verdict only outlines, each after its number


def review_and_keep(record: Record, game_id: str | None, history: History) -> Review:
    """Return a game's review. For a finished game of the history, also cache it."""
    reviewed = review(record)
    game = history.finished_game(game_id) if game_id else None
    if game and not history.reviews.get([game]):
        history.reviews.fill([(game, CachedReview(reviewed.summary(), reviewed.risky_events))])
    return reviewed


def result_line(record: Record, reviewed: Review) -> str:
    """Return a line with the game's result and its board."""
    settings = record.settings
    return f"{reviewed.result.capitalize()}: {settings.grid}, {counted(settings.mines, 'mine')}."


def risky_moves(record: Record, reviewed: Review) -> Iterator[RiskyMove]:
    """Yield each move that was not proved safe, with its verdict."""
    risky = {
        judgement.event: (number, judgement)
        for number, judgement in enumerate(reviewed.moves, 1)
        if judgement.verdict is not Verdict.SAFE
    }
    proven = None
    for index, _, before, after in record.steps():
        if index in risky:
            number, judgement = risky[index]
            is_proven = judgement.verdict is Verdict.NEEDLESS_GUESS and judgement.best == proven
            if is_proven and not judgement.after_safe_moves:
                lines = [remark(judgement)]  # the last verdict gave this proof
            else:
                lines = comment(judgement, before, most=PAGE).lines
            text, *steps = lines
            proven = judgement.best if judgement.verdict is Verdict.NEEDLESS_GUESS else None
            if after.state == "lost" and not judgement.after_safe_moves:  # or else the verdict tells of it
                was_final = reviewed.result == "lost" and number == len(reviewed.moves)
                text += " That lost the game." if was_final else " That hit a mine, and was undone."
            is_forgiven = judgement.verdict is Verdict.FORGIVEN_GUESS
            yield RiskyMove(number, after.time_ms, judgement.cell, before, text, is_forgiven, steps)


def click_review(record: Record, may_use_layout: bool) -> ClickReview:
    """Return the review of the game's clicks. Without `may_use_layout`, it tells nothing of the mines.

    That is for a game that another Sapper is playing, which cannot be marked as helped.
    """
    clicks = review_clicks(record)
    if clicks.layout is None or not may_use_layout:
        return ClickReview(clicks=clicks.clicks, given_start=clicks.given_start)
    return clicks.with_plan(PlanCache(data_folder()).find(clicks.layout))
