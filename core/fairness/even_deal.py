"""A new deal, even among the layouts that fit the numbers, the mine count and a ruling.

A small board is dealt afresh. On a big one that would move 100,000 mines and write them all in the record,
so there the mines that the ruling has no bearing on stay. They were laid evenly and nobody has seen them,
so the outcome is as even.
"""

from itertools import islice

from core.fairness.chance import Chance
from core.fairness.component import Demand
from core.fairness.field import Field
from core.fairness.finding import Finding, Kind, is_big
from core.fairness.totals import draw_totals
from core.layout import Layout
from core.moves import Deal
from core.solver.budget import Budget
from core.solver.counting.planes import first_index, indices

_STEPS = 3_000_000
_CELLS_BETWEEN_WATCHES = 10_000


def even_deal(guess: Finding, layout: Layout, chance: Chance) -> Deal:
    """Make a forced guess safe, or put a mine under a needless one. The layout must do neither as it is."""
    field = guess.field
    assert field, "only a guess is ever overruled"
    field.budget = Budget(_STEPS, field.budget.watch)
    known, old = field.known, field.mines_of(layout)
    cells = tuple(indices(guess.guessed))
    parts = field.count(Demand(cells, 0, 0) if guess.kind is Kind.FORCED else Demand(cells, 1, len(cells)))
    if field.is_whole:
        dealt, free = known.unknown, known.interior & ~guess.guessed
        totals = draw_totals(parts, free.bit_count(), known.mines_left, chance, field.budget)
        kept = old & free if is_big(layout.grid) else 0
        new = _with_total(known.mines_left - sum(totals), kept, free, field, chance)
    else:
        dealt, new = guess.sealed, 0
        parts = [part for part in parts if dealt >> part.cells[0] & 1]
        totals = [first_index(part.totals) for part in parts]
    drawn = [cell for part, total in zip(parts, totals, strict=True) for cell in part.draw(total, chance)]
    new |= known.frame.mask(drawn)
    return Deal(tuple(field.cells((old ^ new) & dealt)))


def _with_total(mines: int, kept: int, free: int, field: Field, chance: Chance) -> int:
    """Return so many mines among the `free` cells, by adding to those that are `kept`, or taking some."""
    missing = mines - kept.bit_count()
    candidates = free & ~kept if missing > 0 else kept
    ranks = set(islice(chance.order(candidates.bit_count()), abs(missing)))
    changed = []
    for rank, cell in enumerate(islice(indices(candidates), max(ranks, default=-1) + 1)):
        if not rank % _CELLS_BETWEEN_WATCHES:
            field.budget.check()
        if rank in ranks:
            changed.append(cell)
    return kept ^ field.known.frame.mask(changed)
