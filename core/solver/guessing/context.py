"""A position with no safe cell, and what its chances would be if something more were known."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from math import exp, lgamma, log
from operator import mul
from typing import NamedTuple

from core.budget import Budget
from core.solver.counting.components import ComponentCounter, TooHard, Unsatisfiable, counting_order
from core.solver.counting.constraints import Constraint, split_into_components
from core.solver.counting.odds import MineOdds
from core.solver.counting.weighing import convolve, count_bits
from core.solver.guessing.tuning import TUNING, Tuning

_MAX_COMPONENTS = 30
_MAX_BITS = 600
_SMALL_INTERIOR = 30  # cells; with no more than this, the mine count ties the components closely together


class HypothesisOutcome(NamedTuple):
    """How likely a hypothesis is, and the chances of a mine if it holds.

    `chances` has only the frontier cells that are affected. A chance of 1 may be slightly off by rounding.
    """

    likelihood: float
    chances: dict[int, float]
    interior_chance: float
    interior_size: int  # the cells that are still interior


class GuessContext:
    """What the guessing code needs of an exactly counted position. Cells are indices into its frame.

    Raises `TooHard` if the position has to be counted again and that fails.
    """

    def __init__(self, odds: MineOdds, budget: Budget, tuning: Tuning = TUNING) -> None:
        if len(odds.chances) != (odds.known.unknown ^ odds.known.interior).bit_count():
            odds = MineOdds(replace(odds.known), budget)  # without the mines that counting proved
            if odds.estimate:
                raise TooHard
        self.known = odds.known
        self.budget = budget
        self.tuning = tuning
        self.frame = odds.known.frame
        self.components = odds.components
        self.tallies = odds.tallies
        self.chances = odds.chances
        self.interior_chance = odds.interior_chance
        self.interior = self.known.interior
        self.interior_size = self.interior.bit_count()
        self.mines = self.known.mines_left
        self.unknown = self.frame.digits(self.known.unknown)
        self.component_of: dict[int, int] = {}  # each frontier cell's component
        for number, tally in enumerate(self.tallies):
            budget.spend(len(tally.boxes))
            self.component_of.update({cell: number for box in tally.boxes for cell in box})
        self._neighbours_cache: dict[int, tuple[int, ...]] = {}
        self._totals_cache: dict[frozenset[int], tuple[int, list[float]]] = {}

    def chance(self, cell: int) -> float:
        """Return the chance of a mine in an unknown cell."""
        return self.chances.get(cell, self.interior_chance)

    def unknown_neighbours(self, cell: int) -> tuple[int, ...]:
        """Return the cell's unknown neighbours."""
        if cell not in self._neighbours_cache:
            unknown = self.unknown
            steps = self.frame.steps
            self._neighbours_cache[cell] = tuple(
                [cell + step for step in steps if unknown[cell + step] == "1"]
            )
        return self._neighbours_cache[cell]

    @cached_property
    def is_small(self) -> bool:
        """Whether the position is small enough to test hypotheses quickly, with counts that fit a float."""
        return len(self.tallies) <= _MAX_COMPONENTS and count_bits(self.tallies) <= _MAX_BITS

    @cached_property
    def log_layouts(self) -> float:
        """The logarithm of how many layouts fit."""
        fewest, ways = self.totals_without(frozenset())
        left = self.mines - fewest
        logs = [
            log(count) + _log_comb(self.interior_size, left - more)
            for more, count in enumerate(ways)
            if count
        ]
        top = max(logs)
        return top + log(sum(exp(each - top) for each in logs))

    def totals_without(self, left_out: frozenset[int]) -> tuple[int, list[float]]:
        """Return the fewest mines in the other components, and the placements for each total from there."""
        if left_out not in self._totals_cache:
            fewest = 0
            ways = [1.0]
            for number, tally in enumerate(self.tallies):
                if number not in left_out:
                    fewest += tally.fewest
                    ways = convolve(tally.ways, ways)
            self.budget.spend(2 + len(self.tallies) * len(ways) // 4)
            self._totals_cache[left_out] = fewest, ways
        return self._totals_cache[left_out]


class Hypothesis:
    """A position with extra constraints assumed. Only the components that they touch are counted again."""

    def __init__(self, context: GuessContext, constraints: Sequence[Constraint]) -> None:
        self._context = context
        cells = {cell for group, _ in constraints for cell in group}
        touched = {context.component_of[cell] for cell in cells if cell in context.component_of}
        if context.interior_size <= _SMALL_INTERIOR:
            touched.update(number for number, tally in enumerate(context.tallies) if len(tally.ways) > 1)
        self._interior_size = context.interior_size - sum(cell not in context.component_of for cell in cells)
        self._others = context.totals_without(frozenset(touched))
        joined = [*constraints, *_flatten(context.components[number] for number in sorted(touched))]
        ordered = _flatten(map(counting_order, split_into_components(joined, context.budget)))
        self._counter = ComponentCounter(ordered)
        self._first = ordered.index(constraints[0])
        self._weights_cache: dict[int, tuple[float, float]] = {}

    def outcome(self, more: int = 0) -> HypothesisOutcome | None:
        """Return what follows if the first constraint needs `more` extra mines, or None if that cannot be."""
        try:
            tally = self._counter.tally(self._context.budget, self._counter.start_with(self._first, more))
        except Unsatisfiable:
            return None
        totals = range(tally.fewest, tally.fewest + len(tally.ways))
        weights, interior_mines = zip(*map(self._weight, totals), strict=True)
        likelihood = sum(map(mul, tally.ways, weights))
        if not likelihood:
            return None
        chances = tally.chances([weight / likelihood for weight in weights])
        interior_chance = 1.0
        if self._interior_size:
            interior_chance = sum(map(mul, tally.ways, interior_mines)) / (likelihood * self._interior_size)
        return HypothesisOutcome(likelihood, chances, interior_chance, self._interior_size)

    def _weight(self, mines: int) -> tuple[float, float]:
        """Return the chance of one placement of so many mines, and that times the interior's mean mines."""
        if mines not in self._weights_cache:
            fewest, ways = self._others
            left = self._context.mines - mines - fewest
            scale = self._context.log_layouts
            weight = interior_mines = 0.0
            for count in ways:
                if count:
                    share = count * exp(min(_log_comb(self._interior_size, left) - scale, 0))
                    weight += share
                    interior_mines += share * left
                left -= 1
            self._weights_cache[mines] = weight, interior_mines
        return self._weights_cache[mines]


def _log_comb(cells: int, mines: int) -> float:
    """Return the logarithm of `comb(cells, mines)`, which is minus infinity where there is no way."""
    if not 0 <= mines <= cells:
        return float("-inf")
    return lgamma(cells + 1) - lgamma(mines + 1) - lgamma(cells - mines + 1)


def _flatten(components: Iterable[list[Constraint]]) -> list[Constraint]:
    return [constraint for component in components for constraint in component]
