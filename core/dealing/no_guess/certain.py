"""All that the numbers and the mine count prove, however long the chain.

The numbers are taken one at a time, and every way to give each its mines is followed. Ways that agree on the
cells still in question are merged into one state. A set of mine counts is an integer, with a bit a count.
"""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from core.dealing.no_guess.logic import spread

_MOST_STEPS = 20_000  # a position that takes more is treated as one that needs a guess


class Proven(NamedTuple):
    cells: int
    steps: int  # the work that it took


class _Way(NamedTuple):
    """A step from one state to the next, which lays `mines` on the cells that a number brings in."""

    before: int
    mines: int
    after: int


def proven(stride: int, unknown: int, mines: int, numbers: int) -> Proven:
    """Find the `unknown` cells that are the same in every layout that fits the `numbers` and the count."""
    groups = _in_sweep_order([spread(number, stride) & unknown for number in _each(numbers)])
    counts, layers, met, steps = {0: 1}, [], 0, 0
    for group, still_in_question in zip(groups, _later_cells(groups), strict=True):
        new, need = group & ~met, (group & mines).bit_count()
        ways = [
            _Way(state, laid, (state | laid) & still_in_question)
            for state in counts
            for laid in _choices(new, need - (state & group).bit_count())
        ]
        steps += len(ways)
        if steps > _MOST_STEPS:
            return Proven(0, steps)
        layers.append((new, counts, ways))
        counts, met = _counts_after(ways, counts), met | group

    inner, left = unknown & ~met, (unknown & mines).bit_count()
    to_fill_inner = left - inner.bit_count()  # with this count beside the numbers, every inner cell is a mine
    fitting = counts[0] & _counts_from(max(to_fill_inner, 0), left)
    can_be_mines = inner if fitting & _counts_from(0, left - 1) else 0
    can_be_safe = inner if fitting & _counts_from(max(to_fill_inner + 1, 0), left) else 0

    # A way is part of a layout if it joins a count that can be reached to one that can be finished.
    finishing = {0: fitting}
    for new, counts, ways in reversed(layers):
        earlier: dict[int, int] = {}
        for before, laid, after in ways:
            if joined := counts[before] & finishing.get(after, 0) >> laid.bit_count():
                earlier[before] = earlier.get(before, 0) | joined
                can_be_mines |= laid
                can_be_safe |= new ^ laid
        finishing = earlier
    return Proven(unknown & ~(can_be_mines & can_be_safe), steps)


def _counts_from(low: int, high: int) -> int:
    return (1 << high + 1) - (1 << low)


def _counts_after(ways: list[_Way], counts: dict[int, int]) -> dict[int, int]:
    reached: dict[int, int] = {}
    for before, laid, after in ways:
        reached[after] = reached.get(after, 0) | counts[before] << laid.bit_count()
    return reached


def _in_sweep_order(groups: list[int]) -> list[int]:
    """Order the groups so that each, where it can, goes on from the latest one that it overlaps."""
    left, ordered = list(dict.fromkeys(groups)), []
    pending: list[int] = []
    while left or pending:
        group = pending.pop() if pending else left.pop()
        ordered.append(group)
        if overlapping := [other for other in left if other & group]:
            left = [other for other in left if not other & group]
            pending += overlapping
    return ordered


def _later_cells(groups: list[int]) -> list[int]:
    """For each group, the cells of all those after it."""
    later, cells = [], 0
    for group in reversed(groups):
        later.append(cells)
        cells |= group
    return later[::-1]


def _choices(cells: int, count: int) -> list[int]:
    """Every set of `count` of these cells."""
    if count <= 0:
        return [0] if count == 0 else []
    return list(map(sum, combinations(_each(cells), count)))


def _each(cells: int) -> Iterator[int]:
    while cells:
        lowest = cells & -cells
        yield lowest
        cells ^= lowest
