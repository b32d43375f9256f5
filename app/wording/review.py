"""A review in a player's words."""

from app.wording.hints import HintStep, hint_steps, percent
from app.wording.proofs import PANEL, counted, explain
from core.hint import Hint
from core.judgement import afresh, targets
from core.moves import Chord
from core.position import Position
from core.review import Judgement, Pause, Review, Verdict, proof_of_best
from core.snapshot import FLAG, Snapshot
from core.solver.budget import Budget
from core.solver.proof import Pattern, Proof, Prover

_LINE = 150

_PLURALS = {
    Verdict.SAFE: ("safe move", "safe moves"),
    Verdict.FORCED_GUESS: ("forced guess", "forced guesses"),
    Verdict.POOR_GUESS: ("poor guess", "poor guesses"),
    Verdict.NEEDLESS_GUESS: ("needless guess", "needless guesses"),
    Verdict.BLUNDER: ("blunder", "blunders"),
}
_UNNAMED = {
    Pattern.ONE_NUMBER: "one number",
    Pattern.TWO_NUMBERS: "two numbers",
    Pattern.MINE_COUNT: "the mine count",
}


def loss_verdict(judgement: Judgement, before: Snapshot, *, budget: Budget | None = None) -> HintStep:
    """Whether the losing move was bad luck or a mistake, in one line."""
    risk = percent(judgement.risk)
    if judgement.verdict is Verdict.FIRST:
        return HintStep(f"Bad luck: the first reveal had a {risk} risk, like any other cell.")
    if judgement.verdict is Verdict.FORCED_GUESS and judgement.exact:
        return HintStep(f"Bad luck: no cell was safe, and this forced guess had a {risk} risk.")
    if judgement.is_mistake and judgement.best_risk == 0:
        fault = "had to hit a mine" if judgement.verdict is Verdict.BLUNDER else f"was a {risk} risk"
        opening = f"{_subject(judgement)} {fault}, but {judgement.best} was safe."
        return _with_proof(
            opening, proof_of_best(judgement, before, budget or Budget()), judgement, before, _LINE
        )
    return comment(judgement, before, budget=budget)


def comment(judgement: Judgement, before: Snapshot, *, budget: Budget | None = None) -> HintStep:
    """The verdict on any move, with its proof."""
    budget = budget or Budget()
    if judgement.verdict is Verdict.BLUNDER and (proof := _why_it_had_to_fail(judgement, before, budget)):
        step = _with_proof(remark(judgement), proof, judgement, before, PANEL)
        if judgement.best_risk:
            return step._replace(guess=(judgement.best,))
        return step._replace(safe=tuple(sorted({*step.safe, judgement.best})))
    return _with_proof(remark(judgement), proof_of_best(judgement, before, budget), judgement, before, PANEL)


def remark(judgement: Judgement) -> str:
    """The verdict alone, which takes no work."""
    subject, risk = _subject(judgement, capital=False), percent(judgement.risk)
    best = f"{judgement.best}, at {'' if judgement.exact else 'about '}{percent(judgement.best_risk)}"
    instead = f"{judgement.best} was safe" if judgement.best_risk == 0 else f"the best guess was {best}"
    match judgement.verdict:
        case Verdict.FIRST:
            odds = f"had a {risk} risk, like any other" if judgement.risk else "is always safe"
            return f"The first reveal, at {judgement.cell}, {odds}."
        case Verdict.SAFE:
            return f"{_subject(judgement)} was safe."
        case Verdict.BLUNDER:
            return f"A blunder: {subject} had to hit a mine, and {instead}."
        case Verdict.NEEDLESS_GUESS:
            return f"A needless guess: {subject} had a {risk} risk, while {instead}."
        case Verdict.POOR_GUESS:
            return f"A poor guess: no cell was safe, but {subject} had a {risk} risk, and {instead}."
    if not judgement.exact:
        return f"Too hard to judge in full: {subject} had an estimated risk of {risk}, and {instead}."
    other = "" if judgement.best == judgement.cell else f" The solver would try {best}."
    return f"A forced guess: no cell was safe, and {subject} had a {risk} risk.{other}"


def summary_lines(review: Review) -> list[str]:
    """The verdicts, the chance of surviving, the wasted clicks, and then a line for each pause."""
    counts = review.counts
    tally = [f"{counts[verdict]:,} {words[counts[verdict] != 1]}" for verdict, words in _PLURALS.items()]
    survival = f"{'' if review.exact else 'about '}{percent(review.survival)}"
    return [
        f"{', '.join(tally)}.",
        "No risk was taken."
        if review.survival == 1
        else f"The chance of surviving all the risks taken was {survival}.",
        f"{counted(review.wasted_clicks, 'click')} changed nothing."
        if review.wasted_clicks
        else "No click was wasted.",
        *map(_pause_line, review.pauses),
    ]


def pattern_phrase(pattern: Pattern) -> str:
    """As it stands in a sentence: `a 1-2`, `the mine count`."""
    return _UNNAMED.get(pattern, f"a {pattern.value}")


def _pause_line(pause: Pause) -> str:
    judgement = pause.judgement
    if pause.pattern:
        waiting = f"{pattern_phrase(pause.pattern)} settled {judgement.best}"
    else:
        waiting = (
            "only a guess was left" if judgement.best_risk and judgement.exact else "no short proof was found"
        )
    return f"Paused {pause.ms / 1000:.1f} s before {judgement.cell}, where {waiting}."


def _subject(judgement: Judgement, *, capital: bool = True) -> str:
    if isinstance(judgement.move, Chord):
        return f"{'The' if capital else 'the'} chord on {judgement.cell}"
    return str(judgement.cell)


def _why_it_had_to_fail(judgement: Judgement, before: Snapshot, budget: Budget) -> Proof | None:
    """That the move opened a certain mine, or else that a chord leant on a flag on a safe cell."""
    prover = Prover(before.position, afresh(budget))
    proofs = [
        proof
        for cell in targets(before, judgement.move)
        if (proof := prover.prove(cell)) and cell in proof.mined
    ]
    if isinstance(judgement.move, Chord):
        flags = (cell for cell in before.grid.around(judgement.cell) if before[cell] == FLAG)
        proofs += [proof for cell in flags if (proof := prover.prove(cell)) and cell in proof.safe]
    return min(proofs, key=lambda proof: proof.pattern.difficulty, default=None)


def _with_proof(
    opening: str, proof: Proof | None, judgement: Judgement, before: Snapshot, most: int
) -> HintStep:
    if proof:
        return proved(opening, proof, before.position, most)
    if judgement.best_risk:
        return HintStep(opening, guess=(judgement.best,))
    return HintStep(opening, safe=(judgement.best,))


def proved(opening: str, proof: Proof, position: Position, most: int) -> HintStep:
    """Some words and then a proof, lit as a hint would light it, in `most` characters if that can be."""
    lights = hint_steps(Hint("safe", proof.cell, proof), position)[-1]
    return lights._replace(text=f"{opening} {explain(proof, position, most - len(opening) - 1)}")
