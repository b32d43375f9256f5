"""Which cells are worth a close look as a guess."""

from collections.abc import Iterator
from itertools import groupby, islice
from math import prod

from core.solver.counting.planes import equal, indices
from core.solver.guessing.outlook import Outlook

_MOST_ALIKE = 2
_ZERO_APPEAL = 0.1
_INTERIOR_APPEAL = 0.07


class Candidates:
    """The living cells: those whose number could tell something."""

    def __init__(self, outlook: Outlook) -> None:
        self._outlook = outlook
        self.dead = _dead_cells(outlook)
        self.frontier = [cell for cell in outlook.chances if cell not in self.dead]
        self.interior = list(_interior_cells(outlook))
        self._appeals: dict[int, float] = {}

    def appeal_of(self, cell: int) -> float:
        """Return a factor a little over 1, which is higher where the cell is likelier to show a zero."""
        if cell not in self._appeals:
            self._outlook.budget.spend(5)
            clear = prod([1 - self._outlook.chance(other) for other in self._outlook.around(cell)])
            self._appeals[cell] = 1 + _ZERO_APPEAL * clear
        return self._appeals[cell]

    def _promise(self, cell: int, bonus: float) -> float:
        outlook = self._outlook
        # With no mine among its interior neighbours, a number bears wholly on the frontier.
        interior_neighbours = sum([other not in outlook.chances for other in outlook.around(cell)])
        clear = (1 - outlook.interior_chance) ** interior_neighbours
        return (1 - outlook.chance(cell) + bonus) * (self.appeal_of(cell) + _INTERIOR_APPEAL * clear)

    def shortlist(self, bonuses: dict[int, float]) -> list[int]:
        """Return the cells worth a look, the most promising first. `bonuses` add to the cells' safety."""
        tuning = self._outlook.tuning
        cells = (*self.frontier, *self.interior)
        ranked = sorted((-round(self._promise(cell, bonuses.get(cell, 0.0)), 9), cell) for cell in cells)
        near = (pair for pair in ranked if pair[0] <= ranked[0][0] * tuning.reach)
        groups = groupby(near, key=lambda pair: pair[0])
        varied = (cell for _, alike in groups for _, cell in islice(alike, _MOST_ALIKE))
        return list(islice(varied, tuning.shortlist))


def _dead_cells(outlook: Outlook) -> set[int]:
    """A dead cell's number is known already: it sees no unknown cell, or just the rest of one constraint."""
    dead = set()
    for component in outlook.components:
        outlook.budget.spend(4 * len(component))
        for cells, _ in component:
            for cell in cells:
                around = outlook.around(cell)
                if not around or (len(around) == len(cells) - 1 and set(around).issubset(cells)):
                    dead.add(cell)
    return dead


def _interior_cells(outlook: Outlook) -> Iterator[int]:
    """Yield all beside the frontier, and a few of the rest, which differ only in their neighbour counts."""
    frame, interior, unknown = outlook.frame, outlook.interior, outlook.known.unknown
    beside = interior & frame.spread(unknown ^ interior)
    yield from indices(beside)
    deep, counts = interior ^ beside, frame.count_around(unknown)
    for count in range(1, 9):
        wanted = (deep * (count & 1), deep * (count >> 1 & 1), deep * (count >> 2 & 1), deep * (count >> 3))
        yield from islice(indices(equal(counts, wanted, deep)), _MOST_ALIKE)
