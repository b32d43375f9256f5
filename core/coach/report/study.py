"""Reviewing one game for the report."""

from collections.abc import Collection
from math import prod

from core.budget import Budget
from core.coach.clicks.extra import IDLE_FLAGS, MISSED_CHORDS
from core.coach.clicks.review import extra_clicks
from core.coach.judgement import Judgement, Verdict, proof_of_best
from core.coach.path import review_path
from core.coach.report.figures import Ending, GameFigures
from core.coach.review import Decision, DecisionReplay
from core.coach.safe_play import judge_after_safe_moves, logic_settles
from core.coach.timing.causes import CAUSES
from core.coach.timing.spent import time_spent
from core.layout import Layout
from core.metrics import measure
from core.moves import Chord
from core.records.path import shows_movement
from core.records.record import Record
from core.records.scorecard import effective_clicks, is_no_flag


def review_figures(
    record: Record, budget: Budget, risky_events: Collection[int] | None = None
) -> GameFigures | None:
    """Return a game's figures up to its first ending, or None if it has had none.

    `risky_events`, from an earlier review of the game, spares solving the other moves again.
    """
    last = next((step for step in record.steps() if step.after.over), None)
    if last is None:
        return None
    record = record.truncated(last.event_index + 1)
    end = last.after
    layout = record.layout_at(last.event_index + 1) or record.play().layout
    assert layout, "a game that has ended has its mines"
    moves: list[Judgement] = []
    needless: list[float] = []
    fatal = None
    for decision in DecisionReplay(record, budget, risky_events):
        moves.append(decision.judgement)
        if _is_avoidable_risk(decision, record, layout, budget):
            needless.append(decision.judgement.risk)
        fatal = decision if end.state == "lost" else None
    timing = time_spent(record, moves, budget)
    metrics = measure(layout, end)
    ending, missed = _how_lost(fatal, layout, budget) if fatal else ("won", None)
    extras = extra_clicks(record, budget.check)
    path = review_path(record)
    if path and not shows_movement(path.legs):
        path = None
    return GameFigures(
        ending=ending,
        missed=missed,
        helped=record.helped,
        time_ms=end.time_ms,
        three_bv=metrics.three_bv,
        solved_3bv=metrics.solved_3bv,
        clicks=end.clicks.total,
        effective_clicks=effective_clicks(record),
        no_flag=is_no_flag(record),
        flags=end.clicks.right,
        chords=end.clicks.chord,
        path=round(path.total, 1) if path else None,
        needless_risks=len(needless),
        needless_survival=round(prod((1 - risk for risk in needless), start=1.0), 4),
        ms=list(timing.ms_by_cause.values()),
        moves=[timing.moves.get(cause, 0) for cause in CAUSES],
        missed_chords=sum(extra.clicks for extra in extras if extra.cause in MISSED_CHORDS),
        idle_flags=sum(extra.clicks for extra in extras if extra.cause in IDLE_FLAGS),
        direct_path=round(path.direct, 1) if path else 0,
        poor_aim_ms=path.lost_ms if path else 0,
        poor_guesses=sum(move.verdict is Verdict.POOR_GUESS for move in moves),
    )


def _how_lost(fatal: Decision, layout: Layout, budget: Budget) -> tuple[Ending, str | None]:
    """Return the kind of loss, and the name of the pattern that proved a cell safe, if one did."""
    judgement = fatal.judgement
    if judgement.reason == "hunt" or judgement.verdict is Verdict.FIRST:
        return "hunt", None
    judgement = judge_after_safe_moves(judgement, fatal.before, layout, budget) or judgement
    if _missed_safe_cell(judgement):
        proof = proof_of_best(judgement, fatal.before, budget)
        missed = proof.pattern.value if proof else None
        if isinstance(judgement.move, Chord):
            return "wrong flag", missed
        return "safe move", missed
    if judgement.is_mistake and judgement.best_risk:
        return "poor guess", None
    return "bad luck", None


def _missed_safe_cell(judgement: Judgement) -> bool:
    """Return whether the move was a mistake that was made while a cell was safe."""
    return judgement.is_mistake and judgement.best_risk == 0


def _is_avoidable_risk(decision: Decision, record: Record, last_layout: Layout, budget: Budget) -> bool:
    """Return whether the move took a risk that safe moves alone would have removed."""
    judgement, before, _ = decision
    if not _missed_safe_cell(judgement):
        return False
    layout = record.layout_at(judgement.event) or last_layout  # fair play may have dealt again since
    return logic_settles(before.position, layout, before.targets(judgement.move), budget)
