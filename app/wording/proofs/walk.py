"""A proof as a row of steps, each with its reason and only its own cells lit."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from app.wording.explanation import Caption, Explanation
from app.wording.numbers import counted
from app.wording.proofs import counts, deductions
from app.wording.proofs.facts import Facts, format_sum
from app.wording.proofs.groups import with_colours
from core.grid import Cell
from core.position import Position
from core.solver.proofs.cases import expand_cases
from core.solver.proofs.proof import Pattern, Proof, ProofStep

_MAX_LIT = 500


def proof_steps(proof: Proof, position: Position) -> list[Explanation]:
    """Return every step of a proof, in order, with words that name its cells and words that point at them."""
    facts = Facts(position, proof.cell, frozenset(proof.known_mines))
    steps = proof.steps
    if steps[0].rule in ("cases", "all cases"):
        steps = expand_cases(proof, position) or steps
    else:
        steps = _without_unused_steps(steps, facts)
    named = _explain_steps(proof, steps, facts)
    pointing = _explain_steps(proof, steps, replace(facts, pointing=True))
    pairs = zip(named, pointing, strict=True)
    return with_colours([step._replace(captions=(Caption(step.text, twin.text),)) for step, twin in pairs])


def _explain_steps(proof: Proof, steps: Sequence[ProofStep], facts: Facts) -> list[Explanation]:
    """Return the explanations of the solver's steps, in the one wording that `facts` asks for."""
    if proof.pattern is Pattern.MINE_COUNT:
        explanations = [counts.explain_mines_left(facts)]
    else:
        explanations = list(
            deductions.explain_obvious_mines(replace(facts, mines=frozenset()), proof.groundwork)
        )
    by_case: dict[tuple[int, ...], Facts] = {(): facts}
    for step in steps:
        facts = by_case[step.case[:-1] if step.rule == "case" else step.case]
        name = proof.pattern.value if proof.pattern.is_named and step is steps[0] else ""
        explanations += _explain_step(step, facts, name)
        by_case[step.case] = facts.after(step)
    if steps[0].rule == "suppose":
        explanations.append(_conclusion(proof, has_cases=len(by_case) > 1))
    return explanations


def claim(proof: Proof) -> str:
    """Return what the proof shows, such as "1C is safe"."""
    state = "a mine" if proof.cell in proof.mined else "safe"
    return f"{proof.cell} is {state}"


def _without_unused_steps(steps: Sequence[ProofStep], facts: Facts) -> tuple[ProofStep, ...]:
    """Return the steps that a later step relies on, each without the safe cells that none relies on.

    A step that is kept keeps all its mines, since the counts in its explanation include them.
    """
    *earlier, last = steps
    kept = [last]
    used: set[Cell] = set()
    for step in reversed(earlier):
        used.update(facts.around(kept[0].numbers + kept[0].against))
        if not used.isdisjoint(step.safe + step.mined):
            kept.insert(0, step._replace(safe=tuple(cell for cell in step.safe if cell in used)))
    return tuple(kept)


def _explain_step(step: ProofStep, facts: Facts, pattern_name: str) -> Iterator[Explanation]:
    """Yield the explanations for one step of the solver's proof."""
    verdict = f"so case {_case_name(step)} fails" if step.case else "that is impossible"  # if this is a clash
    match step.rule:
        case "alone":
            yield deductions.explain_one_number(facts, step)
        case "compare":
            yield from deductions.explain_comparison(facts, step, pattern_name)
        case "shape":
            yield from deductions.explain_named_pattern(facts, step, pattern_name)
        case "suppose" | "case":
            yield _supposition(step, facts)
        case "clash":
            yield _contradiction(step, facts, verdict)
        case "total":
            yield from counts.explain_by_mine_count(facts, step)
        case "too many" | "too few":
            yield from counts.explain_count_contradiction(facts, step, verdict)
        case "cases" | "all cases":
            yield _too_many_cases(step, facts)


def _conclusion(proof: Proof, *, has_cases: bool) -> Explanation:
    """Return the last step of a proof by contradiction."""
    is_mine = proof.cell in proof.mined
    tried = f"{proof.cell} safe" if is_mine else f"a mine on {proof.cell}"
    failure = "every case fails" if has_cases else "nothing fits"
    text = f"With {tried}, {failure}. So {claim(proof)}."
    return Explanation(text, mined=(proof.cell,)) if is_mine else Explanation(text, safe=(proof.cell,))


def _case_name(step: ProofStep) -> str:
    return ".".join(map(str, step.case))


def _supposition(step: ProofStep, facts: Facts) -> Explanation:
    """Return the step that supposes a cell to be a mine or safe."""
    (cell,) = step.safe + step.mined
    what = "a mine" if step.mined else "safe"
    if step.rule == "suppose":
        text = f"suppose {cell} were {what}, and see what breaks"
    elif step.mined:
        text = f"{cell} could then be a mine or safe, so try both. Case {_case_name(step)}: it is a mine"
    else:
        text = f"case {_case_name(step)}: go back, and let {cell} be safe instead"
    return facts.after(step).step(text, safe=step.safe, mined=step.mined)


def _contradiction(step: ProofStep, facts: Facts, verdict: str) -> Explanation:
    """Return the step that shows a number to be broken by the supposition, ending with `verdict`."""
    (number,) = step.numbers
    both = step.numbers + step.against
    name = facts.named([number])
    room = facts.undecided_around([number])
    if number.need < 0:
        mines = facts.mines_around([number])
        where = facts.either(f", at {facts.listed(mines)}", "")
        trouble = [f"but then {name} would touch {counted(len(mines), 'mine')}{where}"]
    elif not step.against:
        left = f"just {counted(len(room), 'cell')} left" if room else "nowhere left"
        missing = "it" if number.need == 1 else "them"
        trouble = [
            f"but {name} {facts.need_phrase(number)}",
            f"{facts.given_safe([number])}there would be {left} to put {missing}",
        ]
    else:
        (light,) = step.against
        own = len(room) - len(step.shared)
        shared = facts.listed(step.shared, called="the shared cells")
        allows = f"{facts.named([light])} allows only {light.need} in {shared}"
        others = f"with {counted(own, 'other cell')}, that is room for {format_sum([light.need, own])}"
        trouble = [
            f"but {name} {facts.need_phrase(number)}, and {allows}",
            others if own else "it has no other cell",
        ]
    return facts.step(*trouble, verdict, numbers=both)


def _too_many_cases(step: ProofStep, facts: Facts) -> Explanation:
    """Return a step that admits that the proof has too many cases to write out."""
    goal = facts.goal
    is_mine = facts.goal in step.mined
    numbers = counted(len(step.numbers), "number")
    state = "a mine" if is_mine else "safe"
    return facts.step(
        f"from here the cases are too many to write out, as they depend on {numbers}",
        f"the solver tried them all, and in each {goal} is {state}",
        numbers=step.numbers[:_MAX_LIT],
        safe=() if is_mine else [goal],
        mined=[goal] if is_mine else (),
    )
