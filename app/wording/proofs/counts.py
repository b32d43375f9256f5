"""The steps that use the mine count. Each shows its sum."""

from collections.abc import Iterator

from app.wording.explanation import Explanation
from app.wording.numbers import counted
from app.wording.proofs.deductions import explain_total_need
from app.wording.proofs.facts import MOST_NAMED, Facts, format_sum, singular_or_plural, total_need
from core.grid import Cell
from core.masks import find_all
from core.solver.proofs.proof import ProofStep
from core.symbols import COVERED

_OPENING = "Count the mines"
_MOST_LIT = 2000


def explain_mines_left(facts: Facts) -> Explanation:
    """Return the step that works out how many mines are left."""
    total = facts.position.mines
    known = len(facts.mines)
    if not known:
        return facts.step(f"{_OPENING}: {total:,} {singular_or_plural(range(total), 'is', 'are')} left")
    if known == total:
        found = {1: "the only mine is", 2: "both mines are"}.get(known, f"all {known:,} mines are")
        text = f"{_OPENING}: {found} already found"
    else:
        verb = "is" if known == 1 else "are"
        found = f"{known:,} of the {total:,} mines {verb} already found"
        text = f"{_OPENING}: {found}, which leaves {total:,} - {known:,} = {total - known:,}"
    return facts.step(text, mined=sorted(facts.mines)[:_MOST_LIT])


def explain_by_mine_count(facts: Facts, step: ProofStep) -> Iterator[Explanation]:
    """Yield the steps that compare numbers which share no cell with the mines that are left."""
    numbers = step.numbers
    left = _left(facts)
    settled = step.safe + step.mined
    yield from explain_total_need(facts, numbers)
    conclusion = facts.are_safe(settled, "the rest") if step.safe else facts.are_mines(settled, "they")
    if len(settled) > MOST_NAMED:
        state = "safe" if step.safe else "a mine"
        conclusion = f"every other covered cell is {state}, such as {facts.goal}"
    beyond = left - total_need(numbers)
    others = counted(beyond, "other covered cell")
    if numbers:
        rest = f"that leaves {left:,} - {total_need(numbers)} = {beyond:,}"
        reason = f"{rest} for the cells that {singular_or_plural(numbers, 'it does', 'they do')} not touch"
        if step.mined:
            reason = f"{rest} for just {others}"
    else:
        reason = f"they have just {others} to be in" if step.mined else "no mine is left to find"
        if step.mined and left == 1:
            reason = f"it has just {others} to be in"
    yield facts.step(f"{reason}, so {conclusion}", numbers=numbers, safe=step.safe, mined=step.mined)


def explain_count_contradiction(facts: Facts, step: ProofStep, verdict: str) -> Iterator[Explanation]:
    """Yield the steps that show a supposition to need too many mines, or leave too little room."""
    numbers = step.numbers
    left = _left(facts)
    placed = sorted(facts.mines & facts.supposed)
    if placed:
        before = left + len(placed)
        where = facts.listed(placed)
        if left < 0:
            at = facts.either(f", at {where}", "")
            text = f"that makes {counted(len(placed), 'mine')}{at}, with only {before} left to find"
            yield facts.step(text, verdict, mined=placed)
            return
        each = singular_or_plural(placed, "", "each of ")
        the_sum = f"{before:,} - {len(placed)} = {left:,}"
        yield facts.step(
            f"a mine on {each}{where} would leave {the_sum} to find",
            mined=placed,
        )
    yield from explain_total_need(facts, numbers, apart=step.rule == "too many")
    area = facts.undecided_around(numbers)
    if step.rule == "too many":
        trouble = f"that is {counted(total_need(numbers), 'mine')} needed, with only {left:,} left"
    else:
        rest = sorted(_undecided(facts).difference(area))
        cells = counted(len(rest), "other cell")
        if rest:
            cells += facts.either(f" ({facts.listed(rest)})", "")
        if numbers and rest:
            room = f"with {cells}, there is room for {format_sum([total_need(numbers), len(rest)])}"
        elif numbers:
            room = f"no other cell is left, so there is room for just {total_need(numbers)}"
        else:
            room = f"there would be just {cells}" if rest else "no cell is left"
        trouble = f"{room}, but {_are_left(left)}"
        area = area + rest[:_MOST_LIT]
    yield facts.step(trouble, verdict, numbers=numbers, area=area)


def _left(facts: Facts) -> int:
    return facts.position.mines - len(facts.mines)


def _are_left(mines: int) -> str:
    verb = "is" if mines == 1 else "are"
    return f"{counted(mines, 'mine')} {verb} left"


def _undecided(facts: Facts) -> set[Cell]:
    """Return the covered cells that are not yet known to be safe or mines."""
    rows = facts.position.rows
    covered = {Cell(at, column) for at, row in enumerate(rows) for column in find_all(COVERED, row)}
    return covered - facts.mines - facts.safe
