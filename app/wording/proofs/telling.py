"""A proof as it is first shown: whole where it is short, and otherwise in outline, with its steps behind."""

from collections.abc import Iterable, Sequence

from app.wording.explanation import GROUP_COLOURS, Caption, Explanation, Group
from app.wording.numbers import listed
from app.wording.proofs.groups import MOST_STEPS_AT_ONCE, with_counts
from app.wording.proofs.walk import claim, proof_steps
from core.grid import Cell
from core.position import Position
from core.solver.proofs.proof import Pattern, Proof

PANEL = 220  # three lines of 78, minus what wrapping wastes
PAGE = 600  # where text is printed, and takes no room from a board

_LONGER_THAN_A_PLACEHOLDER = 4  # "{4D 1}" is shown as "orange 1", or as "1 marked a"
_HOW_TO_SEE_IT = {
    Pattern.TWO_NUMBERS: "Two numbers together show it.",
    Pattern.CHAIN: "A chain of numbers shows it.",
    Pattern.MINE_COUNT: "The mine count shows it.",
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
    if len(steps) <= MOST_STEPS_AT_ONCE:
        whole = _all_lit(text, steps)
        if _longest_wording(whole) <= most and len(whole.groups) <= GROUP_COLOURS:
            return whole._replace(steps=tuple(steps))
    numbers, how = _how_to_see_it(proof, position)
    outline = how.named if claimed else f"{claim(proof)}. {how.named}"
    is_mine = proof.cell in proof.mined
    mines = {proof.cell} if is_mine else set()
    if proof.pattern.is_named:
        mines.update(filter(position.grid.contains, proof.steps[0].mined))
    return Explanation(
        f"{opening} {outline}".lstrip(),
        numbers=numbers,
        groups=tuple(Group(number, (), 0) for number in numbers),
        captions=(how,),
        safe=() if is_mine else (proof.cell,),
        mined=tuple(sorted(mines)),
        steps=tuple(steps),
        is_outline=True,
    )


def _how_to_see_it(proof: Proof, position: Position) -> tuple[tuple[Cell, ...], Caption]:
    """Return the numbers to look at, if they are few, and a sentence that sums the proof up."""
    first = proof.steps[0]
    numbers = tuple(sorted(number.cell for number in first.numbers + first.against))
    if proof.pattern.is_named:
        name = proof.pattern.value
        if any(position[number.cell] != str(number.need) for number in first.numbers + first.against):
            sentence = f"Subtract the known mines from {{}} to see a {name}."
            return numbers, Caption(
                sentence.format(listed(numbers)), sentence.format(f"the {{{numbers[0]} numbers}}")
            )
        return numbers, Caption(
            f"Look at the {name} at {listed(numbers)}.", f"Look at the {{{numbers[0]} {name}}}."
        )
    if proof.pattern is Pattern.ONE_NUMBER:
        (number,) = numbers
        value = position[number]
        sentence = "First find the mines around the {}."
        return numbers, Caption(
            sentence.format(f"{value} at {number}"), sentence.format(f"{{{number} {value}}}")
        )
    return (), Caption(_HOW_TO_SEE_IT[proof.pattern], _HOW_TO_SEE_IT[proof.pattern])


def _longest_wording(explanation: Explanation) -> int:
    """Return the most characters that an explanation takes, whether it names its cells or points at them."""
    pointing = explanation.pointing_text
    return max(len(explanation.text), len(pointing) + _LONGER_THAN_A_PLACEHOLDER * pointing.count("{"))


def _all_lit(text: str, steps: Sequence[Explanation]) -> Explanation:
    """Return one explanation with this text, which lights the cells of all the steps."""

    def together(groups: Iterable[tuple[Cell, ...]]) -> tuple[Cell, ...]:
        return tuple(sorted({cell for group in groups for cell in group}))

    # A number that is in both steps has the cells that it had at first.
    groups = {group.number: group for step in reversed(steps) for group in step.groups}
    whole = Explanation(
        text,
        area=together(step.area for step in steps),
        numbers=together(step.numbers for step in steps),
        safe=together(step.safe for step in steps),
        mined=together(step.mined for step in steps),
        groups=tuple(groups.values()),
        captions=tuple(caption for step in steps for caption in step.captions),
    )
    return with_counts(whole)
