"""A review in a player's words."""

from math import prod
from typing import NamedTuple

from app.wording.explanation import Explanation
from app.wording.game import sentence
from app.wording.guesses import compare_guesses
from app.wording.numbers import counted, listed, percent, with_article
from app.wording.proofs.telling import PANEL, explain_proof
from app.wording.proofs.walk import proof_steps
from app.wording.timing import pattern_name
from core.budget import Budget
from core.coach.judgement import (
    TOLERANCE,
    Judgement,
    RuleEffect,
    Verdict,
    compared_guesses,
    proof_of_best,
    proof_of_blunder,
)
from core.coach.review import LongPause, Review
from core.moves import Chord
from core.snapshot import Snapshot
from core.solver.proofs.proof import Pattern, Proof

_LONGEST_VERDICT = 150  # characters, on a loss
_SHORTEST_WAIT_MS = 500  # a click alone can take nearly as long
_MOVE_NAMES = {
    Verdict.SAFE: "safe move",
    Verdict.FORGIVEN_GUESS: "forgiven guess",
    Verdict.FORCED_GUESS: "forced guess",
    Verdict.POOR_GUESS: "poor guess",
    Verdict.NEEDLESS_GUESS: "needless guess",
    Verdict.BLUNDER: "blunder",
}


def loss_verdict(judgement: Judgement, before: Snapshot, *, budget: Budget | None = None) -> Explanation:
    """Return a line on whether the losing move was bad luck or a mistake, with the proof of a mistake."""
    text = bad_luck(judgement)
    if text:
        return Explanation(text)
    return comment(judgement, before, budget=budget, most=_LONGEST_VERDICT)


def why_lost(review: Review) -> str:
    """Return which move lost the game and why, without a proof, or "" if the game was not lost."""
    judgement = review.losing_move
    if judgement is None:
        return ""
    cause = bad_luck(judgement) or remark(judgement)
    return f"Move {len(review.moves):,} lost it. {cause}{_if_played_on(judgement)}"


def _if_played_on(judgement: Judgement) -> str:
    """Return a sentence on a losing guess that safe moves would not have settled, or "" for any other."""
    if judgement.after_safe_moves is None:
        return ""
    if judgement.after_safe_moves is Verdict.POOR_GUESS:
        return " You would have had to guess later anyway, but this would have been a poor guess."
    return " You would have had to guess later anyway, so the loss was bad luck."


def bad_luck(judgement: Judgement) -> str:
    """Return why a losing move was only bad luck, or "" if it was a mistake or is too hard to judge."""
    a_risk = f"{with_article(percent(judgement.risk))} risk"
    if judgement.verdict is Verdict.FIRST:
        return f"Bad luck: the first reveal had {a_risk}, like any other cell."
    if judgement.verdict is not Verdict.FORCED_GUESS or not judgement.exact:
        return ""
    if judgement.reason == "hunt":
        return f"Bad luck: you were still looking for an opening, and this try had {a_risk}."
    if judgement.reason == "sealed":
        return f"Bad luck: a guess had to be made here, and this one had {a_risk}.{_safer_cell(judgement)}"
    return f"Bad luck: no cell was safe, and this forced guess had {a_risk}."


def _safer_cell(judgement: Judgement) -> str:
    """Return a sentence on a clearly safer cell of the same sealed region, or "" if there was none."""
    if judgement.risk <= judgement.best_risk + TOLERANCE:
        return ""
    return f" {judgement.best} was safer, at {percent(judgement.best_risk)}."


def comment(
    judgement: Judgement, before: Snapshot, *, budget: Budget | None = None, most: int = PANEL
) -> Explanation:
    """Return the verdict on any move with its proof, which is outlined if it exceeds `most` characters."""
    budget = budget or Budget()
    flag = judgement.doubtful_flag
    if judgement.reason == "hunt":
        return Explanation(remark(judgement), risked=(judgement.cell,))
    if judgement.verdict is Verdict.POOR_GUESS and not judgement.by_rule:
        made, better = compared_guesses(judgement, before, budget)
        by_chord = f", by a chord that trusted the flag on {flag}" if flag else ""
        text = f"A poor guess{by_chord}. {compare_guesses(made, better)}"
        return Explanation(text, guess=(better.cell,), risked=(made.cell,))
    if proof := proof_of_blunder(judgement, before, budget):
        return _blunder(judgement, proof, before, budget, most)
    opening = remark(judgement)
    closing = _if_played_on(judgement)
    proof = proof_of_best(judgement, before, budget)
    if proof is None:
        return _with_best_lit(Explanation(opening + closing), judgement)
    explanation = explain_proof(
        opening, proof, before.position, most - len(closing), claimed=proof.cell == judgement.best
    )
    if judgement.verdict is not Verdict.NEEDLESS_GUESS:
        return explanation
    explanation = explanation._replace(text=explanation.text + closing)
    if flag:
        return explanation._replace(risked=(flag,))
    steps = (_why_it_was_a_guess(judgement, before), *_steps_of_best(judgement, proof, before))
    return explanation._replace(risked=(judgement.cell,), steps=steps)


def _blunder(judgement: Judgement, proof: Proof, before: Snapshot, budget: Budget, most: int) -> Explanation:
    """Return why the move had to lose, and then what to do in its place."""
    is_chord = isinstance(judgement.move, Chord)
    fault = f"the chord on {judgement.cell} had to hit" if is_chord else f"{judgement.cell} had to be"
    is_hard = proof.pattern in (Pattern.CHAIN, Pattern.MINE_COUNT)
    opening = f"{'Hard to spot' if is_hard else 'A blunder'}: {fault} a mine."
    instead = sentence(_better_move(judgement))
    explanation = explain_proof(
        opening, proof, before.position, most - len(instead) - 1, claimed=not is_chord
    )
    steps = explanation.steps
    if (of_best := proof_of_best(judgement, before, budget)) and of_best.cell != proof.cell:
        steps = (*proof_steps(proof, before.position), *_steps_of_best(judgement, of_best, before))
    return _with_best_lit(explanation._replace(text=f"{explanation.text} {instead}", steps=steps), judgement)


def _why_it_was_a_guess(judgement: Judgement, before: Snapshot) -> Explanation:
    """Return the step that shows the cell could have been a mine."""
    cell = judgement.cell
    numbers = tuple(other for other in before.grid.around(cell) if before[other].isdigit())
    reason = f"{cell} touches no number"
    if numbers:
        reason = f"The numbers around {cell} work with a mine there, and without one"
    odds = f"It is a mine in {percent(judgement.risk)} of the ways that the mines could lie"
    if judgement.by_rule is RuleEffect.PUNISHED:  # its risk is the rule's doing, and not the layouts'
        odds = "It could be a mine, and in strict play such a guess always loses"
    return Explanation(f"{reason}. {odds}.", numbers=numbers, risked=(cell,))


def _steps_of_best(judgement: Judgement, proof: Proof, before: Snapshot) -> list[Explanation]:
    """Return the steps that prove the best cell safe, with a lead-in on the first."""
    first, *rest = proof_steps(proof, before.position)
    if not rest:
        return [first._replace(text=f"Now the safe cell. {first.text}")]
    text = f"Now why {judgement.best} was safe. {first.text}"
    return [first._replace(text=text, area=(*first.area, judgement.best)), *rest]


def _with_best_lit(explanation: Explanation, judgement: Judgement) -> Explanation:
    """Return the explanation with the best cell lit, as safe or as a guess."""
    if judgement.best_risk:
        return explanation._replace(guess=(judgement.best,))
    return explanation._replace(safe=tuple(sorted({*explanation.safe, judgement.best})))


def _best_guess(judgement: Judgement) -> str:
    about = "" if judgement.exact else "about "
    return f"{judgement.best}, at {about}{percent(judgement.best_risk)}"


def _better_move(judgement: Judgement) -> str:
    """Return a clause that names the better move, such as "1C was safe"."""
    if judgement.best_risk:
        return f"the best guess was {_best_guess(judgement)}"
    return f"{judgement.best} was safe"


def remark(judgement: Judgement) -> str:
    """Return the verdict without a proof, which needs no solver."""
    is_chord = isinstance(judgement.move, Chord)
    risk = percent(judgement.risk)
    subject = f"the chord on {judgement.cell}" if is_chord else str(judgement.cell)
    best = _best_guess(judgement)
    instead = _better_move(judgement)
    match judgement.by_rule:
        case RuleEffect.SPARED:
            return f"A forced guess: in fair play {subject} could not lose."
        case RuleEffect.PUNISHED if judgement.best_risk:
            return f"Strict play: {subject} guessed at several cells at once, and one guess would have done."
        case RuleEffect.PUNISHED:
            return f"Strict play: {subject} was a needless guess, as {instead}."
    match judgement.verdict:
        case Verdict.FIRST:
            odds = f"had {with_article(risk)} risk, like any other" if judgement.risk else "is always safe"
            return f"The first reveal, at {judgement.cell}, {odds}."
        case Verdict.FORGIVEN_GUESS:
            return f"A forgiven guess: in this mode a guess like {judgement.cell} rarely loses."
        case Verdict.SAFE:
            return sentence(f"{subject} was safe")
        case Verdict.BLUNDER:
            fault = "had to hit a mine" if is_chord else "had to be a mine"
            return sentence(f"{subject} {fault}, and {instead}")
        case Verdict.NEEDLESS_GUESS if judgement.doubtful_flag:
            trusted = f"{subject} trusted an unproven flag on {judgement.doubtful_flag}"
            return f"A needless guess: {trusted}, at {with_article(risk)} risk, while {instead}."
        case Verdict.NEEDLESS_GUESS:
            return f"A needless guess: {subject} had {with_article(risk)} risk, while {instead}."
        case Verdict.POOR_GUESS:
            opening = f"A poor guess: no cell was safe, but {subject} had {with_article(risk)} risk"
            if judgement.safest and judgement.risk <= judgement.best_risk + TOLERANCE:
                cell, lowest = judgement.safest
                return f"{opening}, and {cell} only {percent(lowest)}. {_riskier_choice(best)}"
            return f"{opening}, and {instead}."
    return _forced_guess(judgement, subject)


def _forced_guess(judgement: Judgement, subject: str) -> str:
    """Return the verdict on a forced guess, with the solver's choice if that differs."""
    risk = percent(judgement.risk)
    best = _best_guess(judgement)
    instead = _better_move(judgement)
    if judgement.reason == "hunt":
        return f"Looking for an opening: {subject} had {with_article(risk)} risk."
    if judgement.reason == "sealed":
        sealed = f"A forced guess: {subject} had {with_article(risk)} risk, and nothing else could help."
        return sealed + _safer_cell(judgement)
    if not judgement.exact:
        return f"Too hard to judge in full: {subject} had an estimated risk of {risk}, and {instead}."
    forced = f"A forced guess: no cell was safe, and {subject} had {with_article(risk)} risk."
    if judgement.best == judgement.cell:
        return forced
    if percent(judgement.best_risk) == risk:
        return f"{forced} The solver would try {judgement.best}, at the same risk."
    if judgement.best_risk > judgement.risk:
        return f"{forced} {_riskier_choice(best)}"
    if judgement.risk > judgement.best_risk + TOLERANCE:  # only what is provably as good comes this far
        return f"{forced} {best}, was safer, but wins no more often."
    return f"{forced} The solver would try {best}."


def _riskier_choice(best: str) -> str:
    return f"The solver, thinking ahead, would try {best}."


class Summary(NamedTuple):
    """What a review adds up to, as a sentence for each part."""

    verdicts: str
    survival: str
    wasted_clicks: str
    waits: list[str]

    @property
    def lines(self) -> list[str]:
        return [self.verdicts, self.survival, self.wasted_clicks, *self.waits]


def summary(review: Review) -> Summary:
    """Return the sentences that sum up a review."""
    return Summary(
        verdicts=_verdicts(review),
        survival=_survival(review),
        wasted_clicks=_ineffective_clicks(review),
        waits=[_wait_line(wait) for wait in review.waits if wait.ms >= _SHORTEST_WAIT_MS],
    )


def _verdicts(review: Review) -> str:
    """Return a sentence that counts each kind of move that was made after the first."""
    counts = review.counts
    hunted = sum(judgement.reason == "hunt" for judgement in review.moves)
    counts[Verdict.FORCED_GUESS] -= hunted
    parts = [counted(counts[verdict], name) for verdict, name in _MOVE_NAMES.items() if counts.get(verdict)]
    if hunted:
        parts.append(f"{counted(hunted, 'click')} to find an opening")
    return f"{listed(parts, most=len(parts))}." if parts else "There was no move to judge."


def _ineffective_clicks(review: Review) -> str:
    """Return a sentence on the clicks that changed nothing, and on the flags that were no progress."""
    clauses = []
    if review.wasted_clicks:
        clauses.append(f"{counted(review.wasted_clicks, 'click')} changed nothing")
    if review.ineffective_flags:
        clauses.append(f"{counted(review.ineffective_flags, 'click')} went on wrong or removed flags")
    if not clauses:
        return "Every click changed the board."
    return f"{', and '.join(clauses)}."


def _survival(review: Review) -> str:
    """Return the chance of surviving the guesses, with the moves that had to lose counted apart."""
    risks = [judgement.risk for judgement in review.moves]
    survival = prod(1 - risk for risk in risks if risk < 1)
    about = "" if review.exact else "about "
    chance = f"{about}{percent(survival)}"
    fatal_moves = risks.count(1)
    if not fatal_moves:
        if survival == 1:
            return "No risk was taken."
        return f"The chance of surviving all the risks taken was {chance}."
    fatal = f"{counted(fatal_moves, 'move')} could only lose"
    if survival == 1:
        return f"{fatal}, and no other risk was taken."
    return f"{fatal}. The chance of surviving the other risks was {chance}."


def _wait_line(wait: LongPause) -> str:
    """Return a sentence on a long pause, and on what would have ended it."""
    judgement = wait.judgement
    if judgement.reason == "hunt":
        what = "there was no opening yet"
    elif judgement.reason == "sealed":
        what = "a guess had to be made"
    elif wait.pattern:
        name = pattern_name(wait.pattern)
        safe_cell = "it" if judgement.best == judgement.cell else judgement.best
        what = f"{name} proved {safe_cell} safe"
    elif (judgement.best_risk and judgement.exact) or judgement.by_rule is RuleEffect.SPARED:
        what = "only a guess was left"
    elif judgement.verdict is Verdict.FORGIVEN_GUESS:
        what = "a guess was forgiven"
    else:
        what = "no short proof was found"
    return f"Waited {wait.ms / 1000:.1f} s before {judgement.cell}, where {what}."
