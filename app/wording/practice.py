"""What the report says of a cost since the player began to practise it."""

from app.wording.grades import STRETCH_TITLES
from app.wording.numbers import counted, rounded_seconds
from app.wording.timing import pattern_name
from core.coach.drills.drill import Grade
from core.coach.report.figures import ENOUGH_GAMES
from core.coach.report.practice import PracticeEffect, PractisedDrill
from core.coach.stretches.kind import StretchKind


def practice_text(effect: PracticeEffect) -> str:
    """Return how a cost has changed. It claims no cause, and no change that could be chance."""
    lead = f"{_title(effect.kind)}, since {effect.began.date()}:"
    change = effect.change
    if effect.wins_before < ENOUGH_GAMES:
        return f"{lead} there are too few earlier wins to compare with."
    if change is None:
        return (
            f"{lead} too soon to say. That takes {ENOUGH_GAMES} new wins, and you have {effect.wins_since}."
        )
    before = _amount(effect.kind, change.before)
    since = _amount(effect.kind, change.since)
    evidence = f"({counted(effect.wins_since, 'win')} against the {effect.wins_before} before, at equal 3BV)"
    if not change.is_clear:
        return f"{lead} no clear change, at {since} a game against {before} {evidence}."
    direction = "down" if change.since < change.before else "up"
    text = f"{lead} {direction} from {before} a game to {since} {evidence}."
    if change.program_differs:
        text += " You changed programs too, which may explain it."
    return text


def _title(kind: PractisedDrill) -> str:
    """Return the name of the cost that a drill should lower."""
    if isinstance(kind, StretchKind):
        return STRETCH_TITLES[kind]
    if isinstance(kind, Grade):
        return f"Reading {pattern_name(kind.pattern)}" if kind.pattern else "Poor guesses"
    return "Needless guesses"


def _amount(kind: PractisedDrill, cost: float) -> str:
    if isinstance(kind, Grade) and kind.pattern:
        return rounded_seconds(cost)
    if not isinstance(kind, StretchKind):
        return f"{cost:.1f}"
    if kind.saves_time:
        return rounded_seconds(cost)
    return f"{cost:.1f} clicks" if kind.saves_clicks else f"{cost:.0f} extra cells"
