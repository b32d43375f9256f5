"""Which cells are worth a close look as a guess."""

from collections.abc import Iterator
from itertools import groupby, islice
from math import prod

from core.bitboard import equal_counts, indices
from core.solver.guessing.context import GuessContext

_MAX_TIED = 2
_ZERO_BONUS = 0.1
_INTERIOR_BONUS = 0.07


class GuessCandidates:
    """The cells worth guessing.

    A `dead` cell is left out, since its number is known before it is revealed.
    """

    def __init__(self, context: GuessContext) -> None:
        self._context = context
        self.dead = _dead_cells(context)
        self.frontier = [cell for cell in context.chances if cell not in self.dead]
        self.interior = list(_interior_cells(context))
        self._zero_factors: dict[int, float] = {}

    def zero_factor(self, cell: int) -> float:
        """Return a factor a little over 1, which is higher where the cell is likelier to show a zero."""
        if cell not in self._zero_factors:
            self._context.budget.spend(5)
            no_mine_chance = prod(
                [1 - self._context.chance(other) for other in self._context.unknown_neighbours(cell)]
            )
            self._zero_factors[cell] = 1 + _ZERO_BONUS * no_mine_chance
        return self._zero_factors[cell]

    def _quick_score(self, cell: int, bonus: float) -> float:
        """Return a guess's safety plus `bonus`, raised a little if its number should tell much."""
        context = self._context
        # With no mine among its interior neighbours, a number bears wholly on the frontier.
        interior_neighbours = sum(
            [other not in context.chances for other in context.unknown_neighbours(cell)]
        )
        no_mine_chance = (1 - context.interior_chance) ** interior_neighbours
        return (1 - context.chance(cell) + bonus) * (
            self.zero_factor(cell) + _INTERIOR_BONUS * no_mine_chance
        )

    def shortlist(self, bonuses: dict[int, float]) -> list[int]:
        """Return the cells worth a close look, the best `_quick_score` first.

        `bonuses` add to their safety.
        """
        tuning = self._context.tuning
        cells = (*self.frontier, *self.interior)
        # The scores are negated, so that the best come first and ties are in reading order.
        ranked = sorted((-round(self._quick_score(cell, bonuses.get(cell, 0.0)), 9), cell) for cell in cells)
        near_best = (pair for pair in ranked if pair[0] <= ranked[0][0] * tuning.shortlist_cutoff)
        ties = groupby(near_best, key=lambda pair: pair[0])
        varied = (cell for _, tied in ties for _, cell in islice(tied, _MAX_TIED))
        return list(islice(varied, tuning.shortlist))


def _dead_cells(context: GuessContext) -> set[int]:
    """Return the cells whose number is known: their unknown neighbours are none, or one constraint's."""
    dead = set()
    for component in context.components:
        context.budget.spend(4 * len(component))
        for cells, _ in component:
            for cell in cells:
                around = context.unknown_neighbours(cell)
                if not around or (len(around) == len(cells) - 1 and set(around).issubset(cells)):
                    dead.add(cell)
    return dead


def _interior_cells(context: GuessContext) -> Iterator[int]:
    """Yield every interior cell beside the frontier, and a few deeper ones for each number of neighbours."""
    frame = context.frame
    interior = context.interior
    unknown = context.known.unknown
    beside_frontier = interior & frame.spread(unknown ^ interior)
    yield from indices(beside_frontier)
    deep = interior ^ beside_frontier
    neighbour_counts = frame.count_around(unknown)
    for count in range(1, 9):
        # These planes hold `count` in every deep cell: 5 is (deep, 0, deep, 0).
        wanted = (deep * (count & 1), deep * (count >> 1 & 1), deep * (count >> 2 & 1), deep * (count >> 3))
        yield from islice(indices(equal_counts(neighbour_counts, wanted, deep)), _MAX_TIED)
