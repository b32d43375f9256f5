"""Explains deductions from numbers: one alone, two compared, two groups compared, and named patterns."""

from collections.abc import Iterator, Sequence

from app.wording.explanation import GROUP_COLOURS, Explanation
from app.wording.numbers import counted, listed
from app.wording.proofs.facts import Facts, format_sum, singular_or_plural, small_groups, total_need
from core.grid import Cell
from core.solver.proofs.proof import ProofNumber, ProofStep


def explain_obvious_mines(facts: Facts, steps: Sequence[ProofStep]) -> Iterator[Explanation]:
    """Yield steps for the mines that single numbers give away, which the player may not have noticed."""
    shown = {step.numbers[0]: step.mined for step in steps}
    for numbers in small_groups(sorted(shown)):
        mines = sorted({mine for number in numbers for mine in shown[number]})
        first, *others = numbers
        touches = [f"{facts.named([first])} touches just {counted(first.need, 'covered cell')}"]
        touches += [f"{facts.named([other])} just {other.need}" for other in others]
        covered = [cell for cell in facts.around(numbers) if not facts.position[cell].isdigit()]
        conclusion = facts.are_mines(mines, "both" if len(mines) == 2 else "all of them")
        if len(mines) < len(covered):
            both_or_all = "both" if len(covered) == 2 else "all"
            conclusion = f"those are {both_or_all} mines"
            conclusion += facts.either(f", including {facts.listed(mines)}", "")
        yield facts.step(f"{listed(touches)}, so {conclusion}", numbers=numbers, mined=covered)


def explain_one_number(facts: Facts, step: ProofStep) -> Explanation:
    """Return the step in which one number settles its cells."""
    (number,) = step.numbers
    name = facts.named([number])
    value = facts.value(number)
    needs = ""
    if step.safe and not value:
        reason = f"{name} touches no mine"
    elif step.safe:
        has = {1: "its mine", 2: "both its mines"}.get(value, f"all {value} of its mines")
        where = facts.either(f", at {facts.listed(facts.mines_around([number]))}", "")
        verb = "would then have" if facts.counts_on_supposed_mine(number) else "already has"
        reason = f"{name} {verb} {has}{where}"
    elif number.need == value and not facts.given_safe([number]):
        reason = f"{name} touches just {counted(value, 'covered cell')}"
    else:
        needs = f"{name} {facts.need_phrase(number)}"
        reason = f"{facts.given_safe([number])}it has just {counted(number.need, 'cell')} left"
    if step.safe:
        conclusion = facts.are_safe(step.safe, "its other cells" if value else "its cells")
    else:
        conclusion = facts.are_mines(step.mined, "they")
    return facts.step(needs, f"{reason}, so {conclusion}", numbers=[number], safe=step.safe, mined=step.mined)


def explain_comparison(facts: Facts, step: ProofStep, pattern_name: str = "") -> Iterator[Explanation]:
    """Yield the steps in which `step.against` limits the mines in cells shared with `step.numbers`."""
    if len(step.numbers) == len(step.against) == 1:
        yield _pair(facts, step, f"a {pattern_name}: " if pattern_name else "")
    else:
        yield from explain_total_need(facts, step.numbers)
        yield from _limits_of_a_group(facts, step)
    if step.mined and step.safe:
        spare = total_need(step.against)
        light = facts.named(step.against)
        its = singular_or_plural(step.against, "its", "their")
        has = "would have" if facts.supposed else singular_or_plural(step.numbers, "has", "have")
        mines = "other mine" if spare == 1 else f"other {spare} mines"
        heavy = facts.named(step.numbers)
        if len(step.numbers) > 1:  # they are pooled, and so share a colour
            heavy = facts.either(heavy, f"the {{{step.numbers[0].cell} numbers}}")
        rest = f"{heavy} {has} {singular_or_plural(step.numbers, 'its', 'their')} {mines}"
        yield facts.step(
            f"{rest} {facts.either(_where(facts, spare, step.shared), 'in the shared cells')}",
            f"that completes {light}, so {facts.are_safe(step.safe, f'{its} other cells')}",
            numbers=step.numbers + step.against,
            pools=_pools(step),
            safe=step.safe,
            mined=step.mined,
        )


def explain_named_pattern(facts: Facts, step: ProofStep, pattern_name: str) -> Iterator[Explanation]:
    """Yield the steps of a 1-2-1 or a 1-2-2-1."""
    numbers = step.numbers
    ends = (step.numbers[0], step.numbers[-1])
    start = ends[0].cell
    opening = facts.either(f"a {pattern_name} starts at {start}", f"this is a {pattern_name}")
    if facts.mines_around(numbers):
        values = "-".join(str(facts.value(number)) for number in numbers)
        row = facts.either(f"the {values} from {start}", f"this {values}")
        opening = f"subtract the mines already found, and {row} is a {pattern_name}"
    # A step for each end, as the groups of three or four numbers at once cannot be told apart.
    yield _one_end(facts, opening, numbers)
    yield _one_end(facts, "the other end works the same way", numbers[::-1])
    if step.safe:
        ones = facts.either("the 1s", facts.named(ends))
        text = f"those mines complete {ones}, so {facts.are_safe(step.safe, 'their other cells')}"
        yield facts.step(text, numbers=ends, safe=step.safe, mined=step.mined)


def _one_end(facts: Facts, opening: str, numbers: Sequence[ProofNumber]) -> Explanation:
    """Return the step that finds a mine by the 1-2 with which a longer pattern starts."""
    one, two = numbers[:2]
    mined = sorted(set(facts.undecided_around([two])).difference(facts.around([one])))
    shares = f"{facts.named([two])} can share only one mine with {facts.named([one])}"
    needs = "needs 2 more" if facts.mines_around([two]) else "needs 2"
    conclusion = facts.are_mines(mined) if mined else "its cell beyond the edge is a mine"
    return facts.step(
        opening,
        f"{shares}, but {needs}, so {conclusion}",
        numbers=(two, one),
        mined=mined,
    )


def _pools(step: ProofStep) -> list[Sequence[ProofNumber]]:
    """Return the sides of a comparison that are shown in one colour each, so that few colours overlap."""
    if len(step.against) >= GROUP_COLOURS:
        return [step.numbers, step.against]
    return [step.numbers]


def explain_total_need(
    facts: Facts, numbers: Sequence[ProofNumber], *, apart: bool = True
) -> Iterator[Explanation]:
    """Yield steps that add up the mines that numbers need. If they are `apart`, they share no cell."""
    the_sum = format_sum([number.need for number in numbers])
    unshared = "they share no cell" if len(numbers) == 2 else "no two share a cell"
    total = f"{unshared}, so that makes {the_sum} mines" if apart else f"that makes at most {the_sum} mines"
    groups = small_groups(numbers)
    for group in groups:
        each = "; ".join(f"{facts.named([number])} {facts.need_phrase(number)}" for number in group)
        each = facts.given_safe(group) + each
        if len(numbers) == 1:
            (number,) = numbers
            where = _where(facts, number.need, facts.undecided_around(group))
            yield facts.step(
                f"{each}, {facts.either(where, f'in the {{{number.cell} cells}}')}", numbers=group
            )
        else:
            yield facts.step(each, total if len(groups) == 1 else "", numbers=group)
    if len(groups) > 1:
        opening = f"add up what those {len(numbers)} numbers need"
        yield facts.step(opening, total, numbers=numbers)


def _pair(facts: Facts, step: ProofStep, opening: str) -> Explanation:
    """Return the step that compares two numbers: `heavy` needs mines, and `light` limits the shared ones."""
    (heavy,) = step.numbers
    (light,) = step.against
    needs = f"{opening}{facts.given_safe([heavy])}{facts.named([heavy])} {facts.need_phrase(heavy)}"
    name = facts.named([light])
    both = (heavy, light)
    if not step.mined:
        shared = "both" if len(step.shared) == 2 else "them all"
        where = facts.either(
            _where(facts, heavy.need, step.shared), f"in the {len(step.shared)} shared cells"
        )
        touches = f"{name} touches {shared} and {facts.limit_phrase(light)}"
        return facts.step(
            f"{needs}, {where}",
            f"{touches}, so {facts.are_safe(step.safe, 'its other cells')}",
            numbers=both,
            safe=step.safe,
        )
    found = facts.value(light) - light.need
    allows = f"{name} allows only {light.need}"
    if found:
        allows = facts.either(
            f"{name}, which has {found} already, allows only {light.need}", f"{allows} more"
        )
    whose = facts.either("its", f"{facts.named([heavy])}'s")
    left = f"{heavy.need} - {light.need} = {len(step.mined)} for {whose} {_other_cells(step)}"
    shared = facts.listed(step.shared, called="the shared cells")
    return facts.step(
        f"{needs}, but {allows} in {shared}",
        f"that leaves {left}, so {facts.are_mines(step.mined, 'they')}",
        numbers=both,
        mined=step.mined,
    )


def _where(facts: Facts, mines: int, cells: Sequence[Cell]) -> str:
    """Return "in 1A or 1B" for one mine, or "among 1A, 1B and 1C" for several."""
    return f"in {facts.listed(cells, 'or')}" if mines == 1 else f"among {facts.listed(cells)}"


def _other_cells(step: ProofStep) -> str:
    return singular_or_plural(step.mined, "other cell", f"{len(step.mined)} other cells")


def _limits_of_a_group(facts: Facts, step: ProofStep) -> Iterator[Explanation]:
    """Yield the steps that say how many mines the shared cells can hold, and what follows."""
    light = step.against
    need = total_need(step.numbers)
    spare = total_need(step.against)
    those = facts.either("those cells", f"the {{{step.numbers[0].cell} cells}}")
    which = f"{those} all touch"
    if step.mined:
        few = singular_or_plural(step.mined, "one", str(len(step.mined)))
        which = facts.either(
            f"all of {those} but {facts.listed(step.mined)} touch", f"all but {few} of {those} touch"
        )
    touches = f"{which} {facts.named(light, 'or')}"
    if len(light) == 1:
        reason = f"{touches}, which {facts.limit_phrase(light[0])}"
    else:
        yield from _limits_added_up(facts, step, touches)
        reason = ""
    if step.mined:
        left = f"{need} - {spare} = {len(step.mined)} for the {_other_cells(step)}"
        conclusion = f"of the {need} mines, that leaves {left}, so {facts.are_mines(step.mined, 'they')}"
    else:
        several = "both" if len(light) == 2 else "them all"
        filled = singular_or_plural(light, "it", facts.either(several, facts.named(light)))
        others = f"{singular_or_plural(light, 'its', 'their')} other cells"
        conclusion = f"so the {need} mines complete {filled}, and {facts.are_safe(step.safe, others)}"
    safe = () if step.mined else step.safe
    yield facts.step(
        reason, conclusion, numbers=step.numbers + light, pools=_pools(step), safe=safe, mined=step.mined
    )


def _limits_added_up(facts: Facts, step: ProofStep, touches: str) -> Iterator[Explanation]:
    """Yield the steps that add up the limits of several numbers."""
    light = step.against
    both = step.numbers + light
    the_sum = format_sum([number.need for number in light])
    has_mines = bool(facts.mines_around(light))
    if all(number.need == 1 for number in light):
        each = "each has room for only one more mine" if has_mines else "each allows only one mine"
        yield facts.step(touches, f"{each}, so that is at most {the_sum}", numbers=both, pools=_pools(step))
    elif not has_mines:
        yield facts.step(touches, f"those numbers allow only {the_sum}", numbers=both, pools=_pools(step))
    else:  # the terms of the sum are not the numbers on the board, so each is worked out
        yield facts.step(touches, numbers=both, pools=_pools(step))
        groups = small_groups(light)
        for group in groups:
            limits = "; ".join(f"{facts.named([number])} {facts.limit_phrase(number)}" for number in group)
            total = f"that makes at most {the_sum}" if group is groups[-1] else ""
            yield facts.step(limits, total, numbers=group)
