"""A proof as a row of steps, each with its reason and only its own cells lit."""

from collections.abc import Iterator, Sequence

from app.wording.explanation import Explanation
from app.wording.numbers import counted
from app.wording.proofs import counts, deductions
from app.wording.proofs.facts import Facts, added_up
from core.grid import Cell
from core.position import Position
from core.solver.proofs.cases import expand_cases
from core.solver.proofs.proof import Pattern, Proof, ProofStep

_MOST_LIT = 500


def walk(proof: Proof, position: Position) -> list[Explanation]:
    facts, steps = Facts(position, proof.cell, frozenset(proof.known_mines)), proof.steps
    if steps[0].rule in ("cases", "all cases"):
        steps = expand_cases(proof, position) or steps
    else:
        steps = _to_the_point(steps, facts)
    if proof.pattern is Pattern.MINE_COUNT:
        told = [counts.mines_left(facts)]
    else:
        told = list(deductions.plain_mines(Facts(position, proof.cell, frozenset()), proof.groundwork))
    by_case: dict[tuple[int, ...], Facts] = {(): facts}
    for step in steps:
        facts = by_case[step.case[:-1] if step.rule == "case" else step.case]
        name = proof.pattern.value if proof.pattern.is_named and step is steps[0] else ""
        told += _tell(step, facts, name)
        by_case[step.case] = facts.after(step)
    if steps[0].rule == "suppose":
        told.append(_conclusion(proof, has_cases=len(by_case) > 1))
    return told


def claim(proof: Proof) -> str:
    return f"{proof.cell} is {'a mine' if proof.cell in proof.mined else 'safe'}"


def _to_the_point(steps: Sequence[ProofStep], facts: Facts) -> tuple[ProofStep, ...]:
    """Keep only the steps and the safe cells that a later step uses. Mines stay, as the sums need them."""
    *earlier, last = steps
    kept = [last]
    used: set[Cell] = set()
    for step in reversed(earlier):
        used.update(facts.around(kept[0].numbers + kept[0].against))
        if not used.isdisjoint(step.safe + step.mined):
            kept.insert(0, step._replace(safe=tuple(cell for cell in step.safe if cell in used)))
    return tuple(kept)


def _tell(step: ProofStep, facts: Facts, pattern_name: str) -> Iterator[Explanation]:
    verdict = f"so case {_case_name(step)} fails" if step.case else "that cannot be"  # if this is a clash
    match step.rule:
        case "alone":
            yield deductions.alone(facts, step)
        case "compare":
            yield from deductions.comparison(facts, step, pattern_name)
        case "shape":
            yield from deductions.shape(facts, step, pattern_name)
        case "suppose" | "case":
            yield _supposition(step, facts)
        case "clash":
            yield _clash(step, facts, verdict)
        case "total":
            yield from counts.by_total(facts, step)
        case "too many" | "too few":
            yield from counts.broken_count(facts, step, verdict)
        case "cases" | "all cases":
            yield _too_many_cases(step, facts)


def _conclusion(proof: Proof, *, has_cases: bool) -> Explanation:
    is_mine = proof.cell in proof.mined
    tried = f"{proof.cell} safe" if is_mine else f"a mine on {proof.cell}"
    text = f"With {tried}, {'every case fails' if has_cases else 'the mines do not fit'}. So {claim(proof)}."
    return Explanation(text, mined=(proof.cell,)) if is_mine else Explanation(text, safe=(proof.cell,))


def _case_name(step: ProofStep) -> str:
    return ".".join(map(str, step.case))


def _supposition(step: ProofStep, facts: Facts) -> Explanation:
    (cell,) = step.safe + step.mined
    what = "a mine" if step.mined else "safe"
    if step.rule == "suppose":
        text = f"suppose {cell} were {what}, and see what breaks"
    elif step.mined:
        text = f"{cell} could then be a mine or safe, so try both. Case {_case_name(step)}: it is a mine"
    else:
        text = f"case {_case_name(step)}: go back, and let {cell} be safe instead"
    return facts.after(step).step(text, safe=step.safe, mined=step.mined)


def _clash(step: ProofStep, facts: Facts, verdict: str) -> Explanation:
    (number,), both = step.numbers, step.numbers + step.against
    name, room = facts.named([number]), facts.undecided_around([number])
    if number.need < 0:
        mines = facts.mines_around([number])
        trouble = [f"but then {name} would touch {counted(len(mines), 'mine')}, at {facts.listed(mines)}"]
    elif not step.against:
        left = f"just {counted(len(room), 'cell')}" if room else "no cell"
        trouble = [f"but {name} {facts.lack(number)}", f"{facts.given_safe([number])}it has {left} left"]
    else:
        (light,), own = step.against, len(room) - len(step.shared)
        allows = f"{facts.named([light])} allows only {light.need} in {facts.listed(step.shared)}"
        others = f"with {counted(own, 'other cell')}, that is room for {added_up([light.need, own])}"
        trouble = [
            f"but {name} {facts.lack(number)}, and {allows}",
            others if own else "it has no other cell",
        ]
    return facts.step(*trouble, verdict, numbers=both, area=room)


def _too_many_cases(step: ProofStep, facts: Facts) -> Explanation:
    """Own up to a proof that nobody could follow."""
    goal, is_mine = facts.goal, facts.goal in step.mined
    numbers = counted(len(step.numbers), "number")
    return facts.step(
        f"from here the cases are too many to write out, as they turn on {numbers}",
        f"the solver tried them all, and in each {goal} is {'a mine' if is_mine else 'safe'}",
        numbers=step.numbers[:_MOST_LIT],
        safe=() if is_mine else [goal],
        mined=[goal] if is_mine else (),
    )
