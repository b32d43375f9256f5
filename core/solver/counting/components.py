"""Counting exactly the ways to place mines in one component, for each number of mines.

A component is a group of constraints linked by shared cells. Two tricks keep the loops in C:

- A *state* packs the mines that every constraint still needs into one integer, 5 bits each. The top bit of
  each field is a guard, which a subtraction below zero clears: 0b10001 - 2 is 0b01111.
- *Packed counts* hold the ways for every number of mines in one integer, a field each. With fields of 8 bits,
  0x0201 is one way with no mine and two with one mine. Shifting by a field adds a mine to them all.
"""

from collections.abc import Sequence
from functools import lru_cache
from heapq import heappop, heappush
from itertools import combinations
from math import comb
from typing import NamedTuple

from core.budget import Budget
from core.solver.counting.constraints import Constraint

Box = tuple[int, ...]  # cells that touch the same numbers, and so share one chance

_FIELD_BITS = 5  # bits of a state for one constraint: the mines that it still needs, under a guard bit
_GUARD = 16
_MAX_CONSTRAINTS = 1200
_MAX_STATES = 8000
_MAX_BITS = 900  # a count has to fit a float
_FEW_CELLS = 80  # up to here a bit a cell is a cheap enough bound on a count
_FEW_CONSTRAINTS = 24  # constraints that are quick in any order
# For each size of box, the ways to put each number of mines in it.
_CHOICES = [[(mines, comb(size, mines)) for mines in range(size + 1)] for size in range(9)]

_Edge = tuple[int, int, int, int, int]  # state before, state after, mines, ways to place them, counts so far


class TooHard(Exception):
    """This component would take more than its share of the budget."""


class Unsatisfiable(Exception):
    """No placement fits. The count failed at `constraint`."""

    def __init__(self, constraint: Constraint) -> None:
        self.constraint = constraint


class ComponentTally(NamedTuple):
    """The placements of mines in one component, counted for each number of mines.

    `ways[k]` placements have `fewest + k` mines. `mines[b]` is packed counts, whose field `k` is the sum over
    those placements of the mines in box `b`.
    """

    boxes: list[Box]
    fewest: int
    ways: list[int]
    mines: list[int]
    width: int  # of a field, in bits

    def chances(self, weights: Sequence[float]) -> dict[int, float]:
        """Return each cell's chance of a mine, given the chance of one placement for each entry of `ways`."""
        width = self.width
        field = (1 << self.width) - 1
        chances = {}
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
        """Return the cells that are safe, and those that are mines, in every possible placement.

        Bit `k` of `possible` says whether a total of `fewest + k` mines is possible. A box is safe if its
        packed counts are 0 in all those fields, and all mines if they equal the placements times its size.

        >>> tally = ComponentCounter([((1, 2), 1), ((2, 3), 1)]).tally(Budget())
        >>> tally.proven(possible=0b01)  # with only one mine, it has to be the shared cell
        ([1, 3], [2])
        """
        fields = placements = 0
        for extra, ways in enumerate(self.ways):
            if possible >> extra & 1:
                fields |= ((1 << self.width) - 1) << (extra * self.width)
                placements |= ways << extra * self.width
        safe: list[int] = []
        mined: list[int] = []
        for box, counts in zip(self.boxes, self.mines, strict=True):
            if not counts & fields:
                safe += box
            elif counts & fields == placements * len(box):
                mined += box
        return safe, mined


class ComponentCounter:
    """Counts a component's placements by dynamic programming, one box of cells at a time.

    A *box* is a group of cells that lie in just the same constraints, and so can be swapped freely.
    Placements that leave every constraint the same need are merged into one state, so the work grows with the
    length of the component and not with its placements. Raises `TooHard` for a very large component.
    """

    def __init__(self, constraints: Sequence[Constraint]) -> None:
        if len(constraints) > _MAX_CONSTRAINTS:
            raise TooHard
        self.constraints = constraints
        # A cell's signature has a 1 in the field of each constraint on it. Placing a mine subtracts that.
        signatures: dict[int, int] = {}
        unit = 1  # a 1 in the current constraint's field
        needs = 0
        room = 0  # how many cells each constraint has
        for cells, need in constraints:
            for cell in cells:
                signatures[cell] = signatures[cell] | unit if cell in signatures else unit
            needs += need * unit
            room += len(cells) * unit
            unit <<= _FIELD_BITS
        one_in_every_field = unit // ((1 << _FIELD_BITS) - 1)  # as 1000 // 9 is 111
        guards = one_in_every_field * _GUARD
        self._guards = guards  # also the final state, in which no constraint needs a mine
        self._start = guards + needs
        self._room = 2 * guards + room  # so that subtracting a state leaves one set of guards
        self._cells = len(signatures)
        boxes: dict[int, Box] = {}  # by signature
        for cell, signature in signatures.items():
            boxes[signature] = (*boxes[signature], cell) if signature in boxes else (cell,)
        self._boxes = boxes
        self.boxes = list(boxes.values())

    def start_with(self, number: int, more: int) -> int:
        """Return the first state, with `more` extra mines needed by the constraint at index `number`."""
        return self._start + (more << _FIELD_BITS * number)

    def tally(self, budget: Budget, start: int | None = None) -> ComponentTally:
        """Return the component's counts, from its first state or `start`.

        Raises `TooHard` or `Unsatisfiable`.

        A forward pass counts the ways to reach each state, and a backward pass the ways to finish from it.
        Their product, itself packed counts, gives the mines in each box.

        >>> tally = ComponentCounter([((1, 2), 1), ((2, 3), 1)]).tally(Budget())
        >>> tally.fewest, tally.ways  # one mine in cell 2, or two in cells 1 and 3
        (1, [1, 1])
        """
        start = start or self._start
        reserve = budget.left // 3  # kept for other work
        bits = self._cells
        if bits > _FEW_CELLS:
            bits = self._forward_pass(start, budget, reserve=reserve)[1].bit_length()
        if bits > _MAX_BITS:
            raise TooHard
        width = bits + 4  # a field also sums the mines of a box, which holds up to 8
        layers, all_counts = self._forward_pass(start, budget, width=width, reserve=reserve)
        # Multiplying very long integers is slow, and is charged for.
        product_cost = (all_counts.bit_length() // 1500) ** 2 // 2
        # The empty fields below the fewest mines are dropped.
        first_field_bit = (all_counts & -all_counts).bit_length() - 1
        first_field_bit -= first_field_bit % width
        finishes = {self._guards: 1}
        mines_by_box = []
        for edges in reversed(layers):
            if product_cost or len(edges) > 100:
                steps = len(edges) * (1 + product_cost) // 2
                if budget.left - steps < reserve:
                    raise TooHard
                budget.spend(steps)
            earlier_finishes: dict[int, int] = {}
            in_box = 0
            for before, after, mines, ways, counts in edges:
                if after in finishes:
                    later = finishes[after]
                    if mines:
                        in_box += counts * mines * later
                        later = (later * ways) << (mines * width)
                    if before in earlier_finishes:
                        earlier_finishes[before] += later
                    else:
                        earlier_finishes[before] = later
            finishes = earlier_finishes
            mines_by_box.append(in_box >> first_field_bit)
        mines_by_box.reverse()
        field = (1 << width) - 1
        totals = [
            (all_counts >> shift) & field for shift in range(first_field_bit, all_counts.bit_length(), width)
        ]
        return ComponentTally(self.boxes, first_field_bit // width, totals, mines_by_box, width)

    def placements(self, mines: int, free: int, budget: Budget) -> list[str]:
        """Return every way to put `mines` in the component and in `free` cells that no constraint touches.

        Each way is a string with a 0 or a 1 for each cell, box by box, and the free cells last.

        >>> sorted(ComponentCounter([((1, 2), 1)]).placements(mines=2, free=1, budget=Budget()))
        ['011', '101']
        """
        layers, _ = self._forward_pass(self._start, budget)
        totals = [{self._start: 1}]  # for each state, a bit for each number of mines that can lead to it
        for edges in layers:
            reached: dict[int, int] = {}
            for before, after, placed, _, _ in edges:
                reached[after] = reached.get(after, 0) | totals[-1][before] << placed
            totals.append(reached)
        final_state = self._guards
        possible = totals.pop()[final_state]
        # Build the strings backwards. `endings[state][used]` finishes from there, after `used` mines.
        usable = (used for used in range(max(mines - free, 0), mines + 1) if possible >> used & 1)
        endings = {final_state: {used: _mine_strings(free, mines - used) for used in usable}}
        for edges, box in zip(reversed(layers), reversed(self.boxes), strict=True):
            totals_before = totals.pop()
            longer_endings = dict[int, dict[int, list[str]]]()
            for before, after, placed, _, _ in edges:
                for used, tails in endings.get(after, {}).items():
                    if used >= placed and (totals_before[before] >> (used - placed)) & 1:
                        joined = [head + tail for head in _mine_strings(len(box), placed) for tail in tails]
                        longer_endings.setdefault(before, {}).setdefault(used - placed, []).extend(joined)
                        budget.spend(2 + len(joined) // 16)
            endings = longer_endings
        return endings[self._start][0]

    def _forward_pass(
        self, start: int, budget: Budget, *, width: int = 0, reserve: int = 0
    ) -> tuple[list[list[_Edge]], int]:
        """Return each box's edges from state to state, and the packed counts of the whole component.

        With a `width` of 0 the counts are added into one total. Raises `TooHard` if the budget falls below
        `reserve`, and `Unsatisfiable` if no placement fits.
        """
        guards = self._guards
        room = self._room
        states = {start: 1}
        layers = []
        unspent_steps = 30
        edge_cost = 3 + len(self.constraints) // 100 + width * self._cells // 5000
        for signature, box in self._boxes.items():
            room -= signature * len(box)
            choices = _CHOICES[len(box)]
            edges = []
            reached: dict[int, int] = {}
            for before, counts_before in states.items():
                after = before
                for mines, ways in choices:
                    # A guard bit is cleared where a constraint has too many mines, or no room for the rest.
                    if (after & (room - after) & guards) == guards:
                        counts = (counts_before * ways) << (mines * width) if mines else counts_before
                        edges.append((before, after, mines, ways, counts))
                        reached[after] = reached[after] + counts if after in reached else counts
                    after -= signature
            if not reached:
                raise Unsatisfiable(self.constraints[signature.bit_length() // _FIELD_BITS])
            layers.append(edges)
            states = reached
            unspent_steps += 3 + edge_cost * len(edges) // 2
            if unspent_steps > 1000:
                budget.spend(unspent_steps)
                unspent_steps = 0
                if budget.left < reserve or len(states) > _MAX_STATES:
                    raise TooHard
        budget.spend(unspent_steps)
        return layers, states[guards]


@lru_cache(maxsize=128)
def _mine_strings(cells: int, mines: int) -> list[str]:
    """Return every string of `cells` digits with `mines` ones. The extra top bit keeps the leading zeros.

    >>> _mine_strings(3, 1)
    ['001', '010', '100']
    """
    choices = combinations([1 << cell for cell in range(cells)], mines)
    return [f"{sum(choice) | 1 << cells:b}"[1:] for choice in choices]


def counting_order(component: list[Constraint]) -> list[Constraint]:
    """Return the constraints in an order that keeps few half finished at once, and so the states few.

    The next is always the one with the fewest cells still to be visited.
    """
    if not _FEW_CONSTRAINTS < len(component) <= _MAX_CONSTRAINTS:
        return component
    touching: dict[int, list[int]] = {}
    for number, (cells, _) in enumerate(component):
        for cell in cells:
            touching.setdefault(cell, []).append(number)
    cells_left = [len(cells) for cells, _ in component]
    order: dict[int, Constraint] = {}
    heap = [(0, 1 - len(component))]  # the last in breadth-first order lies at a far end
    while heap:
        number = -heappop(heap)[1]
        if number not in order:
            order[number] = component[number]
            for cell in component[number][0]:
                for other in touching.pop(cell, ()):
                    cells_left[other] -= 1
                    heappush(heap, (cells_left[other], -other))
    return list(order.values())
