"""Writing out a proof that was found by trying every case, so that a player can check it.

It supposes the opposite and follows that up until a number or the mine count breaks. Where nothing
follows, it takes one cell both ways. This is done only when a proof is put into words.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from typing import NamedTuple

from core.grid import Cell
from core.position import Position
from core.solver.budget import Budget, OutOfBudget
from core.solver.proofs.chains import clash_in, next_step
from core.solver.proofs.clues import Clue
from core.solver.proofs.patterns import NOTHING, Deduction, cells_of, safe_and_mined
from core.solver.proofs.proof import Pattern, Proof, ProofStep, Rule
from core.symbols import COVERED

_MOST_NUMBERS = 60
_MOST_STEPS = 40  # nobody would read more
_DEEPEST_CASE = 3
_MOST_GROUPS = 500  # of one region's numbers, to find those that bound its mines best
_UNENDED_CASE = 100  # what it costs, in undecided cells, to leave a case with no clash
_WORK = 400_000

_Path = tuple[int, ...]
_Line = list[tuple[_Path, Deduction]]


def written_out(proof: Proof, position: Position) -> tuple[ProofStep, ...] | None:
    """Return steps that settle `proof.cell` case by case, or None if they would be too many."""
    (step,) = proof.steps
    if len(step.numbers) > _MOST_NUMBERS:
        return None
    cells, state = _starting_state(proof, position)
    opposite = _taking("suppose", cells.index(proof.cell), mined=proof.cell not in proof.mined)
    with suppress(OutOfBudget):
        line = _Search(Budget(_WORK)).refute(state, opposite, ())
        if line and len(line) <= _MOST_STEPS:
            return tuple(found.as_step(cells.__getitem__, path) for path, found in line)
    return None


@dataclass(frozen=True)
class _State:
    clues: tuple[Clue, ...]
    mines_left: int | None = None  # None where the proof does not use the count
    undecided: int = 0

    def after(self, step: Deduction) -> "_State":
        rests = (clue.less(step.safe, step.mined) for clue in self.clues)
        return replace(
            self,
            clues=tuple(rest for rest in rests if rest.cells or rest.need),
            mines_left=None if self.mines_left is None else self.mines_left - len(step.mined),
            undecided=self.undecided - len(step.settled),
        )


def _starting_state(proof: Proof, position: Position) -> tuple[list[Cell], _State]:
    """Return the cells that the proof bears on, and its numbers. A place is an index into those cells."""
    known = set(proof.known_mines)
    touched = {
        number: [cell for cell in position.grid.around(number.cell) if position[cell] == COVERED]
        for number in proof.steps[0].numbers
    }
    cells = sorted({proof.cell, *proof.numbers}.union(*touched.values()))
    places = {cell: place for place, cell in enumerate(cells)}
    clues = tuple(
        Clue(
            places[number.cell], number.need, frozenset(places[cell] for cell in around if cell not in known)
        )
        for number, around in touched.items()
    )
    if proof.pattern is not Pattern.MINE_COUNT:
        return cells, _State(clues)
    undecided = sum(row.count(COVERED) for row in position.rows)
    undecided -= sum(position[cell] == COVERED for cell in known)
    return cells, _State(clues, position.mines - len(known), undecided)


class _Outcome(NamedTuple):
    """What follows from a supposition with no more cases."""

    steps: list[Deduction]
    state: _State
    clash: Deduction | None


class _Search:
    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._best_group = cache(self._find_best_group)

    def refute(self, state: _State, supposed: Deduction, path: _Path) -> _Line | None:
        """Return steps that lead from the supposition to a clash in every case, each with its case."""
        start = state.after(supposed)
        outcome = self._follow(start)
        if outcome.clash:
            return [(path, step) for step in (supposed, *self._trimmed(start, outcome.steps, outcome.clash))]
        if len(path) == _DEEPEST_CASE or not outcome.state.clues:
            return None
        place = min(sorted(cells_of(outcome.state.clues)), key=lambda at: self._cost(outcome.state, at))
        line = [(path, step) for step in (supposed, *outcome.steps)]
        for number, mined in enumerate((True, False), 1):
            branch = self.refute(outcome.state, _taking("case", place, mined=mined), (*path, number))
            if branch is None:
                return None
            line += branch
        return line

    def _cost(self, state: _State, place: int) -> tuple[int, int]:
        """The best cell to take both ways ends both cases soonest, or else leaves the least undecided."""
        outcomes = [self._follow(state.after(_taking("case", place, mined=mined))) for mined in (True, False)]
        unended = sum(_UNENDED_CASE + len(cells_of(each.state.clues)) for each in outcomes if not each.clash)
        return unended, sum(len(each.steps) for each in outcomes)

    def _follow(self, state: _State) -> _Outcome:
        steps: list[Deduction] = []
        while not (clash := self._clash(state)) and (step := next_step(state.clues, None)):
            steps.append(step)
            state = state.after(step)
        return _Outcome(steps, state, clash)

    def _trimmed(self, start: _State, steps: list[Deduction], clash: Deduction) -> list[Deduction]:
        """Drop each step that the rest can do without, and end with the clash."""
        for spare in steps[::-1]:
            rest = [step for step in steps if step is not spare]
            if (end := _replayed(start, rest)) and (sooner := self._clash(end)):
                steps, clash = rest, sooner
        return [*steps, clash]

    def _clash(self, state: _State) -> Deduction | None:
        self._budget.spend(10 + len(state.clues) ** 2 // 8)
        mines_left = state.mines_left
        if (clash := clash_in(state.clues)) or mines_left is None:
            return clash
        regions = list(_regions([clue for clue in state.clues if clue.need]))
        apart = [clue for region in regions for clue in self._best_group(region, apart=True)]
        if _need(apart) > mines_left:
            return _count("too many", apart, lambda group: _need(group) > mines_left)
        cover = [clue for region in regions for clue in self._best_group(region, apart=False)]
        must_be_empty = state.undecided - mines_left
        if _empty(cover) > must_be_empty:
            return _count("too few", cover, lambda group: _empty(group) > must_be_empty)
        return None

    def _find_best_group(self, region: tuple[Clue, ...], *, apart: bool) -> tuple[Clue, ...]:
        """The numbers that show the most mines if they must be `apart`, and else the most empty cells."""
        worth = _need if apart else _empty

        def groups(group: tuple[Clue, ...], later: Sequence[Clue]) -> Iterator[tuple[Clue, ...]]:
            self._budget.spend(2 + len(later) // 2)
            yield group
            inside = cells_of(group)
            for index, clue in enumerate(later):
                if inside.isdisjoint(clue.cells) if apart else len(clue.cells - inside) > clue.need:
                    yield from groups((*group, clue), later[index + 1 :])

        promising = sorted(region, key=lambda clue: (len(clue.cells) * (1 if apart else -1), -clue.need))
        return max(islice(groups((), promising), _MOST_GROUPS), key=lambda group: (worth(group), -len(group)))


def _taking(rule: Rule, place: int, *, mined: bool) -> Deduction:
    return Deduction(Pattern.CHAIN, rule, (), *safe_and_mined(frozenset([place]), mined))


def _need(clues: Sequence[Clue]) -> int:
    return sum(clue.need for clue in clues)


def _empty(clues: Sequence[Clue]) -> int:
    """At least so many of the cells round these numbers hold no mine."""
    return len(cells_of(clues)) - _need(clues)


def _count(rule: Rule, group: list[Clue], breaks: Callable[[Sequence[Clue]], bool]) -> Deduction:
    """A clash with the mine count, by as few of these numbers as still break it."""
    for spare in group[::-1]:
        if breaks(rest := [clue for clue in group if clue != spare]):
            group = rest
    return Deduction(Pattern.MINE_COUNT, rule, tuple(sorted(group)))


def _replayed(state: _State, steps: Sequence[Deduction]) -> _State | None:
    """Return where these steps lead, or None if one of them no longer finds its numbers as they were."""
    for step in steps:
        if not set(step.clues + step.against) <= set(state.clues):
            return None
        state = state.after(step)
    return state


def _regions(clues: Sequence[Clue]) -> Iterator[tuple[Clue, ...]]:
    """Split numbers into the groups that are linked by shared cells."""
    left = list(clues)
    while left:
        region, cells = [left.pop()], NOTHING
        for clue in region:
            cells |= clue.cells
            region += [other for other in left if not cells.isdisjoint(other.cells)]
            left = [other for other in left if cells.isdisjoint(other.cells)]
        yield tuple(sorted(region))
