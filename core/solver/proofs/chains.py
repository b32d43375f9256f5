"""Proofs that take several numbers: finding the fewest that will do, and the steps through them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import permutations, starmap

from core.budget import Budget, OutOfBudget
from core.solver.proofs.clues import Clue, ClueBoard
from core.solver.proofs.patterns import (
    Deduction,
    cells_of,
    deduce_from_groups,
    deduce_from_one,
    deduce_from_pair,
    safe_and_mined,
)
from core.solver.proofs.proof import Pattern

_MAX_CLUES = 400  # far more than anyone could follow
_MAX_EXPLAINED_CLUES = 20
_SHORTENING_STEPS = 40_000


class ChainSearch:
    """Searches for the fewest numbers that prove one cell to be a mine, or to be safe."""

    def __init__(self, board: ClueBoard, target: int, mined: bool, budget: Budget) -> None:
        self._target = target
        self._mined = mined
        self._board = board
        self._budget = budget
        self._bits = {target: 1}
        self._masks: dict[int, int] = {}

    def fewest_clues(self, most: int | None = None) -> list[Clue] | None:
        """Return the fewest numbers found that prove the claim, or None if it takes more than `most`."""
        if most is not None:
            return self._shortest(most)
        chain = self._any_chain()
        return (self._shortest(len(chain) - 1) or chain) if chain else None

    def _any_chain(self) -> list[Clue] | None:
        """Return some numbers that prove the claim, none of them needless, or None if there are none.

        Ring after ring of numbers is added until they prove it, and then each that is not needed is dropped.
        """
        chain: list[Clue] = []
        ring = self._board.clues_on([self._target])
        while ring:
            chain += ring
            if len(chain) > _MAX_CLUES:
                raise OutOfBudget
            if self._follows_from(chain):
                with suppress(OutOfBudget):
                    for candidate in chain[::-1]:
                        rest = [clue for clue in chain if clue != candidate]
                        if self._follows_from(rest):
                            chain = rest
                return chain
            ring = [clue for clue in self._board.clues_on(cells_of(ring)) if clue not in chain]
        return None

    def _shortest(self, most: int) -> list[Clue] | None:
        """Return the smallest linked group of up to `most` numbers that proves the claim, or None.

        The search gives up once it is no longer cheap.
        """
        stop = self._budget.left - _SHORTENING_STEPS
        with suppress(OutOfBudget):
            for size in range(1, most + 1):
                for group in self._linked_groups([], self._board.clues_on([self._target]), 0, size):
                    if self._follows_from(group):
                        return group
                    if self._budget.left < stop:
                        return None
        return None

    def _linked_groups(
        self, group: list[Clue], reachable: list[Clue], start: int, size: int
    ) -> Iterator[list[Clue]]:
        """Yield each way to grow `group` to `size` linked numbers, from `reachable[start:]` and beyond.

        No group comes twice, since a number that is passed over is never taken later.
        """
        for index in range(start, len(reachable)):
            grown = [*group, reachable[index]]
            if len(grown) == size:
                yield grown
                continue
            self._budget.spend(10)
            wider = [clue for clue in self._board.clues_on(reachable[index].cells) if clue not in reachable]
            yield from self._linked_groups(grown, reachable + wider, index + 1, size)

    def _follows_from(self, clues: list[Clue]) -> bool:
        """Return whether the clues prove the claim: no placing of mines fits both them and its opposite.

        This is a backtracking search on bitmasks, in which the target is bit 0. For example, with `decided`
        0b011 and `mines` 0b001, a clue on 0b110 that needs one mine forces it into 0b100.
        """
        masked_clues = [(self._mask(clue), clue.need) for clue in clues]
        stack = [(masked_clues, 1, int(not self._mined))]
        while stack:
            waiting, decided, mines = stack.pop()
            self._budget.spend(2 + len(waiting) // 2)
            decided_before = decided
            unmet = []
            for mask, need in waiting:
                free = mask & ~decided
                lacking = need - (mask & mines).bit_count()
                room = free.bit_count()
                if not 0 <= lacking <= room:
                    break  # this branch is impossible
                if lacking == 0:
                    decided |= free
                elif lacking == room:
                    decided |= free
                    mines |= free
                else:
                    unmet.append((mask, need))
            else:
                if not unmet:
                    return False
                if decided == decided_before:
                    free = unmet[0][0] & ~decided
                    guessed = free & -free  # the lowest bit: this cell is tried both ways
                    decided |= guessed
                    stack.append((unmet, decided, mines | guessed))
                stack.append((unmet, decided, mines))
        return True

    def _mask(self, clue: Clue) -> int:
        """Return the clue's cells as a mask.

        A cell gets the next free bit when first met, so masks stay small.
        """
        if clue.number_index not in self._masks:
            bits = (self._bits.setdefault(cell, 1 << len(self._bits)) for cell in sorted(clue.cells))
            self._masks[clue.number_index] = sum(bits)
        return self._masks[clue.number_index]


def explain_chain(chain: Sequence[Clue], target: int, mined: bool) -> list[Deduction]:
    """Return the plainest steps by which `chain` settles `target`: direct, by contradiction, or by cases."""
    safe, mines = safe_and_mined(frozenset([target]), mined)
    if len(chain) <= _MAX_EXPLAINED_CLUES:
        opposite = Deduction(Pattern.CHAIN, "suppose", (), safe=mines, mined=safe)
        steps = _direct_steps(chain, target) or _steps_by_contradiction(chain, opposite)
        if steps:
            return steps
    return [Deduction(Pattern.CHAIN, "cases", tuple(sorted(chain)), safe, mines)]


def _direct_steps(chain: Sequence[Clue], target: int) -> list[Deduction] | None:
    """Return deductions that lead one after another to the target cell, or None if they stop short."""
    steps: list[Deduction] = []
    while found := next_step(chain, target):
        steps.append(found)
        if target in found.settled:
            return steps
        reduced = [clue.reduced_by(found.safe, found.mined) for clue in chain]
        chain = [clue for clue in reduced if clue.cells]
    return None


def next_step(chain: Sequence[Clue], target: int | None) -> Deduction | None:
    """Return a deduction of the simplest kind, preferably one that settles `target`, or None."""
    found = list(filter(None, map(deduce_from_one, chain)))
    if not found:
        found = list(filter(None, starmap(deduce_from_pair, permutations(chain, 2))))
    if not found and chain:
        one, other = _two_sides(chain)
        found = list(filter(None, [deduce_from_groups(one, other), deduce_from_groups(other, one)]))
    return max(
        (step for step in found if step.settled), key=lambda step: target in step.settled, default=None
    )


def _two_sides(chain: Sequence[Clue]) -> tuple[list[Clue], list[Clue]]:
    """Return linked numbers as two groups, with those that share a cell on opposite sides."""
    side = {chain[0]: False}
    reached = [chain[0]]
    for clue in reached:
        for other in chain:
            if other not in side and not clue.cells.isdisjoint(other.cells):
                side[other] = not side[clue]
                reached.append(other)
    return sorted(clue for clue in side if side[clue]), sorted(clue for clue in side if not side[clue])


def _steps_by_contradiction(chain: Sequence[Clue], supposition: Deduction) -> list[Deduction] | None:
    """Return the steps from the supposition to a clash, or None if they reach none."""
    steps = [supposition]
    while True:
        chain = [clue.reduced_by(steps[-1].safe, steps[-1].mined) for clue in chain]
        if clash := find_clash(chain):
            return [*steps, clash]
        found = next_step([clue for clue in chain if clue.cells], None)
        if not found:
            return None
        steps.append(found)


def find_clash(chain: Sequence[Clue]) -> Deduction | None:
    """Return a clash if a number cannot be satisfied, and else None.

    Two numbers are compared only once no single number proves anything more.
    """
    for clue in chain:
        if not 0 <= clue.need <= len(clue.cells):
            return Deduction(Pattern.CHAIN, "clash", (clue,))
    if not any(map(deduce_from_one, chain)):
        for heavy, light in permutations(chain, 2):
            if heavy.need - light.need > len(heavy.cells - light.cells):
                return Deduction(Pattern.CHAIN, "clash", (heavy,), against=(light,))
    return None
