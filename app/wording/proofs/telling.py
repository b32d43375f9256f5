"""A proof as it is first shown: whole where it is short, and otherwise in outline, with its steps behind."""

from collections.abc import Iterable, Sequence

from app.wording.explanation import Explanation
from app.wording.numbers import listed
from app.wording.proofs.walk import claim, proof_steps
from core.grid import Cell
from core.position import Position
from core.solver.proofs.proof import Pattern, Proof

PANEL = 220  # three lines of 78, less what wrapping wastes
PAGE = 600  # where text is printed, and takes no room from a board

_MOST_STEPS_AT_ONCE = 2
_MEANS = {
    Pattern.ONE_NUMBER: "one number, once its mines are found",
    Pattern.TWO_NUMBERS: "comparing two numbers",
    Pattern.CHAIN: "a chain of numbers",
    Pattern.MINE_COUNT: "the mine count",
}


def explain(proof: Proof, position: Position) -> str:
    """Return every step of a proof, as one paragraph."""
    return " ".join(step.text for step in proof_steps(proof, position))


def explain_proof(
    opening: str, proof: Proof, position: Position, most: int = PANEL, *, claimed: bool = False
) -> Explanation:
    """Return `opening` and the proof: whole if it is short and fits `most` characters, else in outline.

    With `claimed`, the opening has said what the proof shows.
    """
    steps = proof_steps(proof, position)
    text = " ".join([opening, *(step.text for step in steps)]).lstrip()
    if len(steps) == 1:
        return steps[0]._replace(text=text)
    if len(steps) <= _MOST_STEPS_AT_ONCE and len(text) <= most:
        return _all_lit(text, steps)._replace(steps=tuple(steps))
    first = proof.steps[0]
    pattern = tuple(sorted(number.cell for number in first.numbers + first.against if proof.pattern.is_named))
    means = f"the {proof.pattern.value} at {listed(pattern)}" if pattern else _MEANS[proof.pattern]
    outline = f"The proof is by {means}." if claimed else f"{claim(proof)}, by {means}."
    is_mine = proof.cell in proof.mined
    return Explanation(
        f"{opening} {outline}".lstrip(),
        numbers=pattern,
        safe=() if is_mine else (proof.cell,),
        mined=(proof.cell,) if is_mine else (),
        steps=tuple(steps),
        is_outline=True,
    )


def _all_lit(text: str, steps: Sequence[Explanation]) -> Explanation:
    """Return one explanation with this text, which lights the cells of all the steps."""

    def together(groups: Iterable[tuple[Cell, ...]]) -> tuple[Cell, ...]:
        return tuple(sorted({cell for group in groups for cell in group}))

    return Explanation(
        text,
        area=together(step.area for step in steps),
        numbers=together(step.numbers for step in steps),
        safe=together(step.safe for step in steps),
        mined=together(step.mined for step in steps),
    )
