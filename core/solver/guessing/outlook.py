"""A position with no safe cell, and what its chances would be if something more were known."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from math import exp, lgamma, log
from operator import mul
from typing import NamedTuple

from core.solver.budget import Budget
from core.solver.counting.components import Sweep, TooHard, Unsatisfiable, narrow_order
from core.solver.counting.constraints import Constraint, split
from core.solver.counting.survey import Survey
from core.solver.counting.weighing import convolve, count_bits
from core.solver.guessing.tuning import TUNING, Tuning

_MOST_COMPONENTS = 30
_MOST_BITS = 600
_TIGHT = 30  # with no more interior cells than this, the mine count ties the components closely together


class SupposedOutcome(NamedTuple):
    """`chances` are those of the frontier cells that are affected. A 1 may be rounded."""

    likelihood: float
    chances: dict[int, float]
    interior_chance: float
    room: int  # the cells that are still interior


class Outlook:
    """What the guessing code reads of an exact survey. Cells are indices into its frame."""

    def __init__(self, survey: Survey, budget: Budget, tuning: Tuning = TUNING) -> None:
        if len(survey.chances) != (survey.known.unknown ^ survey.known.interior).bit_count():
            survey = Survey(replace(survey.known), budget)  # without the mines that counting proved
            if survey.estimate:
                raise TooHard
        self.known, self.budget, self.tuning = survey.known, budget, tuning
        self.frame = survey.known.frame
        self.components, self.tallies = survey.components, survey.tallies
        self.chances, self.interior_chance = survey.chances, survey.interior_chance
        self.interior = self.known.interior
        self.room, self.mines = self.interior.bit_count(), self.known.mines_left
        self.unknown = self.frame.digits(self.known.unknown)
        self.owner: dict[int, int] = {}  # each frontier cell's component
        for number, tally in enumerate(self.tallies):
            budget.spend(len(tally.boxes))
            self.owner.update({cell: number for box in tally.boxes for cell in box})
        self._around: dict[int, tuple[int, ...]] = {}
        self._totals: dict[frozenset[int], tuple[int, list[float]]] = {}

    def chance(self, cell: int) -> float:
        return self.chances.get(cell, self.interior_chance)

    def around(self, cell: int) -> tuple[int, ...]:
        """The unknown neighbours."""
        if cell not in self._around:
            unknown, steps = self.unknown, self.frame.steps
            self._around[cell] = tuple([cell + step for step in steps if unknown[cell + step] == "1"])
        return self._around[cell]

    @cached_property
    def small(self) -> bool:
        """Whether suppositions are quick, and their counts fit a float."""
        return len(self.tallies) <= _MOST_COMPONENTS and count_bits(self.tallies) <= _MOST_BITS

    @cached_property
    def log_layouts(self) -> float:
        """The logarithm of how many layouts fit."""
        fewest, ways = self.totals_without(frozenset())
        left = self.mines - fewest
        logs = [log(count) + _log_choices(self.room, left - more) for more, count in enumerate(ways) if count]
        top = max(logs)
        return top + log(sum(exp(each - top) for each in logs))

    def totals_without(self, left_out: frozenset[int]) -> tuple[int, list[float]]:
        """The fewest mines in all the other components, and the placements for each total from there up."""
        if left_out not in self._totals:
            fewest, ways = 0, [1.0]
            for number, tally in enumerate(self.tallies):
                if number not in left_out:
                    fewest += tally.fewest
                    ways = convolve(tally.ways, ways)
            self.budget.spend(2 + len(self.tallies) * len(ways) // 4)
            self._totals[left_out] = fewest, ways
        return self._totals[left_out]


class Supposition:
    """An outlook with further constraints. Only the components that they touch are counted again."""

    def __init__(self, outlook: Outlook, constraints: Sequence[Constraint]) -> None:
        self._outlook = outlook
        cells = {cell for group, _ in constraints for cell in group}
        touched = {outlook.owner[cell] for cell in cells if cell in outlook.owner}
        if outlook.room <= _TIGHT:
            touched.update(number for number, tally in enumerate(outlook.tallies) if len(tally.ways) > 1)
        self._room = outlook.room - sum(cell not in outlook.owner for cell in cells)
        self._others = outlook.totals_without(frozenset(touched))
        joined = [*constraints, *_flat(outlook.components[number] for number in sorted(touched))]
        ordered = _flat(map(narrow_order, split(joined, outlook.budget)))
        self._sweep = Sweep(ordered)
        self._first = ordered.index(constraints[0])
        self._weights: dict[int, tuple[float, float]] = {}

    def outcome(self, more: int = 0) -> SupposedOutcome | None:
        """What follows if the first constraint needs `more` mines than it says. None if that cannot be."""
        try:
            tally = self._sweep.tally(self._outlook.budget, self._sweep.start_with(self._first, more))
        except Unsatisfiable:
            return None
        totals = range(tally.fewest, tally.fewest + len(tally.ways))
        weights, inside = zip(*map(self._weight, totals), strict=True)
        likelihood = sum(map(mul, tally.ways, weights))
        if not likelihood:
            return None
        chances = tally.chances([weight / likelihood for weight in weights])
        interior = sum(map(mul, tally.ways, inside)) / (likelihood * self._room) if self._room else 1.0
        return SupposedOutcome(likelihood, chances, interior, self._room)

    def _weight(self, mines: int) -> tuple[float, float]:
        """The chance of one placement of so many mines here, and that times the interior's mines."""
        if mines not in self._weights:
            fewest, ways = self._others
            left, scale = self._outlook.mines - mines - fewest, self._outlook.log_layouts
            weight = inside = 0.0
            for count in ways:
                if count:
                    share = count * exp(min(_log_choices(self._room, left) - scale, 0))
                    weight += share
                    inside += share * left
                left -= 1
            self._weights[mines] = weight, inside
        return self._weights[mines]


def _log_choices(cells: int, mines: int) -> float:
    if not 0 <= mines <= cells:
        return float("-inf")
    return lgamma(cells + 1) - lgamma(mines + 1) - lgamma(cells - mines + 1)


def _flat(components: Iterable[list[Constraint]]) -> list[Constraint]:
    return [constraint for component in components for constraint in component]
