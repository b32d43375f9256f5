"""Proofs that take several numbers: finding the fewest that will do, and a way through them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import permutations

from core.solver.budget import Budget, OutOfBudget
from core.solver.proofs.clues import Clue, View
from core.solver.proofs.patterns import Deduction, alone, cells_of, compare_groups, pair, safe_and_mined
from core.solver.proofs.proof import Pattern

_MOST_CLUES = 400  # far more than anyone could follow
_MOST_WALKED = 20
_SHORTENING_STEPS = 40_000


class Claim:
    """The claim that one cell is mined, or that it is safe."""

    def __init__(self, view: View, place: int, mined: bool, budget: Budget) -> None:
        self.place, self.mined = place, mined
        self._view, self._budget = view, budget
        self._bits = {place: 1}
        self._masks: dict[int, int] = {}

    def fewest_clues(self, most: int | None = None) -> list[Clue] | None:
        """Return the fewest numbers found that prove the claim, or None if it takes more than `most`."""
        if most is not None:
            return self._shortest(most)
        chain = self._any_chain()
        return (self._shortest(len(chain) - 1) or chain) if chain else None

    def _any_chain(self) -> list[Clue] | None:
        """Take in ring after ring of numbers until they prove it, then drop each that can be spared."""
        chain: list[Clue] = []
        ring = self._view.clues_on([self.place])
        while ring:
            chain += ring
            if len(chain) > _MOST_CLUES:
                raise OutOfBudget
            if self._follows_from(chain):
                with suppress(OutOfBudget):
                    for spare in chain[::-1]:
                        if self._follows_from(rest := [clue for clue in chain if clue != spare]):
                            chain = rest
                return chain
            ring = [clue for clue in self._view.clues_on(cells_of(ring)) if clue not in chain]
        return None

    def _shortest(self, most: int) -> list[Clue] | None:
        """Try every linked group of numbers, the smallest first, for as long as that stays cheap."""
        stop = self._budget.left - _SHORTENING_STEPS
        with suppress(OutOfBudget):
            for size in range(1, most + 1):
                for group in self._groups([], self._view.clues_on([self.place]), 0, size):
                    if self._follows_from(group):
                        return group
                    if self._budget.left < stop:
                        return None
        return None

    def _groups(self, group: list[Clue], reach: list[Clue], start: int, size: int) -> Iterator[list[Clue]]:
        """Each linked group comes once, since what is passed over in `reach` is never taken later."""
        for index in range(start, len(reach)):
            grown = [*group, reach[index]]
            if len(grown) == size:
                yield grown
                continue
            self._budget.spend(10)
            wider = [clue for clue in self._view.clues_on(reach[index].cells) if clue not in reach]
            yield from self._groups(grown, reach + wider, index + 1, size)

    def _follows_from(self, clues: list[Clue]) -> bool:
        """Whether no placing of mines fits both the clues and the opposite of the claim."""
        pending = [([(self._mask(clue), clue.need) for clue in clues], 1, int(not self.mined))]
        while pending:
            waiting, decided, mines = pending.pop()
            self._budget.spend(2 + len(waiting) // 2)
            before, unmet = decided, []
            for mask, need in waiting:
                free = mask & ~decided
                lacking, room = need - (mask & mines).bit_count(), free.bit_count()
                if not 0 <= lacking <= room:
                    break
                if lacking in (0, room):
                    decided |= free
                    mines |= free if lacking else 0
                else:
                    unmet.append((mask, need))
            else:
                if not unmet:
                    return False
                if decided == before:
                    free = unmet[0][0] & ~decided
                    guessed = free & -free  # the lowest bit: this cell is tried both ways
                    decided |= guessed
                    pending.append((unmet, decided, mines | guessed))
                pending.append((unmet, decided, mines))
        return True

    def _mask(self, clue: Clue) -> int:
        if clue.place not in self._masks:
            bits = (self._bits.setdefault(cell, 1 << len(self._bits)) for cell in sorted(clue.cells))
            self._masks[clue.place] = sum(bits)
        return self._masks[clue.place]


def walk_through(chain: Sequence[Clue], place: int, mined: bool) -> list[Deduction]:
    """The plainest way in which the numbers of `chain` settle `place`."""
    safe, mines = safe_and_mined(frozenset([place]), mined)
    opposite = Deduction(Pattern.CHAIN, "suppose", (), safe=mines, mined=safe)
    if len(chain) <= _MOST_WALKED and (steps := _forwards(chain, place) or _by_supposing(chain, opposite)):
        return steps
    return [Deduction(Pattern.CHAIN, "cases", tuple(sorted(chain)), safe, mines)]


def _forwards(chain: Sequence[Clue], place: int) -> list[Deduction] | None:
    steps: list[Deduction] = []
    while found := next_step(chain, place):
        steps.append(found)
        if place in found.settled:
            return steps
        chain = [rest for clue in chain if (rest := clue.less(found.safe, found.mined)).cells]
    return None


def next_step(chain: Sequence[Clue], place: int | None) -> Deduction | None:
    """Return a deduction of the simplest kind that there is, and by choice one that settles `place`."""
    found = [single for clue in chain if (single := alone(clue))]
    if not found:
        found = [both for two in permutations(chain, 2) if (both := pair(*two))]
    if not found and chain:
        one, other = _alternate(chain)
        found = [both for sides in ((one, other), (other, one)) if (both := compare_groups(*sides))]
    return max((step for step in found if step.settled), key=lambda step: place in step.settled, default=None)


def _alternate(chain: Sequence[Clue]) -> tuple[list[Clue], list[Clue]]:
    """Split linked numbers into two groups, putting those that share a cell on opposite sides."""
    side = {chain[0]: False}
    reached = [chain[0]]
    for clue in reached:
        for other in chain:
            if other not in side and not clue.cells.isdisjoint(other.cells):
                side[other] = not side[clue]
                reached.append(other)
    return sorted(clue for clue in side if side[clue]), sorted(clue for clue in side if not side[clue])


def _by_supposing(chain: Sequence[Clue], supposition: Deduction) -> list[Deduction] | None:
    steps = [supposition]
    while True:
        chain = [clue.less(steps[-1].safe, steps[-1].mined) for clue in chain]
        if clash := clash_in(chain):
            return [*steps, clash]
        if not (found := next_step([clue for clue in chain if clue.cells], None)):
            return None
        steps.append(found)


def clash_in(chain: Sequence[Clue]) -> Deduction | None:
    """Find a number that cannot be met: by itself, or, where no single number proves more, beside another."""
    for clue in chain:
        if not 0 <= clue.need <= len(clue.cells):
            return Deduction(Pattern.CHAIN, "clash", (clue,))
    if not any(map(alone, chain)):
        for heavy, light in permutations(chain, 2):
            if heavy.need - light.need > len(heavy.cells - light.cells):
                return Deduction(Pattern.CHAIN, "clash", (heavy,), against=(light,))
    return None
