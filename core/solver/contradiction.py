"""Which numbers are at fault in a position that no layout fits."""

from dataclasses import replace
from math import dist
from typing import Literal, NamedTuple

from core.bitboard import greater_counts, indices
from core.budget import Budget
from core.errors import ImpossiblePosition
from core.grid import Cell
from core.position import Position
from core.solver.counting.constraints import NumberAtFault, PositionMasks
from core.solver.counting.odds import MineOdds

_STEPS_PER_TRIAL = 100_000
_MAX_GROUP_SIZE = 150  # a larger group of numbers is not narrowed down


class Contradiction(NamedTuple):
    """Why no layout fits: single numbers are too high or too low, some conflict, or the total is wrong."""

    kind: Literal["too high", "too low", "together", "total"]
    numbers: tuple[Cell, ...]
    error: ImpossiblePosition


def find_contradiction(position: Position, error: ImpossiblePosition, budget: Budget) -> Contradiction:
    """Return the numbers behind the error that `analyse` raised, narrowed down until all are needed."""
    known = PositionMasks.of(position)
    frame = known.frame
    too_high = greater_counts(known.numbers, frame.count_around(known.covered)) & known.opened
    too_low = greater_counts(frame.count_around(known.mined), known.numbers) & known.opened
    if too_high or too_low:
        cells = tuple(map(frame.cell, indices(too_high or too_low)))
        return Contradiction("too high" if too_high else "too low", cells, error)
    failing = error.cell if isinstance(error, NumberAtFault) else _failing_number(known, known.opened, budget)
    if failing is None:
        return Contradiction("total", (), error)
    group = _conflicting_group(failing, known, budget)
    if group.bit_count() <= _MAX_GROUP_SIZE:
        for index in sorted(indices(group), key=lambda index: -dist(frame.cell(index), failing)):
            without = group ^ (1 << index)
            if _failing_number(known, without, budget):
                group = without
    return Contradiction("together", tuple(map(frame.cell, indices(group))), error)


def _conflicting_group(failing: Cell, known: PositionMasks, budget: Budget) -> int:
    """Return a mask of numbers round `failing` that conflict, found by doubling the radius.

    If that is too hard, the mask holds only `failing`.
    """
    frame = known.frame
    frontier = known.frontier_numbers
    near = only_failing = 1 << frame.index(failing)
    for doubling in range(max(frame.grid).bit_length() + 1):
        for _ in range(2**doubling):
            near = frame.spread(near)
        if _failing_number(known, near & frontier, budget):
            return near & frontier
    return only_failing


def _failing_number(known: PositionMasks, numbers: int, budget: Budget) -> Cell | None:
    """Return a number that cannot be satisfied using only the mask `numbers` and no total, or None."""
    try:
        MineOdds(replace(known, opened=numbers, has_total=False), Budget(_STEPS_PER_TRIAL, budget.watch))
    except NumberAtFault as fault:
        return fault.cell
    return None
