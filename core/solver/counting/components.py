"""Counting the ways to place mines in one component, exactly, for each number of mines."""

from collections.abc import Sequence
from functools import lru_cache
from heapq import heappop, heappush
from itertools import combinations
from math import comb
from typing import NamedTuple

from core.solver.budget import Budget
from core.solver.counting.constraints import Constraint

Box = tuple[int, ...]  # cells that touch the same numbers, and so share one chance

_FIELD = 5  # bits of a state for one constraint: the mines that it still needs, under a guard bit
_GUARD = 16
_MOST_CONSTRAINTS = 1200
_MOST_STATES = 8000
_MOST_BITS = 900  # a count has to fit a float
_FEW_CELLS = 80  # up to here a bit a cell is a cheap enough bound on a count
_SHORT = 24  # constraints that are quick in any order
_CHOICES = [[(mines, comb(size, mines)) for mines in range(size + 1)] for size in range(9)]

_Edge = tuple[int, int, int, int, int]  # state before, state after, mines, ways to place them, counts so far


class TooHard(Exception):
    """This component would take more than its share of the budget."""


class Unsatisfiable(Exception):
    """No placement fits, and it showed at this constraint."""

    def __init__(self, constraint: Constraint) -> None:
        self.constraint = constraint


class Tally(NamedTuple):
    """`ways[k]` placements have `fewest + k` mines. Field `k` of `mines[b]` sums their mines in box `b`."""

    boxes: list[Box]
    fewest: int
    ways: list[int]
    mines: list[int]
    width: int  # of a field, in bits

    def chances(self, weights: Sequence[float]) -> dict[int, float]:
        """Return each cell's chance of a mine, given the chance of one placement for each entry of `ways`."""
        width, field, chances = self.width, (1 << self.width) - 1, {}
        for box, counts in zip(self.boxes, self.mines, strict=True):
            expected = 0.0
            for weight in weights:
                expected += weight * (counts & field)
                counts >>= width
            expected /= len(box)
            for cell in box:
                chances[cell] = expected
        return chances

    def proven(self, possible: int) -> tuple[list[int], list[int]]:
        """The safe cells and the mined ones, given a bit for each entry of `ways` that is possible."""
        fields = placements = 0
        for extra, ways in enumerate(self.ways):
            if possible >> extra & 1:
                fields |= (1 << self.width) - 1 << extra * self.width
                placements |= ways << extra * self.width
        safe: list[int] = []
        mined: list[int] = []
        for box, counts in zip(self.boxes, self.mines, strict=True):
            if not counts & fields:
                safe += box
            elif counts & fields == placements * len(box):
                mined += box
        return safe, mined


class Sweep:
    """Visits a component box by box. A state is what each constraint still needs, so placements that agree
    on that merge, and the work grows with the length of the component and not with its placements.
    """

    def __init__(self, constraints: Sequence[Constraint]) -> None:
        if len(constraints) > _MOST_CONSTRAINTS:
            raise TooHard
        self.constraints = constraints
        touched: dict[int, int] = {}
        unit, needs, room = 1, 0, 0
        for cells, need in constraints:
            for cell in cells:
                touched[cell] = touched[cell] | unit if cell in touched else unit
            needs += need * unit
            room += len(cells) * unit
            unit <<= _FIELD
        self._guards = guards = unit // ((1 << _FIELD) - 1) * _GUARD
        self._start, self._room, self._cells = guards + needs, 2 * guards + room, len(touched)
        self._boxes: dict[int, Box] = {}  # by their signature: a 1 in the field of each constraint on them
        boxes = self._boxes
        for cell, signature in touched.items():
            boxes[signature] = (*boxes[signature], cell) if signature in boxes else (cell,)
        self.boxes = list(boxes.values())

    def start_with(self, number: int, more: int) -> int:
        """The first state, if the constraint with this number needed `more` mines."""
        return self._start + (more << _FIELD * number)

    def tally(self, budget: Budget, start: int | None = None) -> Tally:
        """Counts for every number of mines ride in one big integer, a field each, so a shift adds mines."""
        start, floor = start or self._start, budget.left // 3  # a third is kept for other work
        bits = self._cells
        if bits > _FEW_CELLS:
            bits = self._edges(start, 0, budget, floor)[1].bit_length()
        if bits > _MOST_BITS:
            raise TooHard
        width = bits + 4  # a field also sums the mines of a box, which holds up to 8
        layers, whole = self._edges(start, width, budget, floor)
        product_cost = (whole.bit_length() // 1500) ** 2 // 2
        lowest = (whole & -whole).bit_length() - 1
        lowest -= lowest % width
        ahead = {self._guards: 1}
        packed = []
        for edges in reversed(layers):
            if product_cost or len(edges) > 100:
                steps = len(edges) * (1 + product_cost) // 2
                if budget.left - steps < floor:
                    raise TooHard
                budget.spend(steps)
            behind: dict[int, int] = {}
            in_box = 0
            for before, after, mines, ways, counts in edges:
                if after in ahead:
                    later = ahead[after]
                    if mines:
                        in_box += counts * mines * later
                        later = later * ways << mines * width
                    behind[before] = behind[before] + later if before in behind else later
            ahead = behind
            packed.append(in_box >> lowest)
        packed.reverse()
        field = (1 << width) - 1
        totals = [whole >> shift & field for shift in range(lowest, whole.bit_length(), width)]
        return Tally(self.boxes, lowest // width, totals, packed, width)

    def placements(self, mines: int, free: int, budget: Budget) -> list[str]:
        """Every way to put `mines` in the boxes and `free` more cells, with a `0` or a `1` for each cell."""
        layers, _ = self._edges(self._start, 0, budget, 0)
        totals = [{self._start: 1}]  # for each state, a bit for each number of mines that can lead to it
        for edges in layers:
            reached: dict[int, int] = {}
            for before, after, placed, _, _ in edges:
                reached[after] = reached.get(after, 0) | totals[-1][before] << placed
            totals.append(reached)
        possible = totals.pop()[self._guards]
        usable = (used for used in range(max(mines - free, 0), mines + 1) if possible >> used & 1)
        endings = {self._guards: {used: _patterns(free, mines - used) for used in usable}}
        for edges, box in zip(reversed(layers), reversed(self.boxes), strict=True):
            leading, longer = totals.pop(), dict[int, dict[int, list[str]]]()
            for before, after, placed, _, _ in edges:
                for used, tails in endings.get(after, {}).items():
                    if used >= placed and leading[before] >> used - placed & 1:
                        made = [head + tail for head in _patterns(len(box), placed) for tail in tails]
                        longer.setdefault(before, {}).setdefault(used - placed, []).extend(made)
                        budget.spend(2 + len(made) // 16)
            endings = longer
        return endings[self._start][0]

    def _edges(self, start: int, width: int, budget: Budget, floor: int) -> tuple[list[list[_Edge]], int]:
        """Return each box's moves from state to state, and the counts, which a `width` of 0 adds into one."""
        guards, room = self._guards, self._room
        states = {start: 1}
        layers = []
        owed, weight = 30, 3 + len(self.constraints) // 100 + width * self._cells // 5000
        for signature, box in self._boxes.items():
            room -= signature * len(box)
            choices = _CHOICES[len(box)]
            edges = []
            reached: dict[int, int] = {}
            for before, behind in states.items():
                after = before
                for mines, ways in choices:
                    # A guard bit falls where a constraint has too many mines, or no room for the rest.
                    if after & (room - after) & guards == guards:
                        counts = behind * ways << mines * width if mines else behind
                        edges.append((before, after, mines, ways, counts))
                        reached[after] = reached[after] + counts if after in reached else counts
                    after -= signature
            if not reached:
                raise Unsatisfiable(self.constraints[signature.bit_length() // _FIELD])
            layers.append(edges)
            states = reached
            owed += 3 + weight * len(edges) // 2
            if owed > 1000:
                budget.spend(owed)
                owed = 0
                if budget.left < floor or len(states) > _MOST_STATES:
                    raise TooHard
        budget.spend(owed)
        return layers, states[guards]


@lru_cache(maxsize=128)
def _patterns(cells: int, mines: int) -> list[str]:
    choices = combinations([1 << cell for cell in range(cells)], mines)
    return [f"{sum(choice) | 1 << cells:b}"[1:] for choice in choices]


def narrow_order(component: list[Constraint]) -> list[Constraint]:
    """An order that leaves few constraints half finished: always the one with the fewest cells to go."""
    if not _SHORT < len(component) <= _MOST_CONSTRAINTS:
        return component
    touching: dict[int, list[int]] = {}
    for number, (cells, _) in enumerate(component):
        for cell in cells:
            touching.setdefault(cell, []).append(number)
    to_go = [len(cells) for cells, _ in component]
    order: dict[int, Constraint] = {}
    waiting = [(0, 1 - len(component))]  # the last in breadth-first order lies at a far end
    while waiting:
        number = -heappop(waiting)[1]
        if number not in order:
            order[number] = component[number]
            for cell in component[number][0]:
                for other in touching.pop(cell, ()):
                    to_go[other] -= 1
                    heappush(waiting, (to_go[other], -other))
    return list(order.values())
