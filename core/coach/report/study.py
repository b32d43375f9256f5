"""Reviewing one game for the report."""

from math import isclose, prod

from core.coach.clicks.causes import extra_clicks
from core.coach.clicks.extra import ClickCause
from core.coach.judgement import Judgement, Verdict, proof_of_best
from core.coach.opening_hunt import is_hunting
from core.coach.report.figures import Ending, Figures
from core.coach.review import Decision, Walk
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


def study(record: Record, budget: Budget) -> Figures | None:
    """Return a game's figures up to its first ending, or None if it has had none."""
    last = next((step for step in record.steps() if step.after.over), None)
    if last is None:
        return None
    record, end = record.until(last.place + 1), last.after
    layout = record.layout_at(last.place + 1) or record.play().layout
    assert layout, "a game that has ended has its mines"
    moves: list[Judgement] = []
    needless: list[float] = []
    fatal = None
    for decision in Walk(record, budget):
        moves.append(decision.judgement)
        if _is_needless(decision.judgement, layout) and not is_hunting(decision.before):
            needless.append(decision.judgement.risk)
        fatal = decision if end.state == "lost" else None
    timing, metrics = time_spent(record, moves, budget), measure(layout, end)
    ending, missed = _how_lost(fatal, layout, budget) if fatal else ("won", None)
    extras = extra_clicks(record, budget.check)
    path = record.track.path
    return Figures(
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
    move = fatal.judgement
    if _is_needless(move, layout):
        proof = proof_of_best(move, fatal.before, budget)
        missed = proof.pattern.value if proof else None
        return "wrong flag" if isinstance(move.move, Chord) else "safe move", missed
    return "poor guess" if move.is_mistake and move.best_risk else "bad luck", None


def _is_needless(move: Judgement, layout: Layout) -> bool:
    had_safe_cell = move.verdict in (Verdict.NEEDLESS_GUESS, Verdict.BLUNDER) and move.best_risk == 0
    return had_safe_cell and not _is_coin_toss(move, layout)


def _is_coin_toss(move: Judgement, layout: Layout) -> bool:
    """Say whether this was a 50/50 between two cells that no later number would have told apart.

    It has to be guessed sooner or later, so guessing it at once costs nothing.
    """
    if isinstance(move.move, Chord) or not isclose(move.risk, 0.5):
        return False
    cell, around = move.cell, layout.grid.around
    return any(
        all(map(layout.is_mine, {cell, *around(cell)} ^ {other, *around(other)}))
        for other in around(cell)
        if layout.is_mine(other) != layout.is_mine(cell)
    )
