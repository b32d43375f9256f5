"""Spelling out a proof that was found by trying every case, so that a player can check it.

The steps suppose the opposite, and follow that until a number or the mine count breaks. Where nothing
follows, one cell is taken both ways. This is done only when a proof is put into words.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from typing import NamedTuple

from core.budget import Budget, OutOfBudget
from core.grid import Cell
from core.position import Position
from core.solver.proofs.chains import find_clash, next_step
from core.solver.proofs.clues import Clue
from core.solver.proofs.patterns import NO_CELLS, Deduction, cells_of, safe_and_mined
from core.solver.proofs.proof import Pattern, Proof, ProofRule, ProofStep
from core.symbols import COVERED

_MAX_NUMBERS = 60
_MAX_STEPS = 40  # nobody would read more
_MAX_DEPTH = 3
_MAX_GROUPS = 500  # of one region's numbers, to find those that bound its mines best
_OPEN_CASE_COST = 100  # what it costs, in undecided cells, to leave a case with no clash
_BUDGET_STEPS = 400_000

_CasePath = tuple[int, ...]
_Refutation = list[tuple[_CasePath, Deduction]]


def expand_cases(proof: Proof, position: Position) -> tuple[ProofStep, ...] | None:
    """Return steps that settle `proof.cell` case by case, or None if they would be too many."""
    (step,) = proof.steps
    if len(step.numbers) > _MAX_NUMBERS:
        return None
    cells, state = _starting_state(proof, position)
    opposite = _assumption("suppose", cells.index(proof.cell), mined=proof.cell not in proof.mined)
    with suppress(OutOfBudget):
        refutation = _CaseSearch(Budget(_BUDGET_STEPS)).refute(state, opposite, ())
        if refutation and len(refutation) <= _MAX_STEPS:
            return tuple(found.as_step(cells.__getitem__, path) for path, found in refutation)
    return None


@dataclass(frozen=True)
class _State:
    """The clues that are left under some suppositions, and the mines and cells left on the whole board."""

    clues: tuple[Clue, ...]
    mines_left: int | None = None  # None where the proof does not use the count
    undecided: int = 0

    def after(self, step: Deduction) -> "_State":
        """Return the state once this step's cells are known. Clues that are finished are dropped."""
        reduced = (clue.reduced_by(step.safe, step.mined) for clue in self.clues)
        return replace(
            self,
            clues=tuple(rest for rest in reduced if rest.cells or rest.need),
            mines_left=None if self.mines_left is None else self.mines_left - len(step.mined),
            undecided=self.undecided - len(step.settled),
        )


def _starting_state(proof: Proof, position: Position) -> tuple[list[Cell], _State]:
    """Return the cells that the proof bears on, and its first state, whose indices point into that list."""
    known = set(proof.known_mines)
    touched = {
        number: [cell for cell in position.grid.around(number.cell) if position[cell] == COVERED]
        for number in proof.steps[0].numbers
    }
    cells = sorted({proof.cell, *proof.numbers}.union(*touched.values()))
    index_of = {cell: index for index, cell in enumerate(cells)}
    clues = tuple(
        Clue(
            index_of[number.cell],
            number.need,
            frozenset(index_of[cell] for cell in around if cell not in known),
        )
        for number, around in touched.items()
    )
    if proof.pattern is not Pattern.MINE_COUNT:
        return cells, _State(clues)
    undecided = sum(row.count(COVERED) for row in position.rows)
    undecided -= sum(position[cell] == COVERED for cell in known)
    return cells, _State(clues, position.mines - len(known), undecided)


class _Consequences(NamedTuple):
    """What follows from a supposition without splitting into cases."""

    steps: list[Deduction]
    state: _State
    clash: Deduction | None


class _CaseSearch:
    """Searches for a short refutation of a supposition, splitting into cases where it has to."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._best_group = cache(self._find_best_group)

    def refute(self, state: _State, supposed: Deduction, path: _CasePath) -> _Refutation | None:
        """Return steps that lead to a clash in every case, each with its case, or None if too deep."""
        start = state.after(supposed)
        outcome = self._consequences(start)
        if outcome.clash:
            return [(path, step) for step in (supposed, *self._trimmed(start, outcome.steps, outcome.clash))]
        if len(path) == _MAX_DEPTH or not outcome.state.clues:
            return None
        index = min(sorted(cells_of(outcome.state.clues)), key=lambda at: self._split_cost(outcome.state, at))
        refutation = [(path, step) for step in (supposed, *outcome.steps)]
        for number, mined in enumerate((True, False), 1):
            branch = self.refute(outcome.state, _assumption("case", index, mined=mined), (*path, number))
            if branch is None:
                return None
            refutation += branch
        return refutation

    def _split_cost(self, state: _State, index: int) -> tuple[int, int]:
        """Return a key for splitting on this cell.

        The best ends both cases soonest, or leaves least undecided.
        """
        outcomes = [
            self._consequences(state.after(_assumption("case", index, mined=mined)))
            for mined in (True, False)
        ]
        open_cost = sum(
            _OPEN_CASE_COST + len(cells_of(each.state.clues)) for each in outcomes if not each.clash
        )
        return open_cost, sum(len(each.steps) for each in outcomes)

    def _consequences(self, state: _State) -> _Consequences:
        """Return the deductions that follow from a state, up to a clash or until none is left."""
        steps: list[Deduction] = []
        while True:
            clash = self._clash(state)
            step = None if clash else next_step(state.clues, None)
            if step is None:
                return _Consequences(steps, state, clash)
            steps.append(step)
            state = state.after(step)

    def _trimmed(self, start: _State, steps: list[Deduction], clash: Deduction) -> list[Deduction]:
        """Return the steps without those that the clash does not need, and then the clash."""
        for candidate in steps[::-1]:
            rest = [step for step in steps if step is not candidate]
            end = _state_after_steps(start, rest)
            sooner = self._clash(end) if end else None
            if sooner:
                steps = rest
                clash = sooner
        return [*steps, clash]

    def _clash(self, state: _State) -> Deduction | None:
        """Return a clash with a number or with the mine count, or None if the state shows neither."""
        self._budget.spend(10 + len(state.clues) ** 2 // 8)
        mines_left = state.mines_left
        clash = find_clash(state.clues)
        if clash or mines_left is None:
            return clash
        regions = list(_regions([clue for clue in state.clues if clue.need]))
        disjoint = [clue for region in regions for clue in self._best_group(region, disjoint=True)]
        if _total_need(disjoint) > mines_left:
            return _mine_count_clash("too many", disjoint, lambda group: _total_need(group) > mines_left)
        cover = [clue for region in regions for clue in self._best_group(region, disjoint=False)]
        safe_cells_left = state.undecided - mines_left
        if _min_safe_cells(cover) > safe_cells_left:
            return _mine_count_clash("too few", cover, lambda group: _min_safe_cells(group) > safe_cells_left)
        return None

    def _find_best_group(self, region: tuple[Clue, ...], *, disjoint: bool) -> tuple[Clue, ...]:
        """Return the numbers that force the most mines if `disjoint`, and else the most safe cells."""
        score = _total_need if disjoint else _min_safe_cells

        def can_join(clue: Clue, inside: frozenset[int]) -> bool:
            if disjoint:
                return inside.isdisjoint(clue.cells)
            return len(clue.cells - inside) > clue.need

        def groups(group: tuple[Clue, ...], later: Sequence[Clue]) -> Iterator[tuple[Clue, ...]]:
            self._budget.spend(2 + len(later) // 2)
            yield group
            inside = cells_of(group)
            for index, clue in enumerate(later):
                if can_join(clue, inside):
                    yield from groups((*group, clue), later[index + 1 :])

        promising = sorted(region, key=lambda clue: (len(clue.cells) * (1 if disjoint else -1), -clue.need))
        return max(islice(groups((), promising), _MAX_GROUPS), key=lambda group: (score(group), -len(group)))


def _assumption(rule: ProofRule, index: int, *, mined: bool) -> Deduction:
    """Return a step that assumes one cell to be a mine, or to be safe."""
    return Deduction(Pattern.CHAIN, rule, (), *safe_and_mined(frozenset([index]), mined))


def _total_need(clues: Sequence[Clue]) -> int:
    return sum(clue.need for clue in clues)


def _min_safe_cells(clues: Sequence[Clue]) -> int:
    """Return how many of the cells round these numbers must be safe, at the least."""
    return len(cells_of(clues)) - _total_need(clues)


def _mine_count_clash(
    rule: ProofRule, group: list[Clue], breaks: Callable[[Sequence[Clue]], bool]
) -> Deduction:
    """Return a clash with the mine count, by as few of these numbers as `breaks` still accepts."""
    for candidate in group[::-1]:
        rest = [clue for clue in group if clue != candidate]
        if breaks(rest):
            group = rest
    return Deduction(Pattern.MINE_COUNT, rule, tuple(sorted(group)))


def _state_after_steps(state: _State, steps: Sequence[Deduction]) -> _State | None:
    """Return where these steps lead, or None if one of them no longer finds its numbers as they were."""
    for step in steps:
        if not set(step.clues + step.against) <= set(state.clues):
            return None
        state = state.after(step)
    return state


def _regions(clues: Sequence[Clue]) -> Iterator[tuple[Clue, ...]]:
    """Yield the groups of numbers that are linked by shared cells."""
    left = list(clues)
    while left:
        region = [left.pop()]
        cells = NO_CELLS
        for clue in region:
            cells |= clue.cells
            region += [other for other in left if not cells.isdisjoint(other.cells)]
            left = [other for other in left if cells.isdisjoint(other.cells)]
        yield tuple(sorted(region))
