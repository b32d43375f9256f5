"""A judgement that follows the ruling of fair or strict play."""

from dataclasses import replace

from core.coach.judgement import ByRule, Judgement, Verdict, riskless, targets
from core.fairness.finding import Finding, Kind, find
from core.settings import Settings
from core.snapshot import Snapshot
from core.solver.budget import Budget
from core.solver.counting.planes import first_index


def as_ruled(judgement: Judgement, before: Snapshot, settings: Settings, budget: Budget) -> Judgement:
    """Return the judgement adjusted for fair or strict play, or unchanged if the settings have neither."""
    if not (settings.fair or settings.strict) or judgement.verdict in (Verdict.FIRST, Verdict.SAFE):
        return judgement
    finding = find(before, targets(before, judgement.move), budget.watch)
    match finding.kind:
        case Kind.SAFE:
            return riskless(judgement.move)
        case Kind.FORCED if settings.fair:
            return replace(riskless(judgement.move), verdict=Verdict.FORCED_GUESS, by_rule=ByRule.SPARED)
        case Kind.FORCED if finding.sealed:
            forced = replace(judgement, verdict=Verdict.FORCED_GUESS, by_rule=ByRule.SEALED)
            return replace(forced, best=judgement.cell, best_risk=judgement.risk)
        case Kind.NEEDLESS if judgement.verdict is not Verdict.BLUNDER:
            needless = _with_safe_cell(replace(judgement, verdict=Verdict.NEEDLESS_GUESS), finding)
            if settings.strict:
                return replace(needless, risk=1.0, exact=True, by_rule=ByRule.PUNISHED)
            return needless
    return judgement


def _with_safe_cell(judgement: Judgement, finding: Finding) -> Judgement:
    """Return the judgement with the ruling's safe cell as `best`, if the solver itself found none."""
    field = finding.field
    if judgement.best_risk == 0 or not (field and field.known.safe):
        return judgement
    [safe] = field.cells(1 << first_index(field.known.safe))
    return replace(judgement, best=safe, best_risk=0.0)
