"""Reviewing one game for the report."""

from math import isclose, prod

from core.coach.clicks.extra import ClickCause
from core.coach.clicks.review import extra_clicks
from core.coach.judgement import Judgement, Verdict, proof_of_best
from core.coach.opening_hunt import is_hunting_for_opening
from core.coach.report.figures import Ending, GameFigures
from core.coach.review import Decision, DecisionReplay
from core.coach.timing.causes import CAUSES
from core.coach.timing.spent import time_spent
from core.layout import Layout
from core.metrics import measure
from core.moves import Chord
from core.records.clicks import effective_clicks, no_flag
from core.records.record import Record
from core.records.track import UNITS
from core.solver.budget import Budget

_MISSED_CHORDS = (
    ClickCause.CHORD_AT_HAND,
    ClickCause.FLAG_AND_CHORD,
    ClickCause.SHARED_FLAG,
    ClickCause.SMALL_CHORDS,
)
_IDLE_FLAGS = (ClickCause.UNUSED_FLAG, ClickCause.COSTLY_CHORD)


def review_figures(record: Record, budget: Budget) -> GameFigures | None:
    """Return a game's figures up to its first ending, or None if it has had none."""
    last = next((step for step in record.steps() if step.after.over), None)
    if last is None:
        return None
    record = record.until(last.place + 1)
    end = last.after
    layout = record.layout_at(last.place + 1) or record.play().layout
    assert layout, "a game that has ended has its mines"
    moves: list[Judgement] = []
    needless: list[float] = []
    fatal = None
    for decision in DecisionReplay(record, budget):
        moves.append(decision.judgement)
        if _is_needless(decision.judgement, layout) and not is_hunting_for_opening(decision.before):
            needless.append(decision.judgement.risk)
        fatal = decision if end.state == "lost" else None
    timing = time_spent(record, moves, budget)
    metrics = measure(layout, end)
    ending, missed = _how_lost(fatal, layout, budget) if fatal else ("won", None)
    extras = extra_clicks(record, budget.check)
    path = record.track.path
    return GameFigures(
        ending=ending,
        missed=missed,
        helped=record.helped,
        time_ms=end.time_ms,
        three_bv=metrics.three_bv,
        solved_3bv=metrics.solved_3bv,
        clicks=end.clicks.total,
        effective_clicks=effective_clicks(record),
        no_flag=no_flag(record),
        flags=end.clicks.right,
        chords=end.clicks.chord,
        path=None if path is None else round(path / UNITS, 1),
        needless_risks=len(needless),
        needless_survival=round(prod((1 - risk for risk in needless), start=1.0), 4),
        ms=list(timing.ms_by_cause.values()),
        moves=[timing.moves.get(cause, 0) for cause in CAUSES],
        missed_chords=sum(extra.clicks for extra in extras if extra.cause in _MISSED_CHORDS),
        idle_flags=sum(extra.clicks for extra in extras if extra.cause in _IDLE_FLAGS),
    )


def _how_lost(fatal: Decision, layout: Layout, budget: Budget) -> tuple[Ending, str | None]:
    """Return the kind of loss, and the name of the pattern that proved a cell safe, if one did."""
    judgement = fatal.judgement
    if _is_needless(judgement, layout):
        proof = proof_of_best(judgement, fatal.before, budget)
        missed = proof.pattern.value if proof else None
        if isinstance(judgement.move, Chord):
            return "wrong flag", missed
        return "safe move", missed
    if judgement.is_mistake and judgement.best_risk:
        return "poor guess", None
    return "bad luck", None


def _is_needless(judgement: Judgement, layout: Layout) -> bool:
    """Return whether the move took an avoidable risk while a cell was safe."""
    had_safe_cell = (
        judgement.verdict in (Verdict.NEEDLESS_GUESS, Verdict.BLUNDER) and judgement.best_risk == 0
    )
    return had_safe_cell and not _is_fifty_fifty(judgement, layout)


def _is_fifty_fifty(judgement: Judgement, layout: Layout) -> bool:
    """Return whether this was a 50/50 between two cells that no later number would have told apart.

    That is so when every cell that touches only one of the two is a mine. Such a guess has to be made sooner
    or later, so making it at once costs nothing.
    """
    if isinstance(judgement.move, Chord) or not isclose(judgement.risk, 0.5):
        return False
    cell = judgement.cell
    around = layout.grid.around
    return any(
        all(map(layout.is_mine, {cell, *around(cell)} ^ {other, *around(other)}))
        for other in around(cell)
        if layout.is_mine(other) != layout.is_mine(cell)
    )
