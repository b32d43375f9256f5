"""The simplest reason why a cell is safe or mined.

A player is taken to see one thing unaided: the mines round a number that has no other covered cells.
Whatever else a proof leans on is part of it, so a number that is met by a mine from a 1-2 is a 1-2.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from heapq import nsmallest
from itertools import filterfalse

from core.grid import Cell
from core.masks import places_of
from core.position import Position
from core.solver.budget import Budget, OutOfBudget
from core.solver.probability import Analysis, analyse
from core.solver.proofs.chains import Claim, walk_through
from core.solver.proofs.clues import Clue, View
from core.solver.proofs.mine_count import MOST_SETTLED, by_all_cases, by_total
from core.solver.proofs.patterns import NOTHING, Deduction, alone, cells_of, follow_ups, glances
from core.solver.proofs.proof import Pattern, Proof
from core.symbols import COVERED

_ENOUGH_CLUES = 1500  # on a huge board, a pattern nearby beats an easier one many screens away
_MOST_CHAINS = 40

_Deductions = list[Deduction]


class Prover:
    """Shares the work of several proofs in one position. Give it the `analysis` if that is at hand.

    >>> proof = Prover(Position(["#####", "11211"], mines=2)).simplest()
    >>> proof.pattern.value, str(proof.cell)
    ('1-1', '1C')
    """

    def __init__(
        self, position: Position, budget: Budget | None = None, analysis: Analysis | None = None
    ) -> None:
        self._position, self._budget, self._analysis = position, budget or Budget(), analysis

    def simplest(self, near: Cell | None = None) -> Proof | None:
        """Return the simplest proof that some cell is safe, or None if none is or the budget runs out.

        Among equals it takes the one nearest to `near`, or else the first in reading order.
        """
        with suppress(OutOfBudget):
            view = self._view
            place = view.nearest(view.plainly_safe, near)
            if place is not None:
                return self.prove(view.cell(place))
            if steps := self._any_pattern(near) or self._the_hard_way(self._safe_cells(near), near=near):
                safe, _ = _conclusions(steps)
                return self._proof(steps, min(view.inside(safe), key=lambda at: view.remoteness(at, near)))
        return None

    def prove(self, cell: Cell) -> Proof | None:
        """Return the simplest proof that this covered cell is safe, or mined, if the budget finds one."""
        if not self._position.grid.holds(cell) or self._position[cell] != COVERED:
            return None
        with suppress(OutOfBudget):
            place = self._view.place(cell)
            steps = self._by_one_number(place) or self._pattern_for(place)
            if not steps and (chance := self._analysed().chance(cell)) in (0, 1):
                steps = self._the_hard_way([cell], mined=chance == 1)
            if steps:
                return self._proof(steps, place)
        return None

    def is_plain_mine(self, cell: Cell) -> bool:
        """Whether the position gives this mine, or a single number shows it."""
        return self._view.mines[self._view.place(cell)] == "1"

    @cached_property
    def _view(self) -> View:
        return View(self._position, self._budget)

    def _analysed(self) -> Analysis:
        if self._analysis is None:
            # An analysis may use up all that it is given, so keep some back for the proof.
            share = Budget(self._budget.left * 2 // 3, self._budget.watch)
            self._budget.left -= share.left
            self._analysis = analyse(self._position, budget=share)
            self._budget.left += max(share.left, 0)
        return self._analysis

    def _safe_cells(self, near: Cell | None) -> Sequence[Cell]:
        safe = self._analysed().safe
        if len(safe) <= MOST_SETTLED:
            return safe
        start = max(bisect_left(safe, near or (0, 0)) - MOST_SETTLED // 2, 0)
        return safe[start : start + MOST_SETTLED]

    def _by_one_number(self, place: int) -> _Deductions | None:
        view = self._view
        if view.mines[place] == "1":
            return [self._plain_mines({place})[0]]
        options = filter(None, map(alone, view.clues_on([place])))
        best = min(options, key=lambda step: (len(self._taken_off([step])), -len(step.safe)), default=None)
        return [best] if best else None

    def _any_pattern(self, near: Cell | None) -> _Deductions | None:
        options: list[_Deductions] = []
        seen = 0
        with suppress(OutOfBudget):
            for square in self._view.squares(near):
                for first in self._glances(square):
                    is_enough = self._view.inside(first.safe)
                    options += [[first]] if is_enough else self._with_follow_ups(first, wanted=None)
                seen += len(square)
                if options and seen >= _ENOUGH_CLUES:
                    break

        def order(steps: _Deductions) -> tuple[object, ...]:
            return self._effort(steps), min(self._view.remoteness(place, near) for place in steps[-1].safe)

        return min(options, key=order, default=None)

    def _pattern_for(self, place: int) -> _Deductions | None:
        clues = self._view.clues_on([place])
        for _ in range(2):  # out to the heavy number of a pair whose light one settles a cell beside these
            clues = self._view.clues_on(cells_of(clues))
        options: list[_Deductions] = []
        for first in self._glances(clues):
            options += [[first]] if place in first.settled else self._with_follow_ups(first, wanted=place)
        return min(options, key=self._effort, default=None)

    def _glances(self, clues: list[Clue]) -> Iterator[Deduction]:
        for clue in clues:
            self._budget.spend(10 + 3 * len(clue.cells))
            yield from glances(self._view, clue)

    def _with_follow_ups(self, first: Deduction, wanted: int | None) -> list[_Deductions]:
        """Two steps that end in the `wanted` cell, or else in any safe one."""
        self._budget.spend(30)
        seconds = follow_ups(self._view, first)
        if wanted is None:
            return [[first, second] for second in seconds if self._view.inside(second.safe)]
        return [[first, second] for second in seconds if wanted in second.settled]

    def _the_hard_way(
        self, cells: Iterable[Cell], *, mined: bool = False, near: Cell | None = None
    ) -> _Deductions | None:
        """A chain or a mine count for one of `cells`, which are known to be `mined` or safe."""
        view, budget = self._view, self._budget
        places = frozenset(map(view.place, cells))
        if not places:
            return None
        touching = (place for place in places if view.around(place, view.live))
        best: tuple[list[Clue], int] | None = None
        try:
            for place in nsmallest(_MOST_CHAINS, touching, key=lambda place: view.remoteness(place, near)):
                most = len(best[0]) - 1 if best else None
                if chain := Claim(view, place, mined, budget).fewest_clues(most):
                    best = chain, place
        except OutOfBudget:
            if best is None:
                raise
        if best:
            return walk_through(*best, mined)
        if not view.has_total:
            return None
        return [by_total(view, places, mined, budget) or by_all_cases(view, places, mined, budget)]

    def _effort(self, steps: _Deductions) -> tuple[int, int, bool]:
        return _pattern_of(steps).difficulty, len(steps), bool(self._taken_off(steps))

    def _taken_off(self, steps: _Deductions) -> set[int]:
        """Return the known mines that these steps take off their numbers."""
        view = self._view
        return {mine for step in steps for at in step.places for mine in view.around(at, view.mines)}

    def _plain_mines(self, mines: set[int]) -> _Deductions:
        """A few full numbers that between them touch all of `mines`."""
        view, found = self._view, []
        while mines:
            touched = {at: view.around(at, view.mines) for at in view.around(min(mines), view.full)}
            clues = [Clue(at, len(cells), frozenset(cells)) for at, cells in touched.items()]
            best = min(clues, key=lambda clue: (-len(clue.cells & mines), clue.need))
            shown = frozenset(filterfalse(view.is_given, best.cells))
            found.append(Deduction(Pattern.ONE_NUMBER, "alone", (best,), mined=shown))
            mines = mines - best.cells
        return found

    def _proof(self, steps: _Deductions, place: int) -> Proof:
        view, pattern = self._view, _pattern_of(steps)
        steps = [*steps[:-1], steps[-1]._replace(safe=view.inside(steps[-1].safe))]
        safe, mined = _conclusions(steps)
        if pattern is Pattern.MINE_COUNT:
            known, groundwork = set(places_of("1", view.mines)), []
        else:
            known = self._taken_off(steps) - mined
            groundwork = self._plain_mines({mine for mine in known if not view.is_given(mine)})
        return Proof(
            pattern=pattern,
            cell=view.cell(place),
            safe=view.cells(view.inside(safe)),
            mined=view.cells(view.inside(mined)),
            numbers=view.cells({at for step in steps for at in step.places}),
            known_mines=view.cells(known),
            steps=tuple(step.as_step(view.cell) for step in steps),
            groundwork=tuple(
                step._replace(mined=step.mined & known).as_step(view.cell) for step in groundwork
            ),
        )


def _pattern_of(steps: _Deductions) -> Pattern:
    """A pattern keeps its name when one number finishes it off."""
    first, *rest = steps
    if not rest and first.rule != "cases":
        return first.pattern
    if len(rest) == 1 and rest[0].rule == "alone" and first.pattern.is_named:
        return first.pattern
    numbers = {place for step in steps for place in step.places}
    return Pattern.TWO_NUMBERS if len(numbers) == 2 else Pattern.CHAIN


def _conclusions(steps: _Deductions) -> tuple[frozenset[int], frozenset[int]]:
    """Return the safe cells and the mined ones. Nothing that follows from a false supposition counts."""
    if steps[0].rule == "suppose":
        return steps[0].mined, steps[0].safe
    return NOTHING.union(*(step.safe for step in steps)), NOTHING.union(*(step.mined for step in steps))
