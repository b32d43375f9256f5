"""Which numbers are at fault in a position that no layout fits."""

from dataclasses import replace
from math import dist
from typing import Literal, NamedTuple

from core.errors import ImpossiblePosition
from core.grid import Cell
from core.position import Position
from core.solver.budget import Budget
from core.solver.counting.constraints import Knowledge, NumberAtFault
from core.solver.counting.planes import greater, indices
from core.solver.counting.survey import Survey

_STEPS_A_TRIAL = 100_000
_MOST_TRIED = 150  # a larger group of numbers is not narrowed down


class Contradiction(NamedTuple):
    """A number is wrong by itself, or some cannot be right `together`, or the `total` does not suit them."""

    kind: Literal["too high", "too low", "together", "total"]
    numbers: tuple[Cell, ...]
    error: ImpossiblePosition


def find_contradiction(position: Position, error: ImpossiblePosition, budget: Budget) -> Contradiction:
    """Narrow down the error that `analyse` raised, to numbers of which none can be spared."""
    known = Knowledge.of(position)
    frame = known.frame
    too_high = greater(known.numbers, frame.count_around(known.covered)) & known.opened
    too_low = greater(frame.count_around(known.mined), known.numbers) & known.opened
    if too_high or too_low:
        cells = tuple(map(frame.cell, indices(too_high or too_low)))
        return Contradiction("too high" if too_high else "too low", cells, error)
    blamed = error.cell if isinstance(error, NumberAtFault) else _blamed(known, known.opened, budget)
    if blamed is None:
        return Contradiction("total", (), error)
    group = _group_round(blamed, known, budget)
    if group.bit_count() <= _MOST_TRIED:
        for index in sorted(indices(group), key=lambda index: -dist(frame.cell(index), blamed)):
            if _blamed(known, group ^ 1 << index, budget):
                group ^= 1 << index
    return Contradiction("together", tuple(map(frame.cell, indices(group))), error)


def _group_round(blamed: Cell, known: Knowledge, budget: Budget) -> int:
    """Take in ever more of the numbers round one, until they clash. If that is too hard, return the one."""
    frame, live = known.frame, known.live_numbers
    near = first = 1 << frame.index(blamed)
    for doubling in range(max(frame.grid).bit_length() + 1):
        for _ in range(2**doubling):
            near = frame.spread(near)
        if _blamed(known, near & live, budget):
            return near & live
    return first


def _blamed(known: Knowledge, numbers: int, budget: Budget) -> Cell | None:
    """Return a number that fails if only these `numbers` count, whatever the total."""
    try:
        Survey(replace(known, opened=numbers, has_total=False), Budget(_STEPS_A_TRIAL, budget.watch))
    except NumberAtFault as fault:
        return fault.cell
    return None
