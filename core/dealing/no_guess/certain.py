"""An exact search for all that the numbers and the mine count prove, however long the chain.

The numbers are taken one at a time, and every way to give each its mines is followed. A state is the mask of
the mines placed so far on cells that later numbers touch, so ways that agree on those cells merge.

A set of mine counts is an integer with a bit for each count: 0b0110 is 1 or 2 mines, and shifting it left
by one adds a mine to both.
"""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from core.dealing.no_guess.logic import CellMask, spread

_MOST_STEPS = 20_000  # a position that takes more is treated as one that needs a guess


class _Transition(NamedTuple):
    """A step from one state to the next, which places `mines` on the cells that a number brings in."""

    before: int
    mines: int
    after: int


def certain_cells(
    stride: int, unknown: CellMask, mines: CellMask, numbers: CellMask
) -> tuple[CellMask, CellMask]:
    """Return the `unknown` cells that are the same in every layout that fits, and the steps that it took.

    All are bit masks. The true `mines` are used only to work out the `numbers` and the mine count. Here a 1
    has the only mine on one side or the other, so the far cell is certain:

    >>> cells, _ = certain_cells(stride=5, unknown=0b1101, mines=0b0001, numbers=0b0010)
    >>> bin(cells)
    '0b1000'
    """
    # Forwards: find every state, with the mine counts that can lead to it.
    groups = _in_sweep_order([spread(number, stride) & unknown for number in _single_bits(numbers)])
    counts = {0: 1}
    layers = []
    frontier = 0
    steps = 0
    for group, later_cells in zip(groups, _later_cells(groups), strict=True):
        new_cells = group & ~frontier
        needed = (group & mines).bit_count()
        transitions = [
            _Transition(state, placed, (state | placed) & later_cells)
            for state in counts
            for placed in _subsets(new_cells, needed - (state & group).bit_count())
        ]
        steps += len(transitions)
        if steps > _MOST_STEPS:
            return 0, steps
        layers.append((new_cells, counts, transitions))
        counts = _counts_after(transitions, counts)
        frontier |= group

    # The interior cells, which touch no number, must take the mines that the frontier does not.
    interior = unknown & ~frontier
    mines_left = (unknown & mines).bit_count()
    fills_interior = mines_left - interior.bit_count()  # with this count, every interior cell is a mine
    fitting = counts[0] & _count_range(max(fills_interior, 0), mines_left)
    can_be_mines = interior if fitting & _count_range(0, mines_left - 1) else 0
    can_be_safe = interior if fitting & _count_range(max(fills_interior + 1, 0), mines_left) else 0

    # Backwards: a transition is in a layout if it joins a count that can be reached to one that can finish.
    finishing = {0: fitting}
    for new_cells, counts, transitions in reversed(layers):
        earlier: dict[int, int] = {}
        for before, placed, after in transitions:
            joined = counts[before] & (finishing.get(after, 0) >> placed.bit_count())
            if joined:
                earlier[before] = earlier.get(before, 0) | joined
                can_be_mines |= placed
                can_be_safe |= new_cells ^ placed
        finishing = earlier
    return unknown & ~(can_be_mines & can_be_safe), steps


def _count_range(low: int, high: int) -> int:
    """Return the set of the counts from `low` to `high`.

    >>> bin(_count_range(1, 3))
    '0b1110'
    """
    return (1 << (high + 1)) - (1 << low)


def _counts_after(transitions: list[_Transition], counts: dict[int, int]) -> dict[int, int]:
    """Return the set of mine counts for each state that the transitions lead to."""
    reached: dict[int, int] = {}
    for before, placed, after in transitions:
        reached[after] = reached.get(after, 0) | (counts[before] << placed.bit_count())
    return reached


def _in_sweep_order(groups: list[int]) -> list[int]:
    """Return the distinct masks in depth-first order: each follows the latest that it overlaps, if any."""
    remaining = list(dict.fromkeys(groups))
    ordered = []
    pending: list[int] = []
    while remaining or pending:
        group = pending.pop() if pending else remaining.pop()
        ordered.append(group)
        overlapping = [other for other in remaining if other & group]
        if overlapping:
            remaining = [other for other in remaining if not other & group]
            pending += overlapping
    return ordered


def _later_cells(groups: list[int]) -> list[int]:
    """Return for each mask the union of all those after it."""
    later = []
    cells = 0
    for group in reversed(groups):
        later.append(cells)
        cells |= group
    return later[::-1]


def _subsets(cells: CellMask, count: int) -> list[CellMask]:
    """Return every mask that has just `count` of these cells."""
    if count <= 0:
        return [0] if count == 0 else []
    return list(map(sum, combinations(_single_bits(cells), count)))


def _single_bits(cells: CellMask) -> Iterator[CellMask]:
    """Yield each bit of a mask, lowest first. Negation flips every bit above the lowest, so `&` leaves that.

    >>> list(_single_bits(0b1010))
    [2, 8]
    """
    while cells:
        lowest = cells & -cells
        yield lowest
        cells ^= lowest
