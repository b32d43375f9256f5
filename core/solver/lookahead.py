"""Ranking guesses by what each number that they might show would lead to."""

from collections.abc import Iterator
from heapq import nsmallest
from itertools import groupby, islice

from core.solver.outlook import Outcome, Outlook
from core.solver.planes import equal, indices

_CANDIDATES = 8
_REACH = 0.87
_CERTAIN = 1 - 1e-12


class Lookahead:
    def __init__(self, outlook: Outlook, bonuses: dict[int, float]) -> None:
        self._outlook, self._bonuses = outlook, bonuses
        self._dead = dead_cells(outlook)
        self._living = sorted(
            (chance, cell) for cell, chance in outlook.chances.items() if cell not in self._dead
        )

    def candidates(self) -> list[int]:
        """The cells that are worth a close look, the most promising first."""
        outlook = self._outlook
        cells = [cell for _, cell in self._living] + list(_interior_cells(outlook))
        safeties = {cell: 1 - outlook.chance(cell) + self._bonuses.get(cell, 0.0) for cell in cells}
        least = max(safeties.values(), default=0.0) * 0.8
        ranked = sorted(
            (-round(safety * self._promise(cell), 9), cell)
            for cell, safety in safeties.items()
            if safety > least
        )
        near = (pair for pair in ranked if pair[0] < ranked[0][0] * _REACH)
        distinct = (
            cell for _, alike in groupby(near, key=lambda pair: pair[0]) for _, cell in islice(alike, 2)
        )
        return list(islice(distinct, _CANDIDATES))

    def _promise(self, cell: int) -> float:
        outlook = self._outlook
        frontier_clear = interior_clear = 1.0
        for other in outlook.around(cell):
            if other in outlook.chances:
                frontier_clear *= 1 - outlook.chances[other]
            else:
                interior_clear *= 1 - outlook.interior_chance
        return 1 + interior_clear * (0.07 + 0.1 * frontier_clear)

    def worth(self, cell: int, to_beat: float) -> float:
        outlook = self._outlook
        around = outlook.around(cell)
        supposition = outlook.suppose([(around, 0), ((cell,), 0)])
        unseen = 1 - outlook.chance(cell)
        worth = unseen + 0.9 * self._bonuses.get(cell, 0.0)
        for mines in range(len(around) + 1):
            if unseen < 1e-4 or worth < to_beat:
                break
            if outcome := supposition.outcome(mines):
                unseen -= outcome.likelihood
                worth -= outcome.likelihood * self._loss(cell, outcome)
        return worth

    def _loss(self, guess: int, outcome: Outcome) -> float:
        outlook, chances = self._outlook, outcome.chances
        stall, risks = 1.0, [outcome.interior_chance] * 2
        safe = 0
        for cell, chance in chances.items():
            if cell in self._dead or cell == guess:
                continue
            if chance:
                risks.append(chance)
                continue
            clear = 1.0
            for other in outlook.around(cell):
                risk = (
                    chances[other]
                    if other in chances
                    else outlook.chances.get(other, outcome.interior_chance)
                )
                if risk < _CERTAIN:
                    clear *= 1 - risk
            if clear < 1:
                stall *= 1 - clear
                safe += 1
        risks += islice((chance for chance, cell in self._living if cell not in chances), 2)
        first, second = nsmallest(2, risks)
        return 0.5 * stall * second + 0.5**safe * (0.5 * first + 0.02)


def dead_cells(outlook: Outlook) -> set[int]:
    """Frontier cells whose number is known already: they see no unknown cell but the rest of one constraint."""
    dead = set()
    for component in outlook.components:
        outlook.budget.spend(3 * len(component))
        for cells, _ in component:
            for cell in cells:
                around = outlook.around(cell)
                if not around or (len(around) == len(cells) - 1 and set(around).issubset(cells)):
                    dead.add(cell)
    return dead


def _interior_cells(outlook: Outlook) -> Iterator[int]:
    """Those beside the frontier. The rest differ only in how many neighbours they have, so a few will do."""
    frame, interior, unknown = outlook.frame, outlook.interior, outlook.known.unknown
    beside = interior & frame.spread(unknown ^ interior)
    yield from indices(beside)
    deep, counts = interior ^ beside, frame.count_around(unknown)
    for count in range(1, 9):
        wanted = (deep * (count & 1), deep * (count >> 1 & 1), deep * (count >> 2 & 1), deep * (count >> 3))
        yield from islice(indices(equal(counts, wanted, deep)), 2)
