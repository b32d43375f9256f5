"""The placements of mines in one component: which there are, and one of them drawn evenly.

A set of mine counts is an integer with a bit for each count, so a shift adds a mine to them all.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from heapq import heappop, heappush
from typing import NamedTuple

from core.fairness.chance import Chance
from core.solver.budget import Budget

_FIELD = 5  # bits of a state for one demand: the mines that it has so far, under a guard bit
_GUARD = 16

_Edge = tuple[int, int, int]  # the state before a cell, the state after it, and 1 if it is a mine


class Demand(NamedTuple):
    """These cells, by index, hold from `fewest` to `most` mines. A number makes one, and so does a ruling."""

    cells: tuple[int, ...]
    fewest: int
    most: int


class _Step(NamedTuple):
    """What one cell does to a state, with a field for each demand on it."""

    mine: int  # added if the cell is a mine
    excess: int  # added, it raises the guard of a demand with too many mines
    enough: int  # added, it raises the guard of a demand that can still be met
    guards: int
    finished: int  # the fields that are free again after this cell


class Component:
    """Visits the cells in turn. Placements that leave the same demands open merge into one state."""

    def __init__(self, demands: Sequence[Demand], budget: Budget) -> None:
        self.cells = _narrow_order(demands)
        self._budget = budget
        self._edges: list[list[_Edge]] = []
        self._reached = [{0: 1}]  # before each cell, the mine counts that lead to each state
        for step in _steps(self.cells, demands):
            edges, reached = [], dict[int, int]()
            for before, counts in self._reached[-1].items():
                for mine, state in ((0, before), (1, before + step.mine)):
                    if (state + step.enough) & ~(state + step.excess) & step.guards == step.guards:
                        after = state & ~step.finished
                        edges.append((before, after, mine))
                        reached[after] = reached.get(after, 0) | counts << mine
            self._edges.append(edges)
            self._reached.append(reached)
            # This pays for a deal as well, so that a position that gets a ruling can get its deal.
            budget.spend(8 + len(edges) + sum(map(int.bit_count, reached.values())))
        self.totals = self._reached[-1][0]

    def proven(self, totals: int) -> tuple[list[int], list[int]]:
        """Return the safe cells and the mined ones, if the component holds one of these totals."""
        safe, mined, wanted = [], [], {0: totals}
        for place in reversed(range(len(self.cells))):
            self._budget.check()
            reached, earlier = self._reached[place], dict[int, int]()
            can_be = [False, False]  # safe, and mined
            for before, after, mine in self._edges[place]:
                if counts := wanted.get(after, 0) >> mine & reached[before]:
                    earlier[before] = earlier.get(before, 0) | counts
                    can_be[mine] = True
            if not can_be[1]:
                safe.append(self.cells[place])
            elif not can_be[0]:
                mined.append(self.cells[place])
            wanted = earlier
        return safe, mined

    @property
    def ways(self) -> dict[int, int]:
        """The number of placements for each total."""
        return dict(sorted(self._ways[-1][0].items()))

    def draw(self, mines: int, chance: Chance) -> list[int]:
        """Return the mined cells of one placement with this total. Each is as likely as any other."""
        mined, state = [], 0
        for place in reversed(range(len(self.cells))):
            self._budget.check()
            edges = sorted((mine, before) for before, after, mine in self._edges[place] if after == state)
            weights = [self._ways[place][before].get(mines - mine, 0) for mine, before in edges]
            mine, state = edges[chance.pick(weights)]
            if mine:
                mined.append(self.cells[place])
                mines -= 1
        return mined

    @cached_property
    def _ways(self) -> list[dict[int, dict[int, int]]]:
        """Before each cell, the number of placements by state and by their mines."""
        layers = [{0: {0: 1}}]
        for edges in self._edges:
            self._budget.check()
            layer: dict[int, dict[int, int]] = {}
            for before, after, mine in edges:
                ways = layer.setdefault(after, {})
                for mines, more in layers[-1][before].items():
                    ways[mines + mine] = ways.get(mines + mine, 0) + more
            layers.append(layer)
        return layers


def components(demands: Sequence[Demand], budget: Budget) -> list[Component]:
    """Count each group of demands that share cells. The order that they are given in plays no part."""
    demands = sorted(demands)
    touching = _touching(demands)
    found, taken = [], set[int]()
    for first in range(len(demands)):
        if first not in taken:
            taken.add(first)
            group = [first]
            for number in group:
                budget.spend(8)
                others = {other for cell in demands[number].cells for other in touching[cell]} - taken
                taken |= others
                group += sorted(others)
            found.append(Component([demands[number] for number in group], budget))
    return found


def _touching(demands: Sequence[Demand]) -> dict[int, list[int]]:
    touching: dict[int, list[int]] = {}
    for number, demand in enumerate(demands):
        for cell in demand.cells:
            touching.setdefault(cell, []).append(number)
    return touching


def _narrow_order(demands: Sequence[Demand]) -> list[int]:
    """Order the cells so that few demands are open at once: next comes the one with the fewest to go."""
    touching = _touching(demands)
    to_go = [len(demand.cells) for demand in demands]
    order = []
    waiting = [(0, 1 - len(demands))]  # the last in breadth-first order lies at a far end
    while waiting:
        for cell in demands[-heappop(waiting)[1]].cells:
            if cell in touching:
                order.append(cell)
                for number in touching.pop(cell):
                    to_go[number] -= 1
                    heappush(waiting, (to_go[number], -number))
    return order


def _steps(cells: list[int], demands: Sequence[Demand]) -> Iterator[_Step]:
    """A demand has a field only while it is open, so a state stays short however long the component is."""
    touching = _touching(demands)
    to_go = [len(demand.cells) for demand in demands]
    units: dict[int, int] = {}  # the lowest bit of each open demand's field
    spare: list[int] = []
    for cell in cells:
        mine = excess = enough = finished = 0
        for number in touching[cell]:
            if number not in units:
                units[number] = spare.pop() if spare else 1 << _FIELD * len(units)
            to_go[number] -= 1
            unit, demand = units[number], demands[number]
            mine += unit
            excess += unit * (_GUARD - 1 - demand.most)
            enough += unit * (_GUARD - max(demand.fewest - to_go[number], 0))
        for number in touching[cell]:
            if not to_go[number]:
                spare.append(units.pop(number))
                finished += spare[-1] * (_GUARD - 1)
        yield _Step(mine, excess, enough, mine * _GUARD, finished)
