"""A review in a player's words."""

from typing import NamedTuple

from app.wording.explanation import Explanation
from app.wording.game import sentence
from app.wording.guesses import side_by_side
from app.wording.hints import lit_proof
from app.wording.numbers import counted, percent, with_article
from app.wording.proofs import PANEL, explain
from app.wording.timing import pattern_name
from core.coach.judgement import (
    TOLERANCE,
    ByRule,
    Judgement,
    Verdict,
    compared_guesses,
    proof_of_best,
    proof_of_blunder,
)
from core.coach.review import Pause, Review
from core.moves import Chord
from core.position import Position
from core.snapshot import Snapshot
from core.solver.budget import Budget
from core.solver.proofs.proof import Proof

_LINE = 150

_GUESSES = {Verdict.FORCED_GUESS: "forced", Verdict.POOR_GUESS: "poor", Verdict.NEEDLESS_GUESS: "needless"}


def loss_verdict(judgement: Judgement, before: Snapshot, *, budget: Budget | None = None) -> Explanation:
    """Whether the losing move was bad luck or a mistake, in one line."""
    risk = percent(judgement.risk)
    a_risk = f"{with_article(risk)} risk"
    if judgement.verdict is Verdict.FIRST:
        return Explanation(f"Bad luck: the first reveal had {a_risk}, like any other cell.")
    if judgement.by_rule is ByRule.SEALED:
        return Explanation(f"Bad luck: nothing could ever settle this guess, and it had {a_risk}.")
    if judgement.by_rule is ByRule.PUNISHED:
        return comment(judgement, before, budget=budget, most=_LINE)
    if judgement.verdict is Verdict.FORCED_GUESS and judgement.exact:
        return Explanation(f"Bad luck: no cell was safe, and this forced guess had {a_risk}.")
    if judgement.is_mistake and judgement.best_risk == 0:
        fault = "A blunder into a certain mine" if judgement.risk == 1 else f"A needless guess at {risk}"
        proof = proof_of_best(judgement, before, budget or Budget())
        return _with_proof(f"{fault}: {judgement.best} was safe.", proof, judgement, before, _LINE)
    return comment(judgement, before, budget=budget)


def comment(
    judgement: Judgement, before: Snapshot, *, budget: Budget | None = None, most: int = PANEL
) -> Explanation:
    """The verdict on any move, with its proof."""
    budget = budget or Budget()
    if judgement.verdict is Verdict.POOR_GUESS and not judgement.by_rule:
        made, better = compared_guesses(judgement, before, budget)
        return Explanation(f"A poor guess. {side_by_side(made, better)}", guess=(better.cell,))
    if proof := proof_of_blunder(judgement, before, budget):
        step = _with_proof(remark(judgement), proof, judgement, before, most)
        if judgement.best_risk:
            return step._replace(guess=(judgement.best,))
        return step._replace(safe=tuple(sorted({*step.safe, judgement.best})))
    return _with_proof(remark(judgement), proof_of_best(judgement, before, budget), judgement, before, most)


def remark(judgement: Judgement) -> str:
    """The verdict alone, which takes no work."""
    is_chord, risk = isinstance(judgement.move, Chord), percent(judgement.risk)
    subject = f"the chord on {judgement.cell}" if is_chord else str(judgement.cell)
    best = f"{judgement.best}, at {'' if judgement.exact else 'about '}{percent(judgement.best_risk)}"
    instead = f"{judgement.best} was safe" if judgement.best_risk == 0 else f"the best guess was {best}"
    match judgement.by_rule:
        case ByRule.SPARED:
            return f"A forced guess: in fair play {subject} could not lose."
        case ByRule.SEALED:
            return f"A forced guess: nothing could ever settle {subject}, at {with_article(risk)} risk."
        case ByRule.PUNISHED if judgement.best_risk:
            return f"Strict play: {subject} guessed at several cells at once, and one guess would have done."
        case ByRule.PUNISHED:
            return f"Strict play: {subject} was a needless guess, as {instead}."
    match judgement.verdict:
        case Verdict.FIRST:
            odds = f"had {with_article(risk)} risk, like any other" if judgement.risk else "is always safe"
            return f"The first reveal, at {judgement.cell}, {odds}."
        case Verdict.SAFE:
            return sentence(f"{subject} was safe")
        case Verdict.BLUNDER:
            fault = "had to hit a mine" if is_chord else "had to be a mine"
            return f"A blunder: {subject} {fault}, and {instead}."
        case Verdict.NEEDLESS_GUESS:
            return f"A needless guess: {subject} had {with_article(risk)} risk, while {instead}."
        case Verdict.POOR_GUESS:
            opening = f"A poor guess: no cell was safe, but {subject} had {with_article(risk)} risk"
            if judgement.safest and judgement.risk <= judgement.best_risk + TOLERANCE:
                cell, lowest = judgement.safest
                return f"{opening}, and {cell} only {percent(lowest)}. {_bolder(best)}"
            return f"{opening}, and {instead}."
    if not judgement.exact:
        return f"Too hard to judge in full: {subject} had an estimated risk of {risk}, and {instead}."
    forced = f"A forced guess: no cell was safe, and {subject} had {with_article(risk)} risk."
    if judgement.best == judgement.cell:
        return forced
    if percent(judgement.best_risk) == risk:
        return f"{forced} The solver would try {judgement.best}, at the same risk."
    if judgement.best_risk > judgement.risk:
        return f"{forced} {_bolder(best)}"
    return f"{forced} The solver would try {best}."


def _bolder(best: str) -> str:
    return f"The solver, thinking ahead, would try {best}."


class Summary(NamedTuple):
    """What a review adds up to, as a sentence for each part."""

    verdicts: str
    survival: str
    wasted_clicks: str
    pauses: list[str]

    @property
    def lines(self) -> list[str]:
        return [self.verdicts, self.survival, self.wasted_clicks, *self.pauses]


def summary(review: Review) -> Summary:
    counts = review.counts
    guesses = ", ".join(f"{counts[verdict]:,} {name}" for verdict, name in _GUESSES.items())
    moves = f"{counted(counts[Verdict.SAFE], 'safe move')} and {counted(counts[Verdict.BLUNDER], 'blunder')}"
    chance = f"{'' if review.exact else 'about '}{percent(review.survival)}"
    survival = f"The chance of surviving all the risks taken was {chance}."
    wasted = f"{counted(review.wasted_clicks, 'click')} changed nothing."
    return Summary(
        verdicts=f"{moves}. Guesses: {guesses}.",
        survival="No risk was taken." if review.survival == 1 else survival,
        wasted_clicks=wasted if review.wasted_clicks else "No click was wasted.",
        pauses=[_pause_line(pause) for pause in review.pauses],
    )


def _pause_line(pause: Pause) -> str:
    judgement = pause.judgement
    if pause.pattern:
        name = pattern_name(pause.pattern)
        waiting = f"{name} settled {'it' if judgement.best == judgement.cell else judgement.best}"
    elif (judgement.best_risk and judgement.exact) or judgement.by_rule is ByRule.SPARED:
        waiting = "only a guess was left"
    else:
        waiting = "no short proof was found"
    return f"Paused {pause.ms / 1000:.1f} s before {judgement.cell}, where {waiting}."


def _with_proof(
    opening: str, proof: Proof | None, judgement: Judgement, before: Snapshot, most: int
) -> Explanation:
    if proof:
        return proved(opening, proof, before.position, most)
    if judgement.best_risk:
        return Explanation(opening, guess=(judgement.best,))
    return Explanation(opening, safe=(judgement.best,))


def proved(opening: str, proof: Proof, position: Position, most: int) -> Explanation:
    """Some words and then a proof, lit as a hint would light it, in `most` characters if that can be."""
    return lit_proof(f"{opening} {explain(proof, position, most - len(opening) - 1)}".lstrip(), proof)
