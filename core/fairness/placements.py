"""Counts and draws the placements of mines in a component, which is a group of cells linked by numbers.

A set of mine counts is an integer with a bit for each count: 0b0110 is 1 or 2 mines, and shifting it left
by one adds a mine to both.

A state packs a 5-bit counter for each constraint that is partly decided: its mines so far. The fifth bit,
worth 16, is a guard that tests all the counters in one addition. For a constraint of at most 2 mines, adding
13 leaves the guard clear at 2 mines (15), and sets it at 3 (16).
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from heapq import heappop, heappush
from typing import NamedTuple

from core.budget import Budget
from core.fairness.weighted_rng import WeightedRng

_COUNTER_BITS = 5
_GUARD = 16

_Transition = tuple[int, int, int]  # the state before a cell, the state after it, and 1 if it is a mine


class MineRange(NamedTuple):
    """A constraint from a number or a ruling: these cells, by index, hold from `fewest` to `most` mines."""

    cells: tuple[int, ...]
    fewest: int
    most: int


class _CellEffect(NamedTuple):
    """What one cell does to a state. Each value has a part in the counter of every constraint on the cell."""

    mine: int  # added if the cell is a mine
    excess: int  # adding this sets the guard of a constraint with too many mines
    enough: int  # adding this sets the guard of a constraint that can still get enough
    guards: int
    finished: int  # the counters that are free again after this cell


class Placements:
    """Every way to place mines in one component, as a graph with a layer for each of its `cells` in turn.

    Placements that leave the same counters merge into one state. `totals` is the set of possible mine counts.
    """

    def __init__(self, constraints: Sequence[MineRange], budget: Budget) -> None:
        self.cells = _narrow_order(constraints)
        self._budget = budget
        self._transitions: list[list[_Transition]] = []
        self._reached = [{0: 1}]  # before each cell, the set of mine counts that lead to each state
        for effect in _cell_effects(self.cells, constraints):
            transitions = []
            reached: dict[int, int] = {}
            for before, counts in self._reached[-1].items():
                for mine, state in ((0, before), (1, before + effect.mine)):
                    satisfiable = (state + effect.enough) & ~(state + effect.excess) & effect.guards
                    if satisfiable == effect.guards:
                        after = state & ~effect.finished
                        transitions.append((before, after, mine))
                        reached[after] = reached.get(after, 0) | (counts << mine)
            self._transitions.append(transitions)
            self._reached.append(reached)
            # This pays for a deal as well, so that a position that gets a ruling can get its deal.
            budget.spend(8 + len(transitions) + sum(map(int.bit_count, reached.values())))
        self.totals = self._reached[-1][0]

    def certain_cells(self, totals: int) -> tuple[list[int], list[int]]:
        """Return the cells that must be safe and those that must be mines, given a set of allowed totals."""
        safe = []
        mined = []
        finishing = {0: totals}  # for each state, the mine counts so far that can end in an allowed total
        for layer in reversed(range(len(self.cells))):
            self._budget.check()
            reached = self._reached[layer]
            earlier: dict[int, int] = {}
            possible = [False, False]
            for before, after, mine in self._transitions[layer]:
                counts = (finishing.get(after, 0) >> mine) & reached[before]
                if counts:
                    earlier[before] = earlier.get(before, 0) | counts
                    possible[mine] = True
            can_be_safe, can_be_mine = possible
            if not can_be_mine:
                safe.append(self.cells[layer])
            elif not can_be_safe:
                mined.append(self.cells[layer])
            finishing = earlier
        return safe, mined

    @property
    def ways(self) -> dict[int, int]:
        """The number of placements for each total."""
        return dict(sorted(self._ways[-1][0].items()))

    def draw(self, mines: int, rng: WeightedRng) -> list[int]:
        """Return the mined cells of a random placement with this total. Each is as likely as any other."""
        mined = []
        state = 0
        for layer in reversed(range(len(self.cells))):
            self._budget.check()
            ways_in = sorted(
                (mine, before) for before, after, mine in self._transitions[layer] if after == state
            )
            weights = [self._ways[layer][before].get(mines - mine, 0) for mine, before in ways_in]
            mine, state = ways_in[rng.pick(weights)]
            if mine:
                mined.append(self.cells[layer])
                mines -= 1
        return mined

    @cached_property
    def _ways(self) -> list[dict[int, dict[int, int]]]:
        """The number of placements of the cells so far, as `_ways[layer][state][mines]`."""
        layers = [{0: {0: 1}}]
        for transitions in self._transitions:
            self._budget.check()
            layer: dict[int, dict[int, int]] = {}
            for before, after, mine in transitions:
                ways = layer.setdefault(after, {})
                for mines, more in layers[-1][before].items():
                    ways[mines + mine] = ways.get(mines + mine, 0) + more
            layers.append(layer)
        return layers


def placements_by_component(constraints: Sequence[MineRange], budget: Budget) -> list[Placements]:
    """Return the placements for each group of constraints that share cells, whatever order they come in."""
    constraints = sorted(constraints)
    by_cell = _constraints_by_cell(constraints)
    found = []
    visited: set[int] = set()
    for first in range(len(constraints)):
        if first in visited:
            continue
        visited.add(first)
        group = [first]
        for index in group:  # a breadth-first search: the list grows as it is read
            budget.spend(8)
            others = {other for cell in constraints[index].cells for other in by_cell[cell]} - visited
            visited |= others
            group += sorted(others)
        found.append(Placements([constraints[index] for index in group], budget))
    return found


def _constraints_by_cell(constraints: Sequence[MineRange]) -> dict[int, list[int]]:
    """Return for each cell the indices of the constraints on it."""
    by_cell: dict[int, list[int]] = {}
    for index, constraint in enumerate(constraints):
        for cell in constraint.cells:
            by_cell.setdefault(cell, []).append(index)
    return by_cell


def _narrow_order(constraints: Sequence[MineRange]) -> list[int]:
    """Return the cells in an order that leaves few constraints partly decided at once.

    The constraint with the fewest cells to go is always finished next. Among equals it is the latest.
    """
    unvisited = _constraints_by_cell(constraints)
    to_go = [len(constraint.cells) for constraint in constraints]
    order = []
    last = len(constraints) - 1  # they are in breadth-first order, so the last lies at a far end
    heap = [(0, -last)]
    while heap:
        _, negated_index = heappop(heap)
        for cell in constraints[-negated_index].cells:
            if cell in unvisited:
                order.append(cell)
                for index in unvisited.pop(cell):
                    to_go[index] -= 1
                    heappush(heap, (to_go[index], -index))
    return order


def _cell_effects(cells: list[int], constraints: Sequence[MineRange]) -> Iterator[_CellEffect]:
    """Yield each cell's effect on a state. Counters are used again, so a state stays short."""
    by_cell = _constraints_by_cell(constraints)
    to_go = [len(constraint.cells) for constraint in constraints]
    units: dict[int, int] = {}  # the lowest bit of each partly decided constraint's counter
    free_units: list[int] = []
    for cell in cells:
        mine = excess = enough = finished = 0
        for index in by_cell[cell]:
            if index not in units:
                units[index] = free_units.pop() if free_units else 1 << (_COUNTER_BITS * len(units))
            to_go[index] -= 1
            unit = units[index]
            constraint = constraints[index]
            needed_by_now = max(constraint.fewest - to_go[index], 0)
            mine += unit
            excess += unit * (_GUARD - 1 - constraint.most)
            enough += unit * (_GUARD - needed_by_now)
        for index in by_cell[cell]:
            if not to_go[index]:
                unit = units.pop(index)
                free_units.append(unit)
                finished += unit * (_GUARD - 1)
        yield _CellEffect(mine, excess, enough, mine * _GUARD, finished)
